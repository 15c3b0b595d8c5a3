"""The things that a player does to open a barrier. Adapters describe them; the tools do them."""

from collections.abc import Callable
from dataclasses import dataclass

from ledgehop.core.geometry import Cell
from ledgehop.core.logic import AnyGame, Condition

__all__ = ["Cut", "Key", "PairedSwitches", "PushBoulder", "Talk", "Touch", "UseBeside"]


@dataclass(frozen=True, slots=True)
class Cut:
    """Face the barrier and use Cut."""


@dataclass(frozen=True, slots=True)
class Touch:
    """Face the barrier and press A."""


@dataclass(frozen=True, slots=True)
class UseBeside:
    """Stand next to the barrier and use an item."""

    item: str


@dataclass(frozen=True, slots=True)
class Talk:
    """Talk to a thing on the same map, and pick `answer` if it asks."""

    name: str
    answer: int = 0
    done: Condition | None = None


@dataclass(frozen=True, slots=True)
class PushBoulder:
    """Bring any boulder of a map to a plate or a hole."""

    map: str
    to: Cell
    done: Condition


@dataclass(frozen=True, slots=True)
class PairedSwitches:
    """Two switches hide among these things, the second beside the first. A wrong second guess hides both anew."""

    names: tuple[str, ...]
    first_candidates: tuple[str, ...]
    first_found: Condition
    next_switch: Callable[[AnyGame], int] | None = None
    """Which of `names` hides the switch that is to be found next, where memory tells."""


Key = Cut | Touch | UseBeside | Talk | PushBoulder | PairedSwitches
