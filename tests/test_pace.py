"""What saves frames: one-hit setups, potions before a fight, routes with Repels, and experience for a trainee."""

from dataclasses import replace

import pytest
import toys
from staging import Stage, held, logged, smoothly
from toys import RULES, battle, drawn, fighter, pokemon, species

from ledgehop.core.battle import BattleKind, Fight, Run, UseItem
from ledgehop.core.dex import Move
from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Place, Thing
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.state import KnownMove
from ledgehop.goals import CandyGoal, GymGoal, HealGoal, SellGoal, TeamGoal
from ledgehop.goals.base import Origin
from ledgehop.tools import Challenge, Destination, decide_action, go, make_room
from ledgehop.tools.autobattle.rehearsal import Opponent, survival_chance
from ledgehop.tools.challenges.nuzlocke import Nuzlocke
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.menus.medicine import restore_pp
from ledgehop.tools.navigation.lineup import chance_of, opposition
from ledgehop.tools.pathfinding.challenging import stance_to_challenge
from ledgehop.tools.pathfinding.grid import SHUT, Grid
from ledgehop.tools.pathfinding.obstacles import Tolls
from ledgehop.tools.pathfinding.router import Router

FAST = species(base=(70, 70, 70, 130, 70))
STURDY = pokemon(toys.BODY_SLAM, kind=species(base=(150, 70, 150, 30, 150)))
FRAIL = pokemon(toys.BODY_SLAM, kind=species(base=(20, 130, 20, 20, 20)), level=22)
STRENGTH = Move(70, "Strength", "Normal", 80, 1.0, 15)


def test_x_accuracy_makes_a_one_hit_move_the_plan():
    me = fighter(toys.TACKLE, toys.HORN_DRILL, kind=FAST)
    state = battle(me, RULES.enter(STURDY), later=[STURDY] * 3, bag={toys.X_ACCURACY: 1})
    assert decide_action(state, "smart") == UseItem(toys.X_ACCURACY)
    assert decide_action(replace(state, me=RULES.after_item(me, toys.X_ACCURACY), bag={}), "smart") == Fight(1)


@pytest.mark.parametrize(("later", "move"), [(0, toys.THRASH), (5, STRENGTH)])
def test_thrash_is_not_begun_where_its_confusion_would_meet_later_foes(later, move):
    me = fighter(toys.THRASH, STRENGTH, kind=FAST, pp=[20, 3 if later == 0 else 15])
    order = decide_action(battle(me, RULES.enter(FRAIL), later=[FRAIL] * later), "smart")
    assert me.moves[order.slot].move is move


@pytest.mark.parametrize(("repel", "steps"), [(False, 7), (True, 5)])
def test_with_a_repel_the_way_leads_through_the_grass(repel, steps):
    area, marks = drawn('S""""T ......')
    grid = Grid(area)
    assert len(grid.path(grid.costs(repel=repel), marks["S"], [marks["T"]])) == steps


