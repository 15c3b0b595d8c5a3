"""A map's tiles as terrain, cliffs, leaps and barriers."""

from collections.abc import Iterator
from functools import cached_property

from ledgehop.core.conditions import Cleared, FieldMoveCondition
from ledgehop.core.keys import UseMove
from ledgehop.core.maps import Barrier, Cell, Direction, Place, Terrain
from ledgehop.games.gen1.layout import CAVERN, DIRECTIONS, FOREST, GYM, OVERWORLD, SHIP_PORT, Layout
from ledgehop.games.gen1.profile import Door, LeverDoor, Profile
from ledgehop.games.gen1.rom import Rom

_WATER, _SHORES = 0x14, (0x32, 0x48)
_TREES = {OVERWORLD: 0x3D, GYM: 0x50}
_CAVE_STAIRS = 0x15
_PAD_DIRECTIONS = {0x80: Direction.DOWN, 0x40: Direction.UP, 0x20: Direction.LEFT, 0x10: Direction.RIGHT}


class Ground:
    """The map with every door open; what is shut comes back as barriers."""

    def __init__(self, rom: Rom, profile: Profile, layout: Layout, *, has_wild: bool) -> None:
        self._rom, self._tables, self.layout = rom, profile.tables, layout
        self.script = profile.script(layout.name)
        self._tileset = layout.tileset
        self._has_wild, self._grass_column = has_wild, profile.grass_column
        self._cave = layout.number >= profile.first_indoor_map and self._tileset.number != FOREST
        blocks = bytearray(layout.blocks)
        doors: tuple[Door | LeverDoor, ...] = (*self.script.doors, *self.script.lever_doors)
        for door in doors:
            if door.open is not None:
                blocks[self._block_index(door.block)] = door.open
        self._blocks = bytes(blocks)
        self._tiles = self._tileset.tiles(self._blocks, layout.width // 2)

    def tile(self, cell: Cell) -> int:
        if self.layout.contains(cell):
            return self._tiles[cell[1] * self.layout.width + cell[0]]
        return self._tileset.tiles(bytes([self.layout.border]), 1)[cell[1] % 2 * 2 + cell[0] % 2]

    def at(self, cell: Cell) -> int:
        return self.terrain[cell[1] * self.layout.width + cell[0]] if self.layout.contains(cell) else Terrain.WALL

    def open(self, cell: Cell) -> bool:
        return self.at(cell) not in (Terrain.WALL, Terrain.COUNTER)

    @cached_property
    def terrain(self) -> bytes:
        tileset = self._tileset
        kinds = bytearray(256)
        for tile in tileset.counters:
            kinds[tile] = Terrain.COUNTER
        if tileset.number in self._rom.until(self._tables.water_tilesets):
            # Indoors, the shore's tile numbers draw statues and furniture.
            for tile in (_WATER, *_SHORES) if tileset.number in (OVERWORLD, FOREST) else (_WATER,):
                kinds[tile] = Terrain.WATER
        for tile in tileset.passable:
            kinds[tile] = Terrain.WILD if self._has_wild and self._cave else Terrain.FLOOR
        if tileset.number in _TREES:
            kinds[_TREES[tileset.number]] = Terrain.FLOOR
        terrain = bytearray(self._tiles.translate(kinds))
        if self._has_wild and tileset.number != SHIP_PORT:
            for index in _find(tileset.tiles(self._blocks, self.layout.width // 2, self._grass_column), tileset.grass):
                if terrain[index] == Terrain.FLOOR:
                    terrain[index] = Terrain.WILD
        return bytes(terrain)

    def cliffs(self) -> frozenset[tuple[Cell, Cell]]:
        rows = self._rom.rows(self._tables.land_cliffs, 3) + self._rom.rows(self._tables.water_cliffs, 3)
        steps = set()
        for tileset, one, other in rows:
            if tileset == self._tileset.number:
                if self._tiles.count(one) > self._tiles.count(other):
                    one, other = other, one
                for cell in self._cells(one):
                    for beside in (direction.of(cell) for direction in DIRECTIONS):
                        if self.layout.contains(beside) and self.tile(beside) == other:
                            steps |= {(cell, beside), (beside, cell)}
        return frozenset(steps)

    def leaps(self) -> dict[tuple[Cell, Direction], Cell]:
        leaps = {}
        for facing, stand, ledge, _ in (
            self._rom.rows(self._tables.ledges, 4) if self._tileset.number == OVERWORLD else ()
        ):
            direction = DIRECTIONS[facing // 4]
            for cell in self._cells(ledge):
                start, end = direction.of(cell, -1), direction.of(cell)
                if self.layout.contains(start) and self.tile(start) == stand and self.open(end):
                    leaps[start, direction] = end
        spinners = self._spinners()
        for cell, end in spinners.items():
            for _ in spinners:  # one spin may end on another spinner
                end = spinners.get(end, end)
            leaps.update({(direction.of(cell, -1), direction): end for direction in DIRECTIONS})
        return leaps

    def _spinners(self) -> dict[Cell, Cell]:
        rom, spinners = self._rom, {}
        for row in () if self.script.spinners_at is None else rom.offsets(self.script.spinners_at, 4):
            end = start = rom[row + 1], rom[row]
            for pad, steps in rom.rows(rom.follow(row + 2), 2):
                end = _PAD_DIRECTIONS[pad].of(end, steps)
            spinners[start] = end
        return spinners

    def barriers(self) -> Iterator[Barrier]:
        for cell in self._cells(_TREES[self._tileset.number]) if self._tileset.number in _TREES else ():
            yield Barrier(
                (cell,), Cleared(Place(self.layout.name, *cell)), (UseMove("Cut"),), FieldMoveCondition("Cut")
            )
        for door in self.script.doors:
            yield Barrier(self._shut_cells(door.block, door.shut), door.open_when, door.keys, door.needs, door.wants)
        yield from self.script.guards

    def lever_gates(self) -> tuple[frozenset[Cell], frozenset[Cell]] | None:
        if not self.script.lever_doors:
            return None
        shut: dict[bool, set[Cell]] = {False: set(), True: set()}
        for door in self.script.lever_doors:
            shut[not door.open_with_lever].update(self._shut_cells(door.block, door.shut))
        return frozenset(shut[False]), frozenset(shut[True])

    def stairs(self) -> frozenset[Cell]:
        return frozenset(self._cells(_CAVE_STAIRS) if self._tileset.number == CAVERN else ())

    def shallows(self) -> frozenset[Cell]:
        """On a shore tile the game reads the land table, which may be left over from another map."""
        return frozenset(cell for tile in _SHORES for cell in self._cells(tile) if self.at(cell) == Terrain.WATER)

    def _shut_cells(self, block: Cell, shut: int | None) -> tuple[Cell, ...]:
        tiles = self._tileset.tiles(bytes([self.layout.blocks[self._block_index(block)] if shut is None else shut]), 1)
        cells = [(2 * block[0] + index % 2, 2 * block[1] + index // 2) for index in range(4)]
        passable = self._tileset.passable
        return tuple(cell for cell, tile in zip(cells, tiles, strict=True) if tile not in passable and self.open(cell))

    def _block_index(self, block: Cell) -> int:
        return block[1] * self.layout.width // 2 + block[0]

    def _cells(self, tile: int) -> list[Cell]:
        return [(index % self.layout.width, index // self.layout.width) for index in _find(self._tiles, tile)]


def _find(tiles: bytes, tile: int) -> Iterator[int]:
    index = -1
    while (index := tiles.find(tile, index + 1)) >= 0:
        yield index
