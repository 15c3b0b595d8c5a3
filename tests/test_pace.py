"""What saves frames: one-hit setups, potions before a fight, routes with Repels, and experience for a trainee."""

from dataclasses import replace

import pytest
import toys
from staging import Stage, held, logged, smoothly
from toys import RULES, battle, drawn, fighter, pokemon, species

from ledgehop.core.battle import Fight, UseItem
from ledgehop.core.dex import Move
from ledgehop.goals import CandyGoal, GymGoal
from ledgehop.tools import Challenge, Destination, decide_action, go
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.pathfinding.grid import Grid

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
    Stage(early).hp(0, early.game.party()[0].max_hp * 2 // 3)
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
