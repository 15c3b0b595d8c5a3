"""All that the adapter has to be told about a cartridge."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ledgehop.core.conditions import AllOf, Condition
from ledgehop.core.keys import Key
from ledgehop.core.maps import Barrier, Cell, Exit, Mechanism, Parcel, Place, Role
from ledgehop.core.story import StoryItem
from ledgehop.games.gen3.givers import Givers
from ledgehop.games.gen3.numbering import Ids, MapFormat, MenuLayout, Sizes, Tiles
from ledgehop.games.gen3.ram import Addresses, Cursors, Flags, Offsets, SaveLayout


@dataclass(frozen=True)
class Tables:
    species: int
    species_names: int
    experience: int
    dex_numbers: int
    dex_entries: int
    learnsets: int
    machine_learnsets: int
    evolutions: int
    ability_names: int
    moves: int
    move_names: int
    machine_moves: int
    type_chart: int
    items: int
    trainers: int
    trainer_classes: int
    map_groups: int
    layouts: int
    wild: int
    homes: int
    town_map: int
    choice_lists: int
    keyboard: int
    trades: int
    rematches: int
    prize_money: int
    respawn_places: int | None = None
    """Where a blackout leads indoors, and not to the home itself."""
    starters: int | None = None
    """Where all three lie in one bag."""


@dataclass(frozen=True)
class Routines:
    """Code that the game's callbacks and tasks point at."""

    overworld: int
    battle: int
    party_screen: int
    script_waits: int
    after_message: int
    ask_and_act: int
    shop_screen: int
    main_menu: int
    save_notice: int
    list: int
    start_menu_input: int
    saving: int
    ask_save: int
    ask_overwrite: int
    map_cursor_at_rest: int
    bag_opening: int | None = None
    computer_opening: int | None = None


class Site(Enum):
    """A place in the game's code that waits for the pad."""

    OVERWORLD = auto()
    TITLE = auto()
    RECAP = auto()
    """The replay of recent events that opens a saved game."""
    TEXT = auto()
    PAGE = auto()
    NEXT_ROW = auto()
    """A menu that takes one choice only, which lies further down."""
    PROLOGUE = auto()
    ITEM_SCENE = auto()
    STONE_SCENE = auto()
    MACHINE_SCENE = auto()
    HURRY = auto()
    """Nothing is asked, but B makes it quicker."""
    MAIN_MENU = auto()
    GENDER = auto()
    PRESET_NAME = auto()
    KEYBOARD = auto()
    YES_NO = auto()
    SCRIPT_YES_NO = auto()
    BATTLE_YES_NO = auto()
    ASK_DISCARD = auto()
    ASK_LEAVE = auto()
    """Yes is the only way out of a screen."""
    ASK_HATCHLING_NAME = auto()
    SCRIPT_MENU = auto()
    MENU = auto()
    GRID = auto()
    """A menu of two columns."""
    STARTERS = auto()
    ENTRANTS = auto()
    LIST = auto()
    SCREEN = auto()
    """One that only a person opens, such as the Pokédex."""
    PAYOUTS = auto()
    """A slot machine's table, which closes on Left alone."""
    START_MENU = auto()
    OPTIONS = auto()
    BAG = auto()
    PARTY = auto()
    SHOP = auto()
    PURCHASE = auto()
    QUANTITY = auto()
    STORED_QUANTITY = auto()
    """Of an item in the PC, where the list and not the task says how many there are."""
    ASK_LEARN = auto()
    FORGET_MOVE = auto()
    EVOLUTION = auto()
    FLY = auto()
    STORAGE = auto()
    BOX_PICKER = auto()
    ACTIONS = auto()
    MOVES = auto()
    TARGET = auto()
    SEND_OUT = auto()
    ASK_NICKNAME = auto()
    ASK_SHIFT = auto()
    ASK_FIGHT_ON = auto()


