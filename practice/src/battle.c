/* A battle from start to end: who is out, the player's orders, and the rewards. */
#pragma bank 3
#include "battle.h"

enum { GOING_ON = LEFT_BATTLE + 1, PRIZE_A_LEVEL = 60, TOP_LEVEL = 100 };
enum { ORDER_FIGHT, ORDER_BAG, ORDER_TEAM, ORDER_RUN };

Side mine, theirs;
static u8 took_part, grew; /* a bit for each party slot */

static void draw_fighter(u8 x, u8 y, const Side *side) {
    const Fighter *fighter = side->fighter;
    fill(x, y, 10, 4, BLANK);
    print_name(x, y, side->name);
    print_number(x, y + 1, "L#", fighter->level);
    print(x + 5, y + 1, status_label(fighter->status));
    print(x, y + 2, "HP");
    health_bar(x + 2, y + 2, get(fighter->hp), get(fighter->stats[MAX_HP]));
}

/* Also writes the fighters back to their parties. */
void draw_health(void) {
    Creature *member = party.members + active_slot;
    draw_fighter(1, 1, &theirs);
    memcpy(foe_party.members[foe.slot].hp, foe.hp, 2);
    if (me.species) {
        draw_fighter(10, 8, &mine);
        print_number(12, 11, "#", get(me.hp));
        print_number(15, 11, "/#", get(me.stats[MAX_HP]));
        memcpy(member->hp, me.hp, 2);
        memcpy(member->pp, me.pp, MOVE_SLOTS);
        member->status = get(me.hp) ? me.status : 0;
    }
    keep_backdrop();
}

static void copy_in(Side *side, const Creature *creature, u8 slot) {
    Fighter *fighter = side->fighter;
    memcpy(fighter, creature, 12); /* they agree as far as the moves */
    fighter->slot = slot;
    fighter->level = creature->level;
    memcpy(fighter->genes, creature->genes, 2);
    memcpy(fighter->pp, creature->pp, MOVE_SLOTS);
    memcpy(fighter->stats, creature->stats, sizeof fighter->stats);
    memcpy(side->modifiers->raw, creature->stats, sizeof fighter->stats);
    work_out_battle_stats(side);
}

static void bring_out(Side *side, const Creature *creature, u8 slot, const u8 *name) {
    memset(side->modifiers->stages, UNCHANGED, sizeof side->modifiers->stages);
    memset(side->flags, 0, 3);
    *side->disabled = 0;
    memcpy(side->name, name, NAME_SIZE);
    copy_in(side, creature, slot);
    backdrop();
    if (side == &mine) draw_portrait(2, 6, creature->species, 0);
    else draw_portrait(12, 0, creature->species, 1);
    frame_box(0, 12, COLUMNS, 6);
    draw_health();
    subject = side->name;
}

static void send_out(u8 slot) {
    active_slot = slot;
    took_part |= 1 << slot;
    bring_out(&mine, party.members + slot, slot, party.nicknames[slot]);
    say("Your turn, {!");
}

static void send_foe(u8 slot) {
    const Creature *creature = foe_party.members + slot;
    bring_out(&theirs, creature, slot, species_name(creature->species));
}

static bool can_come_out(u8 slot) {
    if (slot == NONE) return false;
    if (get(party.members[slot].hp) && slot != active_slot) return true;
    say("{ cannot step in.");
    return false;
}

static u8 pick_order(void) {
    u8 column = 0;
    backdrop();
    frame_box(0, 12, COLUMNS, 6);
    frame_box(6, 12, 14, 6);
    print(8, 14, "FIGHT  TEAM");
    print(8, 16, "BAG    RUN");
    for (menu_item = 0;;) {
        u8 keys, x = column ? 14 : 7, y = menu_item ? 16 : 14;
        put(x, y, CURSOR);
        while (!(keys = pressed(column ? SITE_BATTLE_RIGHT : SITE_BATTLE_LEFT))) continue;
        if (keys & PAD_A) return 2 * column + menu_item;
        put(x, y, BLANK);
        if (keys & (PAD_LEFT | PAD_RIGHT)) column = keys & PAD_RIGHT ? 1 : 0;
        if (keys & (PAD_UP | PAD_DOWN)) menu_item = keys & PAD_DOWN ? 1 : 0;
    }
}

static bool usable(const Side *side, u8 slot) {
    return side->fighter->moves[slot] && side->fighter->pp[slot] && slot + 1 != *side->disabled >> 4;
}

static bool has_usable_move(const Side *side) {
    for (u8 slot = 0; slot < MOVE_SLOTS; slot++)
        if (usable(side, slot)) return true;
    return false;
}

static void intend(Side *side, u8 slot) {
    side->move_slot = slot;
    side->move = slot == NONE ? MOVE_SCRAMBLE : side->fighter->moves[slot];
}

