"""Fitting a storyline to a cartridge that was changed, and to a game that is under way."""

from collections.abc import Callable, Sequence
from copy import copy

from ledgehop.goals import Goal
from ledgehop.missions.loading import Mission
from ledgehop.tools import MissionContext
from ledgehop.tools.catalog import Catalog

__all__ = ["catch_up", "fit_to_cartridge", "next_mission"]


def _is_milestone(goal: Goal) -> bool:
    """Whether the story needs it, so that its check tells how far a game has come."""
    return not goal.preparatory and not goal.optional


def _with_goals(mission: Mission, change: Callable[[list[Goal]], list[Goal]]) -> Mission:
    return mission.model_copy(update={"goals": change(mission.goals)})


def fit_to_cartridge(missions: Sequence[Mission], catalog: Catalog) -> list[Mission]:
    """Without the shopping and side trips that a randomised cartridge has made impossible."""

    def possible(goals: list[Goal]) -> list[Goal]:
        return [goal for goal in goals if _is_milestone(goal) or not goal.problems(catalog)]

    return [_with_goals(mission, possible) for mission in missions]


def catch_up(missions: Sequence[Mission], ctx: MissionContext) -> list[Mission]:
    """What is left of a storyline for somebody's own game.

    Milestones stay, and are skipped where met. What only prepares for a milestone goes if that one is met, and else
    becomes optional, since it may lie behind a ledge.
    """
    goals = [goal for mission in missions for goal in mission.goals]
    passed, left = True, {}
    for goal in reversed(goals):
        if _is_milestone(goal):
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
        if not ctx.game.started() or any(_is_milestone(goal) and not goal.is_met(ctx) for goal in mission.goals):
            return mission.name
    return None
