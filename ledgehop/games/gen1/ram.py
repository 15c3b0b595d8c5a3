"""What the adapter reads from memory. Each cartridge's profile says where it lies."""

from dataclasses import dataclass

WORK_RAM = range(0xC000, 0xE000)
EVENT_BYTES = 320
PARTY_STRIDE = 44
NAME_STRIDE = 11


@dataclass(frozen=True, slots=True, kw_only=True)
class RamAddresses:
    stack_top: int

    # Screen and menus
    tile_map: int
    menu_top_y: int
    menu_top_x: int
    menu_item: int
    menu_last_item: int
    drawn_menu_item: int
    list_scroll: int
    list_pointer: int
    list_kind: int
    shop_stock: int
    quantity: int
    most_quantity: int
    chosen_slot: int
    move_to_learn: int
    move_menu_kind: int
    naming_kind: int
    name_length: int
    options: int
    last_pad: int
    interrupted_bank: int
    loaded_bank: int

    # The overworld
    facing: int
    actor_places: int
    block_map: int
    npc_script: int
    misc_flags: int
    ignored_buttons: int
    text_open: int
    walk_counter: int
    repel_steps: int
    map: int
    y: int
    x: int
    travel_mode: int
    status_flags_1: int
    status_flags_3: int
    status_flags_4: int
    status_flags_5: int
    status_flags_6: int
    movement_flags: int

    # The player
    party_count: int
    party: int
    player_name: int
    rival_name: int
    party_nicknames: int
    pokedex_owned: int
    bag_count: int
    money: int
    badges: int
    player_id: int
    stored_item_count: int
    box_number: int
    hall_of_fame_teams: int
    coins: int
    hidden_actors: int
    found_hidden_items: int
    visited_towns: int
    rival_starter: int
    home_map: int
    events: int
    box_count: int

    # Battles
    active_slot: int
    foe_bided: int
    my_raw_stats: int
    my_stages: int
    foe_raw_stats: int
    foe_stages: int
    foe_species: int
    foe: int
    foe_slot: int
    me: int
    trainer_class: int
    in_battle: int
    next_opponent: int
    battle_type: int
    my_battle_flags: int
    foe_battle_flags: int
    my_disabled: int
    foe_disabled: int
    escape_attempts: int
    foe_catch_rate: int
    safari_moods: int
    foe_party_count: int
    foe_party: int
    foe_own_ivs: int | None = None
    """Where those of a foe that has transformed are kept, in a game that has such a move."""
    last_damage: int | None = None
    """Of the last move, in a game that has Bide, which adds it to its store only at its own turn."""
    option_row: int | None = None
    """In a game whose screen of options counts its rows apart from the menus' cursor."""
