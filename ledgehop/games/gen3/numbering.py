"""The tables that say how a cartridge numbers its trainers, sprites, tiles and menus."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ledgehop.core.maps import Cell, Direction
from ledgehop.core.names import pair_id


def number_maps(groups: str) -> dict[int, str]:
    """From their names in order, with "|" between groups and "-" for a map that is left out."""
    return {
        pair_id(group, number): name
        for group, names in enumerate(groups.split("|"))
        for number, name in enumerate(names.split())
        if name != "-"
    }


@dataclass(frozen=True, kw_only=True)
class Sizes:
    """Of the cartridge's tables."""

    items: int
    trainers: int
    homes: int
    dex_entry_bytes: int


@dataclass(frozen=True, kw_only=True)
class Ids:
    pockets: Mapping[int, str]
    """The pockets' names, by their numbers in the item table."""
    losing_specials: tuple[int, ...]
    """The special routines by which a script takes a name, a move or a Pokémon."""
    voyage_specials: tuple[int, ...]
    """Those by which it ships the player off."""

    # Trainer classes
    leader_class: int
    named_classes: tuple[int, ...]
    """Those whose trainers go by their own names."""
    class_names: Mapping[int, str]
    """Where missions use another name than the cartridge's."""

    # Sprites
    nurse_sprite: int
    ball_sprite: int
    cleared_by: Mapping[int, str]
    """Trees and rocks, each with the move that clears it."""
    boulder_sprite: int
    first_pokemon_sprite: int

    # Bits of the battle's type
    ghost_battle: int = 0
    unveiled_ghost: int = 0
    demonstration: int = 0
    no_escape: int = 0
    partner_battle: int = 0
    """The last three places of the party hold the partner's Pokémon."""

    opcode_lengths: Mapping[int, int] = field(default_factory=dict)
    """The bytes of arguments of the script commands that are the game's own."""


@dataclass(frozen=True, kw_only=True)
class MapFormat:
    attribute_bytes: int
    """For each tile."""
    bikeable_bit: int
    """In the last word of a map's header, and so is `escapable_bit`."""
    escapable_bit: int
    town_map_size: tuple[int, int]
    town_map_pages: int = 1
    """One for each region."""
    town_map_layers: int = 1
    town_map_origin: Cell = (0, 0)
    """The cursor's place on the first square."""


@dataclass(frozen=True, kw_only=True)
class Tiles:
    """A map's two tilesets, and the tile behaviours that differ between games."""

    shared_count: int
    own_count: int
    attributes_offset: int
    """Of the pointer to the tiles' attributes, in a tileset."""
    waters: tuple[int, ...]
    rapids: tuple[int, ...]
    """Water that nobody surfs on."""
    currents: Mapping[int, Direction]
    """A waterfall is one too."""
    waterfall: int
    ice: tuple[int, ...]
    thin_ice: int
    warps: Mapping[int, Direction | None]
    """Besides those that all games share. Each has the way to push on, if it takes that."""
    steps_off: Mapping[int, Direction] = field(default_factory=dict)
    """Those of them from which an arriving player walks on."""
    wild: tuple[int, ...] | None = None
    """Where wild Pokémon appear, on a game whose tiles' attributes do not say so."""
    slopes: tuple[int, ...] = ()
    """Where a bicycle rolls downhill."""
    spinners: Mapping[int, Direction] = field(default_factory=dict)
    spinner_stop: int | None = None
    conveyors: Mapping[int, Direction] = field(default_factory=dict)
    """Like currents, but on land."""
    fences: Mapping[int, tuple[Direction, ...]] = field(default_factory=dict)
    """Besides those that all games share. Each has the sides that it shuts."""
    sea_currents: tuple[int, ...] = ()
    """Those of the currents that Surf may start on."""
    deep_waters: tuple[int, ...] = ()
    """Where Dive leads down."""
    no_surfacing: tuple[int, ...] = ()
    footpaths: tuple[int, ...] = ()
    """Where no bicycle goes."""
    rope_bridge: int | None = None
    """A footpath for those who are on it, and not for those who pass beneath."""
    two_bicycles: bool = False
    """Whether there are a Mach Bike and an Acro Bike. The tiles below take one of them."""
    muddy_slope: int | None = None
    cracked_floor: int | None = None
    bumpy_slope: int | None = None
    rails: Mapping[int, tuple[Direction, ...]] = field(default_factory=dict)
    """Each with the ways that it runs."""
    lone_rails: tuple[int, ...] = ()
    """Those of them that only a hop leads onto."""


@dataclass(frozen=True, kw_only=True)
class MenuLayout:
    start_menu: tuple[str, ...]
    """Its labels, by their numbers."""
    pocket_order: tuple[str, ...]
    cases: Mapping[str, int]
    """The pockets that are opened through a key item, each with that item's number."""
    field_moves: Mapping[int, int]
    """By a move's number, its action in the party menu."""
    fight_on_text: int
    """The number of the battle's message that asks whether to send out the next Pokémon."""
    first_use: Mapping[str, int] = field(default_factory=dict)
    """The pockets whose items have other actions before Use outside battle, each with their number."""
    options_in_main_menu: bool = False
