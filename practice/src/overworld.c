/* Walking about. */
#pragma bank 1
#include "world.h"

enum { CELL = 16, TURN_FRAMES = 4 };

u8 ahead_x, ahead_y; /* the cell that the player faces */
static bool needs_redraw;

void open_scene(void) {
    ignored_buttons = 0xFF;
    text_open = true;
    for (u8 index = 1; index <= actor_count; index++) actors[index].glide = 0;
    place_sprites();
    copy_view();
    layers = SCENE_LAYERS;
}

void close_scene(void) {
    bool gate_moved = apply_gates();
    backdrop();
    text_open = false;
    if (needs_redraw) load_ground_art();
    if (needs_redraw || gate_moved) draw_world();
    else place_sprites();
    layers = WORLD_LAYERS;
    if (needs_redraw) fade_in();
    needs_redraw = false;
}

void start_wild_battle(u8 species, u8 level) {
    next_opponent = species;
    next_opponent_level = level;
}

/* Comes back from a battle or a journey, whose screen has faded out. A loser wakes up at home. */
bool survived(u8 outcome) {
    if (outcome == LOST) {
        set_money(money() / 2);
        land_in(home_map);
        heal_party();
    }
    needs_redraw = true;
    close_scene();
    return outcome != LOST;
}

void turn(u8 direction) {
    facing = 4 * direction;
    ahead_x = player_x + step_x[direction];
    ahead_y = player_y + step_y[direction];
}

static bool is_cliff(u8 from, u8 to) {
    for (const u8 *row = land_cliffs; *row != LIST_END; row += 3)
        if (row[0] == tileset && (row[1] == from && row[2] == to || row[1] == to && row[2] == from)) return true;
    return false;
}

static bool is_ledge(u8 from, u8 to) {
    for (const u8 *row = ledges; *row != LIST_END; row += 4)
        if (row[0] == facing && row[1] == from && row[2] == to) return true;
    return false;
}

static bool can_move(const Actor *actor, u8 direction) {
    u8 from_x = actor->x - ACTOR_MARGIN, from_y = actor->y - ACTOR_MARGIN;
    u8 x = from_x + step_x[direction], y = from_y + step_y[direction], tile = tile_at(x, y);
    if (x == player_x && y == player_y || walk_counter && x == ahead_x && y == ahead_y) return false;
    if (tile == TILE_MAT || tile == TILE_STEPS || is_cliff(tile_at(from_x, from_y), tile)) return false;
    return on_map(x, y) && tile_traits[tile] == PASSABLE && !actor_at(x, y);
}

static void set_off(Actor *actor, u8 direction) {
    actor->facing = direction;
    actor->x += step_x[direction];
    actor->y += step_y[direction];
    actor->glide = CELL;
}

void move_actor(Actor *actor, u8 direction) {
    set_off(actor, direction);
    while (actor->glide) {
        actor->glide--;
        place_sprites();
        pause(1);
    }
}

/* One frame for those who stroll. Returns whether any of them moved. */
static bool roam(void) {
    bool moved = false;
    Actor *actor = actors + 1;
    for (u8 left = actor_count; left; left--, actor++) {
        if (actor->roams == STANDS) continue;
        if (actor->glide) {
            actor->glide--;
            moved = true;
        } else if (!actor->rest--) {
            u8 direction = roll() & (actor->roams == ROAMS_UP_AND_DOWN ? 1 : 3);
            actor->rest = 16 + roll_below(48);
            if (can_move(actor, direction)) set_off(actor, direction);
        }
    }
    return moved;
}

/* The step's last picture is shown by whatever waits next, so that steps join smoothly. */
void step(u8 direction) {
    u8 speed = gait == CYCLING ? 2 : 1;
    turn(direction);
    walk_counter = CELL / 2;
    draw_ahead(direction);
    for (u8 pixels = speed; pixels < CELL; pixels += speed) {
        walk_counter = (CELL + 1 - pixels) / 2;
        roam();
        slide_view(direction, pixels);
        next_frame();
    }
    player_x = ahead_x;
    player_y = ahead_y;
    walk_counter = 0;
    turn(direction);
    slide_view(direction, CELL);
}

