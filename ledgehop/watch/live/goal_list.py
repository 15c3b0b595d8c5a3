"""The goals that the page lists, each with its state."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.goals import Goal
from ledgehop.runner.folder import RunFolder
from ledgehop.runner.steps import SUB_GOAL, steps_of
from ledgehop.tools.dialogue.context import Event, MissionContext
from ledgehop.watch.history import History
from ledgehop.watch.traces import GOAL_ENDS

GOAL_STATES = {"goal_started": "running", **GOAL_ENDS}

_SUB_GOALS_SHOWN = 12
"""A planner may work out hundreds. Its row says how many more there were."""


class GoalList:
    def __init__(self, ctx: MissionContext, missions: Mapping[str, Iterable[Goal]]) -> None:
        """In the order of play. A resumed run does not go back for preparation that it has been played past."""
        self._progress, ended = ctx.progress, _ended_before(ctx)
        planned = [step.key for name, goals in missions.items() for step in steps_of(goals, name)]
        reached = max((at for at, key in enumerate(planned) if key in ended), default=0)
        self._states = {key: state for key, state in ended.items() if key not in planned}
        for at, key in enumerate(planned):
            self._states[key] = ended.get(key, "left out" if at < reached else "waiting")

    def note(self, event: Event) -> None:
        self._states[f"{event.get('mission')}/{event.get('goal')}"] = GOAL_STATES[event["event"]]

    def rows(self, outcome: str | None) -> list[dict[str, object]]:
        """Once the run has an outcome, no goal is running."""
        progress, rows = self._progress, []
        for key, state, earlier in self._with_sub_goals():
            mission, _, goal = key.partition("/")
            row: dict[str, object] = {"mission": mission, "goal": goal, "state": state}
            if earlier:
                row["earlier"] = earlier
            if key in progress.done:
                row["time"] = game_time(progress.done[key])
            if state == "running" and outcome is not None:
                row["state"] = "failed" if outcome == "failed" else "stopped"
            elif state == "running" and goal == progress.goal:
                row["attempt"] = progress.attempt + 1
            rows.append(row)
        return rows

    def _with_sub_goals(self) -> Iterator[tuple[str, str, int]]:
        """Each goal, its state and how many of its sub-goals are not listed. The last of those follow it.

        A planner runs from its first sub-goal on.
        """
        states = self._states
        families: dict[str, list[str]] = {key: [] for key in states if SUB_GOAL not in key}
        for key in states:
            if SUB_GOAL in key:
                families.setdefault(key.partition(SUB_GOAL)[0], []).append(key)
        for key, sub_goals in families.items():
            state = states.get(key, "waiting")
            if state == "waiting" and sub_goals:
                state = "failed" if states[sub_goals[-1]] == "failed" else "running"
            yield key, state, max(len(sub_goals) - _SUB_GOALS_SHOWN, 0)
            yield from ((each, states[each], 0) for each in sub_goals[-_SUB_GOALS_SHOWN:])


def _ended_before(ctx: MissionContext) -> dict[str, str]:
    """A checkpoint says only that a goal is behind the run. The trace says whether it was met or left out."""
    traced: dict[str, str] = {}
    if ctx.progress.done and isinstance(ctx.checkpoints, RunFolder):
        with suppress(BadInput):
            traced = History(ctx.checkpoints.path).goal_states
    return {
        key: traced[key] if traced.get(key) in ("met", "skipped", "left out") else "done" for key in ctx.progress.done
    }
