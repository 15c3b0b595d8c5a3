"""A run: a cartridge, a seed and a folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from ledgehop.cartridge import Cartridge, Save
from ledgehop.core.errors import BadInput, Cancelled, GoalFailed
from ledgehop.goals.story import starters
from ledgehop.runner.files import RunHeader
from ledgehop.runner.folder import GAME_SAVE, START_SAVE, RunFolder
from ledgehop.runner.mission import run_mission
from ledgehop.runner.recorder import Recorder
from ledgehop.runner.saves import ContinueGoal, locations_for, preview, save_game
from ledgehop.tools import MissionContext


@contextmanager
def open_run(
    cartridge: Cartridge,
    folder: str | os.PathLike[str] | None = None,
    *,
    save: Save | None = None,
    seed: int | None = None,
    starter: str | None = None,
    fresh: bool = False,
    prepare: Callable[[MissionContext], object] | None = None,
    saves: Callable[[MissionContext], bool] = lambda _: True,
) -> Iterator[MissionContext]:
    """A context for `run_mission`: at power-on, or at the folder's last checkpoint.

    With a `save`, that game is continued. Leaving writes the summary, and `game.sav` unless the run is interrupted.
    A seed or starter left out is the folder's own. `prepare` sees the context before anything is written or loaded.
    If `saves` says no on the way out, nothing more is pressed and there is no `game.sav`.
    """
    options = None if save is None else _owners_options(cartridge, save, folder)
    game = cartridge.boot(save)
    with ExitStack() as stack:
        stack.enter_context(closing(game.clock.emulator))
        ctx = MissionContext(
            game,
            locations_for(cartridge, game),
            seed=seed or 0,
            starter=None if starter is None else starters(game)[starter].name,
        )
        if prepare is not None:
            prepare(ctx)
        if folder is None:
            _continue(ctx, save)
            yield ctx
            return

        keeper = RunFolder(Path(folder).expanduser())
        keeper.lock()
        stack.enter_context(closing(keeper))
        if not fresh and (stored := keeper.stored_header()) is not None:
            ctx.seed = stored.seed if seed is None else seed
            ctx.starter = ctx.starter or stored.starter
        emulator = game.clock.emulator
        header = RunHeader(
            cartridge_sha1=cartridge.sha1,
            emulator=emulator.name,
            options=dict(emulator.options),
            game=game.name,
            seed=ctx.seed,
            starter=ctx.starter,
            save_sha1=None if save is None else save.sha1,
        )
        keeper.attach(ctx, header, fresh=fresh)
        stack.callback(Recorder(ctx).close)
        if save is not None:
            keeper.keep(START_SAVE, save.battery)
        try:
            _continue(ctx, save)
            try:
                yield ctx
            except GoalFailed:
                with suppress(GoalFailed):  # what was done before the failure is still the player's
                    _leave_save(ctx, keeper, options, saves)
                raise
            _leave_save(ctx, keeper, options, saves)
        except (Cancelled, KeyboardInterrupt, BrokenPipeError):
            keeper.finish(ctx, "interrupted", None)
            raise
        except Exception as failure:
            keeper.finish(ctx, "failed", str(failure))
            raise
        keeper.finish(ctx, "done", None)


def _owners_options(cartridge: Cartridge, save: Save, folder: str | os.PathLike[str] | None) -> int:
    """Also refuses a save that the game does not load, or that the run would overwrite."""
    if folder is not None and RunFolder(Path(folder).expanduser()).would_overwrite(save.path):
        raise BadInput(f"the run would overwrite {save.path}; choose another --run-dir")
    with preview(cartridge, save) as start:
        return start.game.options()


def _continue(ctx: MissionContext, save: Save | None) -> None:
    if save is not None:
        run_mission([ContinueGoal()], ctx, "load_save")


def _leave_save(
    ctx: MissionContext, keeper: RunFolder, options: int | None, saves: Callable[[MissionContext], bool]
) -> None:
    """No checkpoint follows, so a later run in this folder goes on as if nothing had been saved."""
    if ctx.game.started() and saves(ctx):
        keeper.keep(GAME_SAVE, save_game(ctx, options))
