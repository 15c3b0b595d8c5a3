"""What FireRed's map scripts do: who turns the player back, what opens each door, who is really a trainer."""

from dataclasses import replace

from ledgehop.core.conditions import (
    AllOf,
    BadgeCondition,
    EventCondition,
    FieldMoveCondition,
    ItemCondition,
    MoneyCondition,
)
from ledgehop.core.game import Readings
from ledgehop.core.keys import PairedSwitches, PushBoulder, Talk, Touch
from ledgehop.core.maps import Barrier, Cell, Role
from ledgehop.games.gen3.frlg.events import SILPH_DOORS, silph_doors
from ledgehop.games.gen3.frlg.seafoam import seafoam
from ledgehop.games.gen3.frlg.sevii import BILLS_INVITATION, VERMILION_FERRIES, sevii_islands
from ledgehop.games.gen3.profile import Door, Guard, Override, Script, scene

LEVER = "Statue"

_event = EventCondition


def scripts() -> dict[str, Script]:
    return {
        **_north(),
        **_south(),
        **_roads(),
        **_team_rocket(),
        **_cinnabar(),
        **_victory_road(),
        **_league(),
        **seafoam(),
        **sevii_islands(),
    }


def _rival(beaten: str, first_trainer: int) -> Override:
    return Override(beaten=_event(beaten), trainer=first_trainer, by_starter=(2, 1, 0))


def _north() -> dict[str, Script]:
    seven_badges = AllOf(tuple(BadgeCondition(number) for number in range(1, 8)))
    starters: dict[int | Cell, Override] = dict.fromkeys((5, 6, 7), Override(role=Role.STARTER))
    return {
        "oaks_lab": Script(overrides={**starters, 8: _rival("battled_rival_in_oaks_lab", 326)}, sparring=True),
        "viridian_city": Script(
            overrides={4: Override("Teacher")},
            guards=(Guard((36, 11), seven_badges, "the other seven badges"),),
            barriers=(Barrier(((21, 11), (22, 11)), _event("got_pokedex"), wants="the parcel delivered"),),
        ),
        "viridian_mart": Script(overrides={1: Override(needs=_event("oak_got_parcel"))}),
        "pewter_city": Script(guards=(Guard((42, 21), BadgeCondition("Boulder")),)),
        "mt_moon_b2f": Script(
            overrides={
                1: Override("Dome Fossil", leaves_by=(Talk("Dome Fossil"),)),
                2: Override("Helix Fossil", leaves_by=(Talk("Helix Fossil"),)),
            }
        ),
        "cerulean_city": Script(
            overrides={
                2: Override(leaves_by=(Talk("Rocket"),)),
                8: _rival("beat_cerulean_rival", 332),
                12: Override(wants="a place in the Hall of Fame, and the Sapphire delivered"),
            },
            barriers=(
                Barrier(((30, 12), (26, 31), (27, 31)), _event("got_ss_ticket"), wants="the S.S. Ticket from Bill"),
            ),
        ),
        "bills_house": Script(overrides={2: Override("Bill as a Pokémon"), (4, 5): Override("Cell Separator")}),
    }


def _next_switch(game: Readings) -> int:
    """Two of the gym's variables hold the cans' numbers, which count from 1."""
    variable = 0x4001 if game.event("1st_lock_opened") else 0x4000
    return sum(game.event(scene(variable, number)) for number in range(2, 16))


