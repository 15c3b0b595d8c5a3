"""Fitting a storyline to a cartridge that was changed, to a game that is under way, and to a user's own missions."""

from collections.abc import Sequence

from ledgehop.core.errors import BadInput
from ledgehop.goals import Goal, NewGameGoal, StarterGoal
from ledgehop.goals.chains import still_ahead, unchained
from ledgehop.missions.loading import Mission
from ledgehop.tools import MissionContext
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["catch_up", "fit_to_cartridge", "followed_by", "next_mission"]


def fit_to_cartridge(missions: Sequence[Mission], catalog: Catalog) -> list[Mission]:
    """Without the shopping and side trips that a randomised cartridge has made impossible."""
    return [
        mission.with_goals(goal for goal in unchained(mission.goals) if goal.is_milestone or not goal.problems(catalog))
        for mission in missions
    ]


def catch_up(missions: Sequence[Mission], ctx: MissionContext) -> list[Mission]:
    """What is left of a storyline for somebody's own game. For a champion, that is nothing.

    Milestones stay, and are skipped where met. Preparation and side trips stay only while their milestone is ahead.
    """
    goals = [] if ctx.game.champion() else [goal for mission in missions for goal in mission.goals]
    while goals and not goals[-1].is_milestone:
        goals.pop()
    left = {id(goal) for at, goal in enumerate(goals) if goal.is_milestone or still_ahead(goals[at:], ctx)}
    return [mission.with_goals(goal for goal in mission.goals if id(goal) in left) for mission in missions]


def next_mission(missions: Sequence[Mission], ctx: MissionContext) -> str | None:
    """The first with a milestone that is not met. A champion has none."""
    if not ctx.game.started():
        return missions[0].name
    for mission in () if ctx.game.champion() else missions:
        if any(goal.is_milestone and not goal.is_met(ctx) for goal in mission.goals):
            return mission.name
    return None


def followed_by(storyline: Sequence[Mission], own: Sequence[Mission]) -> list[Mission]:
    """A game is begun only once, so the names and the starter that a user's mission asks for go into the opening."""
    names = [mission.name for mission in (*storyline, *own)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise BadInput(f"two of the missions to play are named {twice!r}; give each a MISSION_NAME of its own")
    wishes = {type(goal): goal for mission in own[::-1] for goal in list(unchained(mission.goals))[::-1]}

    def wished(goal: Goal) -> Goal:
        return wishes.get(type(goal), goal) if isinstance(goal, NewGameGoal | StarterGoal) else goal

    return [*(mission.with_goals(map(wished, mission.goals)) for mission in storyline), *own]
