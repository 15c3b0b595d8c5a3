"""A game to experiment on. Unlike a run, it leaves no input log and may be rewound."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from copy import deepcopy

from ledgehop.cartridge import Cartridge, Save
from ledgehop.core.clock import MINUTE
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.prompts import Busy, Free
from ledgehop.core.user_files import expanded
from ledgehop.missions import Mission, storyline
from ledgehop.missions.adapting import catch_up, fit_to_cartridge
from ledgehop.runner import run_mission
from ledgehop.runner.contexts import new_context
from ledgehop.runner.files import Checkpoint
from ledgehop.runner.folder import RunFolder, checkpoint_paths, last_checkpoint, read_header
from ledgehop.runner.recall import build_for
from ledgehop.runner.saves import preview
from ledgehop.tools import Locations, MissionContext, settle

__all__ = ["checkpoints", "moments", "open_probe", "rewinding"]

Folder = str | os.PathLike[str]


@contextmanager
def open_probe(
    cartridge: Cartridge, *, after: str | None = None, run: Folder | None = None, save: Save | None = None
) -> Iterator[MissionContext]:
    """A game at power-on, at the last checkpoint of a `run` folder, or where a `save` stands. Both are only read.

    With `after`, the storyline is then played to the end of that mission.
    """
    missions = [] if after is None else storyline(cartridge.game, after)
    if run is not None and save is not None:
        raise BadInput("start from either --run or --save")
    if run is not None:
        cartridge = build_for(cartridge, expanded(run))
    with ExitStack() as stack:
        if save is None:
            ctx = new_context(cartridge, mapped=False)
            stack.enter_context(closing(ctx.game.clock.emulator))
        else:
            ctx = stack.enter_context(preview(cartridge, save))
            ctx.locations = Locations.unmapped(ctx.game)
        game, ctx.stops_for_shinies = ctx.game, False  # a probe's game is thrown away
        if run is not None:
            header = read_header(expanded(run))
            if header.cartridge_sha1 != cartridge.sha1 or not header.fits_emulator(game.clock.emulator.name):
                raise BadInput(f"the run in {run} was played with another cartridge or emulator ({header.game})")
            ctx.seed, ctx.starter = header.seed, header.starter
            if header.save_sha1 is not None:
                ctx.permissions = CAREFUL
            _load(ctx, *last_checkpoint(expanded(run)))
        for mission in _fitted(missions, ctx, save):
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


def checkpoints(ctx: MissionContext, run: Folder) -> Iterator[str]:
    """Load each of a run's in turn."""
    for path in checkpoint_paths(expanded(run)):
        if (stored := Checkpoint.read(path)) is not None:
            _load(ctx, *stored)
            yield f"reading  {run}"


def moments(ctx: MissionContext, save: Save | None = None) -> Iterator[str]:
    """Pause, saying what goes on: at a save, at each storyline goal left, after the credits."""
    if save is not None:
        yield f"reading  {save.path}"
    for mission in _fitted(storyline(ctx.game.name), ctx, save):
        for count in range(1, len(mission.goals) + 1):
            before = ctx.game.clock.frame
            run_mission(mission.goals[:count], ctx, mission.name)
            if ctx.game.clock.frame != before:
                yield f"playing  {mission.name}"
    if not isinstance(ctx.game.prompt(), Free):
        settle(ctx)
        yield "playing  on after the credits"


def _fitted(missions: list[Mission], ctx: MissionContext, save: Save | None) -> list[Mission]:
    if not missions:
        return []
    missions = fit_to_cartridge(missions, ctx.catalog)
    return missions if save is None else catch_up(missions, ctx)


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
