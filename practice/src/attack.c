/* One side's turn, by Gen 1's arithmetic and its numbers for a move's effect. */
#pragma bank 3
#include "battle.h"

enum {
    MAY_POISON = 2, DRAINS = 3, MAY_BURN = 4, MAY_FREEZE = 5, MAY_PARALYZE = 6, RAISES = 10, LOWERS = 18,
    LULLS = 32, VANISHES = 43, HITS_TWICE = 44, RECOILS = 48, CONFUSES = 49, RAISES_TWO = 50, HEALS = 56,
    POISONS = 66, PARALYZES = 67, MAY_LOWER = 68, DISABLES = 86,
};
enum { FIRST_SPECIAL_TYPE = 0x14, ATTACK_BADGE = 1 };

static Side *user, *target;
static const Move *move;
static bool critical;
static u8 effectiveness; /* 4 is ordinary */

static u16 staged(u16 value, u8 stage) {
    static const u16 percent[] = {25, 28, 33, 40, 50, 66, 100, 150, 200, 250, 300, 350, 400};
    value = (u32)value * percent[stage - 1] / 100;
    return value > 999 ? 999 : value ? value : 1;
}

static void weaken_by_status(Fighter *fighter) {
    u8 stat = fighter->status & PARALYZED ? SPEED : ATTACK;
    u16 value = get(fighter->stats[stat]) >> (stat == SPEED ? 2 : 1);
    if (fighter->status & (PARALYZED | BURNED)) set(fighter->stats[stat], value ? value : 1);
}

static void boost_by_badge(const Side *side) {
    u16 attack = get(me.stats[ATTACK]);
    attack += attack / 8;
    if (side == &mine && badges & ATTACK_BADGE) set(me.stats[ATTACK], attack > 999 ? 999 : attack);
}

static void apply_stage(Side *side, u8 stat) {
    set(side->fighter->stats[stat], staged(get(side->modifiers->raw[stat]), side->modifiers->stages[stat - 1]));
}

void work_out_battle_stats(Side *side) {
    for (u8 stat = ATTACK; stat < STAT_COUNT; stat++) apply_stage(side, stat);
    weaken_by_status(side->fighter);
    boost_by_badge(side);
}

bool change_stage(Side *side, u8 stat, i8 change) {
    static const char *const rises[] = {
        "{ hits harder.", "{ toughens.", "{ speeds up.", "{ glows brighter.", "{ takes aim.", "{ blurs.",
    };
    static const char *const falls[] = {
        "{ hits softer.", "{ drops its guard.", "{ slows down.", "{ dims.", "{ can hardly see.", "{ stands out.",
    };
    u8 *stage = &side->modifiers->stages[stat - 1];
    i8 next = *stage + change;
    next = next < 1 ? 1 : next > 13 ? 13 : next;
    if ((u8)next == *stage) return false;
    *stage = next;
    if (stat < STAT_COUNT) apply_stage(side, stat);
    boost_by_badge(side); /* again, as in Gen 1 */
    subject = side->name;
    say((change > 0 ? rises : falls)[stat - 1]);
    return true;
}

static void tell(const Side *side, const char *text) {
    subject = side->name;
    say(text);
}

static bool has_type(const Fighter *fighter, u8 type) { return fighter->types[0] == type || fighter->types[1] == type; }

/* Returns the HP lost. */
static u16 hurt(Fighter *fighter, u16 amount) {
    u16 hp = get(fighter->hp);
    if (amount > hp) amount = hp;
    set(fighter->hp, hp - amount);
    draw_health();
    return amount;
}

static void restore(Fighter *fighter, u16 amount) {
    u16 hp = get(fighter->hp) + amount, most = get(fighter->stats[MAX_HP]);
    set(fighter->hp, hp > most ? most : hp);
    draw_health();
}

static u16 base_damage(u8 level, u8 power, u16 attack, u16 defense) {
    u32 value;
    if (attack > 255 || defense > 255) attack = (u8)(attack / 4), defense = (u8)(defense / 4);
    value = (u32)((u16)(2 * level / 5 + 2) * power) * (attack ? attack : 1) / (defense ? defense : 1) / 50;
    return (value > 997 ? 997 : value) + 2;
}

