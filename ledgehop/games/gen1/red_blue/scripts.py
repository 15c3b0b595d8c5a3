"""What Kanto's map scripts do: who turns the player back, what opens each door, who is really a trainer."""

from dataclasses import replace
from typing import NamedTuple

from ledgehop.core.conditions import (
    AllOf,
    BadgeCondition,
    Condition,
    EventCondition,
    FieldMoveCondition,
    Gone,
    ItemCondition,
    MoneyCondition,
)
from ledgehop.core.game import Readings
from ledgehop.core.keys import PairedSwitches, PushBoulder, Talk, Touch, UseBeside
from ledgehop.core.maps import Barrier, Cell, Place, Role
from ledgehop.games.gen1.profile import Door, Elevator, Fixture, LeverDoor, Script, ThingScript

STARTERS_AT = (0x1D11F, 0x1D130, 0x1D10E)

_event = EventCondition
RIVAL_1, RIVAL_2, RIVAL_3 = 25, 42, 43
_FLOOR, _GATE_ACROSS, _GATE_ALONG, _BARS = 0x0E, 0x54, 0x5F, 0x2D


class ScriptOffsets(NamedTuple):
    """Where the scripts' own tables lie in the cartridge file."""

    viridian_stock: int
    viridian_spinners: int
    hideout_b2f_spinners: int
    hideout_b3f_spinners: int
    celadon_elevator: int
    hideout_elevator: int
    silph_elevator: int
    route_12_snorlax: int
    route_16_snorlax: int


def scripts(shift: int) -> dict[str, Script]:
    offsets = ScriptOffsets(
        viridian_stock=0x02442,
        viridian_spinners=0x74916 + shift,
        hideout_b2f_spinners=0x44E6D,
        hideout_b3f_spinners=0x4526B,
        celadon_elevator=0x4864A,
        hideout_elevator=0x45759,
        silph_elevator=0x45811,
        route_12_snorlax=0x59630,
        route_16_snorlax=0x59970,
    )
    balls = {
        actor: ThingScript(role=Role.STARTER, species_at=at) for actor, at in zip((3, 4, 2), STARTERS_AT, strict=True)
    }
    lab = Script(figures={1: _rival("battled_rival_in_oaks_lab", RIVAL_1, 1), **balls})
    return {"oaks_lab": lab, **kanto_scripts(offsets)}


def kanto_scripts(at: ScriptOffsets) -> dict[str, Script]:
    """Of every map but Oak's lab. Yellow's are these, with some changes."""
    return {
        **_towns(at),
        **_roads(at),
        **_hideout(at),
        **_tower(),
        **_silph(at),
        **_cinnabar(),
        **_seafoam(),
        **_victory_road(),
        **_league(),
    }


def _guard(cells: list[Cell], open_when: Condition, wants: str = "") -> tuple[Barrier, ...]:
    return (Barrier(tuple(cells), open_when, wants=wants),)


def _rival(beaten: str, kind: int, first_party: int, *ambush: Cell) -> ThingScript:
    return ThingScript("Rival", beaten=_event(beaten), rival_parties=(kind, first_party), ambush=ambush)


def _next_switch(game: Readings) -> int:
    """The two cans' numbers stand in two bytes among the story flags just below the events."""
    lowest_bit = -24 if game.event("1st_lock_opened") else -32
    return sum(game.event(lowest_bit + bit) << bit for bit in range(4))


