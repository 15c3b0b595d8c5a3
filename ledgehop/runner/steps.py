"""A mission as the runner plays it: a flat list of steps, each under a key of its own."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ledgehop.goals import ChainGoal, Goal
from ledgehop.goals.base import Origin
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["SUB_GOAL", "Step", "steps_left", "steps_of"]

SUB_GOAL = " » "
"""Stands between a planner's key and that of a goal which it has worked out."""
_CALLED_FOR = "called for: "


@dataclass(frozen=True, eq=False)
class Step:
    key: str
    """As in "mission/GymGoal(gym_id='Pewter')". A repeat gets "#2"."""
    goal: Goal
    chain: ChainGoal | None = None

    @property
    def optional(self) -> bool:
        """Whether the mission goes on without it. Preparation that a user asks for outside a chain has to succeed."""
        goal, chain = self.goal, self.chain
        if chain is not None:
            return goal.optional or chain.optional or not any(goal is step for step in chain.deciding)
        return goal.optional or (goal.preparatory and goal.origin is Origin.STORYLINE)

    def pinned_goal(self, ctx: MissionContext) -> Goal:
        """The goal, with what it noted when it first began in this run."""
        remembered = ctx.progress.remembered
        if self.key not in remembered and (pinned := self.goal.pin(ctx) if ctx.game.started() else ()):
            remembered[self.key] = list(pinned)
        return self.goal.but(pinned=tuple(remembered[self.key])) if self.key in remembered else self.goal

    def is_called_for(self, ctx: MissionContext) -> bool:
        """Whether its `only_if` held when it began. It may have ceased to hold by a checkpoint inside the goal."""
        if self.goal.only_if is not None and self.goal.applies(ctx):
            ctx.progress.remembered[_CALLED_FOR + self.key] = []
        return self.goal.only_if is None or _CALLED_FOR + self.key in ctx.progress.remembered

    def forget_call(self, ctx: MissionContext) -> None:
        ctx.progress.remembered.pop(_CALLED_FOR + self.key, None)

    def goes_with(self, other: "Step") -> bool:
        """Whether the two are parts of one errand: of a chain, or of a storyline's mission."""
        if self.chain is not None:
            return self.chain is other.chain
        return self.goal.origin is other.goal.origin is Origin.STORYLINE


def steps_of(goals: Iterable[Goal], name: str) -> list[Step]:
    seen: Counter[str] = Counter()
    steps = []
    for entry in goals:
        chain = entry.but() if isinstance(entry, ChainGoal) else None  # a copy, since one chain may be listed twice
        for goal in (entry,) if chain is None else chain.steps:
            key = f"{name}/{goal.key()}"
            seen[key] += 1
            steps.append(Step(key if seen[key] == 1 else f"{key}#{seen[key]}", goal, chain))
    return steps


def steps_left(ctx: MissionContext, name: str, steps: Sequence[Step]) -> Sequence[Step]:
    """From the first step that differs from what the run has played. Whatever is recorded after it is forgotten.

    `progress.done` is in the order of play, so a goal counts as done only if it was done after the one before it.
    """
    progress, ctx.missions[name] = ctx.progress, steps
    earlier = list(ctx.missions)[: list(ctx.missions).index(name)]
    before = {step.key for mission in earlier for step in ctx.missions[mission]}
    done = [key for key in progress.done if SUB_GOAL not in key]
    later = done[max((at + 1 for at, key in enumerate(done) if key in before), default=0) :]
    left = steps[_steps_played(steps, later, name, progress.chain_records) :]
    kept = {step.key for step in steps[: len(steps) - len(left)]}
    for key in list(progress.done) if left else ():
        if key.startswith(f"{name}/") and SUB_GOAL not in key and key not in kept:
            del progress.done[key]
    return left


def _is_behind(steps: Sequence[Step], done: list[str], name: str) -> bool:
    """Whether it is a shipped mission whose last milestone was met, and after which the run has gone on to another."""
    milestones = [step.key for step in steps if step.goal.is_milestone]
    if not milestones or milestones[-1] not in done or any(step.goal.origin is not Origin.STORYLINE for step in steps):
        return False
    return any(not key.startswith(f"{name}/") for key in done[done.index(milestones[-1]) :])


def _steps_played(steps: Sequence[Step], done: list[str], name: str, chain_records: list[str]) -> int:
    """A user's step needs a record of its own. A shipped storyline may have gained steps since the run began."""

    def vouches(step: Step) -> bool:
        """Whether its record also covers the steps of its errand that have none."""
        return step.goal.origin is Origin.STORYLINE or step.key in chain_records

    unmatched = [key for key in done if key.startswith(f"{name}/")]
    if _is_behind(steps, done, name):
        return len(steps)
    closed: Step | None = None  # the last step matched, if it vouches and the run has gone on after it
    for at, step in enumerate(steps):
        if step.key in (unmatched if step.goal.origin is Origin.STORYLINE else unmatched[:1]):
            unmatched = unmatched[unmatched.index(step.key) + 1 :]
            closed = step if vouches(step) and step.key != done[-1] else None
            continue
        errand = [each for each in steps[at:] if step.goes_with(each)]
        # A rest or a purchase may stand elsewhere in the storyline than it did, so it is no sign of a milestone.
        signs = (each for each in errand[1:] if each.goal.is_milestone or step.chain or not step.goal.is_milestone)
        played_past = any(each.key in unmatched and vouches(each) for each in signs)
        only_tidies_up = not any(each.goal.is_milestone for each in errand)
        if not (played_past or (only_tidies_up and closed is not None and step.goes_with(closed))):
            return at
    return len(steps)
