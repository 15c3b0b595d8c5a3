"""`--learn-from`: short notes on where earlier runs stuck and what worked, drawn from their traces."""

import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from textwrap import shorten
from typing import NamedTuple

from ledgehop.agents.memory import Lesson, Lessons
from ledgehop.agents.schemas import Json, one_line
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.missions import storyline
from ledgehop.runner.run import OWN_MISSIONS
from ledgehop.watch.history import History
from ledgehop.watch.traces import Moment

__all__ = ["draw_lessons"]

MOST_RUNS = 50

_MOST_KEPT, _LONGEST_LESSON = 200, 200
_GOALS_BEFORE, _LAST_CHOICES, _MANY_TIMES = 3, 6, 3
_WAY_FOUND, _STUCK, _WON = 6, 2, 1
"""What a lesson weighs. A way that worked says more than trouble does, and that more than a plain win."""
_PLAN = re.compile(r"\Aplan_\d+\.\d+/")
"""A model's goal is the same goal, whichever of its plans had it."""
_GAINS = ("bag", "money", "badges")


def draw_lessons(folders: Sequence[str | os.PathLike[str]], game: str) -> Lessons:
    """Lessons that several runs teach add up their weights. Of those that weigh the same, the earlier is first."""
    if len(folders) > MOST_RUNS:
        raise BadInput(f"a run learns from at most {MOST_RUNS} others, not {len(folders)}")
    runs, story = {str(each.folder.resolve()): each for each in map(History, folders)}, _missions(game)
    alike: dict[tuple[str, str, str], Lesson] = {}
    for history in runs.values():
        if not history.trace.exists:
            raise BadInput(f"{history.folder} has no trace.jsonl to learn from")
        if _missions(history.header.game) != story:
            raise BadInput(f"{history.folder} is a run of {title(history.header.game)}, not of {title(game)}")
        for lesson in _lessons(history.trace, story):
            key = lesson.goal, lesson.map, re.sub(r"(?<=[L×])\d+|\d+ times", "", lesson.words)
            lesson.weight += alike[key].weight if key in alike else 0
            alike[key] = lesson
    return Lessons(runs=sorted(runs), ranked=sorted(alike.values(), key=lambda each: -each.weight)[:_MOST_KEPT])


def _missions(game: str) -> list[str]:
    return [mission.name for mission in storyline(game)]


class _Choice(NamedTuple):
    spot: str
    """The map, or for a button, the cell."""
    answer: str


@dataclass
class _Effort:
    """All that a run did towards one goal."""

    failures: Counter[str] = field(default_factory=Counter)
    first_failure: int | None = None
    """How many goals were done by then."""
    fruitless: Counter[_Choice] = field(default_factory=Counter)
    way: list[_Choice] = field(default_factory=list)
    """The choices outside battle, less any round that gained nothing and led back to where it began."""
    gained_at: int = 0
    fought: bool = False
    met: str | None = None
    """With what lead, and after which goals."""


def _lessons(trace: Iterable[Moment], story: Collection[str]) -> Iterator[Lesson]:
    reader = _Reader()
    for moment in trace:
        reader.add(moment)
    for goal, effort in reader.efforts.items():
        about = goal if goal.partition("/")[0] in story else ""
        for words, place, weight in _said_of(_in_words(goal), effort):
            line = shorten(one_line(words, 2 * _LONGEST_LESSON), _LONGEST_LESSON, placeholder="…")
            yield Lesson(words=line, goal=about, map=place, weight=weight)


