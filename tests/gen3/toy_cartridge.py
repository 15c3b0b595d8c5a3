"""A made-up cartridge in Gen 3's formats, and its profile. No address in it is a real game's."""

import json
import string
import struct
from dataclasses import fields
from functools import cache
from pathlib import Path

from ledgehop.core.conditions import BadgeCondition, EventCondition
from ledgehop.core.keys import Talk
from ledgehop.core.maps import Direction, Parcel, Role
from ledgehop.games.gen3.bytecode import ANSWER, Op
from ledgehop.games.gen3.givers import Givers
from ledgehop.games.gen3.moves import TYPES, EffectId
from ledgehop.games.gen3.numbering import Ids, MapFormat, MenuLayout, Sizes, Tiles
from ledgehop.games.gen3.profile import (
    Badge,
    Door,
    Guard,
    Override,
    Profile,
    Routines,
    Script,
    Site,
    Stages,
    Tables,
    scene,
)
from ledgehop.games.gen3.ram import WORK_RAM, Addresses, Cursors, Flags, Offsets, SaveLayout, Spot
from ledgehop.games.gen3.rom import ROM
from ledgehop.games.gen3.world import World

ORACLE = json.loads((Path(__file__).parents[1] / "oracles/smogon_gen3.json").read_text())

RAM = Addresses(**{field.name: WORK_RAM.start + 0x600 * at for at, field in enumerate(fields(Addresses))})
SAVE = SaveLayout(
    position=0x10, map=0x14, home=0x18, cave_mouth=0x80, money=0x20, stored_items=0x30, stored_rows=3,
    pockets={"": (0x40, 4), "key": (0x50, 2), "ball": (0x58, 2), "machine": (0x60, 2)},
    figure_posts=0x100, flags=0x800, flag_bytes=0x40, variables=0x900, hall_of_fame_entries=0x24, rival_name=0x70,
    player_id=0x20, options=0x30, pokedex_owned=0x40, secret_key=0x34, coins=0x28, registered_item=0x2A,
)  # fmt: skip
OFFSETS = Offsets(**{field.name: 0x20 * at for at, field in enumerate(fields(Offsets), 1)})
_HEAP_POINTER = RAM.keyboard_pointer
CURSORS = Cursors(
    most_to_buy=Spot(RAM.shop_stock + 0x10), option_row=Spot(0), option_values=Spot(2),
    move_to_forget=Spot(RAM.shop_stock + 0x20), town_map=Spot(0, _HEAP_POINTER), town_map_step=Spot(16, _HEAP_POINTER),
)  # fmt: skip
FLAGS = Flags(
    hidden_items=0x80, trainers=0x100, badges=0x180, visited_towns=0x190, strength=0x1A0, champion=0x1A1,
    running_shoes=0x1A2, repel_steps=0x4001, starter=0x4002, offered_starter=0x4003, scenes=range(0x10, 0x20),
)  # fmt: skip
ROUTINES = Routines(**{field.name: 0x100 + at for at, field in enumerate(fields(Routines))})
READERS = {site: 0x200 + site.value for site in Site}
"""The routine that reads the pad at each site."""
STAGED_READER, SUBMENU_READER = 0x300, 0x301
EVENTS = {"gate_open": 0x40, "lever_pulled": 0x41, "met_elder": scene(0x4010, 2)}
TOWN, FIELD, GYM, LIFT = 0x100, 0x101, 0x102, 0x103

_FIGURES = ("Villager", "Nurse", "Ball", "Tree", "Boulder", "Cindercub")
_VILLAGER, _NURSE, _BALL, _TREE, _BOULDER, _CREATURE = range(len(_FIGURES))
_LETTERS = dict(zip(string.digits, range(0xA1, 0xAB), strict=True)) | {" ": 0, "\f": 0xFB}
_LETTERS |= {letter: code for code, letter in enumerate(string.ascii_uppercase + string.ascii_lowercase, 0xBB)}

