"""One map's raw tables: its header, tileset, warps, signs and figures."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ledgehop.core.maps import Cell, Direction
from ledgehop.games.gen1.profile import Tables
from ledgehop.games.gen1.rom import Rom

OVERWORLD, FOREST, GYM, SHIP, SHIP_PORT, CAVERN, PLATEAU = 0, 3, 7, 13, 14, 17, 23
"""The tilesets that the game's code singles out."""

BACK_OUTSIDE = 0xFF
DIRECTIONS = tuple(Direction)
"""In the game's order: a facing is four times the index."""

_EDGES = ((8, Direction.UP), (4, Direction.DOWN), (2, Direction.LEFT), (1, Direction.RIGHT))
_IS_TRAINER, _IS_ITEM = 0x40, 0x80
_WANDERS = 0xFE


class Warp(NamedTuple):
    cell: Cell
    to_warp: int
    to_map: int


class Edge(NamedTuple):
    direction: Direction
    to_map: int
    y: int
    x: int
    """One of `y` and `x` is the arrival's coordinate; the other is added to the player's."""


class Figure(NamedTuple):
    picture: int
    cell: Cell
    wanders: bool
    facing: Direction | None
    text: int
    """The offset of its text or script."""
    item: int | None
    opponent: tuple[int, int] | None
    """A trainer's class and party, or a Pokémon's species and level."""


@dataclass(frozen=True)
class Tileset:
    rom: Rom
    number: int
    blocks: int
    passable: bytes
    counters: bytes
    grass: int
    warps: bytes
    """Tiles that warp as soon as they are stepped on."""

    @classmethod
    def read(cls, rom: Rom, tables: Tables, number: int) -> "Tileset":
        at = tables.tilesets + 12 * number
        door_rows = [row for row in rom.offsets(tables.door_tiles, 3) if rom[row] == number]
        doors = b"".join(rom.until(rom.follow(row + 1), 0) for row in door_rows)
        warps = doors + rom.until(rom.follow(tables.warp_tiles + 2 * number))
        passable = rom.until(rom.follow(at + 5, tables.collision_bank))
        return cls(rom, number, rom.follow(at + 1, rom[at]), passable, rom.read(at + 7, 3), rom[at + 10], warps)

    def tiles(self, blocks: bytes, width: int, column: int = 0) -> bytes:
        """One tile a cell: the lower left, which decides collisions, or with `column` 1 the lower right."""
        upper_left, upper_right, lower_left, lower_right = (self._quarters[tile + column] for tile in (4, 6, 12, 14))
        tiles = bytearray(4 * len(blocks))
        for start in range(0, len(blocks), width):
            row, at = blocks[start : start + width], 4 * start
            middle, end = at + 2 * width, at + 4 * width
            tiles[at:middle:2], tiles[at + 1 : middle : 2] = row.translate(upper_left), row.translate(upper_right)
            tiles[middle:end:2], tiles[middle + 1 : end : 2] = row.translate(lower_left), row.translate(lower_right)
        return bytes(tiles)

    @cached_property
    def _quarters(self) -> list[bytes]:
        """For each of a block's 16 tiles, a table from block to tile."""
        blockset = self.rom.read(self.blocks, 16 * 256).ljust(16 * 256, b"\0")
        return [blockset[tile::16] for tile in range(16)]


@dataclass(frozen=True)
class Layout:
    number: int
    name: str
    tileset: Tileset
    width: int
    height: int
    """In cells: a block is two by two."""
    blocks: bytes
    border: int
    edges: tuple[Edge, ...]
    warps: tuple[Warp, ...]
    signs: tuple[Cell, ...]
    figures: tuple[Figure, ...]

    @property
    def outdoors(self) -> bool:
        return self.tileset.number in (OVERWORLD, PLATEAU)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height


def read_layouts(rom: Rom, tables: Tables, names: tuple[str | None, ...]) -> dict[int, Layout]:
    tilesets: dict[int, Tileset] = {}
    layouts = {}
    for number, name in enumerate(names):
        if name is not None:
            header = rom.follow(tables.map_headers + 2 * number, rom[tables.map_banks + number])
            if rom[header] not in tilesets:
                tilesets[rom[header]] = Tileset.read(rom, tables, rom[header])
            layouts[number] = _read_layout(rom, header, number, name, tilesets[rom[header]])
    return layouts


def _signed(byte: int) -> int:
    return byte - 256 if byte > 127 else byte


def _read_layout(rom: Rom, header: int, number: int, name: str, tileset: Tileset) -> Layout:
    height, width = rom.read(header + 1, 2)
    at = header + 10
    edges = []
    for bit, direction in _EDGES:
        if rom[header + 9] & bit:
            y, x = rom.read(at + 7, 2)
            edges.append(Edge(direction, rom[at], *((y, _signed(x)) if direction.dy else (_signed(y), x))))
            at += 11

    objects = rom.follow(at)
    at = objects + 1
    warp_rows = [rom.read(at + 1 + 4 * index, 4) for index in range(rom[at])]
    at += 1 + 4 * len(warp_rows)
    signs = tuple((rom[at + 2 + 3 * index], rom[at + 1 + 3 * index]) for index in range(rom[at]))
    at += 1 + 3 * len(signs)
    return Layout(
        number,
        name,
        tileset,
        2 * width,
        2 * height,
        rom.read(rom.follow(header + 3), width * height),
        rom[objects],
        tuple(edges),
        tuple(Warp((x, y), to_warp, to_map) for y, x, to_warp, to_map in warp_rows),
        signs,
        _read_figures(rom, at, texts=rom.follow(header + 5)),
    )


def _read_figures(rom: Rom, at: int, texts: int) -> tuple[Figure, ...]:
    figures = []
    count, at = rom[at], at + 1
    for _ in range(count):
        picture, y, x, movement, facing, text, first, second = rom.read(at, 8)
        at += 8 if text & _IS_TRAINER else 7 if text & _IS_ITEM else 6
        figures.append(
            Figure(
                picture,
                (x - 4, y - 4),
                movement == _WANDERS,
                DIRECTIONS[facing & 3] if facing & 0xFC == 0xD0 else None,
                rom.follow(texts + 2 * ((text & 0x3F) - 1)),
                item=first if text & _IS_ITEM and first else None,
                opponent=(first, second) if text & _IS_TRAINER else None,
            )
        )
    return tuple(figures)