def _towns(at: ScriptOffsets) -> dict[str, Script]:
    seven_badges = AllOf(tuple(BadgeCondition(number) for number in range(1, 8)))
    may_board = ItemCondition("S.S.Ticket") & ~_event("ss_anne_left")
    cans = ("Trash Can", *(f"Trash Can {number}" for number in range(2, 16)))
    switches = PairedSwitches(cans, cans[::2], _event("1st_lock_opened"), _next_switch)
    machine = ThingScript("Vending Machine", Role.VENDING_MACHINE)
    return {
        "viridian_city": Script(
            guards=_guard([(19, 9)], _event("got_pokedex"), "the parcel delivered")
            + _guard([(32, 8)], seven_badges, "the other seven badges")
        ),
        "viridian_mart": Script(figures={1: ThingScript(stock_at=at.viridian_stock, needs=_event("oak_got_parcel"))}),
        "viridian_gym": Script(spinners_at=at.viridian_spinners),
        "pewter_city": Script(guards=_guard([(35, 17), (36, 17), (37, 18), (37, 19)], BadgeCondition("Boulder"))),
        "mt_moon_b2f": Script(
            figures={
                1: ThingScript(beaten=_event("beat_mt_moon_exit_super_nerd")),
                6: ThingScript("Dome Fossil", leaves_by=(Talk("Dome Fossil"),)),
                7: ThingScript("Helix Fossil", leaves_by=(Talk("Helix Fossil"),)),
            }
        ),
        "cerulean_city": Script(
            figures={
                1: _rival("beat_cerulean_rival", RIVAL_1, 7, (20, 6), (21, 6)),
                2: ThingScript(beaten=_event("beat_cerulean_rocket_thief"), leaves_by=(Talk("Rocket"),)),
                10: ThingScript(wants="a place in the Hall of Fame"),
                11: ThingScript(wants="the S.S. Ticket from Bill"),
            }
        ),
        "route_24": Script(figures={1: ThingScript(beaten=_event("beat_route24_rocket"))}),
        "bills_house": Script(
            figures={1: ThingScript("Bill as a Pokémon"), 2: ThingScript("Bill"), 3: ThingScript("Bill")}
        ),
        "vermilion_city": Script(guards=_guard([(18, 30)], may_board, "the S.S. Ticket, while the ship is in port")),
        "ss_anne_2f": Script(figures={2: _rival("beat_ss_anne_rival", RIVAL_2, 1, (36, 8), (37, 8))}),
        "ss_anne_3f": Script(carpets=False),
        "ss_anne_bow": Script(carpet_tile=0x15),
        "pokemon_fan_club": Script(figures={5: ThingScript("Chairman")}),
        "vermilion_gym": Script(doors=(Door((2, 2), _event("2nd_lock_opened"), 0x24, 0x05, (switches,)),)),
        "rock_tunnel_1f": Script(carpets=True),
        "celadon_mart_roof": Script(signs=dict.fromkeys([(10, 1), (11, 1), (12, 2)], machine)),
        "celadon_mart_elevator": Script(elevator=Elevator(at.celadon_elevator, 5)),
        "game_corner_prize_room": Script(signs=dict.fromkeys([(2, 2), (4, 2), (6, 2)], ThingScript("Prize Counter"))),
        "fighting_dojo": Script(figures={1: ThingScript("Karate Master", beaten=_event("beat_karate_master"))}),
        "saffron_city": Script(
            figures={
                3: ThingScript(wants="Team Rocket driven out of Silph Co."),
                14: ThingScript(wants="Mr. Fuji rescued"),
            }
        ),
        **{f"safari_zone_{part}": Script(safari=True) for part in ("center", "east", "north", "west")},
        "safari_zone_gate": Script(
            guards=_guard([(3, 2), (4, 2)], MoneyCondition(500) | _event("in_safari_zone"), "¥500")
        ),
    }


