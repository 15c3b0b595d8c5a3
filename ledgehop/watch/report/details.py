"""The steps, levels and activities of a run whose trace does not have them, as the first release's do not."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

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
_BATTLE_EDGE_FRAMES = 300
"""About what passes before a battle's first turn, and after its last."""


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
            with suppress(Stuck):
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
    turns: list[list[int]] = []
    levels: dict[str, int] = {}
    for moment in history.kept:
        if moment.kind == "battle":
            turns.append([moment.frame, moment.frame])
        elif moment.kind == "turn" and turns and (me := re.match(r"(.+) L(\d{1,3}) ", str(moment.event.get("me")))):
            turns[-1][1] = moment.frame
            if levels.get(me[1]) != int(me[2]):
                levels[me[1]] = int(me[2])
                members = [{"id": name, "species": name, "nickname": "", "level": n} for name, n in levels.items()]
                yield Moment({"members": members}, moment.frame, "party")
    stretches, frame = _covering(history, sum(frames for frames, _ in holds)), 0
    spent = {stretch: Counter[str]() for stretch in stretches}
    for frames, buttons in holds:
        stretch = stretches[bisect_right(stretches, frame, key=lambda each: each.end)]
        begun = bisect_right(turns, frame + _BATTLE_EDGE_FRAMES, key=lambda battle: battle[0])
        fighting = begun and frame < turns[begun - 1][1] + _BATTLE_EDGE_FRAMES
        walking = frames > _LOOK_FRAMES and _DIRECTIONS.intersection(buttons)
        activity = WALKING if walking else BATTLES if fighting else MENUS
        spent[stretch][TRAINING if _trains(stretch) else activity] += frames
        frame += frames
    for stretch, counts in spent.items():
        yield _moment(stretch, stretch.end, "spent", **counts)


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
