"""Progress: plain lines everywhere, and a live status line on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ledgehop.core.clock import game_time
from ledgehop.core.names import title
from ledgehop.tools.context import Event, MissionContext

_LINES = {
    "goal_done": "done     {mission}: {goal}",
    "goal_skipped": "met      {mission}: {goal}",
    "attempt_failed": "failed   {goal}: {cause}",
    "reload": "reload   {goal}",
    "resumed": "resumed  after {goals} goals",
    "checkpoint_damaged": "damaged  checkpoint {checkpoint}; falling back to the one before",
}
_REFRESH_SECONDS = 0.15


@contextmanager
def show_progress(ctx: MissionContext, goals: int) -> Iterator[None]:
    with _live_status(ctx, goals) if sys.stdout.isatty() else _plain() as write:

        def show(event: Event) -> None:
            if event["event"] in _LINES:
                write(_printable(f"{game_time(event['frame'])}  {_LINES[event['event']].format_map(event)}"))

        for event in ctx.recent:
            show(event)
        ctx.sinks.append(show)
        yield


def _printable(line: str) -> str:
    return "".join(character if character.isprintable() else " " for character in line)


@contextmanager
def _plain() -> Iterator[Callable[[str], None]]:
    yield lambda line: print(line, flush=True)


@contextmanager
def _live_status(ctx: MissionContext, goals: int) -> Iterator[Callable[[str], None]]:
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

    game, shown_at = ctx.game, 0.0
    with Progress(
        BarColumn(20),
        MofNCompleteColumn(),
        TextColumn("{task.description}", markup=False),
        auto_refresh=False,
        transient=True,
    ) as bar:
        task = bar.add_task("", total=goals)

        def refresh() -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at >= _REFRESH_SECONDS:
                shown_at = time.monotonic()
                seen = [title(game.position().map), *map(str, game.party()[:1])] if game.started() else []
                status = " · ".join([game_time(game.clock.frame), *seen, ctx.progress.goal])
                bar.update(task, description=_printable(status), completed=len(ctx.progress.done), refresh=True)

        game.clock.observers.append(refresh)
        yield lambda line: bar.console.print(line, markup=False, highlight=False, emoji=False)
