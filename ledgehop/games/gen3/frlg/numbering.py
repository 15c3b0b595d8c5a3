"""How FireRed numbers its trainers, sprites, tiles and menus."""

from ledgehop.core.maps import Direction
from ledgehop.games.gen3.numbering import Ids, MapFormat, MenuLayout, Sizes, Tiles

_FIELD_MOVES, _FIRST_FIELD_ACTION = (148, 15, 19, 70, 57, 249, 127, 100, 91, 208, 135, 230), 18

SIZES = Sizes(items=375, trainers=743, homes=20, dex_entry_bytes=36)
IDS = Ids(
    pockets={1: "", 2: "key", 3: "ball", 4: "machine", 5: "berry"},
    losing_specials=(123, 221, 254),  # the Name Rater, the Move Deleter and a trade
    voyage_specials=(379,),  # the Seagallop
    leader_class=84,
    named_classes=(83, 84, 87),
    class_names={81: "Rival", 85: "Rocket", 89: "Rival", 90: "Rival"},
    nurse_sprite=64,
    ball_sprite=92,
    cleared_by={95: "Cut", 96: "Rock Smash"},
    boulder_sprite=97,
    first_pokemon_sprite=109,
    ghost_battle=1 << 15,
    unveiled_ghost=1 << 13,
    demonstration=1 << 16,  # on Teachy TV
)
TILES = Tiles(
    shared_count=640,
    own_count=384,
    attributes_offset=0x14,
    waters=(0x10, 0x12, 0x15, 0x1A, 0x1B),
    rapids=(0x11,),
    currents={
        0x13: Direction.DOWN,
        0x50: Direction.RIGHT,
        0x51: Direction.LEFT,
        0x52: Direction.UP,
        0x53: Direction.DOWN,
    },
    waterfall=0x13,
    ice=(0x23,),
    thin_ice=0x26,
    slopes=(0xD0, 0xD1),
    spinners={0x54: Direction.RIGHT, 0x55: Direction.LEFT, 0x56: Direction.UP, 0x57: Direction.DOWN},
    spinner_stop=0x58,
    warps={0x6C: Direction.RIGHT, 0x6D: Direction.LEFT, 0x6E: Direction.RIGHT, 0x6F: Direction.LEFT},
)
MAPS = MapFormat(
    attribute_bytes=4, bikeable_bit=0, escapable_bit=8, town_map_size=(22, 15), town_map_pages=4, town_map_layers=2
)
MENUS = MenuLayout(
    start_menu=("POKéDEX", "POKéMON", "BAG", "PLAYER", "SAVE", "OPTION", "EXIT", "RETIRE", "PLAYER"),
    pocket_order=("", "key", "ball"),
    cases={"machine": 364, "berry": 365},
    field_moves={move: action for action, move in enumerate(_FIELD_MOVES, _FIRST_FIELD_ACTION)},
    fight_on_text=337,
)
