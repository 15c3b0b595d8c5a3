"""What ends an episode."""

from collections.abc import Callable
from dataclasses import dataclass

from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.core.names import NameIndex
from ledgehop.goals import Condition, Goal, NavigateGoal
from ledgehop.missions import storyline
from ledgehop.missions.chores import parse_chore
from ledgehop.missions.fitting import next_mission
from ledgehop.tools import MissionContext

AimLike = Condition | Goal | str | None


@dataclass(frozen=True)
class Aim:
    label: str
    reached: Callable[[], bool]
    goal: Goal | None = None
    """A way to get there, if the aim came with one."""


def find_aim(ctx: MissionContext, aim: AimLike) -> Aim:
    """From a condition, a goal, a mission's name, a map's name or a chore. With None, nothing ends the episode."""
    if aim is None:
        return Aim("nothing", lambda: False)
    if isinstance(aim, str):
        return _in_words(ctx, aim)
    if isinstance(aim, Condition):
        for kind, name in aim.mentions():
            ctx.catalog.find(kind, name)
        return Aim(str(aim), lambda: aim.holds(ctx.game))
    if not isinstance(aim, Goal):
        raise BadInput(f"goal must be a condition, a goal, a mission's name, a map's name or a chore, not {aim!r}")
    if problems := aim.problems(ctx.catalog):
        raise BadInput(problems[0])
    if type(aim).is_met is Goal.is_met:
        raise BadInput(f"{type(aim).__name__} has no is_met, so it cannot end an episode")
    return Aim(aim.key(), lambda: bool(aim.is_met(ctx)), aim)


def _in_words(ctx: MissionContext, words: str) -> Aim:
    missions = NameIndex("mission", {mission.name: mission for mission in storyline(ctx.game.name)})
    if (mission := missions.get(words)) is not None:
        return Aim(mission.name, lambda: next_mission([mission], ctx) is None)
    if words in ctx.game.atlas.areas:
        return find_aim(ctx, NavigateGoal(words))
    try:
        return find_aim(ctx, parse_chore(words, ctx.catalog))
    except UnknownName:
        raise
    except BadInput as error:
        names = {each.name: each for each in missions} | {each.name: each for each in ctx.game.atlas.areas}
        try:
            NameIndex("mission or map", names)[words[:80]]
        except UnknownName as unknown:
            raise BadInput(f"{unknown}\nNor is the goal a chore: {error}") from None
        raise
