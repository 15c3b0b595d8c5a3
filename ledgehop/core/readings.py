"""What can be read of a game, by subject. `game.Readings` joins them all."""

from collections.abc import Hashable, Mapping
from typing import Protocol

from ledgehop.core.battle import BattleState, Fighter, Rules
from ledgehop.core.dex import Dex, Item, Species
from ledgehop.core.maps import Atlas, Cell, Direction, Place, Thing
from ledgehop.core.names import Name
from ledgehop.core.state import Bag, Limits, Pokemon, TravelMode

__all__ = ["BagReadings", "BattleReadings", "CartridgeFacts", "FieldReadings", "PartyReadings", "StoryReadings"]


class CartridgeFacts(Protocol):
    """What does not change during play."""

    name: str
    """The game's folder in `data/` and `missions/`, such as "red" or "practice"."""
    dex: Dex
    atlas: Atlas
    rules: Rules
    limits: Limits
    work_ram: range
    keyboard: str
    """The characters that a name can have."""


class PartyReadings(Protocol):
    """The player's Pokémon."""

    def party(self) -> tuple[Pokemon, ...]:
        """Eggs and glitch Pokémon keep their slots, here and in every other reading. See `Pokemon.playable`."""

    def fighters(self) -> tuple[Fighter, ...]:
        """The party as it would enter a battle."""

    def boxes(self) -> tuple[tuple[Pokemon, ...], ...]:
        """Every box. Each Pokémon is at the index that `withdraw` takes, with the stats that it would then have."""

    def box_number(self) -> int: ...

    def owns(self, species: Species) -> bool:
        """Whether the Pokédex lists it as caught."""

    def wiped_out(self) -> bool:
        """Whether the whole party has fainted."""


class BagReadings(Protocol):
    """The player's items and money."""

    def bag(self) -> Bag: ...

    def bag_room(self) -> int:
        """How many more kinds of item fit."""

    def stored_items(self) -> Bag: ...

    def stored_room(self, item: Item) -> int:
        """How many more of an item the PC can safely take."""

    def money(self) -> int: ...

    def coins(self) -> int:
        """What the prizes are paid with."""


class StoryReadings(Protocol):
    """How far the player has come."""

    def started(self) -> bool:
        """Whether a new or saved game has begun. Until then, other readings mean nothing."""

    def character_names(self) -> tuple[str, ...]:
        """The player's name and then, in a game that has one, the rival's."""

    def badges(self) -> tuple[str, ...]: ...

    def event(self, event: Name) -> bool: ...

    def champion(self) -> bool:
        """Whether a team is recorded in the Hall of Fame."""

    def league_wins(self) -> int:
        """How often a team has been recorded there."""

    def milestone(self) -> Hashable:
        """A value that changes whenever the story, the bag, the coins or the party's experience moves."""


class FieldReadings(Protocol):
    """Where the player is, and what lies around."""

    def position(self) -> Place: ...

    def facing(self) -> Direction: ...

    def travel_mode(self) -> TravelMode: ...

    def may_use(self, field_move: str) -> bool:
        """Whether the player's badges allow a move outside battle."""

    def present(self, thing: Thing) -> bool: ...

    def actors(self) -> Mapping[Thing, Cell]:
        """Where the figures of the current map stand now."""

    def cleared(self, place: Place) -> bool:
        """Whether a tree is cut, a rock smashed or thin ice cracked. That lasts until the map is entered again."""

    def strong(self) -> bool:
        """Whether Strength is in effect."""

    def repel_steps(self) -> int: ...

    def home(self) -> Place:
        """Where Dig, an Escape Rope and a blackout lead."""

    def escape_to(self, map_name: str) -> Place | None:
        """Where Dig or an Escape Rope leads from a map that allows them. None where that is not known yet."""

    def fly_targets(self) -> tuple[Place, ...]: ...


class BattleReadings(Protocol):
    """The battle under way, and those that trainers offer."""

    def in_battle(self) -> bool:
        """Much quicker than `battle`, which is also None until both sides have been sent out."""

    def battle(self) -> BattleState | None: ...

    def team(self, trainer: Thing) -> tuple[Pokemon, ...]: ...
