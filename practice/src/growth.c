/* Joining the team, levels, new moves and evolution. */
#pragma bank 4
#include "game.h"

static bool is_permanent(u8 move) {
    for (u8 item = FIRST_HM; item < FIRST_TM; item++)
        if (machines[machine_index(item)] == move) return true;
    return false;
}

static u8 pick_move_to_forget(const Creature *member) {
    for (;;) {
        if (ask(SITE_ASK_LEARN, "{ has no room for }. Drop a move?")) {
            u8 slot;
            while ((slot = pick_move(SITE_FORGET_MOVE, member->moves, member->pp)) != NONE) {
                if (!is_permanent(member->moves[slot])) return slot;
                say("That move is for life.");
            }
        }
        if (ask(SITE_YES_NO, "Do without }?")) return NONE;
    }
}

bool learn(u8 slot, u8 move) __banked {
    Creature *member = party.members + slot;
    u8 place = slot_of_move(member, 0);
    if (slot_of_move(member, move) != NONE) return false;
    chosen_slot = slot;
    move_to_learn = move;
    subject = party.nicknames[slot];
    object = nth_name(move_names, move);
    if (place == NONE && (place = pick_move_to_forget(member)) == NONE) return false;
    member->moves[place] = move;
    member->pp[place] = moves[move - 1].pp;
    say("{ picks up }!");
    return true;
}

static void learn_for_level(u8 slot) {
    const Creature *member = party.members + slot;
    for (const u8 *row = learnset(member->species); *row; row += 2)
        if (row[0] == member->level) learn(slot, row[1]);
}

void gain_level(u8 slot) __banked {
    Creature *member = party.members + slot;
    number = ++member->level;
    work_out_stats(member);
    subject = party.nicknames[slot];
    say("{ reaches level #!");
    learn_for_level(slot);
}

static u8 evolution_of(const Creature *member, u8 stone) {
    for (const u8 *row = evolutions_and_moves[member->species - 1]; *row; row += *row == BY_ITEM ? 4 : 3) {
        if (*row == BY_ITEM && row[1] == stone) return row[3];
        if (*row == BY_LEVEL && !stone && row[1] <= member->level) return row[2];
    }
    return 0;
}

static bool has_nickname(u8 slot) {
    const u8 *given = party.nicknames[slot], *plain = species_name(party.members[slot].species);
    for (; *given == *plain; given++, plain++)
        if (*given == END) return false;
    return true;
}

/* Pressing B stops an evolution by level, which is watched at the end of a battle. */
static bool watch_evolution(u8 from, u8 into) {
    blank_page();
    draw_portrait(7, 3, from, 0);
    say("{ is changing!");
    for (u8 frame = 0; frame < 120; frame++) {
        if (pressed(SITE_EVOLUTION) & PAD_B) {
            say("{ stays as it is.");
            return false;
        }
    }
    draw_portrait(7, 3, into, 0);
    return true;
}

/* By a stone, or with 0 by level. */
bool evolve(u8 slot, u8 stone) __banked {
    Creature *member = party.members + slot;
    u8 into = evolution_of(member, stone);
    bool keeps_name = has_nickname(slot);
    subject = party.nicknames[slot];
    if (!into || in_battle && !watch_evolution(member->species, into)) return false;
    party.species[slot] = member->species = into;
    work_out_stats(member);
    set_flag(owned, into - 1, true);
    object = species_name(into);
    say("{ has become }!");
    if (!keeps_name) memcpy(party.nicknames[slot], object, NAME_SIZE);
    learn_for_level(slot);
    return true;
}

void adopt_newcomer(void) __banked {
    memcpy(newcomer_name, species_name(newcomer.species), NAME_SIZE);
    memcpy(newcomer.owner, player_id, sizeof player_id);
    subject = newcomer_name;
    if (ask(SITE_ASK_NICKNAME, "Call { something else?")) enter_name(NAMING_CREATURE, newcomer_name);
    set_flag(owned, newcomer.species - 1, true);
    if (party.count < PARTY_SIZE) {
        newcomer_to_party();
        say("{ joins the team.");
    } else {
        newcomer_to_box();
        say("{ is sent to the box.");
    }
}
