"""A battle as a value, the orders that can be given in it, and the rules that predict them."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple, Protocol

from ledgehop.core.dex import NO_STATS, Item, Move, Species, Stat, Stats, Status
from ledgehop.core.state import NO_TRAITS, Bag, KnownMove, Pokemon, Traits, standing
from ledgehop.core.variety import Variety

__all__ = [
    "BattleKind",
    "BattleState",
    "Fight",
    "Fighter",
    "Hit",
    "Lure",
    "Order",
    "Purpose",
    "Remedy",
    "Rules",
    "Run",
    "Switch",
    "Temper",
    "Throw",
    "UseItem",
    "Weather",
]


class BattleKind(StrEnum):
    WILD = auto()
    TRAINER = auto()
    SAFARI = auto()
    GHOST = auto()
    """A foe that can be neither hit nor caught."""
    GUARDIAN = auto()
    """A wild foe that cannot be caught, and blocks the way until it is beaten."""


class Purpose(StrEnum):
    """What the player is about when a battle begins."""

    PASSING_BY = auto()
    TRAINING = auto()
    CATCHING = auto()
    SINGLE_CHANCE = auto()
    """Catching a Pokémon that will not come again."""


class Weather(StrEnum):
    CLEAR = auto()
    RAIN = auto()
    SUN = auto()
    SANDSTORM = auto()
    HAIL = auto()


class Lure(StrEnum):
    """What the Safari Zone hands out besides balls."""

    BAIT = auto()
    ROCK = auto()


class Temper(NamedTuple):
    """What bait and rocks have made of a Pokémon in the Safari Zone."""

    catch_rate: int
    """In the game's own steps."""
    eating: int = 0
    angry: int = 0
    """For how many more turns, like `eating`."""

    def a_turn_later(self, calm: Temper) -> Temper:
        """The end of anger brings the catch rate back, and the end of a meal does not."""
        return calm if self.angry == 1 else Temper(self.catch_rate, max(self.eating - 1, 0), max(self.angry - 1, 0))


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
    stages: tuple[int, ...] = (0,) * 6
    """In the order of `Stat`, as far as the game has them."""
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
    perishing: bool = False
    """It faints at the end of this turn, unless it is switched out."""
    vanished: bool = False
    obedient: bool = True
    traits: Traits = NO_TRAITS
    ivs: Stats = NO_STATS
    weather: Weather = Weather.CLEAR
    paired: bool = False
    """In a double battle, another stands on its side."""
    cornered: bool = False
    """It can neither run nor be switched out."""
    barred: frozenset[Move] = frozenset()
    """The moves that a taunt, a torment, a rampage or its held item rules out."""
    misted: bool = False
    """Mist or a Guard Spec. keeps its stats from being lowered."""
    hostile: bool = False
    """It fights against the player."""
    turn: int = 0
    """Of a wild Pokémon: how many turns the battle has lasted, which some balls go by."""
    caught_before: bool = False
    """Of a wild Pokémon: whether the Pokédex has its species as owned, which some balls go by."""
    temper: Temper | None = None
    """Of a Pokémon in the Safari Zone."""

    @property
    def max_hp(self) -> int:
        return self.raw.hp

    @property
    def standing(self) -> float:
        return standing(self.level, self.moves, obedient=self.obedient) if self.species.playable else 0.0

    @property
    def usable(self) -> list[int]:
        """The slots of the moves that it can choose. With none, it struggles."""
        disabled, barred = self.disabled, self.barred
        return [
            slot for slot, (move, pp) in enumerate(self.moves) if pp and move is not disabled and move not in barred
        ]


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


class Remedy(NamedTuple):
    """Healing that comes by itself, once, when a fighter has fewer than `below` HP."""

    below: int
    heals: int
    item: Item | None = None
    """The trainer's potion, which takes the place of a move. None for a held berry, which takes no turn."""


@dataclass(frozen=True, slots=True)
class Fight:
    slot: int
    target: int = 0
    """An index into `BattleState.foes`."""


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


@dataclass(frozen=True, slots=True)
class Throw:
    """Only in the Safari Zone. A ball is thrown with `UseItem`, there too."""

    lure: Lure


Order = Fight | Switch | UseItem | Run | Throw


