"""What a game's story hands out once, and what it asks for in return."""

from dataclasses import dataclass

from ledgehop.core.logic import Condition

__all__ = ["GiftPokemon", "StoryItem"]


@dataclass(frozen=True, slots=True)
class StoryItem:
    """A key item or an HM."""

    given: Condition | None = None
    """Once this holds, nobody hands it over again."""
    spent: Condition | None = None
    """Once this holds, it opens nothing more."""
    wanted_on: str | None = None
    """The map whose people ask for it."""


@dataclass(frozen=True, slots=True)
class GiftPokemon:
    species: str
    level: int
    giver: tuple[str, str]
    """A map and a name."""
    given: Condition
