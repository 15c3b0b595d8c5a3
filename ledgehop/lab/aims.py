"""What a mission is for, as against what only gets it there."""

from collections.abc import Sequence
from pathlib import Path

from ledgehop import goals
from ledgehop.goals import Goal
from ledgehop.runner.files import traced_events
from ledgehop.runner.steps import Step
from ledgehop.tools import MissionContext

__all__ = ["achieved", "is_built_in", "unmet", "which_are_aims"]

_ACHIEVED = ("goal_done", "goal_skipped")
_FIGHTS = (goals.GymGoal, goals.BeatTrainerGoal, goals.EliteFourGoal, goals.LeagueGoal)


def is_built_in(value: object) -> bool:
    return getattr(goals, type(value).__name__, None) is type(value)


def which_are_aims(steps: Sequence[Goal]) -> list[bool]:
    """All are, but for preparation and walks that lead up to something later. Training leads up only to a fight."""

    def is_aim(goal: Goal, later: Sequence[Goal]) -> bool:
        deeds = [each for each in later if not each.preparatory and not _is_walk(each)]
        if isinstance(goal, goals.TrainGoal):
            return not any(isinstance(each, _FIGHTS) for each in deeds)
        if _is_walk(goal):  # a talk, or a goal of the user's, may count on where the player stands
            return not deeds or isinstance(deeds[0], goals.InteractGoal) or not is_built_in(deeds[0])
        return not (goal.preparatory and deeds)

    return [is_aim(goal, steps[at + 1 :]) for at, goal in enumerate(steps)]


def unmet(aims: Sequence[Step], ctx: MissionContext) -> list[Step]:
    return [step for step in aims if not step.pinned_goal(ctx).is_met(ctx)]


def achieved(folder: Path) -> set[str]:
    """The keys of the steps that a run made true or found true, and not of those that it skipped or left out."""
    events = (event for event in traced_events(folder, b'"goal_') if event.get("event") in _ACHIEVED)
    return {f"{event['mission']}/{event['goal']}" for event in events}


def _is_walk(goal: Goal) -> bool:
    return type(goal) is goals.NavigateGoal and goal.until is None
