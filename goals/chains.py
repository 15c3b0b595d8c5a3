"""Goals that belong together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput
from ledgehop.goals.base import Goal
from ledgehop.goals.objective import Objective
from ledgehop.tools import Challenge, MissionContext
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["ChainGoal", "still_ahead", "unchained"]


@dataclass(init=False)
class ChainGoal(Goal):
    """Ties preparation to the milestones that it is for. It only groups: the runner plays each of its steps."""

    steps: tuple[Goal, ...]

    def __init__(
        self, *steps: Goal, max_retries: int | None = None, optional: bool = False, only_if: Condition | None = None
    ) -> None:
        if not steps or not all(isinstance(step, Goal) for step in steps):
            raise BadInput("a ChainGoal takes one or more goals, as in ChainGoal(HealGoal(), GymGoal('Pewter'))")
        self.steps, self.optional = tuple(unchained(steps)), optional
        if max_retries is not None:
            self.steps = tuple(step.but(max_retries=max_retries) for step in self.steps)
        if only_if is not None:
            self.steps = tuple(
                step.but(only_if=only_if if step.only_if is None else step.only_if & only_if) for step in self.steps
            )
        vars(self).update(preparatory=not any(step.is_milestone for step in self.steps))  # a class attribute elsewhere

    @property
    def deciding(self) -> list[Goal]:
        """The steps that decide whether the chain is met: its milestones, or else its last step."""
        return [step for step in self.steps if not step.preparatory and not step.optional] or [self.steps[-1]]

    def key(self) -> str:
        return self.deciding[-1].key()

    def is_met(self, ctx: MissionContext) -> bool | None:
        checks = [step.is_met(ctx) for step in self.deciding if not step.optional and step.applies(ctx)]
        if any(met is not None and not met for met in checks):
            return False
        return None if None in checks or not checks else True

    def objective(self, ctx: MissionContext) -> Objective:
        return next((step for step in self.deciding if not step.is_met(ctx)), self.steps[-1]).objective(ctx)

    def run(self, ctx: MissionContext) -> None:
        raise BadInput("a ChainGoal only groups goals; give it to run_mission")

    def unknown_names(self, catalog: Catalog) -> list[str]:
        return [problem for step in self.steps for problem in step.unknown_names(catalog)]

    def problems(self, catalog: Catalog, challenges: Sequence[Challenge] = ()) -> list[str]:
        return [
            f"step {number} ({type(step).__name__}): {problem}"
            for number, step in enumerate(self.steps, 1)
            for problem in step.problems(catalog, challenges)
        ]


def unchained(goals: Iterable[Goal]) -> Iterator[Goal]:
    """The goals, with each chain's steps in its place."""
    for goal in goals:
        if isinstance(goal, ChainGoal):
            yield from (step.but(optional=True) if goal.optional else step for step in goal.steps)
        else:
            yield goal


def still_ahead(goals: Iterable[Goal], ctx: MissionContext) -> bool:
    """For preparation that these goals follow: whether the first milestone among them is still to be met."""
    milestone = next((goal for goal in goals if goal.is_milestone), None)
    return milestone is None or not milestone.is_met(ctx)