class _Reader:
    def __init__(self) -> None:
        self.efforts: dict[str, _Effort] = {}
        self._lead = ""
        self._done: list[str] = []

    def add(self, moment: Moment) -> None:
        event, goal = moment.event, _PLAN.sub("plan/", moment.goal)
        match event:
            case {"event": "party", "members": [{"species": species, "level": level}, *_]}:
                self._lead = f"{species} L{level}"
        if not goal or goal.partition("/")[0] in OWN_MISSIONS:
            return
        effort = self.efforts.setdefault(goal, _Effort())
        match event:
            case {"event": "attempt_failed" | "stall", "cause": str(cause)}:
                self._fail(effort, _cause(cause))
            case {"event": "decision", "answer": str(answer), "outcome": str(end)} if end.startswith("failed"):
                self._fail(effort, f"{answer}: {_cause(end.partition(': ')[2])}")
            case {"event": "decision", "answer": str(answer), "before": dict(before), "after": dict(after)}:
                _choose(effort, answer, before, after, by_cell=event.get("mode") == "buttons")
            case {"event": "blackout", "foe": foe} if not effort.failures:
                self._fail(effort, f"blacked out against {foe}")
            case {"event": "battle", "kind": "trainer"}:
                effort.fought = True
            case {"event": "goal_done"} if not moment.undone:
                since = [each for each in self._done[effort.first_failure :] if each != _in_words(goal)]
                # What opens a way comes first after the failure; what wins a fight comes last before it.
                before_it = since[-_GOALS_BEFORE:] if effort.fought else since[:_GOALS_BEFORE]
                effort.met = f" with {self._lead}" * (effort.fought and bool(self._lead))
                effort.met += f" after {', '.join(before_it)}" * bool(before_it)
                self._done.append(_in_words(goal))

    def _fail(self, effort: _Effort, cause: str) -> None:
        effort.failures[cause] += 1
        effort.first_failure = len(self._done) if effort.first_failure is None else effort.first_failure


def _choose(effort: _Effort, answer: str, before: Json, after: Json, *, by_cell: bool) -> None:
    place, way = str(before.get("position")), effort.way
    choice = _Choice(place if by_cell else _map_of(place), answer)
    if before.get("foe") is None and any(before.get(name) != after.get(name) for name in _GAINS):
        way.append(choice)
        effort.gained_at = len(way)
    elif before.get("prompt") == "Free()":
        effort.fruitless[choice] += after.get("foe") is None
        back = (at for at in range(effort.gained_at, len(way)) if way[at].spot == choice.spot)
        way[next(back, len(way)) :] = [choice]


def _said_of(goal: str, effort: _Effort) -> Iterator[tuple[str, str, int]]:
    """Each lesson's words, map and weight."""
    met = effort.met is not None
    for cause, times in effort.failures.most_common(1):
        if met:
            yield f"{goal} worked{effort.met or ' on a later try'}. It had failed: {cause}", "", _WAY_FOUND
        else:
            yield f"{goal} failed: {cause}", "", _STUCK + min(times, _MANY_TIMES)
    for (spot, answer), times in effort.fruitless.items():
        if times >= _MANY_TIMES and not (met and (spot, answer) in effort.way):
            yield f"In {spot}, '{answer}' was tried {times} times and did not help.", _map_of(spot), _STUCK
    if met and effort.way:
        counted = [(answer, len(list(same))) for answer, same in groupby(each.answer for each in effort.way)]
        steps = (answer + f" ×{times}" * (times > 1) for answer, times in counted[-_LAST_CHOICES:])
        yield f"{goal} worked by: {', '.join(steps)}.", "", _WAY_FOUND
    elif met and effort.fought and not effort.failures:
        yield f"{goal} worked{effort.met}.", "", _WON


def _map_of(place: str) -> str:
    return place.partition(" (")[0]


def _in_words(goal: str) -> str:
    """The key beat_brock/GymGoal(gym_id='Pewter') is "Gym (Pewter)"."""
    kind, _, rest = goal.partition("/")[2].partition("(")
    rest = re.sub(r"(nickname|default)='[^']*'", "", rest)  # neither says what is wanted
    values = re.findall(r"""'([^']*)'|"([^"]*)"|level\D(\d+)""", rest)
    names = [one or other or f"level {number}" for one, other, number in values][:2]
    return kind.removesuffix("Goal") + f" ({', '.join(names)})" * bool(names)


def _cause(cause: str) -> str:
    """Without where the player stood, which would make no two alike."""
    return re.sub(r"no way from [^(]*\(\d+, \d+\) to", "no way to", cause).partition("; at ")[0]
