"""What Hoenn's maps do to the ground, where no table shows it."""

from collections.abc import Iterator

from ledgehop.core.conditions import EventCondition, ItemCondition
from ledgehop.core.keys import StepOn, Talk
from ledgehop.core.maps import Barrier, Cell, Place
from ledgehop.games.gen3.emerald.gyms import GYM_EVENTS, gyms
from ledgehop.games.gen3.emerald.mechanisms import Shutters
from ledgehop.games.gen3.profile import FOR_GOOD, Door, Override, Script, combined, scene

PUZZLE_EVENTS = {
    **GYM_EVENTS,
    "mirage_tower_stands": 0x14E,
    "tide_is_high": 0x89A,
    "titans_met": scene(0x405E, 1),
    "sootopolis_is_calm": scene(0x405E, 6),
    "entered_hall_of_fame": 0x864,
    "opened_new_mauville": scene(0x40BA, 1),
    "used_storage_key": 0xEF,
    "used_room_1_key": 0xF0,
    "used_room_2_key": 0xF1,
}

_event = EventCondition


def puzzles() -> dict[str, Script]:
    return combined(gyms(), dict(_dives()), dict(_cracked_floors()), _changing_maps(), _locked_rooms())


def _dives() -> Iterator[tuple[str, Script]]:
    """Where the map's script says where Dive leads."""
    ship, cavern = "abandoned_ship", "seafloor_cavern"
    for name, to, x, y in (
        ("sootopolis_city", "underwater_sootopolis_city", 9, 6),
        ("underwater_sootopolis_city", "sootopolis_city", 29, 53),
        (f"{cavern}_entrance", f"underwater_{cavern}", 6, 5),
        (f"underwater_{cavern}", f"{cavern}_entrance", 10, 17),
        ("route_134", "underwater_route_134", 8, 6),
        ("underwater_route_134", "route_134", 60, 31),
        ("sealed_chamber_outer_room", "underwater_sealed_chamber", 12, 44),
        (f"{ship}_corridors_b1f", f"{ship}_underwater_1", 5, 4),
        (f"{ship}_hidden_floor_corridors", f"{ship}_underwater_1", 5, 4),
        (f"{ship}_underwater_1", f"{ship}_hidden_floor_corridors", 0, 10),
        (f"{ship}_rooms_b1f", f"{ship}_underwater_2", 17, 4),
        (f"{ship}_underwater_2", f"{ship}_rooms_b1f", 13, 7),
        ("marine_cave_entrance", "underwater_marine_cave", 9, 6),
        ("underwater_marine_cave", "marine_cave_entrance", 10, 17),
    ):
        yield name, Script(dives={None: Place(to, x, y)})
    chamber = Place("sealed_chamber_outer_room", 10, 19)
    yield "underwater_sealed_chamber", Script(dives={(12, 44): chamber, None: Place("route_134", 60, 31)})


def _cracked_floors() -> Iterator[tuple[str, Script]]:
    """The Sky Pillar is whole until Rayquaza has been to Sootopolis."""
    whole = Barrier((), ~_event("rayquaza_calmed_titans"))
    falls = {"sky_pillar_2f": "sky_pillar_1f", "sky_pillar_4f": "sky_pillar_3f"}
    for floor in ("1f", "2f", "3f", "4f", "5f", "top"):
        yield (name := f"sky_pillar_{floor}"), Script(relaid=whole, falls_to=falls.get(name))
    yield "granite_cave_b1f", Script(falls_to="granite_cave_b2f")
    yield "mirage_tower_2f", Script(falls_to="mirage_tower_1f")
    yield "mirage_tower_3f", Script(falls_to="mirage_tower_2f")


