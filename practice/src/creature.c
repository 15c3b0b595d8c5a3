/* Creatures: making one, and its numbers. */
#include "game.h"

Creature newcomer;
Name newcomer_name;
static u16 dice, stirred_at;

u16 get(const u8 *word) { return word[0] << 8 | word[1]; }

void set(u8 *word, u16 value) {
    word[0] = value >> 8;
    word[1] = value;
}

/* The frame is stirred in, so that a moment's wait changes every later roll. Only once, though: within a frame the
 * generator has to keep its full period, or rolling again until a number suits could go round for ever. */
u8 roll(void) {
    if (stirred_at != frame_count) dice += stirred_at = frame_count;
    dice = dice * 25173 + 13849;
    return dice >> 8;
}

u8 roll_below(u8 limit) { return (u16)roll() * limit >> 8; }

/* The table's names have no end mark when they fill their ten letters. */
const u8 *species_name(u8 species) {
    static Name name;
    memcpy(name, species_names[species - 1], NAME_SIZE - 1);
    name[NAME_SIZE - 1] = END;
    return name;
}

/* Pairs of a level and a move, which follow the evolutions. */
const u8 *learnset(u8 species) {
    const u8 *row = evolutions_and_moves[species - 1];
    while (*row) row += *row == BY_ITEM ? 4 : 3;
    return row + 1;
}

const char *status_label(u8 status) {
    if (status & ASLEEP) return "Zzz";
    if (status & POISONED) return "Ill";
    if (status & BURNED) return "Hot";
    if (status & FROZEN) return "Ice";
    return status ? "Zap" : "";
}

u32 exp_of(const Creature *creature) { return (u32)creature->exp[0] << 16 | get(creature->exp + 1); }

void set_exp(Creature *creature, u32 exp) {
    creature->exp[0] = exp >> 16;
    set(creature->exp + 1, exp);
}

u32 exp_for(u8 level) { return (u32)((u16)level * level) * level; }

/* Move 0 finds a free slot. */
u8 slot_of_move(const Creature *creature, u8 move) {
    for (u8 slot = 0; slot < MOVE_SLOTS; slot++)
        if (creature->moves[slot] == move) return slot;
    return NONE;
}

/* From the species and the level. The HP rises as much as its maximum. */
void work_out_stats(Creature *creature) {
    const Species *species = base_stats + creature->species - 1;
    u16 old_max = get(creature->stats[MAX_HP]), nibbles = get(creature->genes);
    u8 genes[STAT_COUNT], level = creature->level;
    genes[MAX_HP] = 0;
    for (u8 stat = ATTACK; stat < STAT_COUNT; stat++, nibbles <<= 4) {
        genes[stat] = nibbles >> 12;
        genes[MAX_HP] = genes[MAX_HP] << 1 | genes[stat] & 1;
    }
    for (u8 stat = 0; stat < STAT_COUNT; stat++) {
        u16 value = (u16)(species->stats[stat] + genes[stat]) * level / 50;
        set(creature->stats[stat], value + (stat == MAX_HP ? level + 10 : 5));
    }
    set(creature->hp, get(creature->hp) + get(creature->stats[MAX_HP]) - old_max);
    memcpy(creature->types, species->types, 2);
    creature->box_level = level;
}

static void refill_pp(Creature *creature) {
    for (u8 slot = 0; slot < MOVE_SLOTS; slot++) {
        u8 move = creature->moves[slot];
        creature->pp[slot] = move ? moves[move - 1].pp : 0;
    }
}

void create(Creature *creature, u8 species, u8 level, bool trained) {
    memset(creature, 0, sizeof *creature);
    creature->species = species;
    creature->level = level;
    creature->catch_rate = base_stats[species - 1].catch_rate;
    creature->genes[0] = trained ? 0x98 : roll();
    creature->genes[1] = trained ? 0x88 : roll();
    memcpy(creature->moves, base_stats[species - 1].moves, MOVE_SLOTS);
    for (const u8 *row = learnset(species); row[0] && row[0] <= level; row += 2) {
        u8 slot = slot_of_move(creature, 0);
        if (slot == NONE) memmove(creature->moves, creature->moves + 1, slot = MOVE_SLOTS - 1);
        creature->moves[slot] = row[1];
    }
    set_exp(creature, exp_for(level));
    refill_pp(creature);
    work_out_stats(creature);
}

void heal_party(void) {
    for (Creature *member = party.members; member != party.members + party.count; member++) {
        set(member->hp, get(member->stats[MAX_HP]));
        member->status = 0;
        refill_pp(member);
    }
}

u8 first_able(void) {
    for (u8 slot = 0; slot < party.count; slot++)
        if (get(party.members[slot].hp)) return slot;
    return NONE;
}
