"""Who hands over what, as far as a profile has to say it. `offers` reads the rest from their scripts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ledgehop.core.conditions import Condition
from ledgehop.core.story import GiftItem

Person = tuple[str, str]
"""A map and a name."""


class Donor(NamedTuple):
    """Of a Pokémon. The fields are those of `GiftPokemon`."""

    giver: Person
    given: Condition
    choice: str = ""
    needs: Condition | None = None


class Lab(NamedTuple):
    scientist: Person
    fossils: Mapping[str, int]
    """Each with the number by which the scientist's script knows it."""
    fossil_variable: int
    """Holds the number of the last one that was handed over."""
    stage_variable: int
    """0 while the lab is idle, 1 while it works, and 2 once the Pokémon is ready."""


class GameCorner(NamedTuple):
    coin_clerk: Person
    prize_clerk: Person
    slot_machine: Person
    case: str
    got_case: str
    """The event that the clerks ask for, in place of the item."""
    most_coins: int


@dataclass(frozen=True, kw_only=True)
class Givers:
    pokemon: tuple[Donor, ...] = ()
    items: tuple[GiftItem, ...] = ()
    traders: tuple[Person, ...] = ()
    lab: Lab | None = None
    game_corner: GameCorner | None = None
    other_sources: Mapping[str, str] = field(default_factory=dict)
    unplayed_ways: Mapping[str, str] = field(default_factory=dict)
    """Both as the atlas has them."""
