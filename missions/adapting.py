"""Fitting a storyline to a cartridge that was changed, to a game that is under way, and to a user's own missions."""

from collections.abc import Sequence

from ledgehop.goals import Goal, InteractGoal, NewGameGoal, StarterGoal
from ledgehop.goals.base import Origin
from ledgehop.goals.chains import still_ahead, unchained
from ledgehop.missions.loading import Mission
from ledgehop.missions.storylines import Storyline, require_distinct_names
from ledgehop.runner.challenges import fresh_challenges
from ledgehop.runner.steps import Step, steps_of
from ledgehop.tools import Challenge, MissionContext, Policy
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = [
    "catch_up",
    "challenges_of_run",
    "fit_to_cartridge",
    "followed_by",
    "next_mission",
    "policies_in_turn",
    "policy_of_run",
]


def fit_to_cartridge(missions: Sequence[Mission], catalog: Catalog) -> list[Mission]:
    """Without the shipped shopping and side trips that a randomised cartridge has made impossible.

    A user's own goals all stay, so that their mistakes are reported.
    """

    def stays(goal: Goal) -> bool:
        return not _is_shipped(goal) or goal.is_milestone or not goal.problems(catalog)

    return [mission.with_goals(filter(stays, mission.goals)) for mission in missions]


def catch_up(missions: Sequence[Mission], ctx: MissionContext) -> list[Mission]:
    """What is left of a storyline for somebody's own game. For a champion, no goal of the story is.

    Milestones stay, and are skipped where met. Preparation and side trips stay only while their milestone is ahead.
    """
    goals = [goal for mission in missions for goal in mission.goals]
    if ctx.game.champion():
        goals = [goal for goal in goals if goal.postgame or not _is_shipped(goal)]
    goals = [goal for goal in goals if not _chooses_for_the_owner(goal)]
    while goals and _is_shipped(goals[-1]) and not goals[-1].is_milestone:
        goals.pop()
    left = {id(goal) for at, goal in enumerate(goals) if goal.is_milestone or still_ahead(goals[at:], ctx)}
    return [mission.with_goals(goal for goal in mission.goals if id(goal) in left) for mission in missions]


def next_mission(missions: Sequence[Mission], ctx: MissionContext) -> str | None:
    """The first with something left to do: a shipped milestone, or a user's goal that the run has not yet played."""
    if not ctx.game.started():
        return missions[0].name

    def is_left(step: Step) -> bool:
        counts = step.goal.is_milestone if _is_shipped(step.goal) else step.key not in ctx.progress.done
        return counts and not step.optional and not step.goal.is_met(ctx)

    return next((m.name for m in catch_up(missions, ctx) if any(map(is_left, steps_of(m.goals, m.name)))), None)


def followed_by(storyline: Sequence[Mission], own: Sequence[Mission]) -> list[Mission]:
    """A game is begun only once, so the names and the starter that a user's mission asks for go into the opening."""
    require_distinct_names([*storyline, *own])
    asked = [goal for mission in (*own, *storyline) for goal in unchained(mission.goals) if not _is_shipped(goal)]
    wishes = {type(goal): goal for goal in reversed(asked)}

    def wished(goal: Goal) -> Goal:
        return wishes.get(type(goal), goal) if isinstance(goal, NewGameGoal | StarterGoal) else goal

    return [*(mission.with_goals(map(wished, mission.goals)) for mission in storyline), *own]


def policy_of_run(story: Storyline, own: Sequence[Mission]) -> Policy | None:
    """The storyline's, or else that of the first mission that has one. Where the run is to stop changes nothing."""
    policies = (story.policy, *(mission.policy for mission in (*story.missions, *own)))
    return next((policy for policy in policies if policy is not None), None)


def challenges_of_run(story: Storyline, own: Sequence[Mission], flags: Sequence[str]) -> tuple[Challenge, ...]:
    """All that are asked for anywhere, from the first frame on. Where the run is to stop changes nothing."""
    return fresh_challenges([*flags, *story.challenges, *(each for mission in own for each in mission.challenges)])


def policies_in_turn(missions: Sequence[Mission], of_run: Policy) -> list[Policy]:
    """The policy that each mission is played under. Those that begin alike are one, and so share what they remember."""
    distinct: dict[tuple[type, str], Policy] = {}
    wanted = (of_run, *(mission.policy or of_run for mission in missions))
    return [distinct.setdefault((type(policy), repr(vars(policy))), policy) for policy in wanted][1:]


def _chooses_for_the_owner(goal: Goal) -> bool:
    """A shipped side trip that answers questions, such as who is to have a tutor's only lesson."""
    return _is_shipped(goal) and goal.optional and isinstance(goal, InteractGoal) and bool(goal.answers)


def _is_shipped(goal: Goal) -> bool:
    return goal.origin is Origin.STORYLINE
