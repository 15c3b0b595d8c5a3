"""What a run still sees to while a policy presses the buttons. With offers, the tools do all this."""

from ledgehop.core.maps import Place
from ledgehop.core.prompts import BattleTurn, Choice, Free, Topic
from ledgehop.rl.snapshot import Snapshot
from ledgehop.tools import MissionContext, settle
from ledgehop.tools.dialogue.finds import is_find
from ledgehop.tools.dialogue.loop import note_defeat


class Minder:
    def __init__(self, ctx: MissionContext) -> None:
        self._ctx = ctx
        self._fell_at: Place | None = None

    def steps_in(self, snapshot: Snapshot) -> bool:
        """Whether it has played: to decline a question whose yes loses something, or to catch a shiny."""
        ctx, prompt, battle = self._ctx, snapshot.prompt, snapshot.battle
        self._count_defeat(snapshot)
        if isinstance(prompt, Choice) and prompt.topic is Topic.DISCARD:
            ctx.game.cancel()
            return True
        if isinstance(prompt, BattleTurn) and battle is not None and is_find(ctx, battle):
            settle(ctx)
            return True
        return False

    def _count_defeat(self, snapshot: Snapshot) -> None:
        ctx, battle = self._ctx, snapshot.battle
        if snapshot.place is None:
            return
        if ctx.game.wiped_out():
            if self._fell_at is None:
                self._fell_at, ctx.progress.foe = snapshot.place, None if battle is None else battle.foe.species.name
        elif self._fell_at is not None and isinstance(snapshot.prompt, Free):
            note_defeat(ctx, self._fell_at)
            self._fell_at = ctx.progress.foe = None
