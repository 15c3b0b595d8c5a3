"""A battle as a value, the orders that can be given in it, and the rules that predict them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from ledgehop.core.dex import Item, Move, Species, Stat, Stats, Status
from ledgehop.core.state import Bag, KnownMove, Pokemon, standing

__all__ = [
    "BattleKind",
    "BattleState",
    "Fight",
    "Fighter",
    "Hit",
    "Order",
    "Rules",
    "Run",
    "Switch",
    "UseItem",
]


class BattleKind(StrEnum):
    WILD = auto()
    TRAINER = auto()
    SAFARI = auto()
    GHOST = auto()
    """A foe that can be neither hit nor caught."""
    GUARDIAN = auto()
    """A wild foe that cannot be caught, and blocks the way until it is beaten."""


class Fighter(NamedTuple):
    """A Pokémon in battle. A named tuple, since searches copy and hash many."""

    species: Species
    level: int
    hp: int
    stats: Stats
    """With stages, badges and ailments applied."""
    raw: Stats
    types: tuple[str, ...]
    moves: tuple[KnownMove, ...]
    status: Status = Status.OK
    stages: tuple[int, ...] = (0,) * len(Stat)
    """In the order of `Stat`."""
    badged: frozenset[Stat] = frozenset()
    screened: frozenset[Stat] = frozenset()
    """The defences that Reflect and Light Screen double."""
    disabled: Move | None = None
    confused: bool = False
    seeded: bool = False
    sure_hit: bool = False
    focused: bool = False
    biding: bool = False
    bided: int = 0
    """The damage that Bide has stored so far."""
    trapping: bool = False
    recharging: bool = False
    vanished: bool = False
    obedient: bool = True

    @property
    def max_hp(self) -> int:
        return self.raw.hp

    @property
    def standing(self) -> float:
        return standing(self.level, self.moves, obedient=self.obedient)

    @property
    def usable(self) -> list[int]:
        """The slots of the moves that it can choose. With none, it struggles."""
        return [slot for slot, (move, pp) in enumerate(self.moves) if pp and move is not self.disabled]


class Hit(NamedTuple):
    """What one use of a move can do. Damage is for one strike."""

    chance: float
    low: int
    high: int
    crit_chance: float
    crit_low: int
    crit_high: int
    strikes: float = 1.0

    @property
    def mean(self) -> float:
        plain, critical = (self.low + self.high) / 2, (self.crit_low + self.crit_high) / 2
        return self.chance * self.strikes * (plain + self.crit_chance * (critical - plain))


@dataclass(frozen=True, slots=True)
class Fight:
    slot: int


@dataclass(frozen=True, slots=True)
class Switch:
    slot: int


@dataclass(frozen=True, slots=True)
class UseItem:
    item: Item
    slot: int | None = None
    move_slot: int | None = None


@dataclass(frozen=True, slots=True)
class Run:
    pass


Order = Fight | Switch | UseItem | Run


class Rules(Hashable, Protocol):
    """A generation's arithmetic. Every method is pure."""

    @property
    def struggle(self) -> Move: ...

    @property
    def types(self) -> Sequence[str]: ...

    def effectiveness(self, move_type: str, defender_types: Sequence[str]) -> float: ...

    def hit(self, attacker: Fighter, defender: Fighter, move: Move) -> Hit: ...

    def after(self, user: Fighter, target: Fighter, move: Move) -> tuple[Fighter, Fighter]:
        """The user and the target once a move's status, stat change or seed has taken hold."""

    def after_item(self, user: Fighter, item: Item) -> Fighter:
        """A fighter after a battle item or a cure."""

    def likely_moves(self, foe: Fighter, target: Fighter, trainer_class: int | None) -> Sequence[Move]:
        """The moves among which the game picks evenly for a foe."""

    def residual(self, fighter: Fighter) -> int:
        """HP lost each turn to poison, a burn or a seed."""

    def self_hit(self, fighter: Fighter) -> int:
        """The damage of hurting itself in confusion."""

    def catch_chance(self, foe: Fighter, ball: Item) -> float: ...

    def escape_chance(self, runner: Fighter, foe: Fighter, attempts: int) -> float: ...

    def enter(self, pokemon: Pokemon, badged: frozenset[Stat] = frozenset()) -> Fighter:
        """A Pokémon as it is when sent out."""

    def typical(self, species: Species, level: int) -> Pokemon:
        """A Pokémon as a trainer would have it."""


@dataclass(frozen=True, slots=True)
class BattleState:
    kind: BattleKind
    rules: Rules
    me: Fighter
    slot: int
    party: tuple[Pokemon, ...]
    foe: Fighter
    foes_to_come: tuple[Pokemon, ...]
    bag: Bag
    trainer_class: int | None = None
    escape_attempts: int = 0
    can_catch: bool = False
    """False too when the party and the box are both full."""

    @property
    def bench(self) -> list[int]:
        """The party slots that can be sent out."""
        return [slot for slot, pokemon in enumerate(self.party) if pokemon.hp and slot != self.slot]
