"""What ends an episode."""

from collections.abc import Callable
from dataclasses import dataclass

from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.names import NameIndex
from ledgehop.goals import Condition, Goal, NavigateGoal
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, storyline
from ledgehop.missions.adapting import next_mission
from ledgehop.missions.chores import parse_chore
from ledgehop.tools import MissionContext

EndingLike = Condition | Goal | str | None


@dataclass(frozen=True)
class Ending:
    label: str
    reached: Callable[[], bool]
    goal: Goal | None = None
    """A way to get there, if the ending came with one."""
    begin: Callable[[], None] = lambda: None
    """Called as an episode begins, since "catch another Pidgey" counts from there."""


def find_ending(ctx: MissionContext, ending: EndingLike) -> Ending:
    """From a condition, a goal, a mission's name, a map's name or a chore. With None, nothing ends the episode."""
    if ending is None:
        return Ending("nothing", lambda: False)
    if isinstance(ending, str):
        return _in_words(ctx, ending)
    if isinstance(ending, Condition):
        for kind, name in ending.mentions():
            ctx.catalog.find(kind, name)
        return Ending(str(ending), lambda: ending.holds(ctx.game))
    if not isinstance(ending, Goal):
        raise BadInput(f"goal must be a condition, a goal, a mission's name, a map's name or a chore, not {ending!r}")
    if problems := ending.problems(ctx.catalog):
        raise BadInput(problems[0])
    if type(ending).is_met is Goal.is_met:
        raise BadInput(f"{type(ending).__name__} has no is_met, so it cannot end an episode")
    goal = ending.but()

    def begin() -> None:
        goal.pinned = goal.pin(ctx) if ctx.game.started() else ()

    return Ending(goal.key(), lambda: bool(goal.is_met(ctx)), goal, begin)


def _after(ctx: MissionContext, mission: Mission) -> Ending:
    last = [goal for goal in unchained(mission.goals) if goal.is_milestone][-1:]

    def reached() -> bool:
        # The whole check would take a tenth of each step, so it waits for the last milestone.
        return all(goal.is_met(ctx) for goal in last) and next_mission([mission], ctx) is None

    return Ending(mission.name, reached)


def _in_words(ctx: MissionContext, words: str) -> Ending:
    missions = NameIndex("mission", {mission.name: mission for mission in storyline(ctx.game.name)})
    if (mission := missions.get(words)) is not None:
        return _after(ctx, mission)
    if words in ctx.game.atlas.areas:
        return find_ending(ctx, NavigateGoal(words))
    try:
        return find_ending(ctx, parse_chore(words, ctx.catalog))
    except UnknownName:
        raise
    except BadInput as error:
        names = {each.name: each for each in missions} | {each.name: each for each in ctx.game.atlas.areas}
        try:
            NameIndex("mission or map", names)[words[:80]]
        except UnknownName as unknown:
            raise BadInput(f"{unknown}\nNor is the goal a chore: {error}") from None
        raise
