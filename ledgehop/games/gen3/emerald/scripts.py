"""What Emerald's story does to its maps: who turns the player back, who carries them off, who is really a trainer."""

from collections.abc import Iterator
from dataclasses import replace

from ledgehop.core.conditions import BadgeCondition, Condition, EventCondition, Gone, ItemCondition, MoneyCondition
from ledgehop.core.keys import Board, Talk
from ledgehop.core.maps import Barrier, Cell, Direction, Exit, Place, Role
from ledgehop.games.gen3.profile import Door, Guard, Override, Script

ELITE_FOUR = ("Sidney", "Phoebe", "Glacia", "Drake")

_event = EventCondition
_BRINEY, _ATTENDANT = "Mr. Briney", "Attendant"
_SAILING_FRAMES, _CABLE_CAR_FRAMES = 2000, 1000
_STEPS_ASIDE = Override(steps_aside=True)
_MAY = (3, 6, 0)
"""Brendan, whom a girl meets instead, has nearly the same teams."""


def scripts() -> dict[str, Script]:
    return {**_south_west(), **_boat_and_ports(), **_north(), **_east(), **_seas(), **dict(_league())}


def _rival(beaten: str, trainer: int, by_starter: tuple[int, ...] = _MAY) -> Override:
    return Override("Rival", beaten=_event(beaten), trainer=trainer, by_starter=by_starter)


def _ride(person: str, stand: Cell, to: Place, frames: int, needs: Condition | None = None, answer: int = 0) -> Exit:
    wants = "" if needs is None else f"{person} at hand, and willing to sail there"
    return Exit(stand, to, None, frames, needs, Board(person, lambda _game: (answer,)), wants=wants)


def _bedroom(clock: Cell, stairs: Cell) -> Script:
    answered = ~_event("woke_up_a_champion") | _event("chose_latias_or_latios")
    question = Barrier(
        (stairs,), answered, wants="the answer downstairs that picks Latias or Latios", forces_choice=True
    )
    return Script({clock: Override("Wall Clock")}, barriers=(question,))


def _south_west() -> dict[str, Script]:
    return {
        "inside_of_truck": Script(exits=(Exit((4, 2), Place("littleroot_town", 3, 10), Direction.RIGHT),)),
        "littleroot_town": Script(guards=(Guard((10, 1), _event("met_rival"), "a visit to the neighbours"),)),
        "brendans_house_2f": _bedroom(clock=(5, 1), stairs=(7, 1)),
        "mays_house_2f": _bedroom(clock=(3, 1), stairs=(1, 1)),
        "route_101": Script({3: Override(role=Role.STARTER)}),
        "oldale_town": Script(
            guards=(Guard((0, 10), _event("got_pokedex"), "the Pokédex"),),
            barriers=(Barrier(((0, 11),), _event("got_pokedex"), wants="the Pokédex"),),  # a man stands in the way
        ),
        "route_103": Script({2: _rival("beat_route103_rival", 529)}),
        "petalburg_city": Script(guards=(Guard((8, 10), _event("saw_catching_lesson"), "a visit to the gym"),)),
        "petalburg_woods": Script({3: Override(trainer=10, beaten=_event("beat_petalburg_woods_grunt"))}),
        "rustboro_city": Script({9: Override("Devon Employee"), 14: _rival("met_rustboro_rival", 600, (168, 169, 0))}),
        "rusturf_tunnel": Script({1: Override("Wanda's Boyfriend"), 10: Override("Wanda")}),
    }


def _boat_and_ports() -> dict[str, Script]:
    """Mr. Briney waits wherever he last landed, and retires once Norman is beaten."""
    house, dewford, beach = Place("mr_brineys_house", 5, 4), Place("dewford_town", 11, 9), Place("route_109", 21, 23)
    sailing = _event("recovered_devon_goods") & ~_event("beat_norman")
    briney = Override(_BRINEY)

    def from_the_mainland(port: Place) -> tuple[Exit, ...]:
        waits = _event("got_pokenav") & ~Gone(port.map, _BRINEY)
        return (_ride(_BRINEY, port.cell, dewford, _SAILING_FRAMES, waits),)

    from_dewford = (
        _ride(_BRINEY, dewford.cell, house, _SAILING_FRAMES, sailing),
        _ride(_BRINEY, dewford.cell, beach, _SAILING_FRAMES, sailing & _event("delivered_stevens_letter"), answer=1),
    )
    fee = MoneyCondition(50) | ~_event("delivered_devon_goods")
    return {
        house.map: Script({1: briney}, exits=from_the_mainland(house)),
        dewford.map: Script({2: briney}, exits=from_dewford),
        beach.map: Script({2: briney}, exits=from_the_mainland(beach)),
        "slateport_city": Script({11: Override("Captain Stern")}),
        "oceanic_museum_1f": Script(guards=(Guard((9, 7), fee, "¥50"),)),
        "oceanic_museum_2f": Script({1: Override("Captain Stern", beaten=_event("delivered_devon_goods"))}),
        "sterns_shipyard_1f": Script({1: Override("Dock")}),
    }


