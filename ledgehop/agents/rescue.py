"""`play --rescue`: a model takes over while a goal is stuck, and then hands back."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ledgehop.agents.agent import steer
from ledgehop.agents.models import Model, Stopped, UnfitModel
from ledgehop.agents.objectives import Objectives
from ledgehop.agents.presses import Presses
from ledgehop.agents.session import BudgetSpent, Session
from ledgehop.agents.settings import MAX_TASK_LENGTH, ModeName, Settings
from ledgehop.core.errors import GoalFailed
from ledgehop.core.prompts import Free
from ledgehop.goals import Goal
from ledgehop.missions import Mission
from ledgehop.tools import Destination, MissionContext

__all__ = ["Rescuer"]

_MOST_RESCUES = 3
_DECISIONS: dict[ModeName, int] = {"goals": 5, "actions": 30, "buttons": 150}


class Rescuer:
    """Pass `attach` to `open_run` as `prepare`, and the rescuer itself to `run_mission` as `rescue`."""

    def __init__(self, model: Model, storyline: Sequence[Mission], mode: ModeName = "actions") -> None:
        self._model, self._storyline, self._mode = model, storyline, mode
        self._presses = Presses("mission")
        self._rescues: Counter[tuple[str, str]] = Counter()

    def attach(self, ctx: MissionContext) -> None:
        self._ctx = ctx
        self._presses.attach(ctx)

    def __call__(self, goal: Goal, failure: GoalFailed) -> bool:
        """False once the goal has had its rescues, or the model cannot be asked. The goal then gives up as usual."""
        ctx, progress = self._ctx, self._ctx.progress
        stuck, attempt = (progress.mission, progress.goal), progress.attempt
        self._rescues[stuck] += 1
        if self._rescues[stuck] > _MOST_RESCUES:
            return False
        ctx.note("rescue", goal=progress.goal, cause=str(failure), model=self._model.name)
        try:
            with suppress(BudgetSpent):
                self._play(goal, failure)
        except (Stopped, UnfitModel) as stop:
            ctx.note("rescue", goal=stuck[1], cause=f"given up: {stop}", model=self._model.name)
            return False
        finally:
            (progress.mission, progress.goal), progress.attempt = stuck, attempt
        return True

    def _play(self, goal: Goal, failure: GoalFailed) -> None:
        ctx, objective = self._ctx, goal.objective(self._ctx)
        task = f"A program is stuck. Clear its way, and it carries on. It wants to {objective.words}, but: {failure}"
        budget = ctx.progress.counts["decisions"] + _DECISIONS[self._mode]
        settings = Settings(self._mode, task[:MAX_TASK_LENGTH], open_ended=True, max_decisions=budget)
        story = Objectives(ctx, self._storyline, dict(ctx.progress.done))
        session = Session(ctx, self._model, settings, story, self._presses, focus=objective)
        shut = objective.destination if self._is_free() and not self._leads_to(objective.destination) else None
        steer(session, lambda: self._is_free() and bool(goal.is_met(ctx) or (shut and self._leads_to(shut))))

    def _is_free(self) -> bool:
        return isinstance(self._ctx.game.prompt(), Free)

    def _leads_to(self, destination: Destination | None) -> bool:
        return destination is not None and self._ctx.router.plan(destination) is not None
