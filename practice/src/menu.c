/* Cursors, lists and quantities. Each returns the choice from 0, or NONE. */
#include "game.h"

enum { LIST_ROWS = 5 };

u8 run_menu(u8 site, u8 x, u8 y, u8 count, u8 spacing) {
    /* Gen 1 counts a battle's moves from 1, and the start menu's last item one too far. */
    u8 first = site == SITE_MOVES, at = 0;
    menu_x = x;
    menu_y = y;
    menu_last_item = count - (site != SITE_START_MENU);
    for (;;) {
        u8 keys;
        menu_item = at + first;
        put(x, y + at * spacing, CURSOR);
        while (!(keys = pressed(site))) continue;
        if (keys & PAD_A) return at;
        if (keys & PAD_B) return NONE;
        put(x, y + at * spacing, BLANK);
        if (keys & PAD_DOWN && ++at == count) at = 0;
        if (keys & PAD_UP && !at--) at = count - 1;
    }
}

/* A box in the corner at x and y that reaches the right edge, with one label a line. */
u8 choose(u8 site, u8 x, u8 y, const char *labels) {
    u8 count = 1;
    for (const char *letter = labels; *letter; letter++) count += *letter == '\n';
    frame_box(x, y, COLUMNS - x, 2 * count + 1);
    for (u8 row = 0; row < count; row++) {
        print(x + 2, y + 1 + 2 * row, labels);
        while (*labels++ >= ' ') continue;
    }
    return run_menu(site, x + 1, y + 1, count, 2);
}

bool ask(u8 site, const char *question) {
    u8 covered[5][6], answer;
    show(question);
    for (u8 row = 0; row < 5; row++) memcpy(covered[row], tile_map + (7 + row) * COLUMNS + 14, 6);
    answer = choose(site, 14, 7, "YES\nNO");
    for (u8 row = 0; row < 5; row++)
        for (u8 x = 0; x < 6; x++) put(14 + x, 7 + row, covered[row][x]);
    return answer == 0;
}

static void draw_list(void) {
    frame_box(0, 0, COLUMNS, 12);
    if (!*list_pointer) print(2, 1, "Nothing.");
    for (u8 row = 0, index = list_scroll; row < LIST_ROWS && index < *list_pointer; row++, index++) {
        const u8 *entry = list_pointer + 1 + (list_kind == STACK_LIST ? 2 * index : index);
        u8 y = 1 + 2 * row;
        print_name(2, y, list_kind == CREATURE_LIST ? species_name(*entry) : item_name(*entry));
        if (list_kind == PRICE_LIST) print_number(14, y, "$#", price_of(*entry));
        if (list_kind == STACK_LIST && !is_key_item(*entry)) print_number(16, y, "*#", entry[1]);
    }
    if (list_scroll + LIST_ROWS < *list_pointer) put(18, 10, MORE);
}

/* A list is a count, and then its entries. */
u8 pick_from_list(u8 kind, const void *list) {
    list_kind = kind;
    list_pointer = list;
    list_scroll = menu_item = 0;
    draw_list();
    for (;;) {
        u8 keys, at = list_scroll + menu_item, scrolled = list_scroll;
        put(1, 1 + 2 * menu_item, CURSOR);
        while (!(keys = pressed(SITE_LIST))) continue;
        if (keys & PAD_B) return NONE;
        if (keys & PAD_A) return *list_pointer ? at : NONE;
        put(1, 1 + 2 * menu_item, BLANK);
        if (keys & PAD_DOWN && at + 1 < *list_pointer) {
            if (menu_item < LIST_ROWS - 1) menu_item++;
            else list_scroll++;
        } else if (keys & PAD_UP && at) {
            if (menu_item) menu_item--;
            else list_scroll--;
        }
        if (scrolled != list_scroll) draw_list();
    }
}

/* Returns 0 if cancelled. */
u8 pick_quantity(u8 most, u16 price) {
    most_quantity = most;
    quantity = 1;
    for (;;) {
        u8 keys;
        frame_box(6, 9, 14, 3);
        print_number(7, 10, "*#", quantity);
        number = (u32)price * quantity;
        if (price) print(12, 10, "$#");
        while (!(keys = pressed(SITE_QUANTITY))) continue;
        if (keys & PAD_A) return quantity;
        if (keys & PAD_B) return 0;
        if (keys & PAD_UP) quantity = quantity == most ? 1 : quantity + 1;
        if (keys & PAD_DOWN) quantity = quantity == 1 ? most : quantity - 1;
    }
}

u8 pick_member(u8 site, const char *question) {
    u8 slot;
    blank_page();
    for (slot = 0; slot < party.count; slot++) {
        const Creature *member = party.members + slot;
        u8 y = 2 * slot;
        print_name(1, y, party.nicknames[slot]);
        print_number(12, y, "L#", member->level);
        print(17, y, status_label(member->status));
        health_bar(3, y + 1, get(member->hp), get(member->stats[MAX_HP]));
        print_number(12, y + 1, "#", get(member->hp));
        print_number(15, y + 1, "/#", get(member->stats[MAX_HP]));
    }
    show(question);
    slot = run_menu(site, 0, 0, party.count, 2);
    if (slot != NONE) {
        chosen_slot = slot;
        subject = party.nicknames[slot];
    }
    return slot;
}

u8 pick_move(u8 site, const u8 *known, const u8 *pp) {
    u8 count = 0;
    frame_box(0, 12, COLUMNS, 6);
    fill(1, 13, 1, MOVE_SLOTS, FRAME + 3); /* a second side, so that this is not read as speech */
    for (; count < MOVE_SLOTS && known[count]; count++) {
        print_name(3, 13 + count, nth_name(move_names, known[count]));
        print_number(17, 13 + count, "#", pp[count]);
    }
    return run_menu(site, 2, 13, count, 1);
}
