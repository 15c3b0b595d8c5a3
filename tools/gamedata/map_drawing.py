"""A map as text or as a picture."""

from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageDraw

from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Cell, Direction, Place, Role, Terrain

__all__ = ["LEGEND", "draw_ground", "draw_image", "draw_text"]

_SYMBOLS = {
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
LEGEND = "  ".join(f"{mark} {meaning}" for mark, (meaning, _) in _SYMBOLS.items())

_TERRAIN_SYMBOLS = dict(zip(Terrain, '#."~=', strict=True))
_ARROWS = dict(zip(Direction, "v^<>", strict=True))
_ROLE_SYMBOLS = {Role.TRAINER: "T", Role.LEADER: "T", Role.PERSON: "P", Role.HEALER: "P", Role.CLERK: "P"}


@lru_cache(maxsize=8)
def draw_ground(area: Area) -> tuple[str, ...]:
    """The rows of what never changes: terrain, ledges and exits."""
    symbols: dict[Cell, str] = {way.of(cell): _ARROWS[way] for cell, way in area.leaps}
    symbols |= {exit.cell: "E" for exit in area.exits}
    return tuple(
        "".join(symbols.get((x, y)) or _TERRAIN_SYMBOLS[area.at((x, y))] for x in range(area.width))
        for y in range(area.height)
    )


def draw_text(game: Readings, area: Area, path: Iterable[Place] = ()) -> str:
    """One character a cell. Once a game has begun, it shows things as they are now."""
    live = game.started()
    here = live and game.position().map == area.name
    actors = game.actors() if here else {}
    symbols = {cell: "X" for b in area.barriers if live and not b.open_when.holds(game) for cell in b.cells}
    symbols |= {place.cell: "*" for place in path if place.map == area.name}
    for thing in area.things:
        if thing.role is not Role.HIDDEN_ITEM and (not live or game.present(thing)):
            symbols[actors.get(thing, thing.place.cell)] = _ROLE_SYMBOLS.get(thing.role, "o")
    if here:
        symbols[game.position().cell] = "@"
    return "\n".join(
        "".join(symbols.get((x, y), ground) for x, ground in enumerate(row)) for y, row in enumerate(draw_ground(area))
    )


def draw_image(game: Readings, area: Area, path: Iterable[Place] = (), *, scale: int = 12) -> Image.Image:
    image = Image.new("RGB", (area.width * scale, area.height * scale))
    draw = ImageDraw.Draw(image)
    for y, row in enumerate(draw_text(game, area, path).splitlines()):
        for x, mark in enumerate(row):
            _, colour = _SYMBOLS.get(mark, _SYMBOLS["v"])
            draw.rectangle((x * scale, y * scale, (x + 1) * scale - 1, (y + 1) * scale - 1), fill=colour)
            if mark not in '#."~=':
                draw.text(((x + 0.5) * scale, (y + 0.5) * scale), mark, fill="black", anchor="mm")
    return image
