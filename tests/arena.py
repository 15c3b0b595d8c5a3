"""A staged wild battle in which one turn can be played again and again, each time with other luck."""

import struct

from staging import Stage

from ledgehop.core.battle import Fight
from ledgehop.core.dex import Status
from ledgehop.core.prompts import BattleTurn, Text
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.tools import settle

AMPLE_HP = 999
_MAX_HP = 15
_WAKEFUL = ("Insomnia", "Shed Skin", "Vital Spirit")


class Arena:
    def __init__(self, ctx, mine, theirs, *, badges=(), bag=None):
        self.game, self.stage = ctx.game, Stage(ctx)
        self.stage.party(mine).badges(*badges).bag(bag or {}).wild_battle(*theirs)
        settle(ctx, until=(BattleTurn,))

    def sides(self, *, mine):
        """The fighter on one side, and then its opponent."""
        state = self.game.battle()
        return (state.me, state.foe) if mine else (state.foe, state.me)

    def toughen(self):
        for mine in (True, False):
            self.stage.in_battle(mine=mine, hp=AMPLE_HP, max_hp=AMPLE_HP)

    def set_stats(self, stats, *, mine):
        self.stage.write((RAM.me if mine else RAM.foe) + _MAX_HP, struct.pack(">5H", *stats[:5]))

    def line_up(self, move, *, mine):
        """One side knows only this move, and the other sleeps. On FireRed the foe has picked its slot already."""
        self.stage.in_battle(mine=mine, status=Status.OK, moves=[move.name] * (1 if mine else 4))
        self.stage.in_battle(mine=not mine, status=Status.ASLEEP)
        if self.sides(mine=mine)[1].traits.ability in _WAKEFUL:
            self.stage.in_battle(mine=not mine, ability="")

    def turn(self, order=None):
        """Play on to the next question, and return it."""
        self.game.order(order or Fight(0))
        while isinstance(prompt := self.game.wait(), Text):
            self.game.advance()
        return prompt

    def replays(self, times):
        """Come back to this moment after each round. Each waits a frame longer, which changes the luck."""
        clock = self.game.clock
        saved = clock.emulator.save_state(), clock.frame
        for number in range(times):
            self.game.idle(number)
            yield
            clock.restore(*saved)
