"""How one Pokémon differs from the next of its species, and how often."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

from ledgehop.core.dex import Stats

__all__ = ["Draw", "Marks", "Variety", "rounded_down"]

Marks = tuple[tuple[int, ...], ...]
"""For each of the six stats, the IVs that matter to a question."""


class Draw(NamedTuple):
    chance: float
    ivs: Stats
    shiny: bool


class Variety(Hashable, Protocol):
    """What a game's dice can make of a new Pokémon. Its nature and its ability are drawn evenly."""

    @property
    def best_iv(self) -> int: ...

    @property
    def natures(self) -> Sequence[str]: ...

    @property
    def has_shinies(self) -> bool:
        """Whether they show in this game, and not only once they are traded to a later one."""

    @property
    def ties(self) -> str:
        """In words, how its values depend on each other, or nothing."""

    def draws(self, marks: Marks, step_rate: float) -> Sequence[Draw]:
        """All that can come, with each IV rounded down to a mark.

        `step_rate` is the chance of an encounter at each step, or 0 for a Pokémon that no step brings.
        """


def rounded_down(marks: Sequence[int], best_iv: int) -> list[int]:
    """For each IV from 0, the highest mark that it reaches, or 0."""
    return [max((mark for mark in marks if mark <= iv), default=0) for iv in range(best_iv + 1)]
