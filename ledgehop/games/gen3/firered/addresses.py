"""Where FireRed's tables and routines are: each as its offset in revision 1.0, then in 1.1."""

from ledgehop.games.gen3.firered.memory import RAM
from ledgehop.games.gen3.profile import Routines, Site, Stages, Tables
from ledgehop.games.gen3.rom import ROM

_TABLES = {
    "species": (0x254784, 0x2547F4),
    "species_names": (0x245EE0, 0x245F50),
    "experience": (0x253AE4, 0x253B54),
    "dex_numbers": (0x251FEE, 0x25205E),
    "dex_entries": (0x44E850, 0x44E8B0),
    "learnsets": (0x25D7B4, 0x25D824),
    "machine_learnsets": (0x252BC8, 0x252C38),
    "evolutions": (0x259754, 0x2597C4),
    "ability_names": (0x24FC40, 0x24FCB0),
    "moves": (0x250C04, 0x250C74),
    "move_names": (0x247094, 0x247104),
    "machine_moves": (0x45A80C, 0x45A86C),
    "type_chart": (0x24F050, 0x24F0C0),
    "items": (0x3DB028, 0x3DB098),
    "trainers": (0x23EAC8, 0x23EB38),
    "trainer_classes": (0x23E558, 0x23E5C8),
    "map_groups": (0x3526A8, 0x352718),
    "wild": (0x3C9CB8, 0x3C9D28),
    "homes": (0x3EEBF8, 0x3EEC68),
    "respawn_places": (0x3EEC98, 0x3EED08),
    "town_map": (0x3F2490, 0x3F2500),
    "choice_lists": (0x3E04B0, 0x3E0520),
    "keyboard": (0x3E22D0, 0x3E2340),
}
_ROUTINES = {
    "overworld": (0x0565B5, 0x0565C9),
    "battle": (0x011101, 0x011115),
    "party_screen": (0x11EBA1, 0x11EC19),
    "script_waits": (0x06B899, 0x06B8AD),
    "after_message": (0x0BF535, 0x0BF549),
    "ask_and_act": (0x0BF561, 0x0BF575),
    "shop_screen": (0x09ADE5, 0x09ADF9),
    "main_menu": (0x00C2D5, 0x00C2E9),
    "save_notice": (0x00C689, 0x00C69D),
    "list": (0x106ECD, 0x106F45),
    "bag_opening": (0x108CFD, 0x108D75),
    "computer_opening": (0x0A0B0D, 0x0A0B21),
    "start_menu_input": (0x06F281, 0x06F295),
    "saving": (0x06F5C9, 0x06F5DD),
    "ask_save": (0x06F7F9, 0x06F80D),
    "ask_overwrite": (0x06F8DD, 0x06F8F1),
    "map_cursor_at_rest": (0x0C31C1, 0x0C31D5),
}
_SITES = {
    Site.TITLE: [(0x0ECAB1, 0x0ECAC5), (0x078C25, 0x078C39)],
    Site.PAGE: [
        (0x12F0B1, 0x12F129), (0x09BF69, 0x09BF7D), (0x109F45, 0x109FBD), (0x10A1D1, 0x10A249), (0x10AAF5, 0x10AB6D),
        (0x132759, 0x1327D1), (0x132E0D, 0x132E85), (0x13E165, 0x13E1DD), (0x13E291, 0x13E309), (0x13E8D5, 0x13E94D),
        (0x12492D, 0x1249A5), (0x125D2D, 0x125DA5), (0x1264C9, 0x126541), (0x126529, 0x1265A1), (0x1265F9, 0x126671),
        (0x10E4F5, 0x10E56D), (0x10E549, 0x10E5C1), (0x10E849, 0x10E8C1), (0x0A1F49, 0x0A1F5D), (0x0F2805, 0x0F287D),
        (0x0F4D75, 0x0F4DED), (0x0CD3E9, 0x0CD3FD), (0x0F310D, 0x0F3185),
    ],
    Site.PROLOGUE: [(0x12F4A9, 0x12F521)],
    Site.ITEM_SCENE: [(0x11C835, 0x11C8AD)],
    Site.STONE_SCENE: [(0x11CBE5, 0x11CC5D)],
    Site.MACHINE_SCENE: [(0x11CD69, 0x11CDE1), (0x11CE4D, 0x11CEC5)],
    Site.MAIN_MENU: [(0x00CA55, 0x00CA69)],
    Site.GENDER: [(0x12FFA5, 0x13001D)],
    Site.PRESET_NAME: [(0x130325, 0x13039D)],
    Site.YES_NO: [
        (0x130555, 0x1305CD), (0x0BF561, 0x0BF575), (0x126171, 0x1261E9), (0x124829, 0x1248A1), (0x123931, 0x1239A9),
        (0x123E8D, 0x123F05), (0x127269, 0x1272E1),
    ],
    Site.ASK_DISCARD: [(0x123F81, 0x123FF9), (0x0EC325, 0x0EC339), (0x0F5709, 0x0F5781)],
    Site.ASK_LEAVE: [(0x11FEA5, 0x11FF1D)],
    Site.SCRIPT_YES_NO: [(0x09CE55, 0x09CE69)],
    Site.SCRIPT_MENU: [(0x09CC99, 0x09CCAD)],
    Site.MENU: [
        (0x109BE5, 0x109C5D), (0x132569, 0x1325E1), (0x13DDA1, 0x13DE19), (0x122C5D, 0x122CD5), (0x1256C1, 0x125739),
        (0x0EB81D, 0x0EB831), (0x0EBAB9, 0x0EBACD), (0x10E359, 0x10E3D1), (0x0EC15D, 0x0EC171),
    ],
    Site.LIST: [
        (0x09BBC1, 0x09BBD5), (0x1322D5, 0x13234D), (0x13DA69, 0x13DAE1), (0x10DEA1, 0x10DF19), (0x0CBB29, 0x0CBB3D),
    ],
    Site.START_MENU: [(0x06F1F1, 0x06F205)],
    Site.BAG: [(0x108F0D, 0x108F85)],
    Site.PARTY: [(0x11FB29, 0x11FBA1)],
    Site.SHOP: [(0x09AC11, 0x09AC25)],
    Site.PURCHASE: [(0x09BD8D, 0x09BDA1)],
    Site.QUANTITY: [
        (0x109DED, 0x109E65), (0x10A85D, 0x10A8D5), (0x10AB89, 0x10AC01), (0x132BC9, 0x132C41), (0x13E011, 0x13E089),
        (0x13E691, 0x13E709), (0x10E6D9, 0x10E751),
    ],
    Site.ASK_LEARN: [(0x125DBD, 0x125E35)],
    Site.EVOLUTION: [(0x0CE8DD, 0x0CE8F1)],
    Site.SCREEN: [
        (0x134841, 0x1348B9), (0x138CD9, 0x138D51),  # a summary, and its moves
        (0x10287D, 0x1028F5), (0x102F81, 0x102FF9), (0x103239, 0x1032B1), (0x103AC9, 0x103B41),  # the Pokédex
        (0x1042ED, 0x104365),
        (0x0890C1, 0x0890D5),  # the trainer card
        (0x0C04E5, 0x0C04F9), (0x0C1099, 0x0C10AD), (0x0C1BE1, 0x0C1BF5),  # the town map
        (0x0EBF41, 0x0EBF55), (0x0BF369, 0x0BF37D),  # the mailbox, and a letter
        (0x0F2E8D, 0x0F2F05),  # the Hall of Fame
        (0x12C695, 0x12C70D), (0x12CAD9, 0x12CB51),  # the Fame Checker
        (0x15B2C1, 0x15B339), (0x15B4ED, 0x15B565),  # Teachy TV
        (0x1094B1, 0x109529), (0x10E0B5, 0x10E12D), (0x02EF59, 0x02EF6D),  # an item or a move is being moved
        (0x09CFDD, 0x09CFF1),  # a blackboard
        (0x0469FD, 0x046A11),  # the day care's list
    ],
    Site.ACTIONS: [(0x02E439, 0x02E44D), (0x0E763D, 0x0E7651), (0x0DD5A5, 0x0DD5B9)],
    Site.MOVES: [(0x02EA11, 0x02EA25), (0x0E7989, 0x0E799D)],
    Site.TARGET: [(0x02E675, 0x02E689)],
}  # fmt: skip
"""The tasks, main callbacks and battle controllers that read the pad."""