static void cross_edge(u8 direction) {
    const Edge *edge = edge_towards(direction);
    ignored_buttons = 0xFF;
    player_x = direction < LEFT ? player_x + edge->x : edge->x;
    player_y = direction < LEFT ? edge->y : player_y + edge->y;
    load_map(edge->map);
    place_sprites();
}

static void after_step(u8 direction, u8 tile) {
    const Spot *spot;
    if (gait == SURFING && tile != TILE_WATER) gait = WALKING;
    if (!on_map(player_x, player_y)) {
        cross_edge(direction);
    } else if (tile_traits[tile] & WARPS) {
        take_warp(warp_here());
    } else if ((spot = spot_at(player_x, player_y)) && spot->script->kind == SCRIPT_GUARD) {
        if (flag(events, spot->script->event)) return;
        run_script(spot->script, NULL);
        step(direction ^ 1);
    } else if (!challenged()) {
        feel_poison();
        if (!ignored_buttons) meet_wild(tile);
    }
}

static void push_boulder(Actor *boulder, u8 direction) {
    const Spot *spot;
    if (!strong || !can_move(boulder, direction)) return;
    ignored_buttons = 0xFF;
    move_actor(boulder, direction);
    spot = spot_at(boulder->x - ACTOR_MARGIN, boulder->y - ACTOR_MARGIN);
    if (spot && spot->script->kind == SCRIPT_PLATE) run_script(spot->script, NULL);
}

/* Returns whether the player moved. */
static bool try_step(u8 direction) {
    u8 here = tile_at(player_x, player_y), tile;
    Actor *actor;
    turn(direction);
    tile = tile_at(ahead_x, ahead_y);
    if (!on_map(ahead_x, ahead_y) && !edge_towards(direction)) {
        if (warp_here()) take_warp(warp_here());
        return false;
    }
    if ((actor = actor_at(ahead_x, ahead_y))) {
        if (actor->picture == FIGURE_BOULDER && !is_cliff(here, tile)) push_boulder(actor, direction);
        return false;
    }
    if (is_ledge(here, tile)) {
        if (actor_at(ahead_x + step_x[direction], ahead_y + step_y[direction])) return false;
        ignored_buttons = 0xFF;
        step(direction);
        tile = tile_at(ahead_x, ahead_y);
    } else if (!(tile_traits[tile] & PASSABLE || gait == SURFING && tile == TILE_WATER) || is_cliff(here, tile)) {
        return false;
    }
    step(direction);
    after_step(direction, tile);
    return true;
}

static u8 held_direction(void) {
    return last_pad & PAD_DOWN ? DOWN : last_pad & PAD_UP ? UP : last_pad & PAD_LEFT ? LEFT : RIGHT;
}

void play(bool new_game) __banked {
    bool under_way = false;
    if (new_game) land_in(home_map);
    else load_map(map_number);
    survived(WON);
    started = true;
    for (;;) {
        u8 keys;
        ignored_buttons = 0;
        keys = pressed(SITE_OVERWORLD);
        if (next_opponent) {
            survived(wild_battle(next_opponent, next_opponent_level));
            next_opponent = 0;
        } else if (keys & (PAD_A | PAD_START)) {
            turn(facing >> 2);
            if (keys & PAD_A) {
                interact();
            } else {
                open_scene();
                do_in_field(start_menu());
            }
            under_way = false;
        } else if (last_pad < PAD_RIGHT) {
            under_way = false;
            if (roam()) place_sprites();
        } else if (!under_way && held_direction() != facing >> 2) { /* a tap only turns */
            turn(held_direction());
            place_sprites();
            pause(TURN_FRAMES);
        } else if (!(under_way = try_step(held_direction()))) {
            roam();
            place_sprites();
        }
    }
}