@dataclass(frozen=True)
class Stages:
    """A routine that goes through numbered stages."""

    sites: Mapping[int, Site]
    """Those that wait for the pad."""
    pointer: int | None = None
    """To the data that holds the stage's number. With none, it is the task's own."""
    offset: int = 0
    size: int = 1


class Peek(Protocol):
    @property
    def byte(self) -> Callable[[int], int]: ...

    def half(self, address: int) -> int: ...

    def word(self, address: int) -> int: ...


Reader = Site | Stages | Callable[[Peek, int], Site | None]
"""What a routine waits for. Where its stage alone does not tell, a function of memory and of its task's data does."""


def scene(variable: int, step: int) -> int:
    """The event number for "this story variable has reached this step". Lower numbers are flags."""
    return variable << 8 | step


FIRST_SCENE = scene(0x4000, 0)


@dataclass(frozen=True)
class Badge:
    name: str
    gym: str
    allows: str | None = None


@dataclass(frozen=True)
class Override:
    """What a figure's or a sign's script does, where a reading of its bytecode does not tell."""

    name: str | None = None
    role: Role | None = None
    needs: Condition | None = None
    beaten: Condition | None = None
    trainer: int | None = None
    by_starter: tuple[int, ...] = ()
    """What each of the player's starters adds to the trainer's number."""
    steps_aside: bool = False
    """A scene moves the figure out of the way as the player comes near."""
    rematch: tuple[str, int] | None = None
    """Once this event has happened, that trainer stands in."""
    returns_as: "Override | None" = None
    """A later fight with the same figure."""
    first_met_as: tuple[str, Cell] | None = None
    """Where a script puts the figure for a talk that is no fight, and its name there."""
    sells: tuple[str, ...] = ()
    grows_with: tuple[Condition, ...] = ()
    """Of a clerk with several lists of goods: what replaces each with the next longer one."""
    leaves_by: tuple[Key, ...] = ()
    leaves_with: Condition | None = None
    wants: str = ""


@dataclass(frozen=True)
class Door:
    """The cells that the map's loading script leaves shut until these events have happened."""

    events: tuple[str, ...]
    keys: tuple[Key, ...] = ()
    needs: Condition | None = None
    wants: str = ""
    also: tuple[Cell, ...] = ()
    """Cells that are of no use until then, though the script leaves them as they are."""


@dataclass(frozen=True)
class Guard:
    """A trigger that turns the player back. Others that watch the same step of the story count as part of it."""

    at: Cell
    open_when: Condition
    wants: str = ""


@dataclass(frozen=True)
class Undertow:
    """Until `calm` holds, whoever falls through a hole of the map is swept on to another place."""

    calm: Condition
    to: Place


@dataclass(frozen=True)
class ThinIce:
    below: str
    """The map that the player falls to."""
    first_flag: int | None = None
    """Where each cell has a flag for its crack, row by row."""
    first_variable: int | None = None
    """Or each row has a variable, whose lowest bit is for the ice's first column."""


FOR_GOOD = Barrier((), AllOf(()))
"""As `Script.relaid`: the map's script always swaps the layout."""


@dataclass(frozen=True)
class Script:
    overrides: Mapping[int | Cell, Override] = field(default_factory=dict)
    """Figures by their number, and signs by their cell."""
    doors: tuple[Door, ...] = ()
    guards: tuple[Guard, ...] = ()
    barriers: tuple[Barrier, ...] = ()
    relaid: Barrier | None = None
    """When the map's script swaps in another layout. It shuts the cells that only that one has open."""
    mechanism: Callable[[NDArray[np.uint16]], Mechanism] | None = None
    """Made from the map's blocks."""
    beams: tuple[Cell, ...] = ()
    """Cells that are solid at first, and that the mechanism opens."""
    pads: Mapping[Cell, Cell] | None = None
    """Where the map's warps to itself leave the mechanism as it is: any more of them that a trigger makes."""
    cycle_paths: tuple[Cell, ...] = ()
    """Where a guard lets only cyclists pass."""
    falls_to: str | None = None
    """The map beneath its cracked floor."""
    dives: Mapping[Cell | None, Place] = field(default_factory=dict)
    """Where the map's script has Dive lead from a cell, or from any other."""
    exits: tuple[Exit, ...] = ()
    """Ferries, and scenes that take the player away."""
    undertow: Undertow | None = None
    thin_ice: ThinIce | None = None
    visited: int | None = None
    """The flag that lets Fly land here, if this is none of `Profile.towns`."""
    lever: str | None = None
    """The event that swaps this map's gates."""
    floors: int = 0
    """Of an elevator."""
    floors_need: Condition | None = None
    one_way: bool = False
    walks_in_to: Cell | None = None
    """Where a scene leads whoever enters."""
    sparring: bool = False
    """A battle here cannot be avoided or trained for, and losing it costs nothing."""
    safari: bool = False
    wild_needs: Condition | None = None


