"""All that differs between Gen 1 cartridges: where tables and code are, and what only their scripts know."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from ledgehop.core.conditions import Condition
from ledgehop.core.keys import Key
from ledgehop.core.maps import Barrier, Cell, Parcel, Place, Role
from ledgehop.core.story import StoryItem
from ledgehop.games.gen1.offers import OfferScripts
from ledgehop.games.gen1.ram import RamAddresses
from ledgehop.games.gen1.variety import Gen1Variety


@dataclass(frozen=True)
class Tables:
    """Offsets in the cartridge file, and the lengths of the tables that have no end mark."""

    map_headers: int
    map_banks: int
    tilesets: int
    ledges: int
    land_cliffs: int
    water_cliffs: int
    warp_tiles: int
    carpet_tiles: int
    door_tiles: int
    bike_tilesets: int
    rope_tilesets: int
    water_tilesets: int
    landings: int
    landing_count: int
    hideable_actors: int
    hidden_event_maps: int
    hidden_events: int | None
    """Their pointers, in the order of the maps. None where each pointer follows its map's number."""
    hidden_item_places: int
    wild: int
    wild_slots: int
    base_stats: int
    species_names: int
    dex_order: int
    evolutions_and_moves: int
    species_index_count: int
    moves: int
    move_names: int
    move_count: int
    type_names: int
    type_chart: int
    high_crit_moves: int
    item_names: int
    item_prices: int
    key_items: int
    item_count: int
    trainer_parties: int
    trainer_names: int
    trainer_move_choices: int
    trainer_class_count: int
    machines: int | None = None
    machine_prices: int | None = None
    leader_moves: int | None = None
    league_moves: int | None = None
    trainer_moves: int | None = None
    """Moves for any slot of any trainer's team, in a game that has these in place of the two tables above."""
    vending_stock: int | None = None
    old_rod: int | None = None
    good_rod: int | None = None
    super_rod: int | None = None
    super_rod_slots: int | None = None
    """Four catches of unequal odds for each map, in a game that has these in place of `super_rod`."""
    collision_bank: int | None = None
    """Of the tilesets' lists of passable tiles, unless those lie in the first bank or beside the tilesets."""
    town_map: tuple[int, int] | None = None
    """Its entries for the outdoor maps, and those for the groups of indoor maps."""
    stray_base_stats: Mapping[int, int] = field(default_factory=dict)
    """By Pokédex number, for a species that is not in `base_stats`."""


class Site(Enum):
    """A place in the game's code that reads the pad."""

    OVERWORLD = auto()
    TITLE = auto()
    TEXT = auto()
    PAGE = auto()
    """A full screen that waits for A."""
    MAIN_MENU = auto()
    OPTIONS = auto()
    PRESET_NAME = auto()
    NAMING = auto()
    YES_NO = auto()
    ASK_NICKNAME = auto()
    ASK_LEARN = auto()
    ASK_SHIFT = auto()
    ASK_FIGHT_ON = auto()
    FORGET_MOVE = auto()
    START_MENU = auto()
    LIST = auto()
    QUANTITY = auto()
    SHOP = auto()
    PARTY = auto()
    SEND_OUT = auto()
    BATTLE_LEFT = auto()
    BATTLE_RIGHT = auto()
    MOVES = auto()
    MENU = auto()
    FLY = auto()
    EVOLUTION = auto()
    UNKNOWN = auto()
    PAUSE = auto()
    """Asks nothing, but leads to a pause in a text, which the game leaves out if B is down."""
    DELAY = auto()
    """Reads nothing. A fade's counters can look like the overworld's return addresses, and this rules that out."""


Signature = tuple[Collection[int], ...]
"""The game is at a site when the stack, or the program counter, holds an address from each collection."""


class Badge(NamedTuple):
    name: str
    gym: str
    """The map whose first figure is the leader."""
    allows: str | None = None


@dataclass(frozen=True)
class ThingScript:
    """What a figure's script makes of it, where the map's tables do not say."""

    name: str | None = None
    role: Role | None = None
    beaten: Condition | None = None
    rival_parties: tuple[int, int] | None = None
    """The class and the first of three parties, one for each starter."""
    party: tuple[int, int] | None = None
    """The class and the party, where the script always names the same."""
    species_at: int | None = None
    stock_at: int | None = None
    needs: Condition | None = None
    leaves_by: tuple[Key, ...] = ()
    leaves_with: Condition | None = None
    wants: str = ""
    ambush: tuple[Cell, ...] = ()
    """Stepping on one of these starts the battle."""
    sought_at: Cell | None = None
    """A cell just behind the ambush, for a trainer whose own post can be reached without springing it."""