def _roads(at: ScriptOffsets) -> dict[str, Script]:
    drink = ItemCondition("Fresh Water") | ItemCondition("Soda Pop") | ItemCondition("Lemonade")
    quenched = _event("gave_saffron_guards_drink") | drink
    saffron_gates = {5: [(3, 3), (4, 3)], 6: [(3, 2), (4, 2)], 7: [(3, 3), (3, 4)], 8: [(2, 3), (2, 4)]}
    snorlax = ThingScript(
        role=Role.POKEMON, leaves_by=(UseBeside("Poké Flute"),), leaves_with=ItemCondition("Poké Flute")
    )
    badge_rows = {"Cascade": 136, "Thunder": 119, "Rainbow": 105, "Soul": 96, "Marsh": 85, "Volcano": 56, "Earth": 35}
    badge_checks = [
        Barrier(tuple((x, y) for x in range(14 if badge == "Earth" else 20)), BadgeCondition(badge))
        for badge, y in badge_rows.items()
    ]
    return {
        **{
            f"route_{number}_gate": Script(guards=_guard(cells, quenched, "a drink for the guard"))
            for number, cells in saffron_gates.items()
        },
        "route_12": Script(figures={1: replace(snorlax, species_at=at.route_12_snorlax)}),
        "route_16": Script(figures={7: replace(snorlax, species_at=at.route_16_snorlax)}),
        "route_16_gate_1f": Script(guards=_guard([(4, y) for y in range(7, 11)], ItemCondition("Bicycle"))),
        "route_17": Script(slope=True, surfable=False),
        "route_18_gate_1f": Script(guards=_guard([(4, y) for y in range(3, 7)], ItemCondition("Bicycle"))),
        "route_22": Script(
            figures={
                1: _rival("beat_route22_rival_1st_battle", RIVAL_1, 4),
                2: replace(
                    _rival("beat_route22_rival_2nd_battle", RIVAL_2, 10, (29, 4), (29, 5)),
                    needs=BadgeCondition("Earth"),
                ),
            }
        ),
        "route_22_gate": Script(guards=_guard([(4, 2), (5, 2)], BadgeCondition("Boulder"))),
        "route_23": Script(guards=tuple(badge_checks)),
    }


def _hideout(at: ScriptOffsets) -> dict[str, Script]:
    found, guard_beaten = _event("found_rocket_hideout"), _event("beat_rocket_hideout_1_trainer_4")
    left, right = _event("beat_rocket_hideout_4_trainer_0"), _event("beat_rocket_hideout_4_trainer_1")
    return {
        "game_corner": Script(
            figures={11: ThingScript(beaten=Gone("game_corner", "Rocket"), leaves_by=(Talk("Rocket"),))},
            signs={(9, 4): ThingScript("Poster")},
            fixtures={(7, 13): Fixture("Slot Machine", from_below=False)},
            doors=(Door((8, 2), found, 0x2A, 0x43, (Talk("Poster"),)),),
        ),
        "rocket_hideout_b1f": Script(
            carpets=True, doors=(Door((12, 8), guard_beaten, _GATE_ACROSS, _FLOOR, wants="its guard beaten"),)
        ),
        "rocket_hideout_b2f": Script(carpets=True, spinners_at=at.hideout_b2f_spinners),
        "rocket_hideout_b3f": Script(spinners_at=at.hideout_b3f_spinners),
        "rocket_hideout_b4f": Script(
            carpets=True,
            figures={
                1: ThingScript(beaten=_event("beat_rocket_hideout_giovanni")),
                8: ThingScript(needs=_event("beat_rocket_hideout_giovanni")),
                9: ThingScript(needs=_event("rocket_dropped_lift_key")),
            },
            doors=(
                Door((12, 5), left & right, _BARS, _FLOOR, (Talk("Rocket", done=left), Talk("Rocket 2", done=right))),
            ),
        ),
        "rocket_hideout_elevator": Script(elevator=Elevator(at.hideout_elevator, 3, ItemCondition("Lift Key"))),
    }


def _tower() -> dict[str, Script]:
    haunted = Script(haunted_without="Silph Scope")
    unmasked = _event("beat_ghost_marowak") | ItemCondition("Silph Scope")
    return {
        **{f"pokemon_tower_{floor}f": haunted for floor in (3, 4, 5, 7)},
        "pokemon_tower_2f": Script(figures={1: _rival("beat_pokemon_tower_rival", RIVAL_2, 4, (15, 5), (14, 6))}),
        "pokemon_tower_6f": replace(
            haunted, guardian_at=(10, 16), guards=_guard([(10, 16)], unmasked, "the Silph Scope")
        ),
    }


