"""The world as places to stand and directed ways between them."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from functools import cached_property
from typing import Protocol

from ledgehop.core.dex import Item, Species
from ledgehop.core.errors import UnknownName
from ledgehop.core.geometry import Cell, Direction, Place, Stance
from ledgehop.core.keys import Board, Key, UseMove
from ledgehop.core.logic import AnyGame, Condition
from ledgehop.core.names import Name, NameIndex, title
from ledgehop.core.story import CoinSeller, GiftItem, GiftPokemon, Offer, Prize, Revival, StoryItem, Trade

__all__ = [
    "Area",
    "Atlas",
    "Barrier",
    "Cell",
    "Direction",
    "Encounter",
    "Exit",
    "Habitat",
    "Mechanism",
    "Parcel",
    "Place",
    "Role",
    "Stance",
    "Terrain",
    "Thing",
    "Underpass",
]


class Terrain(IntEnum):
    WALL = 0
    FLOOR = 1
    WILD = 2
    """Grass or cave floor, where wild Pokémon appear."""
    WATER = 3
    COUNTER = 4
    """Blocks steps, but not talk."""


class Role(StrEnum):
    PERSON = auto()
    HEALER = auto()
    CLERK = auto()
    VENDING_MACHINE = auto()
    TRAINER = auto()
    LEADER = auto()
    POKEMON = auto()
    STARTER = auto()
    ITEM = auto()
    HIDDEN_ITEM = auto()
    BOULDER = auto()
    COMPUTER = auto()
    FIXTURE = auto()
    FOLLOWER = auto()
    """One of the party that a scene has left standing. It answers to nothing until the player leaves the map."""


class Habitat(StrEnum):
    LAND = auto()
    WATER = auto()
    ROD = auto()


@dataclass(frozen=True, slots=True)
class Encounter:
    habitat: Habitat
    species: Species
    level: int
    share: float
    rod: Item | None = None
    levels: tuple[int, int] | None = None
    """The lowest and the highest, where the level varies. `level` then lies midway."""


@dataclass(frozen=True, slots=True, eq=False)
class Thing:
    """A person or an object that the player can face and talk to."""

    name: str
    place: Place
    role: Role = Role.PERSON
    actor: int | None = None
    """Its number among the map's movable figures. None for signs and fixtures."""
    flag: int | None = None
    """The adapter's number for the flag that hides it."""
    wanders: bool = False
    approach: Direction | None = None
    """The only way that the player may face to use it."""
    item: Item | None = None
    """What lies here, or what wakes a sleeping Pokémon."""
    species: Species | None = None
    stock: tuple[Item, ...] = ()
    early_stock: tuple[tuple[Condition, tuple[Item, ...]], ...] = ()
    """Of a shop that grows: each stage's end, with what is sold until then, in order. `stock` comes after the last."""
    needs: Condition | None = None
    """What has to hold before it serves the player."""
    trainer: tuple[int, int] | None = None
    """Class and party number."""
    line_of_sight: tuple[Cell, ...] = ()
    beaten: Condition | None = None
    badge: str | None = None
    lurks: bool = False
    """A trainer who is not to be seen until the player steps into `line_of_sight`."""
    double: bool = False
    """A trainer who fights a double battle."""
    shown_as: str | None = None
    """What a randomised cartridge calls a trainer whom it has renamed. `name` stays the retail game's."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, self.shown_as) if self.shown_as else (self.name,)

    def __str__(self) -> str:
        return f"{self.name} in {title(self.place.map)}"


@dataclass(frozen=True, slots=True, eq=False)
class Exit:
    """A way to another place: do `key` if it has one, step on `cell`, then `push` on if it says which way."""

    cell: Cell
    to: Place
    push: Direction | None = None
    frames: int = 60
    needs: Condition | None = None
    key: Key | None = None
    pulls_lever: bool = False
    wants: str = ""
    """What a person would say is missing, where `needs` does not say it well."""
    moves_story_on: bool = False
    """Then it is taken to get to a given place, but what lies beyond it does not count as within reach."""

    @property
    def carries(self) -> bool:
        """Whether the key itself takes the player there from `cell`, as a ferry or Waterfall does."""
        return isinstance(self.key, Board | UseMove)

    @property
    def automatic(self) -> bool:
        """Whether stepping on the cell is enough."""
        return self.push is None and not self.pulls_lever and not self.carries


@dataclass(frozen=True, slots=True, eq=False)
class Barrier:
    """Cells that are shut until `open_when` holds. With `keys`, a player who has what it `needs` can open it."""

    cells: tuple[Cell, ...]
    open_when: Condition
    keys: tuple[Key, ...] = ()
    needs: Condition | None = None
    wants: str = ""
    """What a person would say is missing, where the conditions do not say it well."""
    frames: int = 300
    """What a route is charged for each cell of it that has to be opened."""
    forces_choice: bool = False
    """Nothing stops the player, but passing makes a choice for good. So it is shut only to a bot that may make none."""


@dataclass(frozen=True, slots=True, eq=False)
class Underpass:
    """A way beneath bridges. All else that an `Area` says of these cells is about the top."""

    cells: frozenset[Cell]
    terrain: Terrain
    steps: frozenset[tuple[Cell, Cell]]
    """Into it, along it and out of it."""
    level: Condition
    """Whether a player on one of its cells is down here."""


class Mechanism(Protocol):
    """Something that the player's own steps change, such as gates that turn. The map has all its cells open."""

    @property
    def moves(self) -> Collection[int]:
        """The actors whose places are part of its state."""

    def state(self, game: AnyGame) -> Hashable:
        """As it is now, with the player on its map."""

    def after(self, state: Hashable, direction: Direction, to: Cell) -> Hashable | None:
        """Its state once a step in that direction has ended there. None if it bars the step."""


