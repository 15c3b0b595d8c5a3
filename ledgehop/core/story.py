"""What a game's people hand out, and what they ask for in return.

Each offer is taken up by talking to its giver and agreeing to every `QUESTION` and `DISCARD`. Where the giver shows a
list, that is a `Choice` with the topic `MENU`, which `choose` answers.
"""

from dataclasses import dataclass, field

from ledgehop.core.logic import Condition

__all__ = ["CoinSeller", "GiftItem", "GiftPokemon", "Offer", "Prize", "Revival", "StoryItem", "Trade"]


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
class GiftItem:
    """An item that serves the Pokédex, and that is handed over once: a rod, a fossil, a case for coins."""

    item: str
    giver: tuple[str, str]
    """A map and a name."""
    given: Condition
    """Once this holds, it is no longer offered, whether it was taken or passed over."""
    needs: Condition | None = field(default=None, kw_only=True)
    choice: str = field(default="", kw_only=True)
    """Of the offers that share this name, such as "fossil", only one can be taken."""


@dataclass(frozen=True, slots=True)
class GiftPokemon:
    species: str
    level: int
    giver: tuple[str, str]
    given: Condition
    """As for a `GiftItem`, and so are `needs` and `choice`."""
    price: int = field(default=0, kw_only=True)
    needs: Condition | None = field(default=None, kw_only=True)
    choice: str = field(default="", kw_only=True)
    earned_by: str = field(default="", kw_only=True)
    """A species of the player's, where `needs` comes to hold as that one gains levels."""


@dataclass(frozen=True, slots=True)
class Revival:
    """The giver takes a fossil, and has the Pokémon ready once the player has been outdoors.

    A giver who asks which fossil shows a menu of the items' names.
    """

    species: str
    level: int
    giver: tuple[str, str]
    fossil: str
    under_way: Condition
    """This fossil has been handed over, and its Pokémon not yet collected."""


@dataclass(frozen=True, slots=True)
class Trade:
    """The giver shows the party as a menu, and choosing a slot hands that member over."""

    species: str
    wanted: str
    """The species that the giver takes in return."""
    giver: tuple[str, str]
    given: Condition


@dataclass(frozen=True, slots=True)
class Prize:
    """Sold for coins, any number of times."""

    species: str
    level: int
    giver: tuple[str, str]
    coins: int
    option: int
    """Its position in the giver's menu."""


@dataclass(frozen=True, slots=True)
class CoinSeller:
    clerk: tuple[str, str]
    case: str
    """The item that holds the coins."""
    bundles: tuple[tuple[int, int], ...]
    """Coins and their price, in the order of the clerk's menu. With one bundle, the clerk asks yes or no."""
    most: int
    """How many coins the case holds."""
    tops_up_below: int = field(default=0, kw_only=True)
    """A bundle that does not fit is refused. Only a player with fewer coins than this gets the case filled up."""
    slot_machine: tuple[str, str] | None = field(default=None, kw_only=True)
    """Where `play_slots` loses the odd coins that keep the last bundle from fitting."""


Offer = GiftPokemon | Revival | Trade | Prize
