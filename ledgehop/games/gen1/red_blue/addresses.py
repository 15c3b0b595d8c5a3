"""Where Red and Blue keep their tables, and where their code reads the pad."""

from ledgehop.games.gen1.profile import Pauses, Signature, Site, Tables

_SLOW_ROUTINES = {
    **dict.fromkeys((0x6C55, 0x404F, 0x7002, 0x700D), 61),  # a battle opens
    **dict.fromkeys((0x2513, 0x40C1), 45),  # a picture is unpacked, and slides in
    **dict.fromkeys((0x4147, 0x4908), 31),  # a Pokémon is sent out
    **dict.fromkeys((0x56B3, 0x6732), 31),  # a move is announced
    0x5736: 61,  # its animation
    0x67BC: 45,  # the foe's
    0x4D5E: 23,  # any animation
    0x7A87: 23,  # an HP bar moves
    **dict.fromkeys((0x45D1, 0x48CC), 23),  # a foe faints
    **dict.fromkeys((0x5315, 0x5353), 23),  # experience is counted
    0x46C9: 45,  # the beaten trainer slides in
    **dict.fromkeys((0x4B89, 0x4B92), 21),  # the player runs away
    0x1428: 9,  # the party's menu opens
    0x6DBF: 27,  # a till rings
    0x5DA4: 61,  # medicine works
    0x702A: 31,  # the nurse's machine
    **dict.fromkeys((0x076E, 0x0794, 0x07A6), 31),  # a door's fade
    **dict.fromkeys((0x078F, 0x0982), 45),  # leaving by a pad, by air or by a tunnel
    0x3DC9: 11,  # the map is drawn again after a menu
    0x7953: 5,  # its figures are loaded
    0x5018: 9,  # a spinner carries the player
    0x7100: 17,  # a text box opens
    0x1B0E: 13,  # its lines scroll
}
PAUSES = Pauses(counting=(0x20B4, 0x373C), printing=0x19E8, slow_routines=_SLOW_ROUTINES)
DISCARDS = (
    0x5694,  # release a Pokémon
    0x6727,  # toss an item
    0x6CE6,  # sell one
    0x5B47,  # trade with a person in the game
    0x58B2,  # or over the cable
    0x5A1B,  # the Name Rater
    0x772B,  # save over another player's game
    0x49AF,  # erase the save
)


def tables(shift: int) -> Tables:
    return Tables(
        map_headers=0x001AE,
        map_banks=0x0C23D,
        tilesets=0x0C7BE,
        ledges=0x1A6CF,
        land_cliffs=0x00C7E,
        water_cliffs=0x00CA0,
        warp_tiles=0x0C4CC,
        carpet_tiles=0x0C477,
        door_tiles=0x1A62C,
        bike_tilesets=0x009E2,
        rope_tilesets=0x0DFFD,
        water_tilesets=0x0E8E0,
        landings=0x06448,
        landing_count=13,
        hideable_actors=0x0CAEA,
        hidden_event_maps=0x46A40,
        hidden_events=0x46A96,
        hidden_item_places=0x766B8 + shift,
        wild=0x0CEEB,
        wild_slots=0x13918,
        base_stats=0x383DE,
        stray_base_stats={151: 0x0425B},
        species_names=0x1C21E,
        dex_order=0x41024,
        evolutions_and_moves=0x3B05C,
        species_index_count=190,
        moves=0x38000,
        move_names=0xB0000,
        move_count=165,
        type_names=0x27DAE,
        type_chart=0x3E474,
        high_crit_moves=0x3E08E,
        item_names=0x0472B,
        item_prices=0x04608,
        key_items=0x0E799,
        item_count=83,
        town_map=(0x71313, 0x71382),
        trainer_parties=0x39D3B,
        trainer_names=0x399FF,
        trainer_move_choices=0x3989B,
        trainer_class_count=47,
        machines=0x13773,
        machine_prices=0x7BFA7,
        leader_moves=0x39D22,
        league_moves=0x39D32,
        vending_stock=0x75000 + shift,
        old_rod=0x0E253,
        good_rod=0x0E27F,
        super_rod=0x0E919,
    )


