"""What keeps happening in a trace: loops, and failures that repeat. Each is fed one event at a time."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ledgehop.core.names import title
from ledgehop.runner.recorder import TRAINING
from ledgehop.watch.traces import Moment
from ledgehop.watch.wording import describe

MOST_SHOWN = 10

_LONGEST_ROUND = 40
_FEWEST_ROUNDS, _FEWEST_SAME_TURNS = 4, 8
_STEPS_HELD = 2000
_BOOKKEEPING = frozenset({"spent", "party", "screenshot", "stall", "readiness", "attempt_failed", "reload"})
_IN_BATTLE = frozenset({"battle", "turn", "text", "learn"})
_PACING = re.compile(r"d?(ud)*u?|r?(lr)*l?")
_OPENING_PASSAGES = 2
_STEPS_SHOWN = 4


@dataclass
class Finding:
    goal: str
    times: int
    first: int
    last: int
    what: str


class RepeatedFailures:
    """Failures of one goal whose causes differ at most in their numbers."""

    def __init__(self) -> None:
        self._alike: dict[tuple[str, str], Finding] = {}

    def add(self, moment: Moment) -> None:
        if moment.kind in ("attempt_failed", "stall"):
            cause, frame = str(moment.event.get("cause")), moment.frame
            key = moment.goal, re.sub(r"\d+", "", cause)
            so_far = self._alike.get(key) or Finding(moment.goal, 0, frame, frame, cause)
            first, last = min(so_far.first, frame), max(so_far.last, frame)
            self._alike[key] = Finding(moment.goal, so_far.times + 1, first, last, cause)

    def found(self) -> list[Finding]:
        """The most frequent first."""
        return sorted((each for each in self._alike.values() if each.times > 1), key=lambda each: -each.times)


@dataclass(slots=True)
class _Step:
    kind: str
    words: str
    frame: int
    pacing: bool
    battles: int
    training: int
    """With `battles`, a count of those so far."""
    folded: int = 0
    """How many later steps were dropped, as more of the round that begins here."""


class Loops:
    """The same events again and again within a goal, outside battle or inside one."""

    def __init__(self) -> None:
        self.count = 0
        self._longest: list[Finding] = []
        self._goal, self._undone, self._fighting = "", False, False
        self._battles = self._training = 0
        self._hunting = False
        self._outside, self._turns = _Rounds(_FEWEST_ROUNDS, self._judge), _Rounds(_FEWEST_SAME_TURNS, self._judge)

    def add(self, moment: Moment) -> None:
        kind = moment.kind
        if moment.goal != self._goal or moment.undone != self._undone:
            self._end_goal()
            self._goal, self._undone = moment.goal, moment.undone
        if kind == "battle":
            self._battles += 1
            self._turns.end()
            self._outside.forget_opening()
        elif kind == "turn":
            self._turns.add(self._step(moment))
        elif kind == "spent" and TRAINING in moment.event:
            self._training += 1
        elif kind == "hunt":  # it does the same again and again, and is meant to
            self._hunting = True
        if kind not in _BOOKKEEPING and not self._hunting:
            # Wild Pokémon turn up at random, and would hide a loop that they interrupt.
            self._fighting = kind == "battle" or (self._fighting and kind in _IN_BATTLE)
            if not self._fighting:
                self._outside.add(self._step(moment))

    def longest(self) -> list[Finding]:
        """In game time. Ask after the last event; `count` then says how many there are in all."""
        self._end_goal()
        return self._longest

    def _end_goal(self) -> None:
        self._outside.end()
        self._turns.end()
        self._fighting = self._hunting = False

    def _step(self, moment: Moment) -> _Step:
        pacing = moment.kind == "walk" and _PACING.fullmatch(str(moment.event.get("steps"))) is not None
        return _Step(moment.kind, _words(moment), moment.frame, pacing, self._battles, self._training)

    def _judge(self, steps: Sequence[_Step], length: int, rounds: int) -> None:
        """Pacing that finds wild Pokémon is no loop, and nor is training with battles in its rounds."""
        first, last = steps[0], steps[-1]
        fought = last.battles - first.battles
        if fought and (last.training > first.training or all(step.pacing for step in steps)):
            return
        what = " → ".join(step.words for step in steps[: min(length, _STEPS_SHOWN)])
        what += f" → {length - _STEPS_SHOWN} more" * (length > _STEPS_SHOWN)
        what += f" (with {fought} battle{'s' * (fought > 1)})" * (fought > 0)
        frames = [step.frame for step in steps]
        found = [*self._longest, Finding(self._goal, rounds, min(frames), max(frames), what)]
        self._longest = sorted(found, key=lambda each: each.first - each.last)[:MOST_SHOWN]
        self.count += 1


class _Rounds:
    """Finds equal rounds in any number of steps, and holds only the last few."""

    def __init__(self, fewest: int, tell: Callable[[Sequence[_Step], int, int], None]) -> None:
        self._fewest, self._tell = fewest, tell
        self._steps: list[_Step] = []

    def add(self, step: _Step) -> None:
        self._steps.append(step)
        if len(self._steps) >= _STEPS_HELD:
            self._search(more_to_come=True)

    def forget_opening(self) -> None:
        """A battle is only logged at its first turn, after the passages that open it."""
        for _ in range(_OPENING_PASSAGES):
            if self._steps and self._steps[-1].kind == "text":
                self._steps.pop()

    def end(self) -> None:
        self._search(more_to_come=False)
        self._steps.clear()

    def _search(self, *, more_to_come: bool) -> None:
        steps = self._steps
        settled = len(steps) - _LONGEST_ROUND * self._fewest
        for start, length, rounds in _repeats([step.words for step in steps], self._fewest):
            end = start + length * rounds
            if more_to_come and end + length + _OPENING_PASSAGES > len(steps):
                spare = length * (rounds - self._fewest)
                del steps[start + length : start + length + spare]
                steps[start].folded += spare
                settled = start
                break
            self._tell(steps[start:end], length, rounds + steps[start].folded // length)
            settled = max(settled, end)
        del steps[: max(settled, 0)]


def _words(moment: Moment) -> str:
    if moment.kind == "walk":
        return f"walk from {title(moment.map)} ({moment.event.get('x')}, {moment.event.get('y')})"
    if moment.kind == "decision":
        return f"decision {moment.event.get('answer')}"
    return f"{moment.kind} {describe(moment.event)}".strip()


def _repeats(words: Sequence[str], fewest: int) -> Iterator[tuple[int, int, int]]:
    """The start, the length and the count of each run of equal rounds."""
    start = 0
    while start < len(words):
        best = 0, 1
        for length, word in enumerate(words[start + 1 : start + 1 + _LONGEST_ROUND], 1):
            if word == words[start]:
                end = start + length
                while end < len(words) and words[end] == words[end - length]:
                    end += 1
                if (rounds := (end - start) // length) >= fewest and rounds * length > best[0] * best[1]:
                    best = rounds, length
        rounds, length = best
        if rounds:
            yield start, length, rounds
        start += max(rounds * length, 1)