ABILITIES = (
    "", "Calm", "Levitate", "Soundproof", "Wonder Guard", "Shadow Tag", "Cloud Nine", "Arena Trap", "Magnet Pull",
)  # fmt: skip
_FOE, _BOTH_FOES, _USER = 0, 0x08, 0x10
MOVES = {
    # number: name, effect, power, type, accuracy, target
    1: ("Bump", 0, 40, "Normal", 100, _FOE), 2: ("Spark Spit", 4, 40, "Fire", 100, _FOE),
    3: ("Wave", 0, 80, "Water", 80, _BOTH_FOES), 4: ("Rumble", 0, 60, "Ground", 100, _FOE),
    5: ("Jolt", 67, 0, "Electric", 100, _FOE), 6: ("Doze", 1, 0, "Grass", 75, _FOE),
    7: ("Flex", 208, 0, "Fighting", 0, _USER), 8: ("Sprout", 84, 0, "Grass", 90, _FOE),
    9: ("Dazzle", 49, 0, "Ghost", 100, _FOE), 10: ("Taint", 66, 0, "Poison", 100, _FOE),
    11: ("Sure Shot", 17, 60, "Normal", 0, _FOE), 12: ("Doom", 38, 1, "Normal", 30, _FOE),
    13: ("Keen Edge", 43, 70, "Normal", 100, _FOE), 14: ("Flurry", 29, 15, "Normal", 100, _FOE),
    15: ("Cut", 0, 50, "Normal", 95, _FOE), 16: ("Halve", 40, 1, "Normal", 100, _FOE),
    17: ("Burst", 7, 200, "Normal", 100, _FOE), 18: ("Nightmare Nip", 8, 100, "Psychic", 100, _FOE),
    19: ("Fly", 155, 70, "Flying", 95, _FOE), 20: ("Level Toss", 87, 1, "Fighting", 100, _FOE),
    21: ("Storm Bolt", EffectId.THUNDER, 120, "Electric", 70, _FOE), 45: ("Grumble", 18, 0, "Normal", 100, _FOE),
    22: ("Poke", 0, 40, "Normal", 100, _FOE), 23: ("Nip", 31, 40, "Dark", 100, _FOE),
    24: ("Shoo", 28, 0, "Normal", 100, _FOE), 165: ("Flounder", 48, 50, "Normal", 100, _FOE),
    # One for each effect that has a rule of its own.
    **{200 + at: (f"Effect {effect.value}", effect, 60, "Normal", 100, _FOE) for at, effect in enumerate(EffectId)},
}  # fmt: skip
ITEMS = {
    # number: name, price, held effect, its strength, pocket
    1: ("Sure Ball", 0, 0, 0, 2), 2: ("Best Ball", 900, 0, 0, 2), 4: ("Plain Ball", 100, 0, 0, 2),
    6: ("Mesh Ball", 500, 0, 0, 2), 8: ("Cosy Ball", 500, 0, 0, 2), 13: ("Tonic", 150, 0, 0, 1),
    18: ("Limber Up", 90, 0, 0, 1), 75: ("Pep Pill", 300, 0, 0, 1), 95: ("Odd Stone", 2000, 0, 0, 1),
    180: ("Glitter", 10, 22, 10, 1), 181: ("Weights", 10, 24, 0, 1), 182: ("Smoke Pot", 10, 37, 0, 1),
    183: ("Monocle", 10, 41, 0, 1), 184: ("Headband", 10, 29, 0, 1), 185: ("Ember Pin", 10, 58, 10, 1),
    5: ("Park Ball", 0, 0, 0, 2), 9: ("Again Ball", 500, 0, 0, 2), 10: ("Clock Ball", 500, 0, 0, 2),
    73: ("Ward", 300, 0, 0, 1), 186: ("Scraps", 10, 43, 10, 1), 187: ("Sweet Nut", 10, 1, 30, 1),
    188: ("Cure Nut", 10, 9, 0, 1),
    262: ("Twig Rod", 0, 0, 0, 4), 263: ("Cane Rod", 0, 0, 0, 4), 264: ("Steel Rod", 0, 0, 0, 4),
    270: ("Disc Case", 0, 0, 0, 4), 289: ("TM01", 3000, 0, 0, 3),
}  # fmt: skip
SPECIES = {
    # number: name, base stats, types, catch rate, abilities, learnset, evolutions as method, argument and number
    1: ("Leaflet", (50, 60, 70, 80, 90, 100), ("Grass", "Grass"), 45, (1, 0),
        ((1, 1), (1, 45), (5, 8), (7, 6), (9, 10)), ((4, 16, 2),)),
    2: ("Thicket", (80,) * 6, ("Grass", "Poison"), 45, (1, 2), ((1, 1),), ()),
    3: ("Cindercub", (50,) * 6, ("Fire", "Fire"), 255, (1, 0), ((1, 1), (1, 2)), ((7, 95, 2),)),
    4: ("Puddler", (50,) * 6, ("Water", "Water"), 90, (1, 0), ((1, 3),), ((5, 0, 2), (1, 0, 1))),
}  # fmt: skip
_UNUSED_SPECIES = ("", (1,) * 6, ("Normal", "Normal"), 3, (1, 0), (), ())