def sites(shift: int) -> tuple[tuple[Site, Signature], ...]:
    """Return addresses. Banks share addresses, and pushed registers can look like one, so few count alone."""
    menu = range(0x3ACF, 0x3B01)
    pad = (*range(0x019A, 0x01AE), *range(0x3831, 0x3865))
    yes_no = (0x75F3, 0x760A)
    party = (0x1467,)
    plain_menus = (
        *(0x7953, 0x710B, 0x737A, 0x7E58, 0x57DA, 0x6C51, 0x5567, 0x5792, 0x73DE, 0x5136),
        *(0x40AF, 0x421D, 0x4456, 0x676A, 0x5C72, 0x5D3E, 0x504A, 0x78C5, 0x4F35 + shift),
    )
    opening = (0x4440, 0x444A, 0x56E8, 0x5704, 0x571A, 0x5740, 0x5751, 0x5771, 0x5782, 0x5839, 0x4066, 0x408F, 0x413B)
    text_callers = (
        *(0x29DF, 0x38A2, 0x5DDF, 0x5EFF, 0x6571, 0x6A7A, 0x6C74, 0x7482),
        *(0x7658, 0x5411, 0x6766, 0x650A, 0x5C0F, 0x4F82, 0x65EE + shift, 0x6787 + shift),
    )
    return (
        (Site.TEXT, (range(0x3872, 0x3891), text_callers)),
        (Site.ASK_LEARN, (menu, yes_no, (0x6F1C,))),
        (Site.ASK_NICKNAME, (menu, yes_no, (0x651D,))),
        (Site.ASK_SHIFT, (menu, yes_no, (0x49EB,))),
        (Site.ASK_FIGHT_ON, (menu, yes_no, (0x47BB,))),
        (Site.YES_NO, (menu, yes_no)),
        (Site.SEND_OUT, (menu, party, (0x47E0, 0x47E5))),
        (Site.PARTY, (menu, party)),
        (Site.LIST, (menu, (0x2C87,))),
        (Site.START_MENU, (menu, (0x2AF5,))),
        (Site.BATTLE_LEFT, (menu, (0x4F68,))),
        (Site.BATTLE_RIGHT, (menu, (0x4FA8,))),
        (Site.MOVES, (menu, (0x5336,))),
        (Site.FORGET_MOVE, (menu, (0x6F7C,))),
        (Site.SHOP, (menu, (0x7527,))),
        (Site.MAIN_MENU, (menu, (0x5B87,))),
        (Site.PRESET_NAME, (menu, (0x6966, 0x69AD))),
        (Site.MENU, (menu, plain_menus)),
        (Site.TEXT, (pad, (0x3886,))),
        (Site.QUANTITY, (range(0x2D89, 0x2DA2), (0x6CCC, 0x6D6B, 0x79E2, 0x7A5F, 0x7AE9, 0x741E))),
        (Site.TITLE, ((0x12FB, 0x12FF), opening)),
        (
            Site.NAMING,
            (
                (0x660B, 0x6612),
                (
                    0x6535,
                    0x656B,
                    0x6984,
                    0x69CC,
                ),
            ),
        ),
        (Site.OPTIONS, (pad, (0x5EF8,))),
        (Site.PAGE, (pad, (0x4426, 0x4ECE, 0x5BC4))),
        (Site.PAGE, ((0x4ECB,), (0x20B4,), (0x35E4,))),  # the town map
        (Site.PAGE, ((0x7426,), (0x74C9, 0x74DD))),  # a slot machine's wheels spin
        (Site.FLY, ((0x5008, 0x500B), (0x71AD,))),
        (Site.EVOLUTION, ((0x7EFD, 0x7F01), (0x7E67,))),
        (Site.TEXT, ((0x373C,), (0x1B3E,))),  # its arrow shows, and a press that is held is taken first thing
        (Site.PAUSE, ((0x704F, 0x705A), (0x2A87,), (0x373C,))),  # the nurse bows
        (Site.PAUSE, ((0x6E89,), (0x19E8,))),  # a move is being forgotten
        (Site.DELAY, ((0x373C,),)),
        (Site.OVERWORLD, ((0x0402, 0x0405, 0x04D5),)),
        (Site.UNKNOWN, ((0x3834,),)),
    )


def calls(shift: int) -> dict[int, int]:
    """Some of those return addresses as offsets, each with the routine called just before it.

    Where these hold, the code is the English edition's, whatever has been done to the tables.
    """
    delay_frame, read_pad, menu = 0x20AF, 0x3831, 0x3ABE
    return {
        **dict.fromkeys((0x00402, 0x00405, 0x0373C), delay_frame),
        **dict.fromkeys((0x03886, 0x03AEC, 0x06612, 0x7BF01), read_pad),
        **dict.fromkeys((0x02C87, 0x06F7C, 0x1310B, 0x3CF68, 0x3D336, 0x74F35 + shift), menu),
    }