static bool rolls_critical(void) {
    u16 threshold = base_stats[user->fighter->species - 1].stats[SPEED] / 2;
    for (const u8 *keen = high_crit_moves; *keen != LIST_END; keen++)
        if (*keen == user->move) threshold *= 8;
    return roll() < (threshold > 255 ? 255 : threshold);
}

static u16 roll_damage(void) {
    const Fighter *attacker = user->fighter, *defender = target->fighter;
    bool special = move->type >= FIRST_SPECIAL_TYPE;
    u8 attack = special ? SPECIAL : ATTACK, defense = special ? SPECIAL : DEFENSE;
    u16 value;
    critical = rolls_critical();
    if (critical)
        value = base_damage(2 * attacker->level, move->power, get(user->modifiers->raw[attack]),
                            get(target->modifiers->raw[defense]));
    else
        value = base_damage(attacker->level, move->power, get(attacker->stats[attack]), get(defender->stats[defense]));
    if (has_type(attacker, move->type)) value += value / 2;
    effectiveness = 4;
    for (const u8 *row = type_chart; *row != LIST_END; row += 3) {
        if (row[0] != move->type || !has_type(defender, row[1])) continue;
        value = value * row[2] / 10;
        effectiveness = effectiveness * row[2] / 10;
    }
    return value < 2 ? value : (u32)value * (217 + roll_below(39)) / 255;
}

static bool lands(void) {
    u16 threshold;
    if (target->flags[0] & VANISHED) return false;
    if (user->flags[1] & SURE_HIT) return true;
    threshold = staged(move->accuracy, user->modifiers->stages[ACCURACY - 1]);
    threshold = staged(threshold, 2 * UNCHANGED - target->modifiers->stages[EVASION - 1]);
    return roll() < (threshold > 255 ? 255 : threshold);
}

static bool afflict(u8 status) {
    Fighter *victim = target->fighter;
    if (victim->status || status == POISONED && has_type(victim, TYPE_VENOM)) return false;
    if (move->type == TYPE_SPARK && has_type(victim, TYPE_EARTH)) return false;
    victim->status = status == ASLEEP ? 1 + roll_below(ASLEEP) : status;
    weaken_by_status(victim);
    draw_health();
    tell(target, status == ASLEEP     ? "{ nods off."
                 : status == POISONED ? "{ turns green."
                 : status == BURNED   ? "{ is scorched."
                 : status == FROZEN   ? "{ ices over."
                                      : "{ goes numb.");
    return true;
}

static void side_effect(u8 effect) {
    if (effect >= MAY_LOWER && effect < MAY_LOWER + 4) {
        if (roll() < 85) change_stage(target, effect - MAY_LOWER + ATTACK, -1);
    } else if (!has_type(target->fighter, move->type) && roll() < (effect == MAY_POISON ? 52 : 26)) {
        if (effect == MAY_POISON) afflict(POISONED);
        if (effect >= MAY_BURN && effect <= MAY_PARALYZE) afflict(BURNED << (effect - MAY_BURN));
    }
}

static void flicker(void) {
    for (u8 i = 0; i < 4 && !(options & NO_ANIMATION); i++) {
        REGISTER(0xFF47) ^= 0xFF;
        pause(4);
    }
}

static void strike(void) {
    u16 damage = roll_damage();
    if (!damage || !lands()) {
        tell(target, effectiveness ? "{ slips aside." : "{ does not even notice.");
        return;
    }
    flicker();
    damage = hurt(target->fighter, move->effect == HITS_TWICE ? 2 * damage : damage);
    if (critical) say("Right on a weak spot!");
    if (effectiveness != 4) say(effectiveness > 4 ? "That really stung!" : "That barely told.");
    if (move->effect == DRAINS) restore(user->fighter, damage > 1 ? damage / 2 : 1);
    if (move->effect == RECOILS) {
        damage /= user->move == MOVE_SCRAMBLE ? 2 : 4;
        hurt(user->fighter, damage ? damage : 1);
        tell(user, "{ is bruised too.");
    }
    if (!get(target->fighter->hp)) return;
    if (move->effect == MAY_BURN && target->fighter->status & FROZEN) target->fighter->status = 0;
    side_effect(move->effect);
}

