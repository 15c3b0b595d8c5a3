"""What keeps happening in a trace: loops, and failures that repeat."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from ledgehop.core.names import title
from ledgehop.watch.history import Moment
from ledgehop.watch.wording import describe

_LONGEST_ROUND = 40
_FEWEST_ROUNDS, _FEWEST_SAME_TURNS = 4, 8
_FEWEST_PACINGS = 20
"""Some pacing from one spot is how wild Pokémon are found."""
_BOOKKEEPING = frozenset({"spent", "party", "screenshot", "stall", "readiness", "attempt_failed", "reload"})
_IN_BATTLE = frozenset({"battle", "turn", "text", "learn"})
_OPENING_PASSAGES = 2
_STEPS_SHOWN = 4


@dataclass(frozen=True)
class Finding:
    goal: str
    times: int
    first: int
    last: int
    what: str


def repeated_failures(moments: Sequence[Moment]) -> list[Finding]:
    """Failures of one goal whose causes differ at most in their numbers. The most frequent first."""
    alike: dict[tuple[str, str], list[Moment]] = defaultdict(list)
    for moment in moments:
        if moment.kind in ("attempt_failed", "stall"):
            alike[moment.goal, re.sub(r"\d+", "", str(moment.event.get("cause")))].append(moment)
    found = [
        Finding(goal, len(group), *_span(group), str(group[-1].event.get("cause")))
        for (goal, _), group in alike.items()
        if len(group) > 1
    ]
    return sorted(found, key=lambda finding: -finding.times)


def loops(moments: Sequence[Moment]) -> list[Finding]:
    """The same events again and again within a goal, outside battle or inside one. The longest in time first."""
    found = []
    for (goal, _), group in groupby(moments, lambda moment: (moment.goal, moment.undone)):
        played = list(group)
        battles = [moment.frame for moment in played if moment.kind == "battle"]
        turns = [moment for moment in played if moment.kind == "turn"]
        for stream, fewest in ((_outside_battle(played), _FEWEST_ROUNDS), (turns, _FEWEST_SAME_TURNS)):
            words = [_step(moment) for moment in stream]
            for start, length, rounds in _repeats(words, fewest):
                first, last = _span(stream[start : start + length * rounds])
                what = " → ".join(words[start : start + min(length, _STEPS_SHOWN)])
                what += f" → {length - _STEPS_SHOWN} more" * (length > _STEPS_SHOWN)
                if fought := sum(first < frame < last for frame in battles):
                    what += f" (with {fought} battle{'s' * (fought > 1)})"
                if not fought or length > 1 or rounds >= _FEWEST_PACINGS:
                    found.append(Finding(goal, rounds, first, last, what))
    return sorted(found, key=lambda finding: finding.first - finding.last)


def _span(moments: Sequence[Moment]) -> tuple[int, int]:
    frames = [moment.frame for moment in moments]
    return min(frames), max(frames)


def _step(moment: Moment) -> str:
    if moment.kind == "walk":
        return f"walk from {title(moment.map)} ({moment.event.get('x')}, {moment.event.get('y')})"
    if moment.kind == "decision":
        return f"decision {moment.event.get('answer')}"
    return f"{moment.kind} {describe(moment.event)}".strip()


def _outside_battle(moments: Sequence[Moment]) -> list[Moment]:
    """Wild Pokémon turn up at random, and would hide a loop that they interrupt."""
    outside: list[Moment] = []
    fighting = False
    for moment in moments:
        if moment.kind == "battle":
            for _ in range(_OPENING_PASSAGES):
                if outside and outside[-1].kind == "text":
                    outside.pop()
        if moment.kind not in _BOOKKEEPING:
            fighting = moment.kind == "battle" or (fighting and moment.kind in _IN_BATTLE)
            if not fighting:
                outside.append(moment)
    return outside


def _repeats(words: Sequence[str], fewest: int) -> Iterator[tuple[int, int, int]]:
    """The start, the length and the count of each run of equal rounds."""
    start = 0
    while start < len(words):
        best = 0, 1
        for length in range(1, min(_LONGEST_ROUND, (len(words) - start) // fewest) + 1):
            end = start + length
            while end < len(words) and words[end] == words[end - length]:
                end += 1
            if (rounds := (end - start) // length) >= fewest and rounds * length > best[0] * best[1]:
                best = rounds, length
        rounds, length = best
        if rounds:
            yield start, length, rounds
        start += max(rounds * length, 1)
