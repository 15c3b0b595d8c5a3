"""Where a bicycle may not go, and where only one goes: muddy slopes, cracked floors, bumpy slopes and rails."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.conditions import Condition, ItemCondition
from ledgehop.core.logic import AnyGame
from ledgehop.core.maps import Barrier, Cell, Direction, Mechanism, Terrain
from ledgehop.games.gen3.blocks import among, cells_of
from ledgehop.games.gen3.numbering import Tiles
from ledgehop.games.gen3.profile import Script

_MACH_BIKE, _ACRO_BIKE = ItemCondition("Mach Bike"), ItemCondition("Acro Bike")
_RUN_UP = 2
"""The steps after which the Mach Bike is at full speed."""


class Floor(NamedTuple):
    """One layout of a map with cracked floors."""

    when: Condition | None
    cracked: frozenset[Cell]
    firm: frozenset[Cell]


class CycleGround:
    def __init__(
        self,
        tiles: Tiles,
        script: Script,
        behaviours: NDArray[np.uint32],
        terrain: NDArray[np.uint8],
        floors: Sequence[Floor],
    ) -> None:
        def having(*wanted: int | None) -> frozenset[Cell]:
            known = [each for each in wanted if each is not None]
            return frozenset(cells_of(among(behaviours, known) & (terrain != Terrain.WALL)) if known else ())

        self.floors, self._terrain = floors, terrain
        self.footpaths = having(*tiles.footpaths, tiles.rope_bridge)
        self._muddy, self._bumpy = having(tiles.muddy_slope), having(tiles.bumpy_slope)
        self._rails = {(x, y): tiles.rails[int(behaviours[y, x])] for x, y in having(*tiles.rails)}
        self._lone_rails = having(*tiles.lone_rails)
        self._fast = self._muddy.union(*(floor.cracked for floor in floors))
        self.cycle_paths = self._fast.union(self._bumpy, self._rails, script.cycle_paths)

    def barriers(self) -> Iterator[Barrier]:
        needs: list[tuple[frozenset[Cell], Condition, Condition]] = [
            (self._muddy, _MACH_BIKE, _MACH_BIKE),
            (self._bumpy.union(self._rails), _ACRO_BIKE, _ACRO_BIKE),
            *(
                (cracked, _MACH_BIKE if when is None else _MACH_BIKE | ~when, _MACH_BIKE)
                for when, cracked, _ in self.floors
            ),
        ]
        for cells, open_when, bicycle in needs:
            if cells:
                yield Barrier(tuple(sorted(cells)), open_when, needs=bicycle, wants=f"the {bicycle}")

    def fast_cells(self, game: AnyGame) -> frozenset[Cell]:
        """Those that take full speed."""
        return self._muddy.union(*(cracked for when, cracked, _ in self.floors if when is None or when.holds(game)))

    def momentum(self) -> Mechanism | None:
        return _Momentum(self) if self._fast else None

    def is_ridden(self, cell: Cell) -> bool:
        return cell not in self.footpaths and int(self._terrain[cell[1], cell[0]]) != Terrain.WATER

    def takes_side_jump(self, cell: Cell, way: Direction) -> bool:
        return way not in self._rails.get(cell, Direction) or way.of(cell) in self._lone_rails

    def barred_steps(self) -> Iterator[tuple[Cell, Cell]]:
        """A side jump lands on a rail only crosswise."""
        for rail, ways in self._rails.items():
            yield from ((way.of(rail, -1), rail) for way in ways if self.takes_side_jump(way.of(rail, -1), way))


@dataclass(frozen=True)
class _Momentum:
    """Its state is the cells that take full speed, and the steps of run-up so far."""

    ground: CycleGround
    moves = ()

    def state(self, game: AnyGame) -> Hashable:
        return self.ground.fast_cells(game), 0

    def after(self, state: Hashable, direction: Direction, to: Cell) -> Hashable | None:
        fast, steps = cast(tuple[frozenset[Cell], int], state)
        if to in fast and steps < _RUN_UP:
            return None
        return fast, min(steps + 1, _RUN_UP) if self.ground.is_ridden(to) else -1
