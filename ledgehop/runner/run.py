"""A run: a cartridge, a seed and a folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from ledgehop.cartridge import Cartridge
from ledgehop.core.errors import Cancelled
from ledgehop.goals.story import starters
from ledgehop.runner.files import RunHeader
from ledgehop.runner.folder import RunFolder
from ledgehop.tools import MissionContext


@contextmanager
def open_run(
    cartridge: Cartridge,
    folder: str | os.PathLike[str] | None = None,
    *,
    seed: int | None = None,
    starter: str | None = None,
    fresh: bool = False,
    prepare: Callable[[MissionContext], object] | None = None,
) -> Iterator[MissionContext]:
    """A context for `run_mission`: at power-on, or at the folder's last checkpoint. Leaving writes the summary.

    A seed or starter left out is the folder's own. `prepare` sees the context before anything is written or loaded.
    """
    game = cartridge.boot()
    with ExitStack() as stack:
        stack.enter_context(closing(game.clock.emulator))
        ctx = MissionContext(game, seed=seed or 0, starter=None if starter is None else starters(game)[starter].name)
        if prepare is not None:
            prepare(ctx)
        if folder is None:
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
        )
        keeper.attach(ctx, header, fresh=fresh)
        try:
            yield ctx
        except (Cancelled, KeyboardInterrupt, BrokenPipeError):
            keeper.finish(ctx, "interrupted", None)
            raise
        except Exception as failure:
            keeper.finish(ctx, "failed", str(failure))
            raise
        keeper.finish(ctx, "done", None)
