"""Where Yellow keeps its tables, and where its code reads the pad."""

from ledgehop.games.gen1.profile import Pauses, Signature, Site, Tables

_SLOW_ROUTINES = {
    **dict.fromkeys((0x6DDB, 0x404F, 0x6107, 0x6112), 61),  # a battle opens
    **dict.fromkeys((0x2408, 0x40CA), 45),  # a picture is unpacked, and slides in
    **dict.fromkeys((0x4150, 0x496D), 31),  # a Pokémon is sent out
    **dict.fromkeys((0x5825, 0x68B8), 31),  # a move is announced
    0x58A8: 61,  # its animation
    0x6942: 45,  # the foe's
    0x4D97: 23,  # any animation
    0x7917: 23,  # an HP bar moves
    **dict.fromkeys((0x45E7, 0x4931), 23),  # a foe faints
    **dict.fromkeys((0x5324, 0x5362), 23),  # experience is counted
    0x46EB: 45,  # the beaten trainer slides in
    **dict.fromkeys((0x4BF3, 0x4BFC), 21),  # the player runs away
    0x11F4: 9,  # the party's menu opens
    0x6B44: 27,  # a till rings
    0x5BA4: 61,  # medicine works
    0x6E25: 31,  # the nurse's machine
    **dict.fromkeys((0x0584, 0x05AA, 0x05CC), 31),  # a door's fade
    **dict.fromkeys((0x05A0, 0x07AE), 45),  # leaving by a pad, by air or by a tunnel
    0x3DCD: 11,  # the map is drawn again after a menu
    0x40F4: 5,  # its figures are loaded
    0x50B8: 9,  # a spinner carries the player
    0x6F75: 17,  # a text box opens
    0x18E7: 13,  # its lines scroll
}
PAUSES = Pauses(
    counting=(0x1E69, 0x3732),
    printing=0x17B6,
    slow_routines=_SLOW_ROUTINES,
    text_banks=range(0x26, 0x30),
    pad_swaps_bank=True,
)
DISCARDS = (
    0x56AC,  # release a Pokémon
    0x666B,  # toss an item
    0x6A6B,  # sell one
    0x5BE9,  # trade with a person in the game
    0x5957,  # or over the cable
    0x5323,  # the Name Rater
    0x7A93,  # save over another player's game
    0x4248,  # erase the save
)

TABLES = Tables(
    map_headers=0xFC1F2,
    map_banks=0xFC3E4,
    tilesets=0x0C558,
    collision_bank=1,
    ledges=0x1A851,
    land_cliffs=0x00ADA,
    water_cliffs=0x00AFC,
    warp_tiles=0x0C215,
    carpet_tiles=0x0C1C0,
    door_tiles=0x1A7A8,
    bike_tilesets=0x00822,
    rope_tilesets=0x0DE28,
    water_tilesets=0x0E834,
    landings=0x061BC,
    landing_count=13,
    hideable_actors=0x0C892,
    hidden_event_maps=0xF268D,
    hidden_events=None,
    hidden_item_places=0x75FAA,
    wild=0x0CB95,
    wild_slots=0x138E2,
    base_stats=0x383DE,
    species_names=0xE8000,
    dex_order=0x410B1,
    evolutions_and_moves=0x3B1E5,
    species_index_count=190,
    moves=0x38000,
    move_names=0xBC000,
    move_count=165,
    type_names=0x27D63,
    type_chart=0x3E5FA,
    high_crit_moves=0x3E200,
    item_names=0x045B7,
    item_prices=0x04494,
    key_items=0x0E6DD,
    item_count=83,
    town_map=(0x7139C, 0x7140B),
    trainer_parties=0x39DD1,
    trainer_names=0x3997E,
    trainer_move_choices=0x3981E,
    trainer_class_count=47,
    trainer_moves=0x39C6B,
    machines=0x1232D,
    machine_prices=0xF65F5,
    vending_stock=0x74845,
    old_rod=0x0E100,
    good_rod=0x0E12C,
    super_rod_slots=0xF5EDA,
)

