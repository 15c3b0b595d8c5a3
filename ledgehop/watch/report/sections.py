"""The parts of a report, as JSON values. Each is fed one event at a time.

A goal can log an event of any name, so each event's shape is checked.
"""

import base64
import binascii
import io
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Reversible
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from PIL import Image

from ledgehop.core.maps import Area, Atlas, Cell, Direction
from ledgehop.core.names import title
from ledgehop.tools.gamedata.map_drawing import draw_ground
from ledgehop.watch.history import History, Stretch
from ledgehop.watch.traces import Moment
from ledgehop.watch.wording import describe

Row = dict[str, Any]

MOST_LISTED = 1000
_PICTURE_BYTES = 2_500_000
_HELD_PICTURE_BYTES = 8 * _PICTURE_BYTES
"""As the trace has them, before they are packed."""
_WAYS = {way.button[0]: way for way in Direction}
_INCIDENTS = ("attempt_failed", "stall", "goal_failed")
_TURNS_SHOWN, _FINDS_SHOWN = 6, 100


class Splits:
    """Each goal's frames by activity. What follows the last goal has a row with no name, so the rows add up."""

    def __init__(self, history: History) -> None:
        self.spent = Counter[str]()
        self._stretches = list(history.stretches)
        self._last_end = self._stretches[-1].end if self._stretches else 0
        if history.frames > self._last_end:
            self._stretches.append(Stretch("", self._last_end, history.frames, "done"))
        self._by_goal: dict[str, Counter[str]] = defaultdict(Counter)
        self._failures = Counter[str]()

    def add(self, moment: Moment) -> None:
        if moment.kind == "attempt_failed":
            self._failures[moment.goal] += 1
        elif moment.kind == "spent" and not moment.undone:
            counts = {name: n for name, n in moment.event.items() if name != "frame" and type(n) is int and n > 0}
            self.spent.update(counts)
            if moment.frame > self._last_end:
                self._by_goal[""].update(counts)
            elif moment.goal:
                self._by_goal[moment.goal].update(counts)

    def rows(self) -> list[Row]:
        return [
            {
                "mission": each.goal.partition("/")[0],
                "goal": each.goal.partition("/")[2],
                "start": each.start,
                "end": each.end,
                "state": each.state,
                "failures": self._failures[each.goal],
                "spent": self._by_goal.get(each.goal, {}),
            }
            for each in self._stretches
        ]


class Levels:
    """One line for each Pokémon, through its evolutions, until it leaves the party for good."""

    def __init__(self) -> None:
        self._lines: dict[tuple[object, int], Row] = {}

    def add(self, moment: Moment) -> None:
        if moment.kind != "party" or moment.undone or not isinstance(members := moment.event.get("members"), list):
            return
        present: Counter[object] = Counter()
        for member in members:
            match member:
                case {"id": int(who) | str(who), "species": str(species), "nickname": str(name), "level": int(level)}:
                    present[who] += 1
                    line = self._lines.setdefault((who, present[who]), {"points": []})
                    line["name"] = species if name.casefold() in ("", species.casefold()) else f"{name} ({species})"
                    if not line["points"] or line["points"][-1][1] != level:
                        line["points"].append((moment.frame, level))
                    line.pop("until", None)
        for key, line in self._lines.items() if present else ():
            if present[key[0]] < key[1]:
                line.setdefault("until", moment.frame)

    def rows(self) -> list[Row]:
        return sorted(self._lines.values(), key=lambda line: -line["points"][-1][1])


@dataclass
class _Trail:
    """The steps taken on one map. Each is kept once a mission, so that pacing for hours does not swell the page."""

    first: int
    missions: set[str] = field(default_factory=set)
    edges: Counter[tuple[str, Cell, Cell]] = field(default_factory=Counter)


class Route:
    """Each map that was visited, with the steps of the `walk` events."""

    def __init__(self, atlas: Atlas | None) -> None:
        self._atlas = atlas
        self._trails: dict[str, _Trail] = {}
        self._map, self._cell = "", (0, 0)

    def add(self, moment: Moment) -> None:
        if moment.undone or not (name := moment.map):
            return
        trail = self._trails.get(name) or self._trails.setdefault(name, _Trail(moment.frame))
        if moment.kind in ("route", "battle", "enter", "walk"):
            trail.first = min(trail.first, moment.frame)
            trail.missions.add(mission := moment.goal.partition("/")[0])
            for start, end in self._steps(moment):
                trail.edges[mission, min(start, end), max(start, end)] += 1

    def forget_steps(self) -> None:
        """For those of a replay to take their place."""
        self._map = ""
        for trail in self._trails.values():
            trail.edges.clear()

    def rows(self) -> list[Row]:
        trails = sorted(self._trails.items(), key=lambda each: each[1].first)
        return [_map(name, trail, self._area(name)) for name, trail in trails]

    def _area(self, name: str) -> Area | None:
        return None if self._atlas is None else self._atlas.areas.get(name)

    def _steps(self, moment: Moment) -> Iterator[tuple[Cell, Cell]]:
        match moment.event:
            case {"map": str(here), "x": int(x), "y": int(y), "steps": str(steps)} if moment.kind == "walk" and here:
                area, cell = self._area(here), self._cell
                leaps = {} if area is None else area.leaps
                # The game itself carries the player over a ledge or onto water, between two walks.
                if here == self._map and any(leaps.get((cell, way), way.of(cell)) == (x, y) for way in Direction):
                    yield cell, (x, y)
                cell = x, y
                for way in filter(None, map(_WAYS.get, steps)):
                    before, cell = cell, leaps.get((cell, way), way.of(cell))
                    if area is None or area.contains(cell):
                        yield before, cell
                self._map, self._cell = here, cell


