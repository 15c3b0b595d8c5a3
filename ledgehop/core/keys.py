"""The things that a player does to open a barrier. Adapters describe them; the tools do them."""

from collections.abc import Callable
from dataclasses import dataclass

from ledgehop.core.geometry import Cell
from ledgehop.core.logic import AnyGame, Condition

__all__ = [
    "Board",
    "CoverPlates",
    "CrackIce",
    "InTurn",
    "Key",
    "PairedSwitches",
    "PushBoulder",
    "StepOn",
    "Talk",
    "Touch",
    "UseBeside",
    "UseMove",
]


@dataclass(frozen=True, slots=True)
class UseMove:
    """Face the barrier, or the way that an exit pushes if it does, and use a field move."""

    move: str


@dataclass(frozen=True, slots=True)
class Touch:
    """Face the barrier and press A."""


@dataclass(frozen=True, slots=True)
class UseBeside:
    """Stand next to the barrier and use an item."""

    item: str


@dataclass(frozen=True, slots=True)
class StepOn:
    """Go to any of these cells of the map."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class CrackIce:
    """From `start`, step once on each cell of the thin ice that lies there, and on `last` at the end."""

    start: Cell
    last: Cell


@dataclass(frozen=True, slots=True)
class Talk:
    """Talk to a thing, on the same map unless one is given, and pick `answer` if it asks."""

    name: str
    answer: int = 0
    done: Condition | None = None
    map: str | None = None


@dataclass(frozen=True, slots=True)
class Board:
    """Talk to somebody who takes the player away. What their menus offer depends on the story."""

    name: str
    answers: Callable[[AnyGame], tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class PushBoulder:
    """Bring a boulder of a map to a plate or a hole."""

    map: str
    to: Cell
    done: Condition
    name: str | None = None
    """Where only one boulder will do."""


@dataclass(frozen=True, slots=True)
class CoverPlates:
    """Bring every boulder of the map onto a plate."""

    plates: tuple[Cell, ...]
    done: Condition


@dataclass(frozen=True, slots=True)
class PairedSwitches:
    """Two switches hide among these things, the second beside the first. A wrong second guess hides both anew."""

    names: tuple[str, ...]
    first_candidates: tuple[str, ...]
    first_found: Condition
    next_switch: Callable[[AnyGame], int] | None = None
    """Which of `names` hides the switch that is to be found next, where memory tells."""


@dataclass(frozen=True, slots=True)
class InTurn:
    """Several talks, of which those that are done are left out."""

    keys: tuple[Talk, ...]


Key = (
    UseMove | Touch | UseBeside | StepOn | CrackIce | Talk | Board | PushBoulder | CoverPlates | PairedSwitches | InTurn
)
