"""Fitting a storyline to a cartridge that was changed, and to a game that is under way."""

from collections.abc import Callable, Sequence
from copy import copy

from ledgehop.goals import ChainGoal, Goal
from ledgehop.missions.loading import Mission
from ledgehop.tools import MissionContext
from ledgehop.tools.catalog import Catalog

__all__ = ["catch_up", "fit_to_cartridge", "next_mission"]


def _with_goals(mission: Mission, change: Callable[[list[Goal]], list[Goal]]) -> Mission:
    return mission.model_copy(update={"goals": change(mission.goals)})


def fit_to_cartridge(missions: Sequence[Mission], catalog: Catalog) -> list[Mission]:
    """Without the shopping and side trips that a randomised cartridge has made impossible."""

    def possible(goals: Sequence[Goal]) -> list[Goal]:
        return [goal for goal in map(shortened, goals) if goal.is_milestone or not goal.problems(catalog)]

    def shortened(goal: Goal) -> Goal:
        steps = possible(goal.steps) if isinstance(goal, ChainGoal) else None
        return ChainGoal(*steps, max_retries=goal.max_retries, optional=goal.optional) if steps else goal

    return [_with_goals(mission, possible) for mission in missions]


def catch_up(missions: Sequence[Mission], ctx: MissionContext) -> list[Mission]:
    """What is left of a storyline for somebody's own game.

    Milestones stay, and are skipped where met. What only prepares for a milestone goes if that one is met, and else
    becomes optional, since it may lie behind a ledge.
    """
    goals = [goal for mission in missions for goal in mission.goals]
    passed, left = True, {}
    for goal in reversed(goals):
        if goal.is_milestone:
            passed, left[id(goal)] = bool(goal.is_met(ctx)), goal
        elif not passed:
            left[id(goal)] = copy(goal)
            left[id(goal)].optional = True
    return [
        _with_goals(mission, lambda old: [left[id(goal)] for goal in old if id(goal) in left]) for mission in missions
    ]


def next_mission(missions: Sequence[Mission], ctx: MissionContext) -> str | None:
    """The first with a milestone that is not met."""
    for mission in missions:
        if not ctx.game.started() or any(goal.is_milestone and not goal.is_met(ctx) for goal in mission.goals):
            return mission.name
    return None
