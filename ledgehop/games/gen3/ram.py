"""The tables that say where a cartridge keeps things in memory. Each game's folder fills them in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

WORK_RAM = range(0x02000000, 0x02040000)
FIRST_VARIABLE, VARIABLE_COUNT = 0x4000, 0x100
LAST_LOCAL_FLAG = 0x1F
"""Flags up to this one are cleared at every change of map."""
HELP_PAGE = 17


@dataclass(frozen=True, kw_only=True)
class Addresses:
    # The engine
    main: int
    tasks: int
    printers: int
    palette_fade: int
    sprites: int
    field_text: int
    battle_text: int
    help_state: int | None = None
    """Its page follows at `HELP_PAGE`."""

    # The save blocks move at every battle and map change; these point at them
    world_pointer: int
    profile_pointer: int
    boxes_pointer: int
    party_count: int
    party: int
    foe_party: int

    # The field
    avatar: int
    figures: int
    controls_locked: int
    script_status: int
    script: int
    recap_state: int | None = None

    # A battle
    battle_type: int
    battlers: int
    battler_slots: int
    absent_battlers: int
    battler_controllers: int
    controllers_at_work: int
    battler_states: int
    battler_limits: int
    last_moves: int
    bided: int
    side_states: int
    side_timers: int
    chosen_actions: int
    battle_turns: int
    battle_resources_pointer: int
    weather: int
    opponent: int
    battle_pointer: int
    battle_script: int
    battle_scripting: int
    battle_dialogue: int
    move_to_learn: int
    battle_party_order: int
    battler_in_menu: int

    # Menus
    action_cursors: int
    move_cursors: int
    target_cursor: int
    after_message: int
    menu: int
    start_menu_step: int
    start_menu_entries: int
    save_is_anothers: int
    save_step: int
    bag_pocket: int
    party_menu: int
    party_menu_pointer: int
    shop_stock: int
    keyboard_pointer: int
    storage_pointer: int
    storage_area: int
    storage_cursor: int
    box_picker_pointer: int
    holding_pokemon: int
    held_from_box: int
    entrants: int | None = None
    """The members picked for a battle that takes only three."""


class Spot(NamedTuple):
    """So many bytes from where a pointer leads. With no pointer, it is an address, or an offset in a task's data."""

    offset: int
    pointer: int | None = None


@dataclass(frozen=True, kw_only=True)
class Cursors:
    """What one game keeps on the heap, and another at a fixed address or in a task."""

    most_to_buy: Spot
    option_row: Spot
    option_values: Spot
    move_to_forget: Spot
    town_map: Spot
    town_map_step: Spot
    """The routine that moves the cursor."""


@dataclass(frozen=True, kw_only=True)
class SaveLayout:
    """Offsets in the two save blocks."""

    # From `Addresses.world_pointer`
    position: int
    map: int
    home: int
    cave_mouth: int
    money: int
    coins: int
    registered_item: int
    stored_items: int
    stored_rows: int
    pockets: Mapping[str, tuple[int, int]]
    """Each pocket's offset and its number of rows. They follow one another, and the main pocket, "", is first."""
    small_stacks: Mapping[str, int] = field(default_factory=dict)
    """The pockets whose rows hold fewer than the PC's. All but the machines' put the rest in another row."""
    figure_posts: int
    flags: int
    flag_bytes: int
    variables: int
    hall_of_fame_entries: int
    rival_name: int | None = None

    # From `Addresses.profile_pointer`
    player_id: int
    options: int
    pokedex_owned: int
    secret_key: int


@dataclass(frozen=True, kw_only=True)
class Offsets:
    """Offsets in the other structures that are found through a pointer."""

    # From `Addresses.battle_pointer`
    experience_goes_to: int
    incoming: int
    escape_attempts: int
    safari_temper: int
    choice_locks: int
    foes_item: int
    trainer_items: int
    """This one is in the foe's notes on the battle."""

    # From `Addresses.keyboard_pointer`
    typed_name: int
    keyboard_page: int
    keyboard_cursor: int
    keyboard_kind: int

    # From `Addresses.storage_pointer` and `Addresses.box_picker_pointer`
    storage_grip: int
    picked_box: int


@dataclass(frozen=True, kw_only=True)
class Flags:
    """The numbers of the flags and variables that the adapter itself reads."""

    # The first flag of each run of them
    hidden_items: int
    trainers: int
    badges: int
    visited_towns: int

    # Single flags
    strength: int
    champion: int
    running_shoes: int

    # Variables
    repel_steps: int
    starter: int
    offered_starter: int | None = None
    """The one in which the script of a starter's ball names the species."""
    scenes: range
    """Those that hold the story's progress, counted from the first variable."""
