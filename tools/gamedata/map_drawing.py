"""A map as text or as a picture."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Cell, Direction, Place, Role, Terrain

if TYPE_CHECKING:
    from PIL.Image import Image

__all__ = ["LEGEND", "draw_ground", "draw_image", "draw_text"]

_MARKS = {
    "#": ("wall", "#3a3a44"),
    ".": ("floor", "#e8e4d8"),
    '"': ("wild", "#8cc878"),
    "~": ("water", "#6aa8e0"),
    "=": ("counter", "#b08858"),
    "v": ("ledge or spinner", "#c8a060"),
    "E": ("exit", "#f0c030"),
    "X": ("shut", "#b04040"),
    "*": ("path", "#f08030"),
    "o": ("object", "#a070c0"),
    "P": ("person", "#4060c0"),
    "T": ("trainer", "#d04890"),
    "@": ("player", "#ff2020"),
}
LEGEND = "  ".join(f"{mark} {meaning}" for mark, (meaning, _) in _MARKS.items())

_TERRAIN_MARKS = dict(zip(Terrain, '#."~=', strict=True))
_ARROWS = dict(zip(Direction, "v^<>", strict=True))
_ROLE_MARKS = {Role.TRAINER: "T", Role.LEADER: "T", Role.PERSON: "P", Role.HEALER: "P", Role.CLERK: "P"}


@lru_cache(maxsize=8)
def draw_ground(area: Area) -> tuple[str, ...]:
    """The rows of what never changes: terrain, ledges and exits."""
    marks: dict[Cell, str] = {way.of(cell): _ARROWS[way] for cell, way in area.leaps}
    marks |= {exit.cell: "E" for exit in area.exits}
    return tuple(
        "".join(marks.get((x, y)) or _TERRAIN_MARKS[area.at((x, y))] for x in range(area.width))
        for y in range(area.height)
    )


def draw_text(game: Readings, area: Area, path: Iterable[Place] = ()) -> str:
    """One character a cell. Once a game has begun, it shows things as they are now."""
    live = game.started()
    here = live and game.position().map == area.name
    actors = game.actors() if here else {}
    marks = {cell: "X" for b in area.barriers if live and not b.open_when.holds(game) for cell in b.cells}
    marks |= {place.cell: "*" for place in path if place.map == area.name}
    for thing in area.things:
        if thing.role is not Role.HIDDEN_ITEM and (not live or game.present(thing)):
            marks[actors.get(thing, thing.place.cell)] = _ROLE_MARKS.get(thing.role, "o")
    if here:
        marks[game.position().cell] = "@"
    return "\n".join(
        "".join(marks.get((x, y), ground) for x, ground in enumerate(row)) for y, row in enumerate(draw_ground(area))
    )


def draw_image(game: Readings, area: Area, path: Iterable[Place] = (), *, scale: int = 12) -> Image:
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (area.width * scale, area.height * scale))
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(draw_text(game, area, path).splitlines()):
        for x, mark in enumerate(row):
            _, colour = _MARKS.get(mark, _MARKS["v"])
            draw.rectangle((x * scale, y * scale, (x + 1) * scale - 1, (y + 1) * scale - 1), fill=colour)
            if mark not in '#."~=':
                draw.text(((x + 0.5) * scale, (y + 0.5) * scale), mark, fill="black", anchor="mm")
    return image