_PLAIN = Script()


def combined(*parts: Mapping[str, Script]) -> dict[str, Script]:
    """For each map, one script that says all that the parts say of it."""
    scripts: dict[str, Script] = {}
    for name, script in (entry for part in parts for entry in part.items()):
        known = scripts.get(name, _PLAIN)
        both = ((each.name, getattr(known, each.name), getattr(script, each.name)) for each in fields(Script))
        scripts[name] = replace(known, **{key: _joined(old, new) for key, old, new in both})
    return scripts


def _joined(old: Any, new: Any) -> Any:
    if not (old and new):
        return old or new
    return old | new if isinstance(old, Mapping) else old + new


@dataclass(frozen=True, kw_only=True)
class SeekerFacts:
    item: int
    trainers: int
    """How many rows `Tables.rematches` has."""
    stages: tuple[int, ...]
    """The flags that bring out a trainer's third team, and each later one."""
    charge: int
    """An offset from `Addresses.world_pointer`, and so is `ready`."""
    ready: int


@dataclass(frozen=True, eq=False)
class Profile:
    name: str
    tables: Tables
    routines: Routines
    ram: Addresses
    save: SaveLayout
    offsets: Offsets
    cursors: Cursors
    flags: Flags
    sizes: Sizes
    ids: Ids
    tiles: Tiles
    maps: MapFormat
    menus: MenuLayout
    sites: Mapping[int, Reader]
    map_names: Mapping[int, str]
    figure_names: tuple[str, ...]
    events: Mapping[str, int]
    badges: tuple[Badge, ...]
    towns: tuple[str, ...]
    """Those that Fly reaches, in the order of their flags."""
    parcel: Parcel | None
    scripts: Mapping[str, Script]
    lever: Condition | None
    lever_name: str
    """Of the things that pull it."""
    league: tuple[tuple[str, str], ...]
    story_items: Mapping[str, StoryItem]
    givers: Givers
    respawn_cells: Mapping[str, Cell] = field(default_factory=dict)
    """Where a blackout leaves the player on each map of `Tables.respawn_places`."""
    town_squares: Mapping[Place, Cell] = field(default_factory=dict)
    """The landings that are not on their town's first square of the town map."""
    other_landings: Mapping[Place, int] = field(default_factory=dict)
    """A town's second landing, with the flag that lets Fly reach it."""
    retail_classes: Mapping[int, str] = field(default_factory=dict)
    """The trainer classes' names, where a randomiser may have changed the cartridge's."""
    retail_trainers: Mapping[int, str] = field(default_factory=dict)
    """Likewise for the trainers who go by their own names."""
    seeker: SeekerFacts | None = None
    regional_dex: tuple[int, Condition] | None = None
    """Its last species, and what has to hold before anything evolves into a later one."""
    returning: Mapping[int, int] = field(default_factory=dict)
    """Standing Pokémon that are back whenever their map is entered: the flag that hides each, and that ends this."""
    same_dice_after_reset: bool = False
    safari_urge: int | None = None
    """Where the Safari Zone has no bait and no rocks: in how many turns of twenty any species flees."""

    def script(self, map_name: str) -> Script:
        return self.scripts.get(map_name, _PLAIN)