def _silph(at: ScriptOffsets) -> dict[str, Script]:
    across, along = _GATE_ACROSS, _GATE_ALONG
    gates = {
        2: [(2, 2, across), (2, 5, across)],
        3: [(4, 4, along), (8, 4, along)],
        4: [(2, 6, across), (6, 4, across)],
        5: [(3, 2, along), (3, 6, along), (7, 5, along)],
        6: [(2, 6, along)],
        7: [(5, 3, across), (10, 2, across), (10, 6, across)],
        8: [(3, 4, along)],
        9: [(1, 4, along), (9, 2, across), (9, 5, across), (5, 6, along)],
        10: [(5, 4, across)],
        11: [(3, 6, 0x20)],
    }
    casts = {
        7: {1: ThingScript("Lapras Keeper"), 9: _rival("beat_silph_co_rival", RIVAL_2, 7, (3, 2), (3, 3))},
        11: {3: ThingScript(beaten=_event("beat_silph_co_giovanni"))},
    }
    floors = {"silph_co_elevator": Script(elevator=Elevator(at.silph_elevator, 11))}
    for floor, blocks in gates.items():
        doors = []
        for number, (x, y, shut) in enumerate(blocks, 1):
            unlocked = _event(f"silph_co_{floor}_unlocked_door{number if len(blocks) > 1 else ''}")
            doors.append(Door((x, y), unlocked, shut, keys=(Touch(),), needs=ItemCondition("Card Key")))
        floors[f"silph_co_{floor}f"] = Script(figures=casts.get(floor, {}), doors=tuple(doors))
    return floors


def _cinnabar() -> dict[str, Script]:
    def gates(shut_at_first: list[tuple[int, int, int]], open_at_first: list[tuple[int, int, int]]) -> Script:
        doors = [LeverDoor((x, y), shut, _FLOOR, open_with_lever=True) for x, y, shut in shut_at_first]
        doors += [LeverDoor((x, y), shut, _FLOOR, open_with_lever=False) for x, y, shut in open_at_first]
        return Script(lever_doors=tuple(doors))

    across, along = _GATE_ACROSS, _GATE_ALONG
    first_floor = Place("pokemon_mansion_1f", 16, 14)
    quizzes = [
        (9, 3, across, 0),
        (6, 3, across, 1),
        (6, 6, across, 1),
        (3, 8, along, 1),
        (2, 6, across, 0),
        (2, 3, across, 1),
    ]
    quiz_doors = [
        Door(
            (x, y),
            _event(f"cinnabar_gym_gate{n}_unlocked"),
            shut,
            _FLOOR,
            (Talk(f"Quiz {n}" if n > 1 else "Quiz", answer),),
        )
        for n, (x, y, shut, answer) in enumerate(quizzes, 1)
    ]
    return {
        "cinnabar_island": Script(guards=_guard([(18, 4)], ItemCondition("Secret Key"))),
        "cinnabar_gym": Script(
            figures={
                number + 2: ThingScript(beaten=_event(f"beat_cinnabar_gym_trainer_{number}")) for number in range(7)
            },
            doors=tuple(quiz_doors),
        ),
        "pokemon_mansion_1f": gates([(8, 3, _BARS), (10, 8, _BARS), (13, 13, _BARS)], [(12, 6, _BARS)]),
        "pokemon_mansion_2f": gates([(9, 4, across), (3, 11, along)], [(4, 2, along)]),
        "pokemon_mansion_3f": replace(
            gates([(7, 5, along)], [(7, 2, along)]),
            holes={(16, 14): first_floor, (17, 14): first_floor, (19, 14): Place("pokemon_mansion_2f", 18, 14)},
        ),
        "pokemon_mansion_b1f": gates([(4, 3, along), (8, 8, across)], [(13, 8, _BARS), (6, 11, along)]),
    }


