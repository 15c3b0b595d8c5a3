/* The beginning and the end. Each leaves the screen faded out. */
#pragma bank 4
#include "game.h"

enum { EASY_TEXT = 3, FIRST_MONEY = 3000 };

static void show_title(void) {
    blank_page();
    frame_box(2, 1, 16, 5);
    print(4, 3, "HOPWICK VALE");
    draw_portrait(1, 7, SPECIES_SPRIGGET, 0);
    draw_portrait(7, 7, SPECIES_CINDERPUP, 1);
    draw_portrait(13, 7, SPECIES_PUDDLET, 2);
    print(4, 15, "PRESS  START");
    fade_in();
    while (!(pressed(SITE_TITLE) & (PAD_A | PAD_START))) continue;
}

static void begin(void) {
    static const char *const names[] = {"ROBIN", "ALEX"};
    u8 chosen_options = options, choice;
    memset(player_name, 0, (u8 *)(&box + 1) - player_name);
    options = chosen_options;
    party.species[0] = box.species[0] = bag.stacks[0].item = locker.stacks[0].item = LIST_END;
    player_id[0] = roll();
    player_id[1] = roll();
    set_money(FIRST_MONEY);
    blank_page();
    draw_portrait(1, 4, SPECIES_NIBBET, 0);
    keep_backdrop();
    show("Morning in Hopwick Vale! Who are you?");
    while ((choice = choose(SITE_PRESET_NAME, 8, 0, "NEW NAME\nROBIN\nALEX")) == NONE) continue;
    print(10, 1, names[choice == 2]); /* which leaves it in `line` */
    memcpy(player_name, line, NAME_SIZE);
    if (choice == 0) enter_name(NAMING_PLAYER, player_name);
    backdrop();
    say("@, the warden is waiting at the lodge.");
}

/* Returns whether the game is a new one. */
bool run_title(void) __banked {
    bool saved;
    options = EASY_TEXT;
    show_title();
    saved = load_game();
    for (;;) {
        u8 choice;
        blank_page();
        choice = choose(SITE_MAIN_MENU, 0, 0, saved ? "CONTINUE\nNEW GAME\nOPTIONS" : "NEW GAME\nOPTIONS");
        if (choice == saved + 1) set_options();
        if (choice > saved) continue;
        if (choice == saved) begin();
        else fade_out();
        return choice == saved;
    }
}

void hall_of_fame(void) __banked {
    layers = PAGE_LAYERS;
    blank_page();
    print(3, 1, "ROLL OF HONOUR");
    for (u8 slot = 0; slot < party.count; slot++) {
        draw_portrait(7, 4, party.species[slot], 0);
        if (!slot) fade_in();
        subject = party.nicknames[slot];
        number = party.members[slot].level;
        say("{, level #.");
    }
    hall_of_fame_teams++;
    heal_party();
    save_game();
    say("The Vale will remember @. THE END");
    fade_out();
    restart();
}
