"""Several steps as one goal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ledgehop.core.clock import TakenOver
from ledgehop.core.errors import BadInput, Blackout, GoalFailed
from ledgehop.goals.base import Goal
from ledgehop.tools import MissionContext, settle
from ledgehop.tools.catalog import Catalog
from ledgehop.tools.upkeep import persist

__all__ = ["ChainGoal", "unchained"]


@dataclass(init=False)
class ChainGoal(Goal):
    """The milestones among some steps are met, or the last step if none is a milestone.

    What prepares for a milestone is done only while that is still ahead, and again on a retry.
    """

    steps: tuple[Goal, ...]

    def __init__(self, *steps: Goal, max_retries: int | None = None, optional: bool = False) -> None:
        if not steps or not all(isinstance(step, Goal) for step in steps):
            raise BadInput("a ChainGoal takes one or more goals, as in ChainGoal(HealGoal(), GymGoal('Pewter'))")
        self.steps, self.optional = steps, optional
        self._deciding = [step for step in self.steps if step.is_milestone] or [self.steps[-1]]
        self.max_retries = sum(step.max_retries for step in self._deciding) if max_retries is None else max_retries
        vars(self).update(  # class attributes elsewhere
            preparatory=not any(step.is_milestone for step in self.steps),
            frame_budget=sum(step.frame_budget for step in self.steps),
        )

    def key(self) -> str:
        """That of the step that it leads to, so that a run is resumed whatever has been put in front."""
        return self._deciding[-1].key()

    def is_met(self, ctx: MissionContext) -> bool | None:
        checks = [step.is_met(ctx) for step in self._deciding if not step.optional]
        if any(met is not None and not met for met in checks):
            return False
        return None if None in checks or not checks else True

    def run(self, ctx: MissionContext) -> None:
        for step in self.ahead(ctx):
            if step.is_met(ctx):
                continue
            try:
                _take(step, ctx)
            except (Blackout, TakenOver):
                raise
            except GoalFailed as failure:
                if not step.optional and any(step is each for each in self._deciding):
                    raise
                ctx.note("step_abandoned", mission=ctx.progress.mission, step=step.key(), cause=str(failure))
                settle(ctx)
            else:
                ctx.note("step_done", mission=ctx.progress.mission, step=step.key())

    def ahead(self, ctx: MissionContext) -> list[Goal]:
        """The milestones that are not met, what prepares for them, and what follows the last."""
        steps, passed = [], False
        for step in reversed(self.steps):
            passed = bool(step.is_met(ctx)) if step.is_milestone else passed
            if not passed:
                steps.append(step)
        return steps[::-1]

    def unknown_names(self, catalog: Catalog) -> list[str]:
        return [problem for step in self.steps for problem in step.unknown_names(catalog)]

    def problems(self, catalog: Catalog) -> list[str]:
        return [
            f"step {number} ({type(step).__name__}): {problem}"
            for number, step in enumerate(self.steps, 1)
            for problem in step.problems(catalog)
        ] or super().problems(catalog)


def _take(step: Goal, ctx: MissionContext) -> None:
    with ctx.game.clock.budget(step.frame_budget, step.key()):
        if ctx.game.started():
            settle(ctx)
        persist(ctx, lambda: step.run(ctx))
    if (met := step.is_met(ctx)) is not None and not met:
        raise GoalFailed(f"{step.key()} ran, but its check does not hold")
    if step.is_milestone:  # what beat the party lies behind it now
        ctx.progress.losses = 0


def unchained(goals: Iterable[Goal]) -> Iterator[Goal]:
    """The goals, with each chain's steps in its place."""
    for goal in goals:
        yield from unchained(goal.steps) if isinstance(goal, ChainGoal) else (goal,)