_TILES = {
    # letter: behaviour, whether it is solid, elevation
    ".": (0, 0, 3), "#": (0, 1, 0), '"': (1 << 24, 0, 3), "~": (0x20, 0, 1), "v": (0x3B, 1, 0), "D": (0x69, 1, 0),
    "M": (0x65, 0, 3), "=": (0x80, 1, 0), "P": (0x83, 1, 0), "^": (0, 0, 4), ">": (0x41, 0, 3), "x": (0x42, 0, 3),
    "S": (0x43, 0, 3), "|": (0x30, 0, 3),
}  # fmt: skip
_TILE_NUMBERS = {letter: number for number, letter in enumerate(_TILES)}


def spell(words, size=0):
    return (bytes(_LETTERS[letter] for letter in words) + b"\xff").ljust(size, b"\0")


def pack(layout, *values):
    return struct.pack(f"<{layout}", *values)


class _Image(bytearray):
    def add(self, *chunks):
        """Append them, and give the address of the first."""
        address = ROM + len(self)
        self.extend(b"".join(chunks))
        return address

    def script(self, *commands):
        return self.add(*commands, bytes([Op.END]))


def _dex_tables(image):
    species = [SPECIES.get(number, _UNUSED_SPECIES) for number in range(412)]
    moves = [MOVES.get(number, (f"Move {number}", 0, 10, "Normal", 100, _FOE)) for number in range(355)]
    learnsets = [image.add(*(pack("H", level << 9 | move) for level, move in row[5]), b"\xff\xff") for row in species]
    chart = [pack("3B", TYPES.index(used), TYPES.index(against), tenths) for used, against, tenths in ORACLE["chart"]]
    return {
        "species": image.add(*(
            pack("10B12x2B4x", *base, *map(TYPES.index, types), catch_rate, 64, *abilities)
            for _, base, types, catch_rate, abilities, *_ in species
        )),
        "species_names": image.add(*(spell(row[0].upper() or f"UNUSED{at}", 11) for at, row in enumerate(species))),
        "experience": image.add(pack("101I", *(level**3 for level in range(101)))),
        "dex_numbers": image.add(pack("411H", *range(1, 412))),
        "dex_entries": image.add(*(pack("14xH", 300 * number % 9999) for number in range(412))),
        "learnsets": image.add(pack("412I", *learnsets)),
        "machine_learnsets": image.add(pack("2Q", 0, 1 | 1 << 50), bytes(8 * 410)),
        "evolutions": image.add(*(b"".join(pack("3H2x", *way) for way in row[6]).ljust(40, b"\0") for row in species)),
        "ability_names": image.add(*(spell(name.upper(), 13) for name in ABILITIES), spell("", 13) * 78),
        "moves": image.add(*(
            pack("7BbB3x", effect, power, TYPES.index(kind), accuracy, 20, 10 * (effect in (4, 31)), target, 0,
                 name == "Poke")
            for name, effect, power, kind, accuracy, target in moves
        )),
        "move_names": image.add(*(spell(row[0].upper())[:13].ljust(13, b"\0") for row in moves)),
        "machine_moves": image.add(pack("58H", 4, *range(100, 149), 15, 19, *range(150, 156))),
        "type_chart": image.add(*chart, b"\xfe\xfe\0\xff\xff\0"),
        "items": image.add(*(_item(number) for number in range(300))),
    }  # fmt: skip


