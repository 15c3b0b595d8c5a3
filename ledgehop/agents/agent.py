"""The loop: decide until the end is reached, with checkpoints, and restarts when the game is wedged."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict
from random import Random
from typing import NamedTuple, Protocol

from ledgehop.agents.by_actions import ByActions
from ledgehop.agents.by_buttons import ByButtons
from ledgehop.agents.by_goals import ByGoals
from ledgehop.agents.memory import Lessons
from ledgehop.agents.models import Baseline, Model, Stopped, UnfitModel
from ledgehop.agents.objectives import Objectives
from ledgehop.agents.presses import Presses
from ledgehop.agents.session import BudgetSpent, Interrupted, Session
from ledgehop.agents.settings import ModeName, Settings
from ledgehop.core.clock import TakenOver
from ledgehop.core.errors import GoalFailed, RuleBroken, Stuck
from ledgehop.core.prompts import Free
from ledgehop.missions import Mission
from ledgehop.runner import MissionContext, run_mission
from ledgehop.runner.attempts import reload
from ledgehop.runner.folder import RunFolder
from ledgehop.runner.report import describe, reading, write_report
from ledgehop.tools import back_out

__all__ = ["Ending", "run_agent"]

_CHECKPOINT_PERIOD, _BASELINES_PERIOD = 5, 100
_WEDGED_AFTER = 100
_MOST_RESTARTS = 3
_MOST_IDLE_FRAMES = 32


class Mode(Protocol):
    def step(self) -> None:
        """Make at most one decision. `GoalFailed` means that the game is wedged."""


MODES: dict[ModeName, Callable[[Session], Mode]] = {"goals": ByGoals, "actions": ByActions, "buttons": ByButtons}


class Ending(NamedTuple):
    reached: bool
    """False if a budget ran out first."""
    why: str


def run_agent(
    ctx: MissionContext,
    model: Model,
    missions: Sequence[Mission],
    settings: Settings | None = None,
    *,
    describer: Model | None = None,
    presses: Presses | None = None,
    lessons: Lessons | None = None,
) -> Ending:
    """Let a model play towards the end of some missions, of which the first opens the game.

    Raises `Stopped`, after a checkpoint, when the model or its server keeps failing.
    """
    settings = settings or Settings()
    if presses is None:
        presses = Presses()
        presses.attach(ctx)
    ctx.note("agent", model=model.name, **asdict(settings) | {"without": sorted(settings.without)})
    if settings.mode == "goals":  # as for any mission file
        with presses.by("goals"):
            run_mission(missions[0].goals, ctx, missions[0].name)
    session = Session(ctx, model, settings, Objectives(ctx, missions), presses, describer)
    if lessons is not None and lessons.runs != session.memory.lessons.runs:  # a resumed run keeps those it has
        session.memory.lessons = lessons
        ctx.note("lessons", runs=lessons.runs, notes=[each.words for each in lessons.ranked])
    try:
        steer(session, lambda: not session.may_finish and session.objectives.next_step() is None)
    except (BudgetSpent, Interrupted, Stopped, UnfitModel) as stop:
        if not session.memory.plan:  # or else a goal is under way, and begins again from its checkpoint
            session.checkpoint()
        if isinstance(session.checkpoints, RunFolder) and isinstance(stop, BudgetSpent):
            session.checkpoints.pause()
        if not isinstance(stop, BudgetSpent):
            raise
        return Ending(False, str(stop))
    except RuleBroken as lost:
        if settings.mode == "goals":  # the goal has written the report
            raise
        message = f"{lost}. Seen: {describe(ctx.game)}."
        write_report(ctx, folder := session.checkpoints.report_folder(ctx), message, lost)
        raise RuleBroken(f"{message} Report: {folder}") from lost
    session.checkpoint()
    return Ending(True, "the model calls the task done" if session.may_finish else f"{missions[-1].name} is done")


def steer(session: Session, arrived: Callable[[], bool]) -> None:
    """Until `arrived`, or until the model calls the task done."""
    session.ctx.game.listeners.append(session.hear)
    try:
        _Loop(session).run(arrived)
    finally:
        session.ctx.game.listeners.remove(session.hear)


class _Loop:
    def __init__(self, session: Session) -> None:
        self._session, self._ctx = session, session.ctx
        self._mode = MODES[session.settings.mode](session)
        self._period = _BASELINES_PERIOD if isinstance(session.model, Baseline) else _CHECKPOINT_PERIOD
        self._saved_at, self._unchanged, self._restarts = session.decisions, 0, 0

    def run(self, arrived: Callable[[], bool]) -> None:
        session = self._session
        if not self._ctx.game.clock.frame:
            self._shift_timing()
        while True:
            self._follow_objectives()
            if arrived() or (session.may_finish and session.memory.finished == session.settings.task):
                return
            session.pulse()
            try:
                self._step()
            except TakenOver:
                session.memory.trail.kept = None
                self._back_out()
                session.remember("(a person took the pad)", "handed back")
            except Stopped:
                raise
            except GoalFailed as failure:
                self._restart(failure)

    def _back_out(self) -> None:
        """The model is not asked what a person has left open."""
        with suppress(GoalFailed):
            if self._ctx.game.started() and not self._ctx.game.in_battle():
                back_out(self._ctx)

    def _follow_objectives(self) -> None:
        session, ctx = self._session, self._ctx
        met = session.objectives.update()
        if session.settings.mode != "goals" and session.objectives.done is ctx.progress.done:
            for step in met:
                ctx.note("goal_done", **step.names)
            if (upcoming := session.objectives.next_step()) and upcoming.names["goal"] != ctx.progress.goal:
                ctx.progress.mission, ctx.progress.goal = upcoming.names.values()
                ctx.note("goal_started", **upcoming.names)
            if met:
                self._shift_timing()
        if met:
            self._checkpoint()

    def _shift_timing(self) -> None:
        """As before each goal of a mission, a few idle frames are all that the seed adds to the game."""
        ctx = self._ctx
        dice = Random(f"{ctx.seed}/{ctx.game.clock.frame}/{ctx.progress.counts['reloads']}")
        with suppress(TakenOver):
            ctx.game.clock.tick(1 + dice.randrange(_MOST_IDLE_FRAMES))

    def _step(self) -> None:
        game = self._ctx.game
        game.idle(0)  # a run may be stopped before any step, and has to play the same when it is resumed
        before = reading(game)
        self._mode.step()
        self._unchanged = self._unchanged + 1 if reading(game) == before else 0
        if self._unchanged >= _WEDGED_AFTER:
            raise Stuck(f"nothing has changed in {_WEDGED_AFTER} turns")
        # Only where the player has just done something, and is free: a wedged game must not become the checkpoint.
        due = self._session.decisions >= self._saved_at + self._period
        if due and not self._unchanged and isinstance(game.prompt(), Free):
            self._checkpoint()

    def _checkpoint(self) -> None:
        self._session.checkpoint()
        self._saved_at, self._restarts = self._session.decisions, 0

    def _restart(self, failure: GoalFailed) -> None:
        session, ctx = self._session, self._ctx
        ctx.note("attempt_failed", goal=ctx.progress.goal, attempt=self._restarts, kind="Stuck", cause=str(failure))
        spent = self._restarts == _MOST_RESTARTS
        message = f"the run stays wedged after {_MOST_RESTARTS} restarts: {failure}. Seen: {describe(ctx.game)}."
        if spent:
            write_report(ctx, folder := session.checkpoints.report_folder(ctx), message, failure)
            message += f" Report: {folder}"
        reload(ctx)
        session.undrawn = ctx.game.clock.frame
        if spent:
            raise Stopped(message) from failure
        self._restarts, self._unchanged = self._restarts + 1, 0
        session.memory.trail.forget()
        session.remember("(the game was wedged)", "it is back at its last checkpoint")
        self._shift_timing()  # the same timing would wedge it the same way