def _south() -> dict[str, Script]:
    may_board = ItemCondition("S.S. Ticket") & ~_event("ss_anne_left")
    cans = ("Trash Can", *(f"Trash Can {number}" for number in range(2, 16)))
    machine = Override("Vending Machine", Role.VENDING_MACHINE, sells=("Fresh Water", "Soda Pop", "Lemonade"))
    return {
        "vermilion_city": Script(
            guards=(Guard((22, 33), may_board, "the S.S. Ticket, while the ship is in port"),), exits=VERMILION_FERRIES
        ),
        "ss_anne_2f": Script(overrides={1: _rival("beat_ss_anne_rival", 426)}),
        "pokemon_fan_club": Script(overrides={1: Override("Chairman")}),
        "vermilion_gym": Script(
            overrides={(x, y): Override("Trash Can") for y in (10, 12, 14) for x in range(1, 10, 2)},
            doors=(Door(("2nd_lock_opened",), (PairedSwitches(cans, cans, _event("1st_lock_opened"), _next_switch),)),),
        ),
        "celadon_mart_roof": Script(overrides={(x, 3): machine for x in (10, 11, 12)}),
        "celadon_mart_elevator": Script(floors=5),
        "fighting_dojo": Script(overrides={5: Override(beaten=_event("beat_karate_master"))}),
        "saffron_city": Script(
            overrides={3: Override(wants="Team Rocket driven out of Silph Co.")},
            barriers=(Barrier(((33, 31),), _event("rescued_mr_fuji"), wants="Mr. Fuji rescued"),),
        ),
        **{f"safari_zone_{part}": Script(safari=True) for part in ("center", "east", "north", "west")},
        "safari_zone_gate": Script(guards=(Guard((4, 3), MoneyCondition(500) | _event("in_safari_zone"), "¥500"),)),
    }


def _roads() -> dict[str, Script]:
    tea, bicycle = _event("got_tea"), _event("got_bicycle")
    snorlax = Override(needs=ItemCondition("Poké Flute"), leaves_with=ItemCondition("Poké Flute"))
    early_rival, late_rival = _rival("beat_route22_rival_1st_battle", 329), _rival("beat_route22_rival_2nd_battle", 435)
    late_rival = replace(late_rival, needs=BadgeCondition("Earth"))
    badge_checks = [(13, 149), (7, 140), (12, 123), (11, 111), (9, 94), (12, 61), (1, 35)]
    return {
        **{
            f"route_{number}_gate": Script(guards=(Guard(cell, tea, "Tea for the guard"),))
            for number, cell in ((5, (4, 5)), (6, (4, 5)), (7, (6, 5)), (8, (6, 5)))
        },
        "route_12": Script(overrides={5: snorlax}),
        "route_16": Script(overrides={10: snorlax}),
        "route_16_gate_1f": Script(guards=(Guard((6, 12), bicycle, "a Bicycle"),)),
        "route_18_gate_1f": Script(guards=(Guard((6, 6), bicycle, "a Bicycle"),)),
        "route_22": Script(overrides={1: replace(early_rival, returns_as=late_rival)}),
        "route_22_gate": Script(guards=(Guard((7, 2), BadgeCondition("Boulder")),)),
        "route_23": Script(guards=tuple(Guard(at, BadgeCondition(badge)) for badge, at in enumerate(badge_checks, 2))),
    }


def _team_rocket() -> dict[str, Script]:
    sentries = ("beat_rocket_hideout_4_trainer_0", "beat_rocket_hideout_4_trainer_1")
    scope = ItemCondition("Silph Scope")
    haunted = Script(wild_needs=scope)
    silph = {
        f"silph_co_{floor}f": Script(
            doors=tuple(
                Door((door,), (Touch(),), _event("got_card_key"), "the Card Key") for door in silph_doors(floor)
            )
        )
        for floor in SILPH_DOORS
    }
    return {
        "game_corner": Script(
            overrides={
                11: Override(leaves_by=(Talk("Rocket"),)),
                (11, 1): Override("Poster"),
                (5, 6): Override("Slot Machine"),
            },
            doors=(Door(("found_rocket_hideout",), (Talk("Poster"),)),),
        ),
        "rocket_hideout_b1f": Script(doors=(Door(("beat_rocket_hideout_1_trainer_4",), wants="its guard beaten"),)),
        "rocket_hideout_b4f": Script(
            overrides={
                2: Override(needs=_event("beat_rocket_hideout_giovanni")),
                4: Override(needs=_event("rocket_dropped_lift_key")),
            },
            doors=(Door(sentries, (Talk("Rocket 2"), Talk("Rocket 3"))),),
        ),
        "rocket_hideout_elevator": Script(floors=3, floors_need=_event("got_lift_key")),
        "pokemon_tower_2f": Script(overrides={1: _rival("beat_pokemon_tower_rival", 429)}),
        **{f"pokemon_tower_{floor}f": haunted for floor in (3, 4, 5, 7)},
        "pokemon_tower_6f": replace(
            haunted, guards=(Guard((11, 15), _event("beat_ghost_marowak") | scope, "the Silph Scope"),)
        ),
        **silph,
        "silph_co_7f": replace(
            silph["silph_co_7f"], overrides={1: _rival("beat_silph_co_rival", 432), 2: Override("Lapras Keeper")}
        ),
        "silph_co_11f": replace(silph["silph_co_11f"], overrides={1: Override("President"), 3: Override(trainer=349)}),
        "silph_co_elevator": Script(floors=11),
    }