static bool order_move(void) {
    u8 slot = NONE;
    if (has_usable_move(&mine)) {
        if ((slot = pick_move(SITE_MOVES, me.moves, me.pp)) == NONE) return false;
        if (!usable(&mine, slot)) {
            say("That move will not come.");
            return false;
        }
    }
    intend(&mine, slot);
    return true;
}

static void pick_foe_move(void) {
    u8 slot = NONE;
    if (foe_flags[0] & VANISHED) return;
    if (has_usable_move(&theirs))
        while (!usable(&theirs, slot = roll() & 3)) continue;
    intend(&theirs, slot);
}

static bool gets_away(void) {
    u16 speed = get(me.stats[SPEED]), foe_speed = get(foe.stats[SPEED]);
    u8 divisor = foe_speed / 4, earlier = escape_attempts++;
    bool away = speed >= foe_speed || !divisor || roll() <= speed * 32 / divisor + 30 * earlier;
    say(away ? "@ slips away." : "The way is cut off!");
    return away;
}

static bool snare_holds(u8 snare) {
    u8 luck = snare == ITEM_SNARE ? roll() : roll_below(201);
    u8 sure = foe.status & (ASLEEP | FROZEN) ? 25 : foe.status ? 12 : 0;
    u16 quarter = get(foe.hp) / 4;
    if (snare == ITEM_SURE_SNARE || luck < sure) return true;
    if (luck - sure > foe.catch_rate) return false;
    return roll() <= (u32)get(foe.stats[MAX_HP]) * 255 / (snare == ITEM_SNARE ? 12 : 8) / (quarter ? quarter : 1);
}

static u8 throw_snare(u8 snare) {
    if (in_battle == TRAINER_BATTLE || party.count == PARTY_SIZE && box.count == BOX_SIZE) {
        say(in_battle == TRAINER_BATTLE ? "That one has a friend already." : "The team and the box are full.");
        return NONE;
    }
    remove_item(snare, 1);
    show("@ throws the }...");
    pause(40);
    subject = theirs.name;
    if (!snare_holds(snare)) {
        say("{ wriggles out!");
        return GOING_ON;
    }
    say("{ settles down. Caught!");
    memcpy(&newcomer, foe_party.members, sizeof newcomer);
    newcomer.status = foe.status;
    adopt_newcomer();
    return LEFT_BATTLE;
}

static bool treat(u8 item) {
    const Creature *member = party.members + active_slot;
    if (!give_medicine(item)) return false;
    if (me.status && !member->status) memcpy(me.stats, member->stats, sizeof me.stats); /* as in Gen 1 */
    me.status = member->status;
    memcpy(me.hp, member->hp, 2);
    memcpy(me.pp, member->pp, MOVE_SLOTS);
    return true;
}

/* Returns the battle's state, or NONE if the turn is not spent. */
static u8 order_item(void) {
    u8 index = pick_from_list(STACK_LIST, &bag), item;
    if (index == NONE) return NONE;
    item = bag.stacks[index].item;
    object = item_name(item);
    backdrop();
    if (item <= ITEM_SNARE) return throw_snare(item);
    if (is_medicine(item)) return treat(item) ? GOING_ON : NONE;
    if (item == ITEM_REED_PIPE) {
        me.status &= ~ASLEEP;
        foe.status &= ~ASLEEP;
        say("@ plays a shrill tune.");
    } else if (item == ITEM_AIM_SEED || item >= ITEM_POWER_SEED && item <= ITEM_GLOW_SEED) {
        remove_item(item, 1);
        say("@ tosses over the }.");
        if (item == ITEM_AIM_SEED) my_flags[1] |= SURE_HIT;
        else change_stage(&mine, item - ITEM_POWER_SEED + ATTACK, 1);
    } else {
        say("This is no time for that.");
        return NONE;
    }
    return GOING_ON;
}

static u8 take_order(void) {
    if (my_flags[0] & VANISHED) return GOING_ON;
    for (mine.move = 0;;) {
        u8 result;
        switch (pick_order()) {
        case ORDER_FIGHT:
            if (order_move()) return GOING_ON;
            break;
        case ORDER_BAG:
            if ((result = order_item()) != NONE) return result;
            break;
        case ORDER_TEAM:
            result = pick_member(SITE_PARTY, "Who?");
            if (result == NONE || choose(SITE_MENU, 10, 13, "SWITCH\nCANCEL") != 0 || !can_come_out(result)) break;
            send_out(result);
            return GOING_ON;
        default:
            if (in_battle == WILD_BATTLE) return gets_away() ? LEFT_BATTLE : GOING_ON;
            say("It would be rude to leave now.");
        }
    }
}

static bool moves_first(void) {
    u16 speed = get(me.stats[SPEED]), foe_speed = get(foe.stats[SPEED]);
    if (!mine.move) return true;
    if ((mine.move == MOVE_DART) != (theirs.move == MOVE_DART)) return mine.move == MOVE_DART;
    return speed == foe_speed ? roll() & 1 : speed > foe_speed;
}

