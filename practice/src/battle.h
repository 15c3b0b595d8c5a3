/* Shared by the files that run a battle. */
#pragma once
#include "game.h"

enum { VANISHED = 0x40, CONFUSED = 0x80 }; /* in flags[0] */
enum { SURE_HIT = 0x01 };                  /* in flags[1] */
enum { UNCHANGED = 7 };

typedef struct {
    Fighter *fighter;
    Modifiers *modifiers;
    u8 *flags, *disabled;
    Name name;
    u8 move, move_slot, confused_turns;
} Side;
extern Side mine, theirs;

/* battle.c */
void draw_health(void);

/* attack.c */
void work_out_battle_stats(Side *side);
bool change_stage(Side *side, u8 stat, i8 change);
void take_turn(Side *user, Side *target);
