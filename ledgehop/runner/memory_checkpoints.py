"""Checkpoints for a context that has no run folder."""

import tempfile
from pathlib import Path

from ledgehop.tools import MissionContext


class MemoryCheckpoints:
    """Keeps the last checkpoint in memory, and no input log. Reports go to a temporary folder."""

    def __init__(self, ctx: MissionContext) -> None:
        self.checkpoint(ctx)

    def checkpoint(self, ctx: MissionContext) -> None:
        clock = ctx.game.clock
        clock.take_holds()  # or a long hunt would pile them up
        self._saved = clock.emulator.save_state(), clock.frame
        self._notes = ctx.notes()

    def reload(self, ctx: MissionContext) -> None:
        ctx.game.clock.restore(*self._saved)
        ctx.restore(self._notes)

    def report_folder(self, ctx: MissionContext) -> Path:
        return Path(tempfile.mkdtemp(prefix="ledgehop-failure-"))
