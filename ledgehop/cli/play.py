"""`ledgehop play`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cartridge import load_cartridge
from ledgehop.cli.progress import show_progress
from ledgehop.core.clock import Clock, game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.missions import Mission, check_mission, load_mission, storyline
from ledgehop.runner import MissionContext, open_run, run_mission

_MAX_SEED = 2**63 - 1


def play(
    cartridge: Annotated[Path, typer.Argument(help="Your own dump of Red or Blue, bare or in a zip.")],
    until: Annotated[
        str | None, typer.Option(metavar="MISSION", help="Stop after this mission of the storyline.")
    ] = None,
    mission: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play this mission after start_game, or after --until.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=-_MAX_SEED, max=_MAX_SEED, help="Shifts the timing. Default: 0.")
    ] = None,
    starter: Annotated[str | None, typer.Option(metavar="NAME", help="The first Pokémon.")] = None,
    run_dir: Annotated[Path | None, typer.Option(metavar="DIR", help="Default: a folder under checkpoints/.")] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Discard the folder's run and start again.")] = False,
) -> None:
    """Play a storyline or a mission. The same command resumes."""
    dump = load_cartridge(cartridge)
    missions = storyline(dump.game, until or ("start_game" if mission else None))
    own = None if mission is None else load_mission(mission)
    if own is not None:
        missions.append(own)
    if run_dir is None:
        parts = (
            dump.game,
            own and fold(own.name)[:60],
            own and until and fold(until),
            starter and fold(starter),
            f"seed{seed or 0}",
        )
        run_dir = Path("checkpoints", "-".join(part for part in parts if isinstance(part, str) and part))

    with (
        open_run(
            dump, run_dir, seed=seed, starter=starter, fresh=fresh, prepare=lambda ctx: _check(ctx, missions)
        ) as ctx,
        _cancel_on_signals(ctx.game.clock),
    ):
        with show_progress(ctx, sum(len(each.goals) for each in missions)):
            for each in missions:
                run_mission(each.goals, ctx, each.name)
        badges, reloads = len(ctx.game.badges()), ctx.progress.counts["reloads"]
        print(
            f"Done in {game_time(ctx.game.clock.frame)} of game time. Badges: {badges}. Reloads: {reloads}. Run folder: {run_dir}"
        )


def _check(ctx: MissionContext, missions: list[Mission]) -> None:
    if problems := [problem for mission in missions for problem in check_mission(mission, ctx.catalog)]:
        raise BadInput("\n".join(problems))


@contextmanager
def _cancel_on_signals(clock: Clock) -> Iterator[None]:
    """Stop between frames, so that the input log and the game agree."""
    previous = {number: signal.signal(number, lambda *_: clock.cancel()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in previous.items():
            signal.signal(number, handler)