def _cinnabar() -> dict[str, Script]:
    quizzes = [((22, 10), 0), ((15, 2), 1), ((13, 10), 1), ((13, 17), 1), ((1, 18), 0), ((1, 10), 1)]
    statues = {"1f": [(5, 5)], "2f": [(2, 16)], "3f": [(12, 5)], "b1f": [(24, 29), (27, 5)]}
    return {
        "cinnabar_island": Script(guards=(Guard((20, 5), _event("got_secret_key"), "the Secret Key"),)),
        "cinnabar_pokecenter": Script(exits=(BILLS_INVITATION,)),
        "cinnabar_gym": Script(
            overrides={cell: Override("Quiz") for cell, _ in quizzes},
            doors=tuple(
                Door((f"cinnabar_gym_gate{n}_unlocked",), (Talk(f"Quiz {n}" if n > 1 else "Quiz", answer),))
                for n, (_, answer) in enumerate(quizzes, 1)
            ),
        ),
        **{
            f"pokemon_mansion_{floor}": Script(
                overrides=dict.fromkeys(cells, Override(LEVER)), lever="mansion_switch_on"
            )
            for floor, cells in statues.items()
        },
    }


def _victory_road() -> dict[str, Script]:
    def door(*pushes: tuple[int, Cell, str]) -> Door:
        events = [f"victory_road_{floor}_boulder_on_switch{switch}" for floor, _, switch in pushes]
        keys = (
            PushBoulder(f"victory_road_{floor}f", to, _event(event))
            for (floor, to, _), event in zip(pushes, events, strict=True)
        )
        return Door((events[-1],), tuple(keys), FieldMoveCondition("Strength"))

    return {
        "victory_road_1f": Script(doors=(door((1, (20, 16), "")),)),
        "victory_road_2f": Script(doors=(door((2, (2, 19), "1")), door((3, (34, 18), "2"), (2, (14, 19), "2")))),
        "victory_road_3f": Script(doors=(door((3, (7, 7), "1")),)),
    }


def _league() -> dict[str, Script]:
    def room(owner: str, beaten: str, rematch: int, walks_in_to: Cell = (6, 7)) -> Script:
        member = Override(beaten=_event(beaten), rematch=("delivered_sapphire", rematch))
        door = Door((beaten,), (Talk(owner),))
        return Script(overrides={1: member}, doors=(door,), one_way=True, walks_in_to=walks_in_to)

    lorelei_is_in = ~_event("got_national_dex") | _event("delivered_sapphire")
    champion = replace(_rival("beat_champion_rival", 438), rematch=("delivered_sapphire", 739))
    return {
        "indigo_plateau_lobby": Script(
            barriers=(Barrier(((4, 2),), lorelei_is_in, wants="Lorelei back, once Celio has the Sapphire"),)
        ),
        "loreleis_room": room("Lorelei", "beat_loreleis_room_trainer_0", 735),
        "brunos_room": room("Bruno", "beat_brunos_room_trainer_0", 736),
        "agathas_room": room("Agatha", "beat_agathas_room_trainer_0", 737),
        "lances_room": room("Lance", "beat_lance", 738, (6, 10)),
        "champions_room": Script(overrides={1: champion}, one_way=True, walks_in_to=(6, 9)),
    }
