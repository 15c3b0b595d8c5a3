"""The steps, levels and activities of a run whose trace does not have them, as the first release's do not."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from ledgehop.core.clock import Hold
from ledgehop.core.errors import Stuck
from ledgehop.core.game import Game
from ledgehop.core.maps import Direction, Place
from ledgehop.core.prompts import Busy, Free, Text, Title
from ledgehop.runner.recorder import BATTLES, DIALOGUE, MENUS, TRAINING, WALKING, photograph, roster
from ledgehop.watch.history import History, Moment, Stretch
from ledgehop.watch.replaying import Replay

_LOOK_FRAMES = 7
"""Less than the quickest step."""
_LETTERS = {(way.dx, way.dy): way.button[0] for way in Direction}
_DIRECTIONS = frozenset(way.button for way in Direction)
_TURN_FRAMES = 700
"""About as much of a battle as passes before its first turn, or after its last."""


def replayed(history: History, replay: Replay) -> Iterator[Moment]:
    """Seen by playing the log again. Failures that a reload took back cannot be seen."""
    game, last, party = replay.game, None, roster(replay.game)
    failures = {moment.frame for moment in history.kept if moment.kind == "attempt_failed"}
    activity = DIALOGUE
    for stretch in _covering(history, replay.length):
        spent: Counter[str] = Counter()
        for frame in sorted({*range(stretch.start, stretch.end, _LOOK_FRAMES), stretch.end, *failures}):
            if not replay.frame < frame <= stretch.end:
                continue
            passed = frame - replay.frame
            replay.play_to(frame)
            with suppress(Stuck, LookupError, ValueError):  # in the middle of a scene memory can hold anything
                here = game.position() if game.started() else None
                if here is not None and last is not None and here != last:
                    yield from _step(stretch, frame, last, here)
                activity, last = WALKING if here != last else _activity(game, activity), here
                if activity == WALKING and (now := roster(game)) != party:
                    party = now
                    yield _moment(stretch, frame, "party", members=party)
            spent[TRAINING if _trains(stretch) else activity] += passed
            if frame in failures:
                yield _moment(stretch, frame, "screenshot", png=photograph(game))
        yield _moment(stretch, stretch.end, "spent", **spent)


def estimated(history: History, holds: Sequence[Hold]) -> Iterator[Moment]:
    """From the trace's turns and the log's buttons, with no emulator."""
    levels: dict[str, int] = {}
    for moment in history.kept:
        me = re.match(r"(.+) L(\d{1,3}) ", str(moment.event.get("me"))) if moment.kind == "turn" else None
        if me is not None and levels.get(me[1]) != int(me[2]):
            levels[me[1]] = int(me[2])
            members = [{"id": name, "species": name, "nickname": "", "level": n} for name, n in levels.items()]
            yield Moment({"members": members}, moment.frame, "party")

    starts = [0, *accumulate(frames for frames, _ in holds)]
    stretches = _covering(history, starts[-1])
    spent = {stretch: Counter[str]() for stretch in stretches}
    activities = _guess_activities(holds, starts, [moment.frame for moment in history.kept if moment.kind == "turn"])
    for start, (frames, _), activity in zip(starts, holds, activities, strict=False):
        stretch = stretches[bisect_right(stretches, start, key=lambda each: each.end)]
        spent[stretch][TRAINING if _trains(stretch) else activity] += frames
    for stretch, counts in spent.items():
        yield _moment(stretch, stretch.end, "spent", **counts)


def _guess_activities(holds: Sequence[Hold], starts: Sequence[int], turns: Sequence[int]) -> list[str]:
    """A long hold of a direction is a walk, and a battle spreads from each turn until it meets one."""
    walks = [frames > _LOOK_FRAMES and bool(_DIRECTIONS.intersection(buttons)) for frames, buttons in holds]
    activities = [MENUS]
    for walk, (_, buttons) in zip(walks, holds, strict=True):
        activities.append(WALKING if walk else MENUS if buttons else activities[-1])
    del activities[0]
    for turn in turns:
        for way in (-1, 1):
            at = bisect_right(starts, turn) - 1
            while 0 <= at < len(holds) and not walks[at] and abs(starts[at] - turn) < _TURN_FRAMES:
                activities[at], at = BATTLES, at + way
    return activities


def _covering(history: History, length: int) -> list[Stretch]:
    """The goals, and then the final save."""
    stretches = [each for each in history.stretches if each.end <= length]
    return [*stretches, Stretch("", stretches[-1].end if stretches else 0, length, "")]


def _trains(stretch: Stretch) -> bool:
    return "/TrainGoal(" in stretch.goal


def _activity(game: Game, before: str) -> str:
    if game.started() and game.battle() is not None:
        return BATTLES
    prompt = game.prompt()
    if isinstance(prompt, Text | Title):
        return MENUS if before == MENUS else DIALOGUE
    return before if isinstance(prompt, Busy) else WALKING if isinstance(prompt, Free) else MENUS


def _step(stretch: Stretch, frame: int, last: Place, here: Place) -> Iterator[Moment]:
    if here.map == last.map and (letter := _LETTERS.get((here.x - last.x, here.y - last.y))):
        yield _moment(stretch, frame, "walk", map=last.map, x=last.x, y=last.y, steps=letter)


def _moment(stretch: Stretch, frame: int, kind: str, **fields: object) -> Moment:
    return Moment(fields, frame, kind, stretch.goal, str(fields.get("map", "")))
