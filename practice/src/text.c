/* Text is ASCII in the source, and in Gen 1's character set in names and on the screen. */
#include "game.h"

enum { LINE_WIDTH = COLUMNS - 2, TOP_LINE = 14, BOTTOM_LINE = 16, DIGIT_ZERO = 0xF6 };

const u8 *subject, *object;
u32 number;

static u8 *append_name(u8 *to, const u8 *name) {
    while (*name != END) *to++ = *name++;
    return to;
}

static u8 *append_number(u8 *to) {
    static const u32 powers[] = {1000000, 100000, 10000, 1000, 100, 10, 1};
    u32 left = number;
    for (u8 i = 0; i < 7; i++) {
        u32 power = powers[i];
        u8 digit = DIGIT_ZERO;
        if (number < power && i < 6) continue;
        for (; left >= power; left -= power) digit++;
        *to++ = digit;
    }
    return to;
}

/* Into `line`, up to the text's end or a line break. */
static void expand(const char *text) {
    u8 *to = line;
    for (char letter; (letter = *text++) >= ' ';) {
        if (letter == '{') to = append_name(to, subject);
        else if (letter == '}') to = append_name(to, object);
        else if (letter == '@') to = append_name(to, player_name);
        else if (letter == '#') to = append_number(to);
        else *to++ = from_ascii[(u8)(letter - ' ')];
    }
    *to = END;
}

void print_name(u8 x, u8 y, const u8 *name) {
    while (*name != END) put(x++, y, *name++);
}

void print(u8 x, u8 y, const char *text) {
    expand(text);
    print_name(x, y, line);
}

void print_number(u8 x, u8 y, const char *text, u16 value) {
    number = value;
    print(x, y, text);
}

static void wait_for_reader(void) {
    put(LINE_WIDTH, BOTTOM_LINE + 1, MORE);
    while (!(pressed(SITE_TEXT) & (PAD_A | PAD_B))) continue;
    put(LINE_WIDTH, BOTTOM_LINE + 1, FRAME + 1);
}

/* How many letters fit on a line without breaking a word. */
static u8 fitting(const u8 *text) {
    u8 fits = LINE_WIDTH;
    for (u8 i = 0; i <= LINE_WIDTH; i++) {
        if (text[i] == END) return i;
        if (text[i] == BLANK) fits = i;
    }
    return fits;
}

/* Types a text into the box, and leaves its last lines there. */
void show(const char *text) {
    const u8 *next = line;
    expand(text);
    frame_box(0, 12, COLUMNS, 6);
    for (u8 row = 0; *next != END; row++) {
        u8 length = fitting(next);
        if (row >= 2) {
            wait_for_reader();
            memcpy(tile_map + TOP_LINE * COLUMNS, tile_map + BOTTOM_LINE * COLUMNS, COLUMNS);
            fill(1, TOP_LINE + 1, LINE_WIDTH, 2, BLANK);
            put(0, TOP_LINE, FRAME + 3); /* marks the row as changed */
        }
        for (u8 x = 1; x <= length; x++) {
            put(x, row ? BOTTOM_LINE : TOP_LINE, *next++);
            if (!(x & 3)) pause(options & TEXT_DELAY);
        }
        if (*next == BLANK) next++;
    }
}

void say(const char *text) {
    show(text);
    wait_for_reader();
}

/* From names laid end to end, counting from 1. */
const u8 *nth_name(const u8 *names, u8 nth) {
    while (--nth)
        while (*names++ != END) continue;
    return names;
}
