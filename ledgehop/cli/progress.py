"""Progress: plain lines everywhere, and a live status line on a terminal."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn

from ledgehop.cli.exits import discard_output, printable
from ledgehop.core.clock import game_time
from ledgehop.core.errors import GoalFailed, Halted, RuleBroken, Stuck
from ledgehop.core.game import Readings
from ledgehop.core.names import title
from ledgehop.runner.folder import hunts_of
from ledgehop.runner.hunts import HuntScore, HuntTally
from ledgehop.runner.steps import SUB_GOAL
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.watch.pokedex_tally import PokedexTally, count_in
from ledgehop.watch.scores import score_lines
from ledgehop.watch.wording import describe

_LINES = {
    "goal_done": "done     {mission}: {goal}",
    "goal_skipped": "met      {mission}: {goal}",
    "goal_unneeded": "skipped  {mission}: {goal}",
    "goal_abandoned": "left out {mission}: {goal}, which is optional",
    "step_done": "again    {mission}: {step}",
    "step_abandoned": "left out {mission}: {step}: {cause}",
    "attempt_failed": "failed   {goal}: {cause}",
    "reload": "reload   {goal}",
    "stall": "stalled  {cause}",
    "takeover": "pad      a person takes it",
    "handback": "pad      handed back; replanning",
    "decision": "chose    {answer}: {outcome}",
    "rescue": "rescue   {goal}: {cause}",
    "damaged_list": "damaged  the save's list of {name}; it is left alone",
    "save_kept": "kept     your file as {path}",
    "saved": "saved    before {before}",
    "soft_reset": "reset    back to that save",
    "resumed": "resumed  after {goals} goals",
    "checkpoint_damaged": "damaged  checkpoint {checkpoint}: {cause}; falling back to the one before",
}
_REFRESH_SECONDS, _HUNT_LINE_SECONDS = 0.15, 60
_BAR_COLUMNS = 12
_OTHER_COLUMNS = _BAR_COLUMNS + 14
"""With the count, and room for the terminal's own "^C", which would wrap a full line."""


@contextmanager
def show_progress(ctx: MissionContext, goals: int) -> Iterator[None]:
    """Ends with the run's challenges and hunts, whether it is done or has failed."""
    pokedex, hunts = PokedexTally(), _HuntLines(ctx)
    live = _live_status(ctx, goals, pokedex, hunts) if sys.stdout.isatty() else _plain(ctx)
    with _ending_with_score(ctx, hunts.tally), live as write:

        def show(event: Event) -> None:
            if event["event"] == "found":
                line = f"found    {describe(event)}"
            elif event["event"] == "hunt" and (news := hunts.news()):
                line = f"hunt     {news}"
            elif event.get("put_off"):
                line = f"put off  {event['goal']}, until the story has opened the way"
            elif event["event"] in _LINES:
                line = _LINES[event["event"]].format_map(defaultdict(str, event))
            elif count_in(event) is not None:
                pokedex.note(event)
                line = f"pokédex  {pokedex.count}" + f": {', '.join(pokedex.newest)}" * bool(pokedex.newest)
            else:
                return
            write(printable(f"{game_time(event['frame'])}  {line}"))

        for event in ctx.recent:
            show(event)
        ctx.sinks.append(show)
        yield


class _HuntLines:
    """A hunt gets a line as it begins, and then at most one a minute."""

    def __init__(self, ctx: MissionContext) -> None:
        self._ctx, self.tally = ctx, hunts_of(ctx)
        self._hunt_number, self._first_count = 0, 0
        self._began = self._shown = 0.0

    def news(self) -> str | None:
        if not (hunts := self.tally.hunts):
            return None
        if len(hunts) != self._hunt_number:
            self._hunt_number, self._first_count, self._began = len(hunts), hunts[-1].encounters, time.monotonic()
        elif time.monotonic() - self._shown < _HUNT_LINE_SECONDS:
            return None
        self._shown = time.monotonic()
        return f"{hunts[-1].target}: {self._figures(hunts[-1])}"

    def status(self) -> str | None:
        hunts = self.tally.up_to_now(self._ctx) if self._ctx.progress.encounters is not None else ()
        return self._figures(hunts[-1]) if hunts else None

    def _figures(self, hunt: HuntScore) -> str:
        met, hours = hunt.encounters - self._first_count, (time.monotonic() - self._began) / 3600
        return hunt.figures() + (f"; {met / hours:,.0f} a real hour" if met > 0 and hours > 0 else "")


@contextmanager
def _ending_with_score(ctx: MissionContext, hunts: HuntTally) -> Iterator[None]:
    def show() -> None:
        for line in score_lines(ctx.rulebook.records(), hunts.up_to_now(ctx)):
            print(printable(line))

    try:
        yield
    except (GoalFailed, RuleBroken, Halted):
        show()
        raise
    show()


@contextmanager
def _plain(ctx: MissionContext) -> Iterator[Callable[[str], None]]:
    def write(line: str) -> None:
        try:
            print(line, flush=True)
        except BrokenPipeError:
            discard_output(sys.stdout)
            ctx.game.clock.cancel()

    yield write


def _glance(game: Readings) -> list[str]:
    """Watching must not change a run, so a reading that fails in the middle of a scene is left out."""
    try:
        return [title(game.position().map), *map(str, game.party()[:1])] if game.started() else []
    except Stuck:
        return []


@contextmanager
def _live_status(
    ctx: MissionContext, goals: int, pokedex: PokedexTally, hunts: _HuntLines
) -> Iterator[Callable[[str], None]]:
    game, shown_at = ctx.game, 0.0
    with Progress(
        BarColumn(_BAR_COLUMNS),
        MofNCompleteColumn(),
        TextColumn("{task.description}", markup=False),
        auto_refresh=False,
        transient=True,
        redirect_stderr=sys.stderr.isatty(),  # then its lines are printed above the status line
    ) as bar:
        task = bar.add_task("", total=goals)

        def refresh() -> None:
            nonlocal shown_at
            if time.monotonic() - shown_at >= _REFRESH_SECONDS:
                shown_at = time.monotonic()
                goal = ctx.progress.goal.rpartition(SUB_GOAL)[2]  # its planners would fill the line
                counts = game_time(game.clock.frame), hunts.status(), pokedex.count
                status = " · ".join(filter(None, [*counts, *_glance(game), goal]))
                status = printable(status)[: max(bar.console.width - _OTHER_COLUMNS, 0)]
                done = sum(SUB_GOAL not in key for key in ctx.progress.done)  # the total does not count sub-goals
                bar.update(task, description=status, completed=done, refresh=True)

        game.clock.observers.append(refresh)
        yield lambda line: bar.console.print(line, markup=False, highlight=False, emoji=False, soft_wrap=True)
