/* Moves and items that act on the world, and what a step brings. */
#pragma bank 1
#include "world.h"

enum { CUT_BADGE = 1, SURF_BADGE = 2, WILD_SLOTS = 10, POISON_STEPS = 4 };

static u8 steps;

static bool cut(void) {
    u8 *block = block_at(ahead_x, ahead_y);
    const u8 *pair = cut_blocks;
    if (!(badges & CUT_BADGE) || tile_at(ahead_x, ahead_y) != TILE_BUSH) return false;
    say("{ clears the bush away.");
    while (pair[0] != *block) pair += 2;
    *block = pair[1];
    draw_world();
    return true;
}

static bool surf(void) {
    if (!(badges & SURF_BADGE) || gait == SURFING || tile_at(ahead_x, ahead_y) != TILE_WATER) return false;
    say("@ paddles out on {.");
    gait = SURFING;
    close_scene();
    step(facing >> 2);
    return true;
}

static bool travel_to(u8 town) {
    if (town == NONE) return true;
    land_in(town);
    return survived(WON);
}

static bool fish(void) {
    const u8 *catch = good_rod + (roll() & 2);
    if (gait == SURFING || tile_at(ahead_x, ahead_y) != TILE_WATER) return false;
    show("@ casts the line...");
    pause(60);
    if (roll_below(3)) {
        say("The float goes under!");
        start_wild_battle(catch[1], catch[0]);
    } else {
        say("The float lies still.");
    }
    return true;
}

static void play_pipe(void) {
    say("@ plays a shrill tune.");
    for (u8 slot = 0; slot < party.count; slot++) party.members[slot].status &= ~ASLEEP;
    for (u8 direction = DOWN; direction <= RIGHT; direction++) {
        Actor *actor = actor_at(player_x + step_x[direction], player_y + step_y[direction]);
        const Script *script = actor ? script_of(actor->text) : NULL;
        if (!script || script->kind != SCRIPT_SLEEPER) continue;
        say(script->after);
        hide(actor);
        start_wild_battle(script->subject, script->level);
        return;
    }
}

/* Returns whether it could be done here. */
static bool attempt(u8 action) {
    switch (action) {
    case DO_CUT: return cut();
    case DO_SURF: return surf();
    case DO_FISH: return fish();
    case DO_FLY: return tileset == TILESET_OUTDOORS && travel_to(pick_town());
    case DO_ROPE:
    case DO_DIG:
        if (!listed(rope_tilesets, tileset)) return false;
        if (action == DO_ROPE) remove_item(ITEM_GUIDE_ROPE, 1);
        return travel_to(home_map);
    case DO_CYCLE:
        if (gait == SURFING || !listed(bike_tilesets, tileset)) return false;
        gait ^= CYCLING;
        say(gait ? "@ hops on the scooter." : "@ folds the scooter up.");
        break;
    case DO_STRENGTH:
        strong = true;
        say("{ is ready to shove.");
        break;
    case DO_PIPE: play_pipe();
    }
    return true;
}

/* Called in an open scene, which it closes. */
void do_in_field(u8 action) {
    backdrop();
    if (!attempt(action)) say("That cannot be done here and now.");
    close_scene();
}

void feel_poison(void) {
    if (++steps % POISON_STEPS) return;
    for (u8 slot = 0; slot < party.count; slot++) {
        Creature *member = party.members + slot;
        if (!(member->status & POISONED) || !get(member->hp)) continue;
        set(member->hp, get(member->hp) - 1);
        if (get(member->hp)) continue;
        member->status = 0;
        subject = party.nicknames[slot];
        open_scene();
        say("The poison is too much for {.");
        if (first_able() == NONE) {
            say("@ hurries home with the team.");
            survived(LOST);
        }
        close_scene();
    }
}

void meet_wild(u8 tile) {
    const u8 *table = wild[map_number], *slot = wild_slots;
    u8 luck;
    if (repel_steps && !--repel_steps) {
        open_scene();
        say("The smell has worn off.");
        close_scene();
        return;
    }
    if (tile == TILE_WATER) table += *table ? 1 + 2 * WILD_SLOTS : 1;
    else if (tileset == TILESET_OUTDOORS && tile != TILE_GRASS) return;
    if (!*table || roll() >= *table) return;
    for (luck = roll(); luck > slot[0];) slot += 2;
    table += 1 + slot[1];
    if (repel_steps && table[0] < party.members[0].level) return;
    start_wild_battle(table[1], table[0]);
}