class Rules(Hashable, Protocol):
    """A generation's arithmetic. Every method is pure."""

    @property
    def struggle(self) -> Move: ...

    @property
    def types(self) -> Sequence[str]: ...

    @property
    def variety(self) -> Variety: ...

    def effectiveness(self, move_type: str, defender_types: Sequence[str]) -> float: ...

    def hit(self, attacker: Fighter, defender: Fighter, move: Move) -> Hit: ...

    def after(self, user: Fighter, target: Fighter, move: Move) -> tuple[Fighter, Fighter]:
        """The user and the target once a move's status, stat change or seed has taken hold."""

    def effect_chance(self, user: Fighter, target: Fighter, move: Move) -> float:
        """How often a move that lands brings its status, stat change, confusion or seed."""

    def flinch_chance(self, attacker: Fighter, defender: Fighter, move: Move) -> float:
        """How often a hit costs a slower defender its move."""

    def on_entry(self, newcomer: Fighter, opponent: Fighter) -> tuple[Fighter, Fighter]:
        """The two once the newcomer's ability has greeted its opponent."""

    def on_contact(self, attacker: Fighter, defender: Fighter, move: Move) -> Sequence[tuple[float, Fighter]]:
        """What the defender's ability may do in return for a hit: each chance, with the attacker afterwards."""

    def remedies(self, fighter: Fighter) -> Sequence[Remedy]:
        """In the order in which they come."""

    def sleep_turns(self, sleeper: Fighter) -> float:
        """How many more turns a sleep is likely to cost."""

    def rampage_turns(self, move: Move) -> int | None:
        """A move such as Thrash goes on for so many turns or one more, and then confuses its user. None for others."""

    def after_item(self, user: Fighter, item: Item) -> Fighter:
        """A fighter after a battle item or a cure."""

    def likely_moves(self, foe: Fighter, target: Fighter, trainer_class: int | None) -> Sequence[Move]:
        """The moves among which the game picks evenly for a foe."""

    def is_ruthless(self, trainer_class: int | None) -> bool:
        """Whether a trainer always picks a move that would knock out its target, if there is one."""

    def loafs(self, fighter: Fighter) -> bool:
        """Whether it sits out every second turn."""

    def residual(self, fighter: Fighter) -> int:
        """HP lost each turn to poison, a burn, a seed or the weather, less what a held item gives back."""

    def self_hit(self, fighter: Fighter) -> int:
        """The damage of hurting itself in confusion."""

    def catch_chance(self, foe: Fighter, ball: Item) -> float: ...

    def leaving_chance(self, foe: Fighter) -> float:
        """How often the move of a wild Pokémon ends the battle: it teleports, roars or explodes."""

    @property
    def lures(self) -> Sequence[Lure]:
        """Those that its Safari Zone hands out."""

    def calm(self, species: Species) -> Temper:
        """As it is met in the Safari Zone."""

    def safari_catch_chance(self, foe: Fighter, temper: Temper) -> float: ...

    def safari_turn(self, foe: Fighter, temper: Temper, lure: Lure | None) -> Sequence[tuple[float, Temper]]:
        """After a lure, or with None a ball that failed: the chance of each temper. For the rest, the foe flees."""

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
    """The one whose turn it is. Each of the player's fighters gets a turn, and so a state, of its own."""
    slot: int
    party: tuple[Pokemon, ...]
    foes: tuple[Fighter, ...]
    """Those that face the player now: at least one."""
    foes_to_come: tuple[Pokemon, ...]
    bag: Bag
    trainer_class: int | None = None
    escape_attempts: int = 0
    can_catch: bool = False
    """False too when the party and the box are both full, or when the catch would go to a damaged list."""
    allies: tuple[Fighter, ...] = ()
    """Those that stand beside `me`."""
    ally_slots: frozenset[int] = frozenset()
    """The party slots that fight beside `me` or are about to."""
    shiny: bool = False
    """Whether the foe is shiny. In a game without shiny Pokémon: whether it would be in one that has them."""
    wild: Pokemon | None = None
    """A wild foe as it would come out of the ball, whatever it has transformed into."""
    rare: bool = False
    """The foe is a shiny or a hunt's find, so no move may risk it. Filled in like `purpose`."""
    purpose: Purpose = Purpose.PASSING_BY
    """A game cannot know it, so whoever asks for an order fills it in."""
    fighting_slots: tuple[int, ...] | None = None
    """The members whom the policy wants to fight. None leaves that to the strategy, which counts on the strongest."""
    faints_are_final: bool = False
    """As in a Nuzlocke: a faint is a loss that no speed makes up for."""
    barred_slots: frozenset[int] = frozenset()
    """The members whom a challenge does not let fight."""

    @property
    def foe(self) -> Fighter:
        """The first foe, and in most battles the only one."""
        return self.foes[0]

    @property
    def bench(self) -> list[int]:
        """The party slots that can be sent out, but for glitch Pokémon and those who may not fight."""
        if self.me.cornered:
            return []
        taken = self.ally_slots | self.barred_slots | {self.slot}
        return [slot for slot, member in enumerate(self.party) if member.hp and member.playable and slot not in taken]