@dataclass(frozen=True)
class Door:
    """A block that a script swaps. A missing block number means the one in the map's table."""

    block: Cell
    open_when: Condition
    shut: int | None = None
    open: int | None = None
    keys: tuple[Key, ...] = ()
    needs: Condition | None = None
    wants: str = ""


class LeverDoor(NamedTuple):
    block: Cell
    shut: int
    open: int
    open_with_lever: bool


class Elevator(NamedTuple):
    floors_at: int
    floors: int
    needs: Condition | None = None


class Pauses(NamedTuple):
    """Return addresses that tell how long the game stays busy."""

    counting: tuple[int, int]
    """Into the wait for a frame, and into the loop that counts such waits."""
    printing: int
    """Into the loop that prints letters."""
    slow_routines: Mapping[int, int]
    """Into routines that take a while, each with the frames in which the game then seldom asks or says anything."""
    text_banks: range = range(0x20, 0x100)
    pad_swaps_bank: bool = False
    """Whether reading the pad loads another bank, and keeps the text's on the stack meanwhile."""


class Follower(NamedTuple):
    """A Pokémon that walks behind the player. It makes way at once while B is down, unless a scene has parked it."""

    name: str
    actor: int
    parked: tuple[int, int]
    """An address and a bit."""


class Fixture(NamedTuple):
    """What a hidden event's routine is."""

    name: str
    role: Role = Role.FIXTURE
    from_below: bool = True


@dataclass(frozen=True)
class Script:
    """What one map's script does."""

    figures: Mapping[int, ThingScript] = field(default_factory=dict)
    """By the figure's number on its map."""
    signs: Mapping[Cell, ThingScript] = field(default_factory=dict)
    fixtures: Mapping[Cell, Fixture] = field(default_factory=dict)
    """Hidden events that count on these cells only, where their routine serves many."""
    guards: tuple[Barrier, ...] = ()
    doors: tuple[Door, ...] = ()
    lever_doors: tuple[LeverDoor, ...] = ()
    holes: Mapping[Cell, Place] = field(default_factory=dict)
    spinners_at: int | None = None
    elevator: Elevator | None = None
    carpets: bool | None = None
    """Whether doormats work by the tile ahead (True) or by the map's edge (False), against the tileset's rule."""
    carpet_tile: int | None = None
    """The only tile that counts as a way out ahead of a doormat, in place of the table's."""
    one_way: bool = False
    """Only the doors in the top row lead out."""
    slope: bool = False
    safari: bool = False
    surfable: bool = True
    escapable: bool = True
    haunted_without: str | None = None
    """The item without which wild Pokémon here are ghosts."""
    guardian_at: Cell | None = None


@dataclass(frozen=True)
class Profile:
    name: str
    tables: Tables
    ram: RamAddresses
    sites: tuple[tuple[Site, Signature], ...]
    """The first that matches wins."""
    map_names: tuple[str | None, ...]
    first_indoor_map: int
    figure_names: tuple[str, ...]
    """By picture number."""
    events: Mapping[str, int]
    badges: tuple[Badge, ...]
    parcel: Parcel | None
    scripts: Mapping[str, Script]
    fixtures: Mapping[int, Fixture] = field(default_factory=dict)
    """By the offset of the routine."""
    starters_at: tuple[int, ...] = ()
    """Where the species that the rival may hold are named, in the order of his parties."""
    rival_plans: bytes = b""
    """What memory holds for each of his parties, in a game where that is no species."""
    lever: Condition | None = None
    league: tuple[tuple[str, str], ...] = ()
    pauses: Pauses | None = None
    story_items: Mapping[str, StoryItem] = field(default_factory=dict)
    offers: OfferScripts = field(default_factory=OfferScripts)
    evolving_name_at: int | None = None
    """Where a game keeps no slot during an evolution: its pointer to the nickname."""
    retail_classes: tuple[str, ...] = ()
    """The trainer classes' names, where a randomiser may have changed the cartridge's."""
    discards: Collection[int] = ()
    """Return addresses into the callers of a yes-or-no question whose yes loses something for good."""
    keyboard_signs: str = ""
    """What its keyboard has besides letters."""
    select_moves_items: bool = False
    fly_map_goes_back: bool = False
    """Whether Down leads through the towns the other way round."""
    variety: Gen1Variety = field(default_factory=Gen1Variety)
    boulder_picture: int = 63
    grass_column: int = 1
    """Which of the two tiles under the player's feet has to be grass for an encounter."""
    follower: Follower | None = None
    refuses_to_evolve: tuple[str, ...] = ()
    """Species whose evolution stands in the table, and is refused by the only one that the game hands out."""

    def script(self, map_name: str) -> Script:
        return self.scripts.get(map_name, _NO_SCRIPT)


_NO_SCRIPT = Script()