def _seafoam() -> dict[str, Script]:
    """Two boulders dropped through every floor dam each current. Until then its water is shut."""

    def dam(*floors: tuple[str, int, Cell, Cell]) -> tuple[Condition, tuple[PushBoulder, ...]]:
        keys = [
            PushBoulder(
                f"seafoam_islands_{floor}", holes[boulder], _event(f"seafoam{number}_boulder{boulder + 1}_down_hole")
            )
            for boulder in (0, 1)
            for floor, number, *holes in floors
        ]
        return AllOf(tuple(key.done for key in keys)), tuple(keys)

    upper = dam(("1f", 1, (17, 6), (24, 6)), ("b1f", 2, (18, 6), (23, 6)), ("b2f", 3, (19, 6), (22, 6)))
    lower = dam(("b3f", 4, (3, 16), (6, 16)))
    strength = FieldMoveCondition("Strength")

    def holes(below: str, *falls: tuple[Cell, Cell]) -> dict[Cell, Place]:
        return {hole: Place(f"seafoam_islands_{below}", *landing) for hole, landing in falls}

    return {
        "seafoam_islands_1f": Script(holes=holes("b1f", ((17, 6), (18, 7)), ((24, 6), (23, 7)))),
        "seafoam_islands_b1f": Script(holes=holes("b2f", ((18, 6), (19, 7)), ((23, 6), (22, 7)))),
        "seafoam_islands_b2f": Script(
            holes=holes("b3f", ((19, 6), (18, 7)), ((22, 6), (19, 7))), guards=_guard([(19, 6), (22, 6)], upper[0])
        ),
        "seafoam_islands_b3f": Script(
            holes=holes("b4f", ((3, 16), (4, 14)), ((6, 16), (5, 14))),
            guards=(*_guard([(3, 16), (6, 16)], lower[0]), Barrier(((15, 8), (20, 17), (21, 17)), *upper, strength)),
        ),
        "seafoam_islands_b4f": Script(
            guards=(*_guard([(20, 16), (21, 16)], upper[0]), Barrier(((7, 12),), *lower, strength))
        ),
    }


def _victory_road() -> dict[str, Script]:
    def push(floor: int, to: Cell, switch: str = "") -> PushBoulder:
        return PushBoulder(f"victory_road_{floor}f", to, _event(f"victory_road_{floor}_boulder_on_switch{switch}"))

    def door(block: Cell, open_block: int, *keys: PushBoulder) -> Door:
        return Door(block, keys[-1].done, open=open_block, keys=keys, needs=FieldMoveCondition("Strength"))

    return {
        "victory_road_1f": Script(doors=(door((4, 6), 0x1D, push(1, (17, 13))),)),
        "victory_road_2f": Script(
            doors=(
                door((3, 4), 0x15, push(2, (1, 16), "1")),
                door((11, 7), 0x1D, push(3, (23, 15), "2"), push(2, (9, 16), "2")),
            )
        ),
        "victory_road_3f": Script(
            doors=(door((3, 5), 0x1D, push(3, (3, 5), "1")),), holes={(23, 15): Place("victory_road_2f", 22, 16)}
        ),
    }


def _league() -> dict[str, Script]:
    def room(owner: str, shut: int, open_block: int) -> Script:
        beaten = _event(f"beat_{owner.lower()}s_room_trainer_0")
        return Script(doors=(Door((2, 0), beaten, shut, open_block, (Talk(owner),)),), one_way=True, escapable=False)

    unlocked = ~_event("lances_room_lock_door")
    entrance = (Door((2, 6), unlocked, 0x72, 0x31), Door((3, 6), unlocked, 0x73, 0x32))
    return {
        "loreleis_room": room("Lorelei", 0x24, 0x05),
        "brunos_room": room("Bruno", 0x24, 0x05),
        "agathas_room": room("Agatha", 0x3B, 0x0E),
        "lances_room": Script(
            one_way=True,
            doors=entrance,
            figures={1: ThingScript(beaten=_event("beat_lance"))},
        ),
        "champions_room": Script(one_way=True, figures={1: _rival("beat_champion_rival", RIVAL_3, 1)}),
    }
