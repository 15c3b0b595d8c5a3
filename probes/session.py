"""A game to experiment on. Unlike a run, it leaves no input log and may be rewound."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from copy import deepcopy
from pathlib import Path

from ledgehop.cartridge import Cartridge
from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.prompts import Busy, Free
from ledgehop.missions import storyline
from ledgehop.runner import run_mission
from ledgehop.runner.contexts import new_context
from ledgehop.runner.files import Checkpoint
from ledgehop.runner.folder import RunFolder, checkpoint_paths, last_checkpoint, read_header
from ledgehop.tools import Locations, MissionContext, settle

__all__ = ["moments", "open_probe", "rewinding"]

Folder = str | os.PathLike[str]


@contextmanager
def open_probe(
    cartridge: Cartridge, *, after: str | None = None, run: Folder | None = None
) -> Iterator[MissionContext]:
    """A game at power-on, or at the last checkpoint of a `run` folder, which is only read.

    With `after`, the storyline is then played to the end of that mission.
    """
    missions = [] if after is None else storyline(cartridge.game, after)
    ctx = new_context(cartridge)
    game = ctx.game
    with closing(game.clock.emulator):
        ctx.locations = Locations.unmapped(game)
        if run is not None:
            header = read_header(Path(run).expanduser())
            if header.cartridge_sha1 != cartridge.sha1 or header.emulator != game.clock.emulator.name:
                raise BadInput(f"the run in {run} was played with another cartridge or emulator ({header.game})")
            ctx.seed, ctx.starter = header.seed, header.starter
            if header.save_sha1 is not None:
                ctx.permissions = CAREFUL
            _load(ctx, *last_checkpoint(Path(run).expanduser()))
        for mission in missions:
            run_mission(mission.goals, ctx, mission.name)
        yield ctx


@contextmanager
def rewinding(ctx: MissionContext) -> Iterator[None]:
    """Undo whatever is played inside the block."""
    if isinstance(ctx.checkpoints, RunFolder):
        raise BadInput("a recorded run is never rewound; use a context from open_probe")
    clock = ctx.game.clock
    state, frame, progress, checkpoints = (
        clock.emulator.save_state(),
        clock.frame,
        deepcopy(ctx.progress),
        ctx.checkpoints,
    )
    ctx.checkpoints = None
    try:
        yield
    finally:
        clock.restore(state, frame)
        ctx.progress, ctx.checkpoints = progress, checkpoints


def moments(ctx: MissionContext, run: Folder | None = None) -> Iterator[str]:
    """Pause, saying what goes on, at each checkpoint of a run, each storyline goal left and after the credits."""
    for path in [] if run is None else checkpoint_paths(Path(run).expanduser()):
        if (stored := Checkpoint.read(path)) is not None:
            _load(ctx, *stored)
            yield f"reading  {run}"
    for mission in storyline(ctx.game.name):
        for count in range(1, len(mission.goals) + 1):
            before = ctx.game.clock.frame
            run_mission(mission.goals[:count], ctx, mission.name)
            if ctx.game.clock.frame != before:
                yield f"playing  {mission.name}"
    if not isinstance(ctx.game.prompt(), Free):
        settle(ctx)
        yield "playing  on after the credits"


def _load(ctx: MissionContext, checkpoint: Checkpoint, state: bytes) -> None:
    game, progress = ctx.game, ctx.progress
    game.clock.restore(state, checkpoint.frame)
    progress.done, progress.counts = dict(checkpoint.done), Counter(checkpoint.counts)
    progress.chain_records = checkpoint.chain_records
    ctx.restore(checkpoint)
    # A person may hand the pad back on any frame, and in the middle of a door or a scene memory can hold anything.
    if checkpoint.frame not in (0, *checkpoint.done.values()) and isinstance(game.prompt(), Busy):
        with suppress(GoalFailed), game.clock.budget(MINUTE, "the checkpoint"):
            game.wait()
