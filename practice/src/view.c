/* Drawing the world. The background is a ring of 16 by 16 cells, of which the screen shows 10 by 9. */
#pragma bank 2
#include "world.h"

#define BACKGROUND ((u8 *)0x9800)
enum { VIEW_WIDTH = 10, VIEW_HEIGHT = 9, CENTRE = 4, CELL = 16, MIRRORED = 0x20 };

static const u8 *blocks;
static u8 ring_x, ring_y, stride; /* the ring's cell at the screen's corner, and the pixels walked since */
static i8 slid_x, slid_y;

static void mark(const u8 *tiles, u8 end, u8 trait) {
    while (*tiles != end) tile_traits[*tiles++] |= trait;
}

void use_tileset(void) __banked {
    const Tileset *set = tilesets + tileset;
    blocks = set->blocks;
    memset(tile_traits, 0, sizeof tile_traits);
    mark(set->passable, LIST_END, PASSABLE);
    mark(set->counters, LIST_END, COUNTER);
    mark(warp_tiles[tileset], LIST_END, WARPS);
    for (const u8 *row = door_tiles; *row != LIST_END; row += 3)
        if (*row == tileset) mark(*(const u8 *const *)(row + 1), 0, WARPS | DOOR);
}

/* A cell's tiles are at 0, 1, 4 and 5. */
static const u8 *cell_at(i8 x, i8 y) {
    u8 column = x + 2 * BORDER_BLOCKS, row = y + 2 * BORDER_BLOCKS;
    u8 block = block_map[(row >> 1) * block_stride + (column >> 1)];
    return blocks + 16 * block + (row & 1 ? 8 : 0) + (column & 1 ? 2 : 0);
}

u8 tile_at(i8 x, i8 y) __banked { return cell_at(x, y)[4]; }

static void draw_cell(i8 column, i8 row) {
    const u8 *cell = cell_at(player_x - CENTRE + column, player_y - CENTRE + row);
    u8 *to = BACKGROUND + 64 * ((ring_y + row) & 15) + 2 * ((ring_x + column) & 15);
    vram_length = 2;
    vram_write(to, cell);
    vram_write(to + 32, cell + 4);
}

void draw_world(void) __banked {
    for (u8 row = 0; row < VIEW_HEIGHT; row++)
        for (u8 column = 0; column < VIEW_WIDTH; column++) draw_cell(column, row);
    place_sprites();
}

/* The cells that a step is about to bring into view. */
void draw_ahead(u8 direction) __banked {
    if (direction < LEFT)
        for (u8 column = 0; column < VIEW_WIDTH; column++) draw_cell(column, direction == UP ? -1 : VIEW_HEIGHT);
    else
        for (u8 row = 0; row < VIEW_HEIGHT; row++) draw_cell(direction == LEFT ? -1 : VIEW_WIDTH, row);
}

static i8 along(i8 step, u8 pixels) { return step > 0 ? pixels : step ? -pixels : 0; }

void slide_view(u8 direction, u8 pixels) __banked {
    if (pixels == CELL) {
        ring_x += step_x[direction];
        ring_y += step_y[direction];
        pixels = 0;
    }
    stride = pixels;
    slid_x = along(step_x[direction], pixels);
    slid_y = along(step_y[direction], pixels);
    scroll_x = CELL * ring_x + slid_x;
    scroll_y = CELL * ring_y + slid_y;
    place_sprites();
}

static u8 sprite_x, sprite_y; /* from the player, in pixels */

static void place(u8 picture, u8 direction) {
    u8 *sprite = (u8 *)(oam + 2 * sprite_count);
    u8 tile = figure_frames[picture][direction == RIGHT ? LEFT : direction], flags = 0;
    u8 x = sprite_x + CELL * CENTRE + 8, y = sprite_y + CELL * CENTRE + 12;
    if (direction == RIGHT) tile += 2, flags = MIRRORED;
    sprite_rows[sprite_count++] = y;
    *sprite++ = y, *sprite++ = x, *sprite++ = tile, *sprite++ = flags;
    *sprite++ = y, *sprite++ = x + 8, *sprite++ = tile ^ 2, *sprite = flags;
}

void place_sprites(void) __banked {
    u8 before = sprite_count;
    const Actor *actor = actors + 1;
    sprite_count = sprite_x = 0;
    sprite_y = stride & 4 ? -1 : 0;
    place(gait == WALKING ? FIGURE_PLAYER : gait == CYCLING ? FIGURE_RIDER : FIGURE_SWIMMER, facing >> 2);
    for (u8 left = actor_count; left; left--, actor++) {
        u8 column = actor->x - player_x + 1, row = actor->y - player_y + 1; /* from just off the screen */
        if (actor->hidden || column > VIEW_WIDTH + 1 || row > VIEW_HEIGHT + 1) continue;
        sprite_x = CELL * (column - CENTRE - 1) - slid_x;
        sprite_y = CELL * (row - CENTRE - 1) - slid_y;
        if (actor->glide) {
            sprite_x -= along(step_x[actor->facing], actor->glide);
            sprite_y -= along(step_y[actor->facing], actor->glide);
        }
        place(actor->picture, actor->facing);
    }
    for (u8 i = 2 * sprite_count; i < 2 * before; i++) oam[i].y = 0;
    oam_stale = true;
}

/* The world as a backdrop for boxes and menus. */
void copy_view(void) __banked {
    u8 *to = kept_tiles;
    for (u8 row = 0; row < VIEW_HEIGHT; row++, to += COLUMNS)
        for (u8 column = 0; column < VIEW_WIDTH; column++, to += 2) {
            const u8 *cell = cell_at(player_x - CENTRE + column, player_y - CENTRE + row);
            to[0] = cell[0], to[1] = cell[1], to[COLUMNS] = cell[4], to[COLUMNS + 1] = cell[5];
        }
    backdrop();
}
