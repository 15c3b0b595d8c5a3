"""A map as the cartridge holds it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.maps import Cell, Direction
from ledgehop.core.names import pair_id
from ledgehop.games.gen3.bytecode import Op, reachable_commands
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom

DIRECTIONS = {1: Direction.DOWN, 2: Direction.UP, 3: Direction.LEFT, 4: Direction.RIGHT}
WHERE_THE_SCRIPT_SAYS = pair_id(0x7F, 0x7F)

_OUTDOOR_KINDS, _UNDERWATER = (1, 2, 3, 6), 5
_ON_LOAD, _ON_ENTRY = 1, 3
_DIVE, _SURFACE = 5, 6
_COPY_OF_A_NEIGHBOUR = 255


class Figure(NamedTuple):
    actor: int
    sprite: int
    cell: Cell
    movement: int
    roams: bool
    sight: int
    sees_all_round: bool
    script: int
    flag: int


class Warp(NamedTuple):
    cell: Cell
    to_map: int
    to_warp: int


class Trigger(NamedTuple):
    cell: Cell
    variable: int
    step: int
    script: int


class Sign(NamedTuple):
    cell: Cell
    kind: int
    script: int
    """Or, for a hidden item, its description."""


class Edge(NamedTuple):
    direction: Direction
    shift: int
    to_map: int


@dataclass(frozen=True)
class Layout:
    number: int
    name: str
    width: int
    height: int
    blocks: NDArray[np.uint16]
    """For each cell: ten bits of tile, two of collision, four of elevation."""
    last_blocks: NDArray[np.uint16]
    """Those that the story swaps in for good. On most maps, they are the same."""
    attributes: NDArray[np.uint32]
    """For each tile."""
    figures: tuple[Figure, ...]
    warps: tuple[Warp, ...]
    triggers: tuple[Trigger, ...]
    signs: tuple[Sign, ...]
    edges: tuple[Edge, ...]
    on_load: int
    region: int
    """Its page of the town map."""
    on_town_map: Cell
    section: int
    outdoors: bool
    bikeable: bool
    escapable: bool
    dives_to: int | None
    """The map beneath its deep water."""
    surfaces_to: int | None
    underwater: bool

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height


def read_layouts(rom: Rom, profile: Profile) -> dict[int, Layout]:
    layouts = {}
    for number, name in profile.map_names.items():
        group, index = divmod(number, 256)
        header = rom.word(rom.word(profile.tables.map_groups + 4 * group) + 4 * index)
        layouts[number] = _read_layout(rom, profile, number, name, header)
    return layouts


def _read_layout(rom: Rom, profile: Profile, number: int, name: str, header: int) -> Layout:
    tiles, maps = profile.tiles, profile.maps
    plan, events, scripts, connections, section, kind, allows = rom.unpack("4I4xB2xBI", header)
    joins = list(_connections(rom, connections)) if connections else []
    beyond = {way: to for way, _, to in joins}
    width, height, blocks, shared, own = rom.unpack("2I4x3I", plan)
    attributes = b"".join(
        rom.read(rom.word(tileset + tiles.attributes_offset), maps.attribute_bytes * count)
        for tileset, count in ((shared, tiles.shared_count), (own, tiles.own_count))
    )
    *counts, figures, warps, triggers, signs = rom.unpack("4B4I", events)
    last_blocks = blocks if profile.script(name).relaid is None else _swapped_in(rom, profile, scripts)
    return Layout(
        number,
        name,
        width,
        height,
        np.frombuffer(rom.read(blocks, 2 * width * height), "<u2").reshape(height, width),
        np.frombuffer(rom.read(last_blocks, 2 * width * height), "<u2").reshape(height, width),
        _attributes(attributes, maps.attribute_bytes),
        tuple(_figures(rom, figures, counts[0])),
        tuple(Warp((x, y), pair_id(group, to), at) for x, y, at, to, group in rom.rows("2hx3B", warps, counts[1])),
        tuple(Trigger((x, y), *rest) for x, y, *rest in rom.rows("2H2x2H2xI", triggers, counts[2])),
        tuple(Sign((x, y), *rest) for x, y, *rest in rom.rows("2HxB2xI", signs, counts[3])),
        tuple(Edge(DIRECTIONS[way], shift, to) for way, shift, to in joins if way in DIRECTIONS),
        _map_script(rom, scripts, _ON_LOAD),
        *_on_town_map(rom, profile, section),
        section,
        kind in _OUTDOOR_KINDS,
        bool(allows >> maps.bikeable_bit & 1),
        bool(allows >> maps.escapable_bit & 1),
        beyond.get(_DIVE),
        beyond.get(_SURFACE),
        kind == _UNDERWATER,
    )


def _attributes(data: bytes, size: int) -> NDArray[np.uint32]:
    """The short form holds the behaviour, and else only how the tile is drawn."""
    values = np.frombuffer(data, f"<u{size}").astype(np.uint32)
    return values if size == 4 else values & np.uint32(0xFF)


def _figures(rom: Rom, at: int, count: int) -> Iterator[Figure]:
    for actor, sprite, kind, x, y, movement, reach, trainer, sight, *rest in rom.rows("3Bx2hxBBx2HIH2x", at, count):
        if kind != _COPY_OF_A_NEIGHBOUR:
            yield Figure(actor, sprite, (x, y), movement, bool(reach), sight if trainer else 0, trainer > 1, *rest)


def _connections(rom: Rom, at: int) -> Iterator[tuple[int, int, int]]:
    count, rows = rom.unpack("2I", at)
    for direction, shift, group, to in rom.rows("B3xi2B2x", rows, count):
        yield direction, shift, pair_id(group, to)


def _swapped_in(rom: Rom, profile: Profile, scripts: int) -> int:
    """Where the blocks are of the layout that a map's script can set."""
    commands = reachable_commands(rom, _map_script(rom, scripts, _ON_ENTRY))
    [number] = next(arguments for op, arguments, _ in commands if op == Op.SET_LAYOUT)
    return rom.word(rom.word(profile.tables.layouts + 4 * (number - 1)) + 12)


def _on_town_map(rom: Rom, profile: Profile, section: int) -> tuple[int, Cell]:
    """The page and the square. A few rooms are on no page, but Fly neither starts nor ends there."""
    (width, height), (left, top) = profile.maps.town_map_size, profile.maps.town_map_origin
    page_bytes = profile.maps.town_map_layers * width * height
    sections = rom.read(profile.tables.town_map, profile.maps.town_map_pages * page_bytes)
    page, at = divmod(max(sections.find(section), 0), page_bytes)
    return page, (left + at % width, top + at // width % height)


def _map_script(rom: Rom, at: int, kind: int) -> int:
    while rom[at] and rom[at] != kind:
        at += 5
    return rom.word(at + 1) if rom[at] else 0
