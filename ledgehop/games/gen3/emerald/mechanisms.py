"""Floor switches, turning gates and statues that ride round: how each step changes them."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, cast

from ledgehop.core.logic import AnyGame
from ledgehop.core.maps import Cell, Direction
from ledgehop.games.gen3.blocks import SOLID, TILE, Blocks, cells_of
from ledgehop.games.gen3.ram import FIRST_VARIABLE

_CLOCKWISE = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)


@dataclass(frozen=True)
class Beams:
    """Each switch swaps two sets of beams, unless it is the one that was pressed last."""

    switches: tuple[Cell, ...]
    beams: tuple[tuple[Cell, ...], tuple[Cell, ...]]
    pressed: int
    """The variable that holds that switch's number, from 1."""
    swapped: int
    """The flag for the second set."""
    off: int
    """The flag that ends it all."""
    moves = ()

    def state(self, game: AnyGame) -> Hashable:
        return () if game.event(self.off) else (game.variable(self.pressed), game.event(self.swapped))

    def after(self, state: Hashable, direction: Direction, to: Cell) -> Hashable | None:
        if not state:
            return state
        pressed, swapped = cast(tuple[int, bool], state)
        if to in self.switches and (number := self.switches.index(to) + 1) != pressed:
            return number, not swapped
        return None if to in self.beams[swapped] else state


@dataclass(frozen=True)
class Shutters:
    """Each kind of button has its own set of cells shut. Its variable is set while it is the one in force."""

    buttons: Mapping[Cell, int]
    shut: Mapping[int, tuple[Cell, ...]]
    """By that variable. 0 is for a map that has just been entered."""
    moves = ()

    def state(self, game: AnyGame) -> Hashable:
        return next((variable for variable in self.buttons.values() if game.variable(variable)), 0)

    def after(self, state: Hashable, direction: Direction, to: Cell) -> Hashable | None:
        return None if to in self.shut[cast(int, state)] else self.buttons.get(to, state)


class Gate(NamedTuple):
    pivot: Cell
    """The cell at whose upper left corner it turns."""
    arms: tuple[int, int, int, int]
    """Their lengths, clockwise from the top, before any turn."""


class TurningGates:
    """A step against an arm turns its gate by a quarter, unless an arm would sweep over a wall.

    The state has each gate's quarter turns clockwise. The game keeps them in a byte each, from the first variable.
    """

    moves = ()

    def __init__(self, gates: Sequence[Gate], blocks: Blocks) -> None:
        self._count, walls = len(gates), set(cells_of(blocks & SOLID > 0))
        self._pushes: dict[tuple[Direction, Cell], list[tuple[int, int, int | None]]] = {}
        """For a step: each gate that it may meet, at which turn, and the turn after it. None if that is jammed."""
        for number, gate in enumerate(gates):
            for turn in range(4):
                for spin in (1, -1):
                    sweeps = list(_sweeps(gate, turn, spin))
                    after = (turn + spin) % 4 if walls.isdisjoint(cell for _, cell in sweeps) else None
                    for step in sweeps:
                        self._pushes.setdefault(step, []).append((number, turn, after))

    def state(self, game: AnyGame) -> Hashable:
        return tuple(game.variable(FIRST_VARIABLE + gate // 2) >> 8 * (gate % 2) & 0xFF for gate in range(self._count))

    def after(self, state: Hashable, direction: Direction, to: Cell) -> Hashable | None:
        for gate, turn, after in self._pushes.get((direction, to), ()):
            if (turns := cast(tuple[int, ...], state))[gate] == turn:
                return None if after is None else (*turns[:gate], after, *turns[gate + 1 :])
        return state


def _sweeps(gate: Gate, turn: int, spin: int) -> Iterator[tuple[Direction, Cell]]:
    """The cells into which the arms begin to swing, each with the way that they move there."""
    for arm, length in enumerate(gate.arms):
        outward, swing = _CLOCKWISE[(arm + turn) % 4], _CLOCKWISE[(arm + turn + spin) % 4]
        nearest = gate.pivot[0] + min(outward.dx + swing.dx, 0), gate.pivot[1] + min(outward.dy + swing.dy, 0)
        yield from ((swing, outward.of(nearest, far)) for far in range(length))


class Carousels:
    """A switch moves all who stand on the arrows of its colour on by one cell. The state is where they stand."""

    _ARROWS = (Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP)

    def __init__(self, switches: Mapping[Cell, int], riders: Sequence[int], blocks: Blocks) -> None:
        """`switches` has the first of each one's four arrow tiles."""
        self.moves = frozenset(riders)
        self._onward = {
            switch: {
                cell: way.of(cell)
                for tile, way in enumerate(self._ARROWS, first)
                for cell in cells_of(blocks & TILE == tile)
            }
            for switch, first in switches.items()
        }

    def state(self, game: AnyGame) -> Hashable:
        return frozenset(cell for thing, cell in game.actors().items() if thing.actor in self.moves)

    def after(self, state: Hashable, direction: Direction, to: Cell) -> Hashable | None:
        if to in (taken := cast(frozenset[Cell], state)):
            return None
        onward = self._onward.get(to)
        return state if onward is None else frozenset(onward.get(cell, cell) for cell in taken)
