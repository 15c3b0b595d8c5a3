/* The keyboard. */
#pragma bank 4
#include "game.h"

enum { KEY_ROWS = 5, KEY_COLUMNS = 9, LAST_KEY_X = 2 * KEY_COLUMNS - 1 };

static void draw_keys(bool lower) {
    const char *key = "ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789-?!.,/:'";
    frame_box(0, 4, COLUMNS, 11);
    for (u8 row = 1; row <= KEY_ROWS; row++)
        for (u8 x = 1; x <= LAST_KEY_X; x += 2, key++)
            put(x + 1, 3 + 2 * row, from_ascii[*key - ' ' + (lower && *key >= 'A' ? 'a' - 'A' : 0)]);
}

/* An empty name leaves `name` as it was. */
void enter_name(u8 kind, u8 *name) __banked {
    u8 *typed = tile_map + 2 * COLUMNS + 8, longest = kind == NAMING_PLAYER ? 7 : NAME_SIZE - 1;
    bool lower = false;
    naming_kind = kind;
    name_length = 0;
    menu_x = drawn_menu_item = 1;
    blank_page();
    print(1, 2, "NAME:");
    print(1, 15, "SELECT: case");
    print(1, 16, "START: done");
    draw_keys(lower);
    for (;;) {
        u8 keys, x = menu_x, y = 3 + 2 * drawn_menu_item;
        put(x, y, CURSOR);
        while (!(keys = pressed(SITE_NAMING))) continue;
        put(x, y, BLANK);
        if (keys & PAD_START) break;
        if (keys & PAD_SELECT) draw_keys(lower = !lower);
        if (keys & PAD_A && name_length < longest) put(8 + name_length++, 2, tile_map[y * COLUMNS + x + 1]);
        if (keys & PAD_B && name_length) put(8 + --name_length, 2, BLANK);
        if (keys & PAD_RIGHT && x < LAST_KEY_X) menu_x += 2;
        if (keys & PAD_LEFT && x > 1) menu_x -= 2;
        if (keys & PAD_DOWN && drawn_menu_item < KEY_ROWS) drawn_menu_item++;
        if (keys & PAD_UP && drawn_menu_item > 1) drawn_menu_item--;
    }
    if (name_length) {
        memset(name, END, NAME_SIZE);
        memcpy(name, typed, name_length);
    }
    backdrop();
}