static bool disable(void) {
    u8 slot = roll() & 3;
    if (*target->disabled) return false;
    while (!target->fighter->moves[slot]) slot--;
    *target->disabled = (slot + 1) << 4 | 1 + roll_below(8);
    object = nth_name(move_names, target->fighter->moves[slot]);
    tell(target, "{ forgets how to do }.");
    return true;
}

/* A move that does no damage. Returns whether it worked. */
static bool work(u8 effect) {
    if (effect >= RAISES && effect < RAISES + 6) return change_stage(user, effect - RAISES + ATTACK, 1);
    if (effect >= RAISES_TWO && effect < RAISES_TWO + 6) return change_stage(user, effect - RAISES_TWO + ATTACK, 2);
    if (effect == HEALS) {
        restore(user->fighter, get(user->fighter->stats[MAX_HP]) / 2);
        return true;
    }
    if (!lands()) return false;
    if (effect >= LOWERS && effect < LOWERS + 6) return change_stage(target, effect - LOWERS + ATTACK, -1);
    if (effect == DISABLES) return disable();
    if (effect != CONFUSES) return afflict(effect == LULLS ? ASLEEP : effect == POISONS ? POISONED : PARALYZED);
    if (target->flags[0] & CONFUSED) return false;
    target->flags[0] |= CONFUSED;
    target->confused_turns = 2 + (roll() & 3);
    tell(target, "{ gets dizzy.");
    return true;
}

/* What keeps the user from moving, as a text. */
static const char *hindrance(void) {
    Fighter *fighter = user->fighter;
    if (fighter->status & ASLEEP) return --fighter->status ? "{ snores." : "{ opens its eyes.";
    if (fighter->status & FROZEN) return "{ is stuck in ice.";
    if (*user->disabled && !(--*user->disabled & 15)) *user->disabled = 0;
    if (user->flags[0] & CONFUSED && !--user->confused_turns) user->flags[0] &= ~CONFUSED;
    if (user->flags[0] & CONFUSED && roll() & 1) {
        hurt(fighter, base_damage(fighter->level, 40, get(fighter->stats[ATTACK]), get(fighter->stats[DEFENSE])));
        return "{ trips over itself.";
    }
    if (user->move_slot + 1 == *user->disabled >> 4) return "{ cannot remember the move.";
    return fighter->status & PARALYZED && roll() < 63 ? "{ is too numb to move." : NULL;
}

static void use_move(void) {
    const char *excuse = hindrance();
    bool returning = user->flags[0] & VANISHED;
    user->flags[0] &= ~VANISHED;
    move = moves + user->move - 1;
    if (excuse) {
        tell(user, excuse);
    } else if (move->effect == VANISHES && !returning) {
        user->flags[0] |= VANISHED;
        tell(user, "{ is out of sight!");
    } else {
        if (user == &mine && user->move_slot != NONE) me.pp[user->move_slot]--; /* foes never run out */
        object = nth_name(move_names, user->move);
        tell(user, "{ tries }!");
        if (move->power) strike();
        else if (!work(move->effect)) say("Nothing comes of it.");
    }
}

/* A side whose move is 0 has spent its turn on something else. */
void take_turn(Side *mover, Side *other) {
    Fighter *fighter = mover->fighter;
    user = mover;
    target = other;
    if (user->move) use_move();
    if (fighter->status & (POISONED | BURNED) && get(fighter->hp) && get(target->fighter->hp)) {
        u16 amount = get(fighter->stats[MAX_HP]) / 16;
        hurt(fighter, amount ? amount : 1);
        tell(user, "{ winces.");
    }
    draw_health();
}