def _item(number):
    if number not in ITEMS:
        return bytes(44)
    name, price, effect, strength, pocket = ITEMS[number]
    return pack("14sHHBB4xBxB17x", spell(name.upper()), number, price, effect, strength, 0, pocket)


def _trainer_tables(image):
    def trainer(kind, name, *members, party_kind=0, ai_flags=1):
        return pack(
            "BBBx12s8xB3xIB3xI", party_kind, kind, 0, spell(name), 0, ai_flags, len(members), image.add(*members)
        )

    rows = [
        trainer(0, ""),
        trainer(1, "PIP", pack("HBxHH", 0, 4, 3, 0), pack("HBxHH", 0, 9, 1, 0)),
        trainer(2, "MARLA", pack("HBxHH4H", 255, 14, 4, 13, 3, 5, 0, 0), party_kind=3, ai_flags=7),
        *(trainer(3, "KIT", pack("HBxHH", 0, 5, number, 0)) for number in (1, 3, 4)),
    ]
    classes = image.add(*(spell(name, 13) for name in ("", "RAMBLER", "BOSS", "NEIGHBOUR")))
    return {
        "trainers": image.add(*rows),
        "trainer_classes": classes,
        "rematches": image.add(pack("6H4x", 1, 3, 0xFFFF, 4, 0, 0)),
        "prize_money": image.add(pack("2B2x", 1, 6), pack("2B2x", 0xFF, 5)),
    }


def _figure(actor, sprite, cell, script=0, *, flag=0, movement=8, roams=0, sight=0):
    return pack("3Bx2hxBBx2HIH2x", actor, sprite, 0, *cell, movement, roams, bool(sight), sight, script, flag)


def _warp(cell, to_map, to_warp):
    return pack("2hx3B", *cell, to_warp, to_map & 0xFF, to_map >> 8)


def _sign(cell, kind, script):
    return pack("2HxB2xI", *cell, kind, script)


def _battle(trainer):
    return pack("2B2H8x", Op.BATTLE, 0, trainer, 0)


def _map(image, drawing, *, figures=(), warps=(), triggers=(), signs=(), edge=None, on_load=0, section=0):
    rows = drawing.split()
    blocks = (_TILE_NUMBERS[tile] | _TILES[tile][1] << 10 | _TILES[tile][2] << 12 for tile in "".join(rows))
    attributes = [pack("I", behaviour) for behaviour, *_ in _TILES.values()]
    tilesets = [image.add(pack("4xI", image.add(*part))) for part in (attributes[:8], attributes[8:])]
    plan = image.add(pack("2I4x3I", len(rows[0]), len(rows), image.add(*(pack("H", b) for b in blocks)), *tilesets))
    lists = (figures, warps, triggers, signs)
    events = image.add(pack("4B4I", *map(len, lists), *(image.add(*each) for each in lists)))
    scripts = image.add(pack("BI", 3, 0), pack("BI", 1, on_load) if on_load else b"", b"\0")
    edges = image.add(pack("2I", 1, image.add(pack("B3xi2B2x", *edge)))) if edge else 0
    return image.add(pack("4I4xB2x3B", plan, events, scripts, edges, section, 1 if edge else 8, bool(edge), not edge))


def _shut_if(image, flag, is_set, cell):
    wall = image.add(pack("B4HB", Op.SET_TILE, *cell, _TILE_NUMBERS["#"], 1, Op.RETURN))
    return pack("BH2BI", Op.CHECK_FLAG, flag, Op.CALL_IF, is_set, wall)


