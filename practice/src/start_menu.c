/* The start menu and its pages. */
#pragma bank 4
#include "game.h"

static const u8 field_moves[] = {MOVE_CUT, MOVE_FLY, MOVE_SURF, MOVE_STRENGTH, MOVE_DIG}; /* from DO_CUT on */

static void wait_on_page(void) {
    while (!(pressed(SITE_PAGE) & (PAD_A | PAD_B))) continue;
}

static void show_stats(u8 slot) {
    static const char *const labels[] = {"HP      #", "ATTACK  #", "DEFENSE #", "SPEED   #", "SPECIAL #"};
    const Creature *member = party.members + slot;
    blank_page();
    print_name(1, 1, species_name(member->species));
    print_number(13, 1, "L#", member->level);
    for (u8 stat = 0; stat < STAT_COUNT; stat++) print_number(1, 3 + stat, labels[stat], get(member->stats[stat]));
    number = exp_of(member);
    print(1, 9, "EXP     #");
    for (u8 move = 0; move < MOVE_SLOTS && member->moves[move]; move++) {
        print_name(1, 12 + move, nth_name(move_names, member->moves[move]));
        print_number(15, 12 + move, "#", member->pp[move]);
    }
    wait_on_page();
}

static void exchange(void *one, void *other, u8 size) {
    memcpy(line, one, size);
    memmove(one, other, size);
    memcpy(other, line, size);
}

static void swap(u8 slot) {
    u8 other = pick_member(SITE_PARTY, "With whom?");
    if (other == NONE) return;
    exchange(party.species + slot, party.species + other, 1);
    exchange(party.members + slot, party.members + other, sizeof(Creature));
    exchange(party.nicknames + slot, party.nicknames + other, NAME_SIZE);
}

static u8 member_menu(u8 slot) {
    static const char *const labels[] = {"STATS", "SWITCH", "CANCEL"};
    const u8 *known = party.members[slot].moves;
    u8 actions[MOVE_SLOTS], count = 0, top, choice;
    for (u8 move = 0; move < MOVE_SLOTS; move++)
        for (u8 kind = 0; kind < sizeof field_moves; kind++)
            if (known[move] == field_moves[kind]) actions[count++] = kind;
    top = ROWS - 2 * (count + 3);
    frame_box(8, top - 1, 12, ROWS + 1 - top);
    for (u8 row = 0; row < count + 3; row++) {
        if (row < count) print_name(10, top + 2 * row, nth_name(move_names, field_moves[actions[row]]));
        else print(10, top + 2 * row, labels[row - count]);
    }
    choice = run_menu(SITE_MENU, 9, top, count + 3, 2);
    if (choice < count) return DO_CUT + actions[choice];
    if (choice == count) show_stats(slot);
    if (choice == count + 1) swap(slot);
    return DO_NOTHING;
}

static u8 open_team(void) {
    u8 slot, action = DO_NOTHING;
    while (party.count && !action && (slot = pick_member(SITE_PARTY, "Your team.")) != NONE) action = member_menu(slot);
    return action;
}

static void show_card(void) {
    u8 caught = 0;
    for (u8 species = 0; species < SPECIES_COUNT; species++) caught += flag(owned, species);
    frame_box(1, 2, 18, 9);
    print(3, 3, "@");
    number = money();
    print(3, 5, "MONEY  $#");
    print_number(3, 7, "BADGES #", (badges & 1) + (badges >> 1));
    print_number(3, 9, "CAUGHT #", caught);
    wait_on_page();
}

void set_options(void) __banked {
    blank_page();
    for (u8 y = 0; y < 15; y += 5) frame_box(0, y, COLUMNS, 5);
    print(1, 1, "TEXT");
    print(2, 3, "FAST  EASY  SLOW");
    print(1, 6, "BATTLE FLASHES");
    print(2, 8, "ON          OFF");
    print(1, 11, "OFFER TO SWITCH");
    print(2, 13, "ON          OFF");
    for (menu_y = 3;;) {
        u8 keys, delay = options & TEXT_DELAY, bit = menu_y == 8 ? NO_ANIMATION : NO_SHIFTING;
        for (u8 y = 3; y <= 13; y += 5) {
            u8 set = y == 3 ? 3 * delay - 2 : options & (y == 8 ? NO_ANIMATION : NO_SHIFTING) ? 13 : 1;
            for (u8 x = 1; x <= 13; x += 6) put(x, y, x != set ? BLANK : y == menu_y ? CURSOR : from_ascii['-' - ' ']);
        }
        while (!(keys = pressed(SITE_OPTIONS))) continue;
        if (keys & (PAD_B | PAD_START)) return;
        if (keys & PAD_DOWN) menu_y = menu_y == 13 ? 3 : menu_y + 5;
        else if (keys & PAD_UP) menu_y = menu_y == 3 ? 13 : menu_y - 5;
        else if (menu_y != 3) options = keys & PAD_RIGHT ? options | bit : keys & PAD_LEFT ? options & ~bit : options;
        else if (keys & PAD_LEFT && delay > 1) options -= 2;
        else if (keys & PAD_RIGHT && delay < 5) options += 2;
    }
}

u8 pick_town(void) __banked {
    for (u8 town = 0;;) {
        u8 keys;
        frame_box(0, 0, COLUMNS, 3);
        subject = nth_name(town_names, town + 1);
        print(1, 1, "To {");
        put(18, 1, MORE);
        while (!(keys = pressed(SITE_FLY))) continue;
        if (keys & PAD_A) return town;
        if (keys & PAD_B) return NONE;
        do town = (town + 1) % TOWN_COUNT;
        while (!flag(visited_towns, town));
    }
}

u8 start_menu(void) __banked {
    u8 action = DO_NOTHING;
    while (!action) {
        backdrop();
        switch (choose(SITE_START_MENU, 10, 0, "TEAM\nBAG\nCARD\nSAVE\nOPTIONS\nCLOSE")) {
        case 0: action = open_team(); break;
        case 1: action = open_bag(); break;
        case 2: show_card(); break;
        case 3:
            if (!ask(SITE_YES_NO, "Write the journey down?")) break;
            save_game();
            say("It is all written down.");
            return DO_CLOSE;
        case 4: set_options(); break;
        default: return DO_CLOSE;
        }
    }
    return action;
}
