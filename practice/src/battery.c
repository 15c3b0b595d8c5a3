/* The save and the boxes that are not open, where Gen 1 keeps them in the cartridge's memory. */
#pragma bank 4
#include "game.h"

#define BATTERY ((u8 *)0xA000)
#define SAVE (BATTERY + 0x598)
#define CHECKSUM (BATTERY + 0x1523)
enum { MARK_BANK, SAVE_BANK, FIRST_BOX_BANK, BOXES_A_BANK = 6, SAVE_VERSION = 1 };

typedef struct { u8 *start; u16 size; } Part;

static const Part parts[] = {
    {(u8 *)player_name, sizeof player_name},
    {(u8 *)owned, 0x789}, /* as far as the box */
    {(u8 *)0xC100, 0x200}, /* the figures */
    {(u8 *)&party, sizeof party},
    {(u8 *)&box, sizeof box},
};
enum { PART_COUNT = sizeof parts / sizeof *parts };

/* Another Gen 1 game's save passes the checksum too, but lacks this. */
static const u8 mark[] = {'H', 'O', 'P', SAVE_VERSION};

static void open_battery(u8 bank) {
    REGISTER(0x0000) = 0x0A;
    REGISTER(0x4000) = bank;
}

static void close_battery(void) { REGISTER(0x0000) = 0; }

static u8 checksum(void) {
    u8 sum = 0;
    for (const u8 *byte = SAVE; byte != CHECKSUM; byte++) sum += *byte;
    return ~sum;
}

void save_game(void) __banked {
    u8 *to = SAVE;
    open_battery(MARK_BANK);
    memcpy(BATTERY, mark, sizeof mark);
    open_battery(SAVE_BANK);
    for (const Part *part = parts; part != parts + PART_COUNT; to += part++->size) memcpy(to, part->start, part->size);
    *CHECKSUM = checksum();
    close_battery();
}

bool load_game(void) __banked {
    const u8 *from = SAVE;
    bool found;
    open_battery(MARK_BANK);
    found = !memcmp(BATTERY, mark, sizeof mark);
    open_battery(SAVE_BANK);
    found = found && *CHECKSUM == checksum();
    for (const Part *part = parts; found && part != parts + PART_COUNT; from += part++->size)
        memcpy(part->start, from, part->size);
    close_battery();
    return found;
}

static Box *stored_box(u8 index) {
    open_battery(FIRST_BOX_BANK + index / BOXES_A_BANK);
    return (Box *)BATTERY + index % BOXES_A_BANK;
}

/* The first swap of a game empties whatever an earlier game left in the boxes. */
void swap_box(u8 index) __banked {
    for (u8 each = 0; each < BOX_COUNT && !(box_number & BOXES_IN_USE); each++) {
        Box *stored = stored_box(each);
        stored->count = 0;
        stored->species[0] = LIST_END;
    }
    memcpy(stored_box(box_number & ~BOXES_IN_USE), &box, sizeof box);
    memcpy(&box, stored_box(index), sizeof box);
    close_battery();
    box_number = index | BOXES_IN_USE;
}
