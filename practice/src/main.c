#include "world.h"

const i8 step_x[4] = {0, 0, -1, 1}, step_y[4] = {1, -1, 0, 0};

void main(void) {
    REGISTER(0xFF47) = 0;    /* a white screen until the first fade */
    REGISTER(0xFF41) = 0x40; /* the line that next_frame() wakes on */
    REGISTER(0xFF45) = 4;
    REGISTER(0xFF4A) = 0; /* the window covers the screen */
    REGISTER(0xFF4B) = 7;
    layers = PAGE_LAYERS;
    load_art();
    play(run_title());
}