static void share_exp(void) {
    u8 sharers = 0, slot;
    u16 exp = (u16)base_stats[foe.species - 1].base_exp * foe.level / 7;
    for (slot = 0; slot < party.count; slot++) {
        if (!get(party.members[slot].hp)) set_flag(&took_part, slot, false);
        sharers += flag(&took_part, slot);
    }
    if (in_battle == TRAINER_BATTLE) exp += exp / 2;
    for (slot = 0; slot < party.count; slot++) {
        Creature *member = party.members + slot;
        if (!flag(&took_part, slot) || member->level == TOP_LEVEL) continue;
        number = exp / sharers;
        set_exp(member, exp_of(member) + number);
        subject = party.nicknames[slot];
        say("{ earns # experience.");
        while (member->level < TOP_LEVEL && exp_of(member) >= exp_for(member->level + 1)) {
            gain_level(slot);
            set_flag(&grew, slot, true);
            if (slot == active_slot) copy_in(&mine, member, slot);
            backdrop();
            draw_health();
        }
    }
    took_part = 1 << active_slot;
}

static void next_foe(void) {
    u8 slot = NONE;
    subject = species_name(foe_party.members[foe.slot + 1].species);
    if (!(options & NO_SHIFTING) && party.count > 1 && ask(SITE_ASK_SHIFT, "{ is next. Change yours?"))
        slot = pick_member(SITE_PARTY, "Who?");
    if (!can_come_out(slot)) slot = NONE;
    send_foe(foe.slot + 1);
    say("{ steps up!");
    if (slot == NONE) return;
    took_part = 0;
    send_out(slot);
}

static u8 after_faints(void) {
    bool mine_down = !get(me.hp), foe_down = !get(foe.hp);
    u8 slot;
    subject = mine.name;
    if (mine_down) say("{ is worn out!");
    subject = theirs.name;
    if (foe_down) say("{ gives up!");
    if (first_able() == NONE) {
        say("@ hurries home with the team.");
        return LOST;
    }
    if (foe_down) {
        share_exp();
        if (foe.slot + 1 == foe_party.count) return WON;
    }
    if (mine_down) {
        if (in_battle == WILD_BATTLE && !ask(SITE_ASK_FIGHT_ON, "Carry on?") && gets_away()) return LEFT_BATTLE;
        while (!can_come_out(slot = pick_member(SITE_SEND_OUT, "Who is next?"))) continue;
        send_out(slot);
    }
    if (foe_down) next_foe();
    return GOING_ON;
}

static u8 play_round(void) {
    u8 state = take_order();
    Side *first = &mine, *second = &theirs;
    if (state != GOING_ON) return state;
    backdrop();
    draw_health();
    pick_foe_move();
    if (!moves_first()) first = &theirs, second = &mine;
    take_turn(first, second);
    if (get(me.hp) && get(foe.hp)) take_turn(second, first);
    return after_faints();
}

/* Against `foe_party`. The screen is left faded out. */
static u8 fight(u8 kind) {
    u8 state;
    in_battle = kind;
    mine.fighter = &me, mine.modifiers = &my_modifiers, mine.flags = my_flags, mine.disabled = &my_disabled;
    theirs.fighter = &foe, theirs.modifiers = &foe_modifiers, theirs.flags = foe_flags, theirs.disabled = &foe_disabled;
    me.species = took_part = grew = escape_attempts = 0;
    fade_out();
    layers = PAGE_LAYERS;
    blank_page();
    keep_backdrop();
    send_foe(0);
    fade_in();
    if (kind == TRAINER_BATTLE) object = nth_name(trainer_names, trainer_class);
    say(kind == WILD_BATTLE ? "A stray { jumps out!" : "} leads with {!");
    send_out(first_able());
    while ((state = play_round()) == GOING_ON) continue;
    if (state == WON && kind == TRAINER_BATTLE) {
        number = PRIZE_A_LEVEL * foe.level;
        set_money(money() + number);
        say("@ wins, and is paid $#.");
    }
    for (u8 slot = 0; slot < party.count && state != LOST; slot++)
        if (flag(&grew, slot)) evolve(slot, 0);
    fade_out();
    in_battle = NO_BATTLE;
    return state;
}

u8 wild_battle(u8 species, u8 level) __banked {
    foe_party.count = 1;
    create(foe_party.members, species, level, false);
    return fight(WILD_BATTLE);
}

u8 trainer_battle(u8 class, u8 party_number) __banked {
    const u8 *row = trainer_parties[class - 1];
    while (--party_number)
        while (*row++) continue;
    trainer_class = class;
    foe_party.count = 0;
    for (row++; *row; row += 2) create(foe_party.members + foe_party.count++, row[1], row[0], true);
    return fight(TRAINER_BATTLE);
}