def _in_storage(sites: dict[int, Site]) -> Stages:
    return Stages(sites, RAM.storage_pointer)


_TEXT, _SCREEN = Site.TEXT, Site.SCREEN
_STAGED = {
    (0x106BE9, 0x106C61): Stages({11: _TEXT}, RAM.pokedex_pointer, 1),  # a new entry
    (0x09DD89, 0x09DD9D): Stages({2: Site.KEYBOARD, 7: _TEXT}, RAM.keyboard_pointer, 0x1E10),
    (0x088781, 0x088795): Stages({2: Site.OPTIONS}, RAM.options_pointer, 0x10),
    (0x1393D5, 0x13944D): Stages({2: Site.FORGET_MOVE}, RAM.summary_pointer, 0x3288),
    (0x0C4F09, 0x0C4F1D): Stages({4: Site.FLY}, RAM.fly_map_pointer),
    (0x047339, 0x04734D): Stages({10: Site.ASK_HATCHLING_NAME}, RAM.hatching_pointer, 2),
    (0x050949, 0x05095D): Stages({71: _TEXT}, RAM.trade_pointer, 0x94),
    (0x0E4871, 0x0E4885): Stages(
        {4: _SCREEN, 9: Site.YES_NO, 13: Site.ASK_LEAVE, 18: Site.ASK_DISCARD, 26: Site.ASK_LEAVE, 33: _TEXT},
        RAM.move_reminder_pointer,
    ),
    (0x0FEC91, 0x0FED09): Stages(
        {**dict.fromkeys(range(4), _SCREEN), 4: Site.ASK_LEAVE, 5: Site.ASK_DISCARD, 6: Site.YES_NO},
        RAM.easy_chat_pointer,
        4,
    ),
    # A slot machine
    (0x13F965, 0x13F9DD): Stages({0: _SCREEN, 3: _TEXT}),
    (0x13FBC1, 0x13FC39): Stages({2: _TEXT}),
    (0x13FC2D, 0x13FCA5): Stages({2: Site.PAYOUTS}),
    (0x13FCAD, 0x13FD25): Stages({2: Site.ASK_LEAVE}),
    # The boxes
    (0x08C39D, 0x08C3B1): Stages({2: Site.MENU, 3: _TEXT}),
    (0x08D2BD, 0x08D2D1): _in_storage({0: Site.STORAGE, 3: _TEXT, 6: _TEXT}),
    (0x08D879, 0x08D88D): _in_storage({2: Site.MENU, 6: _TEXT}),  # what to do with a Pokémon
    (0x08DC9D, 0x08DCB1): _in_storage({1: _TEXT}),  # withdraw it
    (0x08DD89, 0x08DD9D): _in_storage({1: Site.BOX_PICKER, 4: _TEXT}),  # deposit it
    (0x08DECD, 0x08DEE1): _in_storage(
        {1: Site.ASK_DISCARD, **dict.fromkeys((4, 5, 9, 10, 12, 13), _TEXT)}
    ),  # release it
    (0x08E0BD, 0x08E0D1): _in_storage({1: _SCREEN}),  # mark it
    (0x08E1F5, 0x08E209): _in_storage({3: _TEXT}),  # give it an item
    (0x08E2B1, 0x08E2C5): _in_storage({2: _TEXT, 3: _TEXT}),  # take its item
    (0x08E3C9, 0x08E3DD): _in_storage({3: _TEXT}),  # switch items
    (0x08E4B1, 0x08E4C5): _in_storage({4: _TEXT}),  # read about one
    (0x08E6D1, 0x08E6E5): _in_storage({2: _TEXT}),  # mail is refused
    (0x08E745, 0x08E759): _in_storage({2: Site.MENU}),  # what to do with a box
    (0x08E83D, 0x08E851): _in_storage({2: Site.MENU, 4: Site.MENU}),  # its wallpaper
    (0x08E9A1, 0x08E9B5): _in_storage({1: _SCREEN}),  # jump to another
    (0x08E565, 0x08E579): _in_storage({1: Site.ASK_LEAVE, 2: _TEXT}),  # leave with an item in hand
    (0x08EBB1, 0x08EBC5): _in_storage({1: _TEXT, 2: Site.ASK_LEAVE}),  # leave by the button
    (0x08ECE5, 0x08ECF9): _in_storage({1: _TEXT, 2: Site.MENU}),  # leave by B
}
"""Those that read it only at some of their stages."""


def tables(revision: int) -> Tables:
    return Tables(**{name: ROM + offsets[revision] for name, offsets in _TABLES.items()})


def routines(revision: int) -> Routines:
    return Routines(**{name: ROM + offsets[revision] for name, offsets in _ROUTINES.items()})


def sites(revision: int) -> dict[int, Site | Stages]:
    plain = {offsets: site for site, readers in _SITES.items() for offsets in readers}
    return {ROM + offsets[revision]: site for offsets, site in (plain | _STAGED).items()}
