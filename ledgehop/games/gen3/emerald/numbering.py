"""How Emerald numbers its trainers, sprites, script commands and menus."""

from ledgehop.games.gen3.numbering import Ids, MapFormat, MenuLayout, Sizes

_FIELD_MOVES, _FIRST_FIELD_ACTION = (15, 148, 249, 70, 57, 19, 291, 127, 100, 91, 290, 208, 135, 230), 19

SIZES = Sizes(items=377, trainers=855, homes=22, dex_entry_bytes=32)
IDS = Ids(
    pockets={1: "", 2: "ball", 3: "machine", 4: "berry", 5: "key"},
    losing_specials=(127, 190, 224, 257),  # the Name Rater, the Day Care, the Move Deleter and a trade
    voyage_specials=(),
    leader_class=0x20,
    named_classes=(0x0B, 0x0D, 0x1F, 0x20, 0x26, 0x31, 0x32, 0x35),
    class_names={0x03: "Grunt", 0x09: "Grunt"},
    nurse_sprite=58,
    ball_sprite=59,
    cleared_by={82: "Cut", 86: "Rock Smash"},
    boulder_sprite=87,
    first_pokemon_sprite=187,
    no_escape=1 << 4,  # the first battle
    partner_battle=1 << 22,
    opcode_lengths=dict(enumerate((2, 0, 2, 0, 7, 0, 0, 0, 4, 1, 3, 3, 4, 7, 3, 5), 0xD3)),
)
MAPS = MapFormat(attribute_bytes=2, bikeable_bit=16, escapable_bit=17, town_map_size=(28, 15), town_map_origin=(1, 2))
MENUS = MenuLayout(
    start_menu=(
        "POKéDEX", "POKéMON", "BAG", "POKéNAV", "PLAYER", "SAVE", "OPTION", "EXIT", "RETIRE", "PLAYER", "REST",
        "RETIRE", "BAG",
    ),
    pocket_order=("", "ball", "machine", "berry", "key"),
    cases={},
    field_moves={move: action for action, move in enumerate(_FIELD_MOVES, _FIRST_FIELD_ACTION)},
    fight_on_text=337,
    first_use={"berry": 2},
    options_in_main_menu=True,
)  # fmt: skip