def _changing_maps() -> dict[str, Script]:
    calmed = _event("sootopolis_is_calm") | (_event("rayquaza_awoke") & _event("rayquaza_calmed_titans"))
    houses = ((9, 6), (9, 17), (9, 26), (44, 17), (8, 35), (53, 28), (45, 6), (48, 25), (51, 36))
    locked = Barrier(houses, ~_event("kyogre_awoke") | _event("archie_and_maxie_left"), wants="the weather calmed")
    near_hideout = StepOn(((13, 15), (14, 15), (21, 20), (22, 20)))
    emblem = ItemCondition("Magma Emblem")
    # The tower stands half of the times that the route is entered, so a call at the nearest house is another try.
    call = Talk("Old Lady", answer=1, map="route_111_old_ladys_rest_stop")
    mirage = Barrier((), ~_event("mirage_tower_stands"), (call,), wants="the Mirage Tower", frames=6000)
    tide = Script(relaid=Barrier((), _event("tide_is_high"), wants="the tide to turn"))
    tomb = Script(doors=(Door(("opened_regi_tombs",), wants="the Sealed Chamber's riddle solved"),))
    later = Script(doors=(Door(("entered_hall_of_fame",), wants="a place in the Hall of Fame"),))
    cyclists_only = Barrier(((7, 4),), ItemCondition("Mach Bike") | ItemCondition("Acro Bike"), wants="a bicycle")
    gates = (f"route_110_seaside_cycling_road_{end}_entrance" for end in ("north", "south"))
    return {
        **dict.fromkeys(gates, Script(barriers=(cyclists_only,), cycle_paths=cyclists_only.cells)),
        **dict.fromkeys(("route_105", "route_120"), tomb),
        **dict.fromkeys(("route_103", "meteor_falls_1f_1r", "route_114_fossil_maniacs_tunnel"), later),
        **dict.fromkeys(("shoal_cave_low_tide_entrance_room", "shoal_cave_low_tide_inner_room"), tide),
        "route_111": Script(doors=tomb.doors, relaid=mirage),
        "route_111_old_ladys_rest_stop": Script({1: Override("Old Lady")}),
        "route_131": Script(relaid=FOR_GOOD),
        "jagged_pass": Script(doors=(Door(("opened_magma_hideout",), (near_hideout,), emblem, "the Magma Emblem"),)),
        "sootopolis_city": Script(barriers=(locked,), relaid=Barrier((), _event("titans_met") & ~calmed)),
    }


def _locked_rooms() -> dict[str, Script]:
    def cabins(*locks: tuple[Cell, str, str]) -> Script:
        return Script(
            {cell: Override(f"{name} Door") for cell, name, _ in locks},
            tuple(Door((used,), (Talk(f"{name} Door"),), ItemCondition(f"{name} Key")) for _, name, used in locks),
        )

    basement = Door(("opened_new_mauville",), (StepOn(((4, 2),)),), ItemCondition("Basement Key"))
    return {
        "abandoned_ship_corridors_b1f": cabins(((11, 4), "Storage", "used_storage_key")),
        "abandoned_ship_hidden_floor_corridors": cabins(
            ((3, 8), "Rm. 1", "used_room_1_key"), ((6, 8), "Rm. 2", "used_room_2_key")
        ),
        "new_mauville_entrance": Script(doors=(basement,)),
        "new_mauville_inside": _new_mauville(),
    }


def _new_mauville() -> Script:
    """A button opens the shutters of its colour, and closes the others."""
    blue, green = 0x4001, 0x4002
    buttons = dict.fromkeys(((30, 38), (4, 26), (16, 22), (6, 11), (13, 10)), blue)
    buttons |= dict.fromkeys(((18, 36), (25, 18), (2, 11), (17, 10)), green)
    blues = tuple((x, y + below) for x, y in ((23, 36), (10, 18), (10, 2)) for below in (0, 1))
    greens = tuple((x, y + below) for x, y in ((37, 35), (28, 24), (10, 26), (21, 4)) for below in (0, 1))
    shutters = Shutters(buttons, {0: blues + greens, blue: greens, green: blues})
    return Script(mechanism=lambda _blocks: shutters, beams=blues + greens)
