"""Cells, directions and places."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from ledgehop.core.emulator import Button
from ledgehop.core.names import title

__all__ = ["Cell", "Direction", "Place", "Stance"]

Cell = tuple[int, int]


class Direction(Enum):
    DOWN = (0, 1, "down")
    UP = (0, -1, "up")
    LEFT = (-1, 0, "left")
    RIGHT = (1, 0, "right")

    def __init__(self, dx: int, dy: int, button: Button) -> None:
        self.dx, self.dy, self.button = dx, dy, button

    @property
    def opposite(self) -> Direction:
        return next(other for other in Direction if (other.dx, other.dy) == (-self.dx, -self.dy))

    def of(self, cell: Cell, steps: int = 1) -> Cell:
        return cell[0] + self.dx * steps, cell[1] + self.dy * steps


class Place(NamedTuple):
    map: str
    x: int
    y: int

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    def __str__(self) -> str:
        return f"{title(self.map)} ({self.x}, {self.y})"


class Stance(NamedTuple):
    """Somewhere to stand, and which way to face if that matters."""

    place: Place
    facing: Direction | None = None