def _north() -> dict[str, Script]:
    below, above = "route_112_cable_car_station", "mt_chimney_cable_car_station"
    return {
        "route_110": Script({28: _rival("beat_route110_rival", 530)}),
        "mauville_city": Script({6: Override(beaten=_event("beat_mauville_wally"), leaves_by=(Talk("Wally"),))}),
        "mauville_bike_shop": Script({1: Override("Rydel")}),
        "route_111": Script(guards=(Guard((11, 61), ItemCondition("Go-Goggles"), "the Go-Goggles"),)),
        "route_112": Script(dict.fromkeys((1, 6), Override(wants="Team Magma seen at Meteor Falls"))),
        **{
            station: Script(
                {1: Override(_ATTENDANT)}, exits=(_ride(_ATTENDANT, (6, 7), Place(other, 6, 8), _CABLE_CAR_FRAMES),)
            )
            for station, other in ((below, above), (above, below))
        },
        "meteor_falls_1f_1r": Script({5: _STEPS_ASIDE, 6: _STEPS_ASIDE, 10: Override("Cozmo")}),
        "mt_chimney": Script({2: Override(beaten=_event("beat_mt_chimney_maxie"))}),
        "magma_hideout_4f": Script({6: Override(beaten=_event("groudon_awoke"))}),
    }


def _east() -> dict[str, Script]:
    scope = ItemCondition("Devon Scope")
    kecleon = Override("Kecleon", leaves_by=(Talk("Kecleon"),), leaves_with=scope, wants="the Devon Scope")
    steven = Override(role=Role.PERSON, leaves_by=(Talk("Steven"),))
    return {
        "route_119": Script({16: _rival("beat_route119_rival", 531)}),
        "fortree_city": Script({7: kecleon}),
        "route_120": Script(dict.fromkeys((30, 31, 36), steven)),
        "route_121": Script(dict.fromkeys((12, 13, 14), _STEPS_ASIDE)),
        "mt_pyre_summit": Script({3: Override("Old Woman")}),
        "lilycove_city": Script(
            {17: replace(_rival("beat_lilycove_rival", 664, (1, 2, 0)), leaves_by=(Talk("Rival"),))},
            doors=(Door(("team_aqua_escaped",), wants="Team Aqua driven out of its hideout"),),
        ),
        # Routes take the stairs. A player who stands in the elevator steps out on whatever floor it is at.
        "lilycove_department_store_elevator": Script(
            exits=(Exit((2, 5), Place("lilycove_department_store_1f", 2, 2), Direction.DOWN),)
        ),
        "aqua_hideout_1f": Script(dict.fromkeys((1, 2), Override(wants="the submarine stolen in Slateport"))),
    }


def _seas() -> dict[str, Script]:
    return {
        "mossdeep_city": Script(dict.fromkeys(range(10, 15), _STEPS_ASIDE)),
        "space_center_1f": Script({9: Override(leaves_by=(Talk("Grunt 4"),))}),
        "space_center_2f": Script(dict.fromkeys((5, 6, 7), _STEPS_ASIDE)),
        "seafloor_cavern_entrance": Script({1: Override(wants="a visit to Steven's house")}),
        "seafloor_cavern_room_9": Script({2: Override(trainer=34, beaten=_event("kyogre_awoke"))}),
        "sootopolis_city": Script(
            {1: _STEPS_ASIDE}, doors=(Door(("archie_and_maxie_left",), wants="Kyogre and Groudon calmed"),)
        ),
        "sky_pillar_outside": Script(doors=(Door(("wallace_left_for_sky_pillar",), wants="Wallace's help"),)),
        "sky_pillar_top": Script(
            {1: Override("Sleeping Rayquaza"), 2: Override(needs=_event("rayquaza_calmed_titans"))}
        ),
        "victory_road_1f": Script({4: Override(trainer=519, beaten=_event("beat_victory_road_wally"))}),
    }


def _league() -> Iterator[tuple[str, Script]]:
    admitted = Barrier(((9, 2), (10, 2)), _event("admitted_to_league"), (Talk("Guard"),), BadgeCondition("Feather"))
    yield "pokemon_league_1f", Script(dict.fromkeys((3, 4), Override("Guard")), barriers=(admitted,))
    for name in ELITE_FOUR:
        beaten = f"beat_{name.lower()}"
        room = Script({1: Override(beaten=_event(beaten))}, (Door((beaten,), (Talk(name),)),))
        yield f"{name.lower()}s_room", replace(room, one_way=True, walks_in_to=(6, 7))
    wallace = Override(trainer=335, beaten=_event("beat_wallace"))
    yield "champions_room", Script({1: wallace}, one_way=True, walks_in_to=(6, 6))