def test_a_potion_that_the_fight_would_need_is_taken_before_it(early):
    Stage(early).party(("Nibbet", 8)).repel().bag({"Tonic": 9})
    go(early, Destination.area(early.game.atlas.areas["Fernby Gym"]))
    Stage(early).hp(0, early.game.party()[0].max_hp * 3 // 5)
    kinds = [event["event"] for event in smoothly(early, GymGoal("Fernby"))]
    assert kinds.index("use") < kinds.index("battle")


def test_a_trainee_is_shown_to_each_of_a_leaders_pokemon(early):
    Stage(early).party(("Puddlet", 20), ("Nibbet", 3)).repel()
    orders = logged(smoothly(early, GymGoal("Fernby", trainee="Nibbet")), "turn", "order")
    assert orders.count("switch to Puddlet") == len(early.game.team(early.locations.leader("Fernby")))
    starter, trainee = early.game.party()
    assert (starter.species.name, trainee.species.name) == ("Puddlet", "Nibbet")
    assert trainee.level > 3


class CapAtTen(Challenge):
    def level_cap(self, game, trainer):
        return 10 if trainer.badge is not None else None


@pytest.mark.parametrize(("challenges", "level", "left"), [([], 13, {}), ([CapAtTen()], 10, {"Honey": 3})])
def test_candies_go_to_the_main_fighter_as_far_as_a_cap_allows(early, challenges, level, left):
    Stage(early).party(("Nibbet", 3), ("Puddlet", 9)).bag({"Honey": 4})
    early.rulebook = Rulebook(early.game, challenges)
    smoothly(early, CandyGoal())
    assert ([each.level for each in early.game.party()], held(early)) == ([3, level], left)


def test_a_full_bag_feeds_no_candy_under_a_cap(early):
    Stage(early).party(("Puddlet", 10)).fill_bag({"Honey": 2})
    early.rulebook = Rulebook(early.game, [CapAtTen()])
    make_room(early)
    assert (early.game.party()[0].level, held(early)["Honey"], early.game.bag_room()) == (10, 2, 1)


def test_a_trainee_stays_in_front_of_a_named_team(early):
    Stage(early).party(("Puddlet", 20), ("Nibbet", 3)).repel()
    smoothly(early, TeamGoal(["Puddlet"]), GymGoal("Fernby", trainee="Nibbet"))
    assert early.game.party()[1].level > 3


def test_a_shipped_mission_sells_nothing_from_a_players_save(early):
    Stage(early).bag({"Amber": 1})
    early.permissions = CAREFUL
    with pytest.raises(Impossible, match="--allow toss"):
        SellGoal("Amber").but(origin=Origin.STORYLINE).run(early)
    assert held(early) == {"Amber": 1}


def test_the_refills_that_are_to_be_kept_stay_in_the_bag(early):
    Stage(early).party(("Puddlet", 20), ("Cinderpup", 20)).pp(0, 0, 0, 0, 0).pp(1, 0, 0, 0, 0).bag({"Sap": 4})
    restore_pp(early, keep=3)
    assert held(early) == {"Sap": 3}


def test_an_elixir_between_two_battles_is_counted_on():
    me, opponents = fighter(toys.SURF, kind=FAST, level=60, pp=[3]), [Opponent((FRAIL,) * 3, None)] * 2
    me = me._replace(moves=(*me.moves, KnownMove(toys.SPLASH, 40)))
    assert survival_chance(RULES, [me], opponents, {}) == 0
    assert survival_chance(RULES, [me], opponents, {toys.ELIXIR: 1}) > 0.99


def test_a_team_that_may_not_faint_is_judged_alike_in_any_order(early):
    Stage(early).party(("Cinderpup", 9), ("Puddlet", 7))
    early.rulebook = Rulebook(early.game, [Nuzlocke()])
    party, fights = early.game.party(), [opposition(early, early.locations.leader("Fernby"), items=False)]
    assert 0 < chance_of(early, party, fights) == chance_of(early, party[::-1], fights) < 1


def test_a_thrash_that_has_to_come_is_not_put_off():
    """The forecast does not charge for its confusion, so a feeble move once looked cheaper in every turn."""
    me = fighter(toys.THRASH, toys.ABSORB, kind=FAST, level=26)
    foe = fighter(toys.TACKLE, kind=species("Grass", base=(110, 60, 80, 40, 120)), level=26)
    order = decide_action(battle(RULES.after(foe, me, toys.SAND_ATTACK)[1], foe), "smart")
    assert me.moves[order.slot].move is toys.THRASH


@pytest.mark.parametrize(("foe_hp", "runs"), [(None, True), (1, False)])
def test_a_slow_pokemon_tries_to_run_where_the_fight_would_take_longer(foe_hp, runs):
    me = fighter(toys.TACKLE, kind=species(base=(70, 70, 70, 30, 70)))
    foe = fighter(toys.TACKLE, kind=species(base=(70, 20, 70, 90, 70)), hp=foe_hp)
    assert RULES.escape_chance(me, foe, 0) < 0.48
    assert (decide_action(battle(me, foe, kind=BattleKind.WILD), "flee") == Run()) == runs


@pytest.mark.parametrize(("picture", "speaks"), [("###X# S...T", False), ("S..X# #...T", True)])
def test_a_trainer_who_cannot_be_passed_is_spoken_to_if_that_is_no_detour(picture, speaks):
    area, marks = drawn(picture)
    (x, y), router = marks["X"], Router(None, None)
    trainer = Thing("Rambler", Place(area.name, x, y), line_of_sight=((x, y + 1),))
    tolls = Tolls(((marks["X"], SHUT), ((x, y + 1), 1500)), False, False, False)
    path = router.grid(area).path(router.costs(area, tolls), marks["S"], [marks["T"]])
    stance = stance_to_challenge(router, area, tolls, marks["S"], path, trainer)
    assert (stance and stance.place.cell) == ((x - 1, y) if speaks else None)


def test_a_hurt_party_on_its_way_to_a_healer_is_healed_once(early):
    Stage(early).party(("Puddlet", 20)).hp(0, 1).bag({})
    assert len(logged(smoothly(early, HealGoal("Fernby")), "heal")) == 1


@pytest.mark.parametrize(("stored", "move"), [(0, toys.GROWL), (60, toys.BODY_SLAM)])
def test_bide_is_sat_out_unless_it_has_stored_too_much_already(stored, move):
    me = fighter(toys.GROWL, toys.BODY_SLAM, kind=species(base=(20, 130, 70, 70, 70)))
    foe = fighter(toys.BIDE, toys.TACKLE, kind=species(base=(150, 70, 70, 130, 70)), biding=True, bided=stored)
    assert me.moves[decide_action(battle(me, foe), "smart").slot].move is move