def _map(name: str, trail: _Trail, area: Area | None) -> Row:
    edges: dict[str, list[tuple[int, ...]]] = defaultdict(list)
    for (mission, start, end), times in trail.edges.items():
        edges[mission].append((*start, *end, times))
    return {
        "name": title(name),
        "first": trail.first,
        "missions": sorted(trail.missions),
        "rows": None if area is None else draw_ground(area),
        "edges": edges,
    }


class Losses:
    def __init__(self) -> None:
        self.count = 0
        self._rows: deque[Row] = deque(maxlen=MOST_LISTED)
        self._turns: deque[Row] = deque(maxlen=_TURNS_SHOWN)

    def add(self, moment: Moment) -> None:
        if moment.kind == "battle":
            self._turns.clear()
        elif moment.kind == "turn":
            self._turns.append({name: str(moment.event.get(name)) for name in ("me", "foe", "order")})
        elif moment.kind in ("blackout", "battle_lost") and (foe := moment.event.get("foe")):
            blackout = moment.kind == "blackout"
            self._rows.append(_placed(moment) | {"foe": str(foe), "blackout": blackout, "turns": list(self._turns)})
            self.count += 1

    def rows(self) -> list[Row]:
        return list(self._rows)


class Finds:
    """Each Pokémon that a hunt found, and each shiny one that turned up, with the screen."""

    def __init__(self) -> None:
        self._rows: deque[Row] = deque(maxlen=_FINDS_SHOWN)
        self._just_taken: Moment | None = None

    def add(self, moment: Moment) -> None:
        if moment.kind == "screenshot":
            self._just_taken = moment
        elif moment.kind == "found" and not moment.undone:
            taken = self._just_taken
            png = taken.event.get("png") if taken is not None and taken.frame == moment.frame else None
            self._rows.append(_placed(moment) | {"what": describe(moment.event), "png": png})

    def rows(self) -> list[Row]:
        rows = [dict(row) for row in self._rows]
        _fit_pictures(rows)
        return rows


class Incidents:
    """Each failed attempt and stall. A goal that gave up shares the row of its last attempt."""

    def __init__(self, folder: Path) -> None:
        self.count = 0
        self._folder = folder
        self._rows: deque[Row] = deque(maxlen=MOST_LISTED)
        self._just_taken: Moment | None = None
        self._pictured: deque[Row] = deque()
        self._picture_bytes = 0

    def add(self, moment: Moment) -> None:
        rows = self._rows
        if moment.kind == "screenshot":
            self._just_taken = moment
        elif moment.kind == "reload" and rows:
            rows[-1]["then"] = "reloaded"
        elif moment.kind == "goal_abandoned" and rows and rows[-1]["cause"] == str(moment.event.get("cause")):
            rows[-1]["then"] = "left out"
        elif moment.kind in _INCIDENTS:
            if moment.kind != "goal_failed" or not rows or rows[-1]["cause"] != moment.event.get("cause"):
                self._add_row(moment)
            if moment.kind == "goal_failed":
                rows[-1]["then"] = "gave up"
                if rows[-1]["png"] is None:
                    self._add_picture(_failure_picture(self._folder, moment))

    def rows(self) -> list[Row]:
        rows = [dict(row) for row in self._rows]
        _fit_pictures(rows)
        return rows

    def _add_row(self, moment: Moment) -> None:
        event, attempt = moment.event, moment.event.get("attempt")
        row = _placed(moment) | {"cause": str(event.get("cause")), "png": None}
        row["kind"] = "Stall" if moment.kind == "stall" else str(event.get("kind", "Error"))
        row["attempt"] = attempt + 1 if isinstance(attempt, int) else None
        self._rows.append(row)
        self.count += 1
        if self._just_taken is not None and self._just_taken.frame == moment.frame:
            self._add_picture(self._just_taken.event.get("png"))

    def _add_picture(self, png: object) -> None:
        """To the last row. The oldest pictures make room for it."""
        if isinstance(png, str):
            self._rows[-1]["png"] = png
            self._pictured.append(self._rows[-1])
            self._picture_bytes += len(png)
        while self._picture_bytes > _HELD_PICTURE_BYTES or len(self._pictured) > MOST_LISTED:
            oldest = self._pictured.popleft()
            self._picture_bytes -= len(oldest["png"])
            oldest["png"] = None


def _placed(moment: Moment) -> Row:
    mission, _, goal = moment.goal.partition("/")
    return {"frame": moment.frame, "mission": mission, "goal": goal, "map": title(moment.map), "undone": moment.undone}


def _failure_picture(folder: Path, moment: Moment) -> str | None:
    number = str(moment.event.get("report"))
    path = folder / "failures" / number / "screenshot.png"
    usable = number.isdecimal() and path.is_file() and path.stat().st_size < _PICTURE_BYTES
    return base64.b64encode(path.read_bytes()).decode() if usable else None


def _fit_pictures(rows: Reversible[Row]) -> None:
    """If there is not room for all, the last ones matter most."""
    room = _PICTURE_BYTES
    for row in reversed(rows):
        row["png"] = _repacked(row["png"]) if isinstance(row["png"], str) and room > 0 else None
        room -= len(row["png"] or "")


def _repacked(png: str) -> str | None:
    """With a palette, a screen takes a third of the bytes. None if it is no picture."""
    stream = io.BytesIO()
    try:
        with Image.open(io.BytesIO(base64.b64decode(png)), formats=["PNG"]) as image:
            image.convert("RGB").quantize(dither=Image.Dither.NONE).save(stream, "PNG", optimize=True)
    except (OSError, ValueError, SyntaxError, binascii.Error, Image.DecompressionBombError):
        return None
    return base64.b64encode(stream.getvalue()).decode()
