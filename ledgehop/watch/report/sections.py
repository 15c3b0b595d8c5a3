"""The parts of a report, as JSON values. A goal can log an event of any name, so each event's shape is checked."""

import base64
import binascii
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from PIL import Image

from ledgehop.core.maps import Area, Atlas, Cell, Direction
from ledgehop.core.names import title
from ledgehop.tools.gamedata.map_drawing import draw_ground
from ledgehop.watch.history import History, Moment

Row = dict[str, Any]

MOST_LISTED = 1000
_PICTURE_BYTES = 2_500_000
_WAYS = {way.button[0]: way for way in Direction}
_INCIDENTS = ("attempt_failed", "stall", "goal_failed")
_TURNS_SHOWN = 6


def spent_by_goal(history: History) -> dict[str, Counter[str]]:
    spent: dict[str, Counter[str]] = defaultdict(Counter)
    for moment in history.kept:
        if moment.kind == "spent":
            counts = {name: n for name, n in moment.event.items() if name != "frame" and type(n) is int and n > 0}
            spent[moment.goal].update(counts)
    return spent


def splits(history: History, spent: dict[str, Counter[str]]) -> list[Row]:
    retries = Counter(moment.goal for moment in history.moments if moment.kind == "attempt_failed")
    return [
        {
            "mission": each.goal.partition("/")[0],
            "goal": each.goal.partition("/")[2],
            "start": each.start,
            "end": each.end,
            "state": each.state,
            "failures": retries[each.goal],
            "spent": spent.get(each.goal, {}),
        }
        for each in history.stretches
    ]


def levels(history: History) -> list[Row]:
    """One line for each Pokémon, through its evolutions, until it leaves the party for good."""
    lines: dict[tuple[object, int], Row] = {}
    for moment in history.kept:
        members = moment.event.get("members") if moment.kind == "party" else None
        present: Counter[object] = Counter()
        for member in members if isinstance(members, list) else ():
            match member:
                case {"id": int(who) | str(who), "species": str(species), "nickname": str(name), "level": int(level)}:
                    present[who] += 1
                    line = lines.setdefault((who, present[who]), {"points": []})
                    line["name"] = species if name.casefold() in ("", species.casefold()) else f"{name} ({species})"
                    if not line["points"] or line["points"][-1][1] != level:
                        line["points"].append((moment.frame, level))
                    line.pop("until", None)
        for key, line in lines.items() if present else ():
            if present[key[0]] < key[1]:
                line.setdefault("until", moment.frame)
    return sorted(lines.values(), key=lambda line: -line["points"][-1][1])


@dataclass
class _Trail:
    """The steps taken on one map. Each is kept once a mission, so that pacing for hours does not swell the page."""

    first: int
    missions: set[str] = field(default_factory=set)
    edges: Counter[tuple[str, Cell, Cell]] = field(default_factory=Counter)


def route(history: History, walks: Sequence[Moment], atlas: Atlas | None) -> list[Row]:
    """Each map that was visited, with the steps of the `walk` events among `walks`."""
    trails: dict[str, _Trail] = {}
    for moment in sorted([*history.kept, *walks], key=lambda moment: moment.frame):
        if name := moment.map:
            trail = trails.get(name) or trails.setdefault(name, _Trail(moment.frame))
            if moment.kind in ("route", "battle", "enter", "walk"):
                trail.missions.add(moment.goal.partition("/")[0])
    for moment, start, end in _steps(walks, atlas):
        trails[moment.map].edges[moment.goal.partition("/")[0], min(start, end), max(start, end)] += 1
    return [_map(name, trail, _area(atlas, name)) for name, trail in trails.items()]


def _area(atlas: Atlas | None, name: str) -> Area | None:
    return None if atlas is None else atlas.areas.get(name)


def _steps(walks: Sequence[Moment], atlas: Atlas | None) -> Iterator[tuple[Moment, Cell, Cell]]:
    name, cell = "", (0, 0)
    for moment in walks:
        match moment.event:
            case {"map": str(here), "x": int(x), "y": int(y), "steps": str(steps)} if moment.kind == "walk" and here:
                area = _area(atlas, here)
                leaps = {} if area is None else area.leaps
                # The game itself carries the player over a ledge or onto water, between two walks.
                if here == name and any(leaps.get((cell, way), way.of(cell)) == (x, y) for way in Direction):
                    yield moment, cell, (x, y)
                name, cell = here, (x, y)
                for way in filter(None, map(_WAYS.get, steps)):
                    before, cell = cell, leaps.get((cell, way), way.of(cell))
                    if area is None or area.contains(cell):
                        yield moment, before, cell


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


def losses(history: History) -> list[Row]:
    lost: list[Row] = []
    turns: list[Row] = []
    for moment in history.moments:
        if moment.kind == "battle":
            turns = []
        elif moment.kind == "turn":
            turns.append({name: str(moment.event.get(name)) for name in ("me", "foe", "order")})
        elif moment.kind in ("blackout", "battle_lost") and (foe := moment.event.get("foe")):
            blackout = moment.kind == "blackout"
            lost.append(_placed(moment) | {"foe": str(foe), "blackout": blackout, "turns": turns[-_TURNS_SHOWN:]})
    return lost


def incidents(history: History) -> list[Row]:
    """Each failed attempt and stall. A goal that gave up shares the row of its last attempt."""
    rows: list[Row] = []
    just_taken = None
    for moment in history.moments:
        event = moment.event
        if moment.kind == "screenshot":
            just_taken = moment
        elif moment.kind == "reload" and rows:
            rows[-1]["then"] = "reloaded"
        elif moment.kind == "goal_abandoned" and rows:
            rows[-1]["then"] = "left out"
        elif moment.kind in _INCIDENTS:
            if moment.kind != "goal_failed" or not rows or rows[-1]["cause"] != event.get("cause"):
                fresh = just_taken is not None and just_taken.frame == moment.frame
                png = just_taken.event.get("png") if just_taken and fresh else None
                kind = "Stall" if moment.kind == "stall" else str(event.get("kind", "Error"))
                attempt = event.get("attempt")
                rows.append(_placed(moment) | {"kind": kind, "cause": str(event.get("cause")), "png": png})
                rows[-1]["attempt"] = attempt + 1 if isinstance(attempt, int) else None
            if moment.kind == "goal_failed":
                rows[-1] |= {"then": "gave up", "png": rows[-1]["png"] or _failure_picture(history, moment)}
    _fit_pictures(rows)
    return rows


def _placed(moment: Moment) -> Row:
    mission, _, goal = moment.goal.partition("/")
    return {"frame": moment.frame, "mission": mission, "goal": goal, "map": title(moment.map), "undone": moment.undone}


def _failure_picture(history: History, moment: Moment) -> str | None:
    number = str(moment.event.get("report"))
    path = history.folder / "failures" / number / "screenshot.png"
    usable = number.isdecimal() and path.is_file() and path.stat().st_size < _PICTURE_BYTES
    return base64.b64encode(path.read_bytes()).decode() if usable else None


def _fit_pictures(rows: list[Row]) -> None:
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