@dataclass(frozen=True, eq=False)
class Area:
    """One map."""

    id: int
    name: str
    width: int
    height: int
    terrain: bytes
    """One `Terrain` a cell, row by row."""
    cliffs: frozenset[tuple[Cell, Cell]] = frozenset()
    """Steps that a difference in height forbids."""
    leaps: Mapping[tuple[Cell, Direction], Cell] = field(default_factory=dict)
    """Steps that end further away: ledges, spinners, ice and currents."""
    exits: tuple[Exit, ...] = ()
    barriers: tuple[Barrier, ...] = ()
    lever_gates: tuple[frozenset[Cell], frozenset[Cell]] | None = None
    """The cells that are shut with `Atlas.lever` off, and with it on."""
    stairs: frozenset[Cell] = frozenset()
    """Where no boulder goes."""
    shallows: frozenset[Cell] = frozenset()
    """Water where the water's Pokémon do not appear."""
    things: tuple[Thing, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    encounter_rates: Mapping[Habitat, float] = field(default_factory=dict)
    safari: bool = False
    """Wild Pokémon here cannot be fought, and the balls are provided."""
    wild_needs: Condition | None = None
    """Without it, wild Pokémon here can be neither fought nor caught."""
    outside: str = ""
    """The outdoor map that it is entered from; its own name outdoors."""
    city: str | None = None
    bikeable: bool = False
    surfable: bool = True
    escapable: bool = False
    landing: Cell | None = None
    """Where Fly and a blackout put the player."""
    thin_ice: frozenset[Cell] = frozenset()
    """Each cracks at the first step, and is then `cleared`. It breaks at the second."""
    region: int = 0
    """Fly reaches only the towns of the same one."""
    heights: bytes = b""
    """One a cell, where figures answer only to somebody at their own height. 0 is level with any."""
    section: str = ""
    """The place that the town map shows it under, such as "mt_moon" for each floor. With no town map, its own name."""
    underpasses: tuple[Underpass, ...] = ()
    mechanism: Mechanism | None = None
    footpaths: frozenset[Cell] = frozenset()
    """Where no bicycle goes."""
    cycle_paths: frozenset[Cell] = frozenset()
    """Where a player who has a bicycle has to be on it. A barrier shuts them to one who has not."""

    @property
    def outdoors(self) -> bool:
        return self.outside == self.name

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def at(self, cell: Cell) -> Terrain:
        x, y = cell
        inside = 0 <= x < self.width and 0 <= y < self.height
        return _TERRAINS[self.terrain[y * self.width + x]] if inside else Terrain.WALL

    def cells(self, terrain: Terrain) -> list[Cell]:
        return [(i % self.width, i // self.width) for i, kind in enumerate(self.terrain) if kind == terrain]

    @cached_property
    def named(self) -> NameIndex[Thing]:
        return _by_name("person or thing", self.things, f" in {title(self.name)}")

    def stances(self, cell: Cell, approach: Direction | None = None) -> list[Stance]:
        """Where to stand to face a cell, across a counter too."""
        found = []
        for facing in Direction if approach is None else (approach,):
            stand = facing.of(cell, -2 if self.at(facing.of(cell, -1)) is Terrain.COUNTER else -1)
            if self.at(stand) not in (Terrain.WALL, Terrain.COUNTER):
                found.append(Stance(Place(self.name, *stand), facing))
        return found

    def stances_for(self, thing: Thing, cell: Cell | None = None) -> list[Stance]:
        """Where to stand to talk to a thing: at its post, or at the cell that it has moved to."""
        cell = cell or thing.place.cell
        stances, height = self.stances(cell, thing.approach), self._height(cell)
        if thing.actor is None or not height:
            return stances
        return [stance for stance in stances if self._height(stance.place.cell) in (0, height)]

    def _height(self, cell: Cell) -> int:
        return self.heights[cell[1] * self.width + cell[0]] if self.heights and self.contains(cell) else 0


_TERRAINS = tuple(Terrain)


def _by_name(kind: str, things: Collection[Thing], where: str = "") -> NameIndex[Thing]:
    """Where a randomiser gives one trainer the retail name of another, the retail name wins."""
    shown = [(thing.shown_as, thing) for thing in things if thing.shown_as]
    return NameIndex(kind, {thing.name: thing for thing in things}, shown, where=where)


@dataclass(frozen=True, slots=True)
class Parcel:
    """The parcel that opens the story: who hands it over and who waits for it, each as a map and a name."""

    giver: tuple[str, str]
    fetched: Condition
    recipient: tuple[str, str]
    delivered: Condition


@dataclass(frozen=True, eq=False)
class Atlas:
    areas: NameIndex[Area]
    parcel: Parcel | None = None
    lever: Condition | None = None
    """The switch that all `Area.lever_gates` follow."""
    league: tuple[tuple[str, str], ...] = ()
    """The last trainers of the game in order, each as a map and a name."""
    respawn_places: Mapping[Place, Place] = field(default_factory=dict)
    """For each home, where a blackout leads, on a game where that is not the home itself."""
    story_items: Mapping[str, StoryItem] = field(default_factory=dict)
    """By the item's name in the dex."""
    gift_pokemon: tuple[GiftPokemon, ...] = ()
    gift_items: tuple[GiftItem, ...] = ()
    revivals: tuple[Revival, ...] = ()
    trades: tuple[Trade, ...] = ()
    prizes: tuple[Prize, ...] = ()
    coin_seller: CoinSeller | None = None
    other_sources: Mapping[str, str] = field(default_factory=dict)
    """By species, where its only source is one that is not played: how it is met, as in "by smashing rocks"."""
    unplayed_ways: Mapping[str, str] = field(default_factory=dict)
    """By map, where the way in is one that is not played: what it takes, as in "the ferry"."""

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Every Pokémon that somebody hands over, but for the starters."""
        return (*self.gift_pokemon, *self.revivals, *self.trades, *self.prizes)

    def why_no_source(self, species: str) -> str:
        how = self.other_sources.get(species)
        return f"it is met only {how}, which ledgehop does not play" if how else "it is not found in this game"

    def thing(self, map: Name, name: str) -> Thing:
        return self.areas[map].named[name]

    def things(self, *roles: Role) -> list[Thing]:
        return [thing for area in self.areas for thing in area.things if thing.role in roles]

    def trainer(self, name: str, map: Name | None = None) -> Thing:
        """A trainer by name. Without a map, a name that several share means the gym leader or is refused."""
        if map is not None:
            return self.thing(map, name)
        trainers = [thing for thing in self.things(Role.TRAINER, Role.LEADER) if thing.beaten is not None]
        known = _by_name("trainer", trainers)[name]
        alike = [thing for thing in trainers if thing.name == known.name]
        if leaders := [thing for thing in alike if thing.role is Role.LEADER]:
            return leaders[0]
        if len(alike) > 1:
            raise UnknownName(f"several trainers are called {name!r}; give the map too")
        return known
