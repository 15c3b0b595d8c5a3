"""What the player has, as frozen values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from ledgehop.core.dex import NO_STATS, Item, Move, Species, Stats, Status

__all__ = ["Bag", "KnownMove", "Limits", "Pokemon", "SaveList", "Traits", "TravelMode"]

Bag = Mapping[Item, int]


class TravelMode(StrEnum):
    WALKING = auto()
    CYCLING = auto()
    SURFING = auto()


class SaveList(StrEnum):
    """The lists of a save, as a sentence names them."""

    PARTY = "the party"
    BAG = "the bag"
    STORED_ITEMS = "the PC's items"
    BOXES = "the boxes"


class Limits(NamedTuple):
    party: int
    moves: int
    bag: int
    stack: int
    box: int
    boxes: int
    level: int
    money: int
    league_wins: int
    """Where the Hall of Fame stops counting."""


class KnownMove(NamedTuple):
    move: Move
    pp: int


class Traits(NamedTuple):
    """What the later generations add to a Pokémon. On a game without them, the defaults stand."""

    ability: str = ""
    nature: str = ""
    held: Item | None = None
    friendship: int = 0
    trainer_items: tuple[Item, ...] = ()
    """Of a foe: the items that its trainer is ready to use on it, in their order. The team shares them."""


NO_TRAITS = Traits()


def standing(level: int, moves: Sequence[KnownMove], *, obedient: bool) -> float:
    """A level, as far as it can be counted on in a fight."""
    return level / (1 if obedient else 3) / (1 if any(move.power for move, _ in moves) else 10)


@dataclass(frozen=True, slots=True)
class Pokemon:
    species: Species
    level: int
    hp: int
    stats: Stats
    moves: tuple[KnownMove, ...]
    status: Status = Status.OK
    exp: int = 0
    nickname: str = ""
    identity: int = 0
    """Tells one Pokémon from another through levels and evolutions."""
    obedient: bool = True
    """False for a traded Pokémon whose level is above what the player's badges command."""
    traits: Traits = NO_TRAITS
    ivs: Stats = NO_STATS
    """Its individual values: 0 to 15 in the first generation, which calls them DVs, and 0 to 31 in the third."""
    shiny: bool = False
    """In a game without shiny Pokémon: whether it would be in one that has them."""

    @property
    def max_hp(self) -> int:
        return self.stats.hp

    @property
    def playable(self) -> bool:
        """False for an egg or a glitch Pokémon. It keeps its slot, and is to be left alone."""
        return self.species.playable

    @property
    def standing(self) -> float:
        return standing(self.level, self.moves, obedient=self.obedient) if self.playable else 0.0

    @property
    def health(self) -> float:
        """An egg has no HP to lose, and counts as whole."""
        return self.hp / self.stats.hp if self.stats.hp else 1.0

    @property
    def rested(self) -> bool:
        """As a healer leaves it."""
        if not self.playable:
            return True
        return self.hp == self.max_hp and self.status is Status.OK and all(pp >= move.pp for move, pp in self.moves)

    def knows(self, move: Move) -> bool:
        return any(known.move is move for known in self.moves)

    def __str__(self) -> str:
        if not self.max_hp:
            return self.species.name
        ailment = "" if self.status is Status.OK else f" {self.status}"
        return f"{self.species.name} L{self.level} {self.hp}/{self.max_hp}{ailment}"
