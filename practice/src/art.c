/* Loading pictures into video memory. */
#pragma bank 5
#include "game.h"

#define FIGURE_TILES ((u8 *)0x8000)
#define HIGH_TILES ((u8 *)0x8800)
#define LOW_TILES ((u8 *)0x9000)

static void load(u8 *to, const u8 *from, u8 tiles) {
    vram_length = 16;
    for (; tiles; tiles--, to += 16, from += 16) vram_write(to, from);
}

void load_art(void) __banked {
    load(FIGURE_TILES, figure_art, FIGURE_TILE_COUNT);
    load(LOW_TILES + 16 * FRAME, font_art, 128 - FRAME);
    load(HIGH_TILES, font_art + 16 * (128 - FRAME), 128);
}

void load_ground_art(void) __banked { load(LOW_TILES, ground_art, FRAME); }

/* Portraits borrow the ground's tiles, which have three places for them. */
void draw_portrait(u8 x, u8 y, u8 species, u8 place) __banked {
    u8 tile = place * PORTRAIT_TILES;
    load(LOW_TILES + 16 * tile, portrait_art[species - 1], PORTRAIT_TILES);
    for (u8 row = 0; row < PORTRAIT_SIDE; row++)
        for (u8 column = 0; column < PORTRAIT_SIDE; column++) put(x + column, y + row, tile++);
}