def _town(image):
    return _map(
        image,
        """
        #......#
        #.D.=.P#
        #......#
        #.^^.|.#
        ########
        """,
        figures=[
            _figure(1, _NURSE, (4, 0)),
            _figure(2, _VILLAGER, (1, 3), image.script(pack("BI", Op.SHOP, image.add(pack("3H", 13, 4, 0))))),
            _figure(3, _VILLAGER, (5, 2), movement=2, roams=0x11),
            _figure(4, _BALL, (6, 3), image.script(pack("B2H", Op.SET, FLAGS.offered_starter, 1))),
            _figure(5, _VILLAGER, (1, 1)),
        ],
        warps=[_warp((2, 1), GYM, 0)],
        triggers=[pack("2H2x2H2xI", x, 0, 0x4010, step, 0) for x, step in ((1, 1), (2, 1), (3, 2))],
        signs=[_sign((3, 4), 2, 0)],
        edge=(2, 1, 1, 1),
        section=1,
    )


def _field(image):
    return _map(
        image,
        """
        ""..~~.
        ""..~~.
        vv#....
        ..>..x.
        ....##.
        """,
        figures=[
            _figure(1, _VILLAGER, (3, 0), image.script(_battle(1)), sight=2),
            _figure(2, _BALL, (6, 0), image.script(pack("B2H", Op.SET_OR_COPY, 0x8000, 13)), flag=0x50),
            _figure(3, _TREE, (6, 2), flag=0x12),
            _figure(4, _BOULDER, (6, 4), flag=0x51),
            _figure(5, _CREATURE, (2, 0), image.script(pack("BHBH", Op.SET_WILD_FOE, 3, 30, 0)), flag=0x52),
        ],
        signs=[_sign((0, 4), 7, 95 | 3 << 16)],
        edge=(1, -1, 1, 0),
        section=2,
    )


def _gym(image):
    gates = ((EVENTS["gate_open"], 0, (2, 1)), (EVENTS["lever_pulled"], 0, (0, 2)), (EVENTS["lever_pulled"], 1, (4, 2)))
    return _map(
        image,
        """
        .....
        ##.#.
        .....
        S.M..
        """,
        figures=[_figure(1, _VILLAGER, (2, 0), image.script(_battle(2)))],
        warps=[_warp((2, 3), TOWN, 0), _warp((0, 3), LIFT, 0), _warp((4, 3), TOWN, 0)],
        signs=[_sign((1, 1), 0, 0)],
        on_load=image.script(*(_shut_if(image, *gate) for gate in gates)),
        section=9,
    )


def _lift(image):
    first, second = (pack("3Bx2H", Op.SET_WAY_OUT, 1, *to) for to in ((2, 1, 3), (1, 3, 2)))
    panel = image.script(pack("B2H2BI", Op.COMPARE, ANSWER, 1, Op.GOTO_IF, 1, image.script(second)), first)
    return _map(image, "#. .M", warps=[_warp((1, 1), 0x7F7F, 0)], signs=[_sign((0, 0), 0, panel)])


def _map_tables(image):
    def habitat(rate, slots):
        return image.add(pack("B3xI", rate, image.add(*(pack("2BH", *slot) for slot in slots))))

    headers = image.add(pack("4I", _town(image), _field(image), _gym(image), _lift(image)))
    land, water, fish = habitat(20, [(2, 4, 3)] * 2 + [(5, 5, 1)] * 10), *[habitat(4, [(10, 20, 4)] * 10)] * 2
    return {
        "map_groups": image.add(pack("2I", 0, headers)),
        "layouts": 0,
        "trades": image.add(pack("12xH42xH2x", 1, 2), pack("12xH42xH2x", 4, 3)),
        "wild": image.add(pack("2B2x2I4xI", 1, 1, land, water, fish), b"\xff"),
        "homes": image.add(pack("2B2h2x", 1, 0, 2, 2), pack("2B2h2x", 1, 1, 3, 2)),
        "respawn_places": image.add(pack("4H", 1, 2, 1, 3)),
        "town_map": image.add(bytes([0, 0, 2, 0, 1, 0])),
        "choice_lists": image.add(bytes(8), pack("IB3x", _labels(image, "UP", "DOWN"), 2)),
        "keyboard": image.add(*(spell(keys)[:-1].ljust(32, b"\0") for keys in ("abc", string.ascii_uppercase, "12"))),
    }


def _labels(image, *labels):
    return image.add(*[pack("I4x", image.add(spell(label))) for label in labels])