_MENU = range(0x3ABC, 0x3AEE)
_PAD = (*range(0x01B9, 0x01C8), *range(0x381E, 0x3852))
_YES_NO, _PARTY = (0x74B3,), (0x1233,)
_NEXT_FRAME, _PAUSE = (0x1E69,), (0x3732,)
_PLAIN_MENUS = (
    *(0x77FA, 0x5C98, 0x5F24, 0x7CDC, 0x50E7, 0x6626, 0x5518, 0x57CF, 0x7605, 0x5239),
    *(0x40B6, 0x414C, 0x435E, 0x66CB, 0x5CD6, 0x5DA2, 0x5036, 0x7C0E, 0x477A),
)
_TEXT_CALLERS = (
    *(0x28CF, 0x3898, 0x5BDF, 0x5CFF, 0x64A5, 0x5620, 0x5817, 0x602C, 0x7882, 0x5420),
    *(0x6731, 0x5C74, 0x5006, 0x5E6E, 0x607C, 0x4F99, 0x55BD, 0x5A51),
)

SITES: tuple[tuple[Site, Signature], ...] = (
    (Site.TEXT, (range(0x385F, 0x3887), _TEXT_CALLERS)),
    (Site.ASK_LEARN, (_MENU, _YES_NO, (0x6CA1,))),
    (Site.ASK_NICKNAME, (_MENU, _YES_NO, (0x628E,))),
    (Site.ASK_SHIFT, (_MENU, _YES_NO, (0x4A50,))),
    (Site.ASK_FIGHT_ON, (_MENU, _YES_NO, (0x481F,))),
    (Site.YES_NO, (_MENU, _YES_NO)),
    (Site.SEND_OUT, (_MENU, _PARTY, (0x4844, 0x4849))),
    (Site.PARTY, (_MENU, _PARTY)),
    (Site.LIST, (_MENU, (0x2B81,))),
    (Site.START_MENU, (_MENU, (0x29F7,))),
    (Site.BATTLE_LEFT, (_MENU, (0x5046,))),
    (Site.BATTLE_RIGHT, (_MENU, (0x5086,))),
    (Site.MOVES, (_MENU, (0x5436,))),
    (Site.FORGET_MOVE, (_MENU, (0x6D00,))),
    (Site.SHOP, (_MENU, (0x73FB,))),
    (Site.MAIN_MENU, (_MENU, (0x5C39,))),
    (Site.PRESET_NAME, (_MENU, (0x66E4, 0x672B))),
    (Site.MENU, (_MENU, _PLAIN_MENUS)),
    (Site.TEXT, (_PAD, (0x387C,))),
    (Site.QUANTITY, (range(0x2C81, 0x2C9A), (0x6A51, 0x6AF0, 0x7889, 0x7906, 0x7990, 0x5FC8))),
    (Site.TITLE, ((0x10BD, 0x10C1), (0x406C, 0x4098, 0x4161))),  # the shooting star
    (Site.TITLE, ((0x584B, 0x5854, 0x585C, 0x586C), (0x59A8,))),  # the film
    (Site.TITLE, ((*_NEXT_FRAME, *_PAD), (0x42AD, 0x42B0))),
    (Site.NAMING, ((0x637B, 0x6382), (0x62A6, 0x62DC, 0x6702, 0x674A))),
    (Site.OPTIONS, ((0x5C76, 0x5C7F, 0x5C84, 0x5C89, 0x5C8C, 0x5C8F, 0x5C92), (0x5DFA,))),
    (Site.PAGE, (_PAD, (0x434E, 0x4F44, 0x5C76))),
    (Site.PAGE, ((0x4F41,), _NEXT_FRAME, (0x3E90,))),  # the town map
    (Site.PAGE, ((0x764D,), (0x76F0, 0x7704))),  # a slot machine's wheels spin
    (Site.FLY, ((0x5091, 0x5094), (0x5D3A,))),
    (Site.EVOLUTION, ((0x5B7B, 0x5B7F), (0x5AEA,))),
    (Site.TEXT, (_PAUSE, (0x1917,))),  # its arrow shows, and a press that is held is taken first thing
    (Site.PAUSE, ((0x6E95, 0x6EA6), (0x296C,), _PAUSE)),  # the nurse bows
    (Site.PAUSE, ((0x6C0E,), (0x17B6,))),  # a move is being forgotten
    (Site.PAUSE, ((0x5AB7, 0x5ABF), (0x5AB0,))),  # Pikachu's portrait, which B closes
    (Site.DELAY, (_PAUSE,)),
    (Site.OVERWORLD, ((0x0245, 0x0248, 0x02FB),)),
    (Site.UNKNOWN, ((0x3821,),)),
)
"""Return addresses. Banks share addresses, and pushed registers can look like one, so few count alone."""
