/* Buying and selling. */
#pragma bank 4
#include "game.h"

enum { MOST_AT_ONCE = 99, DRINKS = 3 };

static void show_purse(void) {
    backdrop();
    frame_box(0, 12, COLUMNS, 6);
    number = money();
    print(1, 14, "You have $#.");
}

static void pay_for(u8 item, u8 count) {
    u32 cost = (u32)price_of(item) * count;
    if (cost > money()) {
        say("Your purse is too light.");
    } else if (!add_item(item, count)) {
        say("Your bag is too full.");
    } else {
        set_money(money() - cost);
        say("All yours!");
    }
}

static void buy(void) {
    for (u8 index; show_purse(), (index = pick_from_list(PRICE_LIST, shop_stock)) != NONE;) {
        u8 item = shop_stock[1 + index], count = pick_quantity(MOST_AT_ONCE, price_of(item));
        if (count && ask(SITE_YES_NO, "That comes to $#. Agreed?")) pay_for(item, count);
    }
}

static void sell(void) {
    for (u8 index; show_purse(), (index = pick_from_list(STACK_LIST, &bag)) != NONE;) {
        u8 item = bag.stacks[index].item, count;
        u16 offer = price_of(item) / 2;
        if (is_key_item(item)) {
            say("I could not take that from you.");
        } else if ((count = pick_quantity(held(item), offer)) && ask(SITE_YES_NO, "I would give $#. Agreed?")) {
            remove_item(item, count);
            set_money(money() + (u32)offer * count);
        }
    }
}

/* Sells `shop_stock`. */
void run_shop(void) __banked {
    for (;;) {
        show_purse();
        switch (choose(SITE_SHOP, 11, 0, "BUY\nSELL\nLEAVE")) {
        case 0: buy(); break;
        case 1: sell(); break;
        default: say("Mind the ledges!"); return;
        }
    }
}

void run_vending_machine(void) __banked {
    u8 choice;
    show_purse();
    frame_box(3, 3, 17, 2 * DRINKS + 1);
    for (u8 row = 0; row < DRINKS; row++) {
        print_name(5, 4 + 2 * row, item_name(vending_stock[row][0]));
        print_number(14, 4 + 2 * row, "$#", price_of(vending_stock[row][0]));
    }
    if ((choice = run_menu(SITE_MENU, 4, 4, DRINKS, 2)) != NONE) pay_for(vending_stock[choice][0], 1);
}