def _profile(tables):
    town = {3: Override("Elder"), 4: Override(role=Role.STARTER), 5: Override(trainer=3, by_starter=(2, 1, 0))}
    return Profile(
        name="toy",
        tables=tables,
        routines=ROUTINES,
        ram=RAM,
        save=SAVE,
        offsets=OFFSETS,
        cursors=CURSORS,
        maps=MapFormat(attribute_bytes=4, bikeable_bit=0, escapable_bit=8, town_map_size=(3, 2), town_map_layers=2),
        flags=FLAGS,
        sizes=Sizes(items=300, trainers=6, homes=2, dex_entry_bytes=16),
        ids=Ids(
            pockets={1: "", 2: "ball", 3: "machine", 4: "key"}, losing_specials=(9,), voyage_specials=(10,),
            leader_class=2, named_classes=(2,), class_names={3: "Rival"}, nurse_sprite=_NURSE, ball_sprite=_BALL,
            cleared_by={_TREE: "Cut"}, boulder_sprite=_BOULDER, first_pokemon_sprite=_CREATURE,
            ghost_battle=1 << 20, unveiled_ghost=1 << 21, demonstration=1 << 22,
        ),
        tiles=Tiles(
            shared_count=8, own_count=len(_TILES) - 8, attributes_offset=4, waters=(0x20,), rapids=(0x21,),
            currents={0x22: Direction.DOWN, 0x23: Direction.LEFT}, waterfall=0x22, ice=(0x24,), thin_ice=0x25,
            slopes=(0x44,), spinners={0x41: Direction.RIGHT}, spinner_stop=0x42, warps={0x43: Direction.LEFT},
        ),
        menus=MenuLayout(
            start_menu=("SAVE", "OPTION", "BAG", "POKéMON"), pocket_order=("", "ball", "key"), cases={"machine": 270},
            field_moves={15: 7, 19: 8}, fight_on_text=77,
        ),
        sites={routine: site for site, routine in READERS.items()}
        | {STAGED_READER: Stages({2: Site.SCREEN}), SUBMENU_READER: Site.MENU},
        map_names={TOWN: "moss_town", FIELD: "long_field", GYM: "moss_gym", LIFT: "lift"},
        figure_names=_FIGURES,
        events=EVENTS,
        badges=(Badge("Moss", "moss_gym", "Cut"), Badge("Dune", "dune_gym")),
        towns=("moss_town",),
        parcel=Parcel(("moss_town", "Elder"), EventCondition("met_elder"), ("moss_gym", "Marla"), BadgeCondition(1)),
        scripts={
            "moss_town": Script(town, guards=(Guard((1, 0), EventCondition("met_elder"), "a word with the elder"),)),
            "moss_gym": Script(
                {(1, 1): Override("Crank")}, doors=(Door(("gate_open",), (Talk("Marla"),)),), lever="lever_pulled"
            ),
            "lift": Script(floors=2),
        },
        lever=EventCondition("lever_pulled"),
        lever_name="Crank",
        league=(),
        story_items={},
        givers=Givers(),
        respawn_cells={"moss_gym": (2, 2), "lift": (1, 0)},
    )  # fmt: skip


_IMAGE = _Image(bytes(16))
STOCK = _IMAGE.add(pack("3H", 13, 4, 0))
LABELS = _labels(_IMAGE, "ONE", "TWO")
HARMLESS_SCRIPT, LOSING_SCRIPT, SAILING_SCRIPT = (_IMAGE.script(pack("BH", Op.SPECIAL, each)) for each in (8, 9, 10))
BATTLE_COMMANDS = {command: _IMAGE.add(bytes(8), bytes([command])) + 8 for command in (0x5A, 0x5B, 0x67, 0xF3)}
FIGHT_ON_COMMAND = _IMAGE.add(pack("H6xB", 77, 0x67)) + 8
"""Where a battle's script stands as it asks its questions."""


@cache
def toy_world():
    image = _Image(_IMAGE)
    tables = Tables(**_dex_tables(image), **_trainer_tables(image), **_map_tables(image))
    return World(bytes(image), _profile(tables))
