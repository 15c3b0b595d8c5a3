"""Species, moves and items, as the cartridge defines them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol

from ledgehop.core.logic import Condition
from ledgehop.core.names import NameIndex

__all__ = [
    "NO_STATS",
    "REFILLS",
    "Dex",
    "Effect",
    "Evolution",
    "EvolutionMethod",
    "Item",
    "ItemKind",
    "Move",
    "Reach",
    "Species",
    "Stat",
    "Stats",
    "Status",
]


class Status(StrEnum):
    OK = auto()
    ASLEEP = auto()
    POISONED = auto()
    BURNED = auto()
    FROZEN = auto()
    PARALYZED = auto()


class Stat(StrEnum):
    ATTACK = auto()
    DEFENSE = auto()
    SPEED = auto()
    SPECIAL = auto()
    ACCURACY = auto()
    EVASION = auto()
    SPECIAL_DEFENSE = auto()
    """Where a game has it, `SPECIAL` is the Special Attack."""


class Stats(NamedTuple):
    """A game with one Special stat has it as both special stats."""

    hp: int
    attack: int
    defense: int
    speed: int
    special_attack: int
    special_defense: int


NO_STATS = Stats(0, 0, 0, 0, 0, 0)


class Effect(Enum):
    """What a move does beyond plain damage, status and stat changes."""

    NONE = auto()
    BIDE = auto()
    CHARGE = auto()
    CONFUSE = auto()
    COUNTER = auto()
    DRAIN = auto()
    DREAM_EATER = auto()
    EXPLODE = auto()
    FIXED_DAMAGE = auto()
    FORCE_OUT = auto()
    HALVE_HP = auto()
    HEAL = auto()
    LOCK_IN = auto()
    PERISH = auto()
    MULTI_HIT = auto()
    NEVER_MISS = auto()
    ONE_HIT_KO = auto()
    RAGE = auto()
    RECHARGE = auto()
    RECOIL = auto()
    SEED = auto()
    TRAP = auto()
    TWO_HITS = auto()
    VANISH = auto()
    OTHER = auto()


class Reach(Enum):
    """Whom a move strikes in a double battle."""

    ONE = auto()
    BOTH_FOES = auto()
    ALL_OTHERS = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Move:
    id: int
    name: str
    type: str
    power: int
    accuracy: float
    pp: int
    effect: Effect = Effect.NONE
    inflicts: Status = Status.OK
    stat: Stat | None = None
    stages: int = 0
    """Positive raises the user's `stat`; negative lowers the target's."""
    chance: float = 1.0
    """How often `inflicts`, `stages` or confusion follows a hit."""
    priority: int = 0
    high_crit: bool = False
    permanent: bool = False
    """An HM move, which cannot be forgotten."""
    flinch: float = 0.0
    """How often a hit makes its target flinch."""
    reach: Reach = Reach.ONE

    def __repr__(self) -> str:
        return self.name


class EvolutionMethod(StrEnum):
    """Each value completes "it evolves by"."""

    LEVEL = auto()
    ITEM = auto()
    TRADE = auto()
    FRIENDSHIP = auto()
    OTHER = "a rule of its own"


class Individual(Protocol):
    """As much of a `Pokemon` as may decide what it evolves into."""

    @property
    def species(self) -> "Species": ...
    @property
    def identity(self) -> int: ...
    @property
    def level(self) -> int: ...
    @property
    def stats(self) -> Stats: ...
    @property
    def ivs(self) -> Stats: ...


@dataclass(frozen=True, slots=True)
class Evolution:
    into: str
    method: EvolutionMethod
    level: int | None = None
    """For the method `LEVEL`."""
    item: str | None = None
    """For the method `ITEM`."""
    needs: Condition | None = None
    """The game refuses it until this holds, as FireRed does before the National Pokédex."""
    only_for: Callable[[Individual, int], bool] | None = None
    """Where the Pokémon itself decides between several, as a Wurmple does: a test of it at some level."""

    def suits(self, pokemon: Individual) -> bool:
        """Whether it would go this way if it evolved as it is now."""
        return self.only_for is None or self.only_for(pokemon, pokemon.level)

    def will_suit(self, pokemon: Individual) -> bool:
        """The same at its next chance to evolve. That is a forecast, since training bears on the stats."""
        return self.only_for is None or self.only_for(pokemon, max(self.level or 0, pokemon.level + 1))


@dataclass(frozen=True, slots=True, eq=False)
class Species:
    number: int
    name: str
    types: tuple[str, ...]
    base: Stats
    catch_rate: int
    base_exp: int
    learnset: tuple[tuple[int, Move], ...]
    """Moves by level; those that it is born with are at level 1."""
    machines: frozenset[Move]
    evolutions: tuple[Evolution, ...]
    abilities: tuple[str, ...] = ()
    playable: bool = True
    """False for the stand-in of an egg or a glitch Pokémon, which is not in the dex and has the number 0."""
    growth: tuple[int, ...] = ()
    """The experience with which each level begins, from level 0. A stand-in has none."""

    def exp_between(self, level: int, higher: int) -> int:
        """The experience from the start of one level to another, or 0 if that is not higher."""
        top = len(self.growth) - 1
        return max(self.growth[min(higher, top)] - self.growth[min(level, top)], 0)

    def __repr__(self) -> str:
        return self.name


class ItemKind(StrEnum):
    BALL = auto()
    POTION = auto()
    CURE = auto()
    REVIVE = auto()
    ETHER = auto()
    ELIXIR = auto()
    BOOST = auto()
    VITAMIN = auto()
    CANDY = auto()
    STONE = auto()
    MACHINE = auto()
    REPEL = auto()
    ROPE = auto()
    BICYCLE = auto()
    ROD = auto()
    FLUTE = auto()
    TREASURE = auto()
    OTHER = auto()


REFILLS = (ItemKind.ETHER, ItemKind.ELIXIR)
"""What restores PP, in the order of use."""


@dataclass(frozen=True, slots=True, eq=False)
class Item:
    id: int
    name: str
    price: int
    kind: ItemKind = ItemKind.OTHER
    power: int = 0
    """HP for a potion, PP for an ether, steps for a repel, and a rank among balls, revives and rods."""
    cures: frozenset[Status] = frozenset()
    stat: Stat | None = None
    move: Move | None = None
    essential: bool = False
    """Cannot be sold or thrown away."""
    pocket: str = ""
    """Names a pocket of its own, where it takes none of the bag's room."""

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Dex:
    species: NameIndex[Species]
    moves: NameIndex[Move]
    items: NameIndex[Item]
    badges: NameIndex[str]
    events: NameIndex[int]

    def machine(self, move: Move) -> Item | None:
        """The TM or HM that teaches a move."""
        return next((item for item in self.items if item.move is move), None)

    def descendants(
        self, species: Species, by: Callable[[Evolution], object] = lambda _: True
    ) -> dict[Species, Evolution]:
        """All that it can become `by` some evolutions, each with its last. A randomised cartridge can have circles."""
        found: dict[Species, Evolution] = {}

        def follow(parent: Species) -> None:
            for way in filter(by, parent.evolutions):
                if (into := self.species[way.into]) is not species and into not in found:
                    found[into] = way
                    follow(into)

        follow(species)
        return found
