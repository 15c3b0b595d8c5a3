"""Healing, ordering, storing, evolving and teaching, on the practice game."""

import pytest
from staging import Stage, boxed, failure, held, logged, smoothly, team

from ledgehop.core.dex import Status
from ledgehop.goals import (
    BestMovesGoal,
    CarrierGoal,
    DepositGoal,
    EvolveGoal,
    HealGoal,
    NavigateGoal,
    ReorderGoal,
    TeachGoal,
    WithdrawGoal,
)

FIVE_MORE = [("Nibbet", 9), ("Pipwing", 2, ["Fly"]), ("Stingle", 3), ("Cobblet", 9), ("Glimoth", 9)]


def moves(ctx, slot):
    return [move.name for move, _ in ctx.game.party()[slot].moves]


@pytest.mark.parametrize(
    "hurt",
    [lambda stage: stage.hp(1, 0), lambda stage: stage.pp(0, 1), lambda stage: stage.status(0, Status.BURNED)],
    ids=["fainted", "pp", "ailment"],
)
def test_healing_at_the_nearest_healer(late, hurt):
    hurt(Stage(late).champion(("Nibbet", 5)).bag({}))
    smoothly(late, HealGoal())
    assert all(pokemon.rested for pokemon in late.game.party())
    assert late.game.position().map == "saltmere_clinic"


def test_a_rested_party_travels_only_to_make_a_city_its_home(late):
    Stage(late).champion()
    assert len(logged(smoothly(late, HealGoal(), HealGoal("Saltmere")), "goal_skipped")) == 2
    smoothly(late, HealGoal("Fernby"))
    assert late.game.home().map == "fernby_town"


def test_reordering(early):
    Stage(early).champion(*FIVE_MORE[:2])
    smoothly(early, ReorderGoal("Pipwing"), ReorderGoal("Nibbet", slot=2))
    assert team(early) == ["Pipwing", "Lagoonel", "Nibbet"]
    assert "no slot 4" in failure(early, ReorderGoal("Nibbet", slot=4))
    assert "no Stingle in the party" in failure(early, ReorderGoal("Stingle"))


def test_all_of_a_species_are_deposited_but_never_the_last_pokemon(early):
    Stage(early).champion(("Nibbet", 4), ("Nibbet", 5))
    smoothly(early, DepositGoal("Nibbet"))
    assert (team(early), boxed(early.game)) == (["Lagoonel"], ["Nibbet", "Nibbet"])
    assert "last Pokémon" in failure(early, DepositGoal("Lagoonel"))


def test_depositing_leaves_someone_standing(early):
    Stage(early).champion(("Nibbet", 4)).hp(1, 0)
    smoothly(early, DepositGoal("Lagoonel"), NavigateGoal("Wardens Lodge"))
    assert early.game.party()[0].hp > 0


def test_withdrawing_into_a_full_party_stores_the_weakest_who_knows_no_hm(early):
    Stage(early).champion(*FIVE_MORE).box(("Finnick", 7))
    smoothly(early, WithdrawGoal("Finnick"))
    assert set(team(early)) == {"Lagoonel", "Nibbet", "Pipwing", "Cobblet", "Glimoth", "Finnick"}


def test_a_full_box_is_changed_and_found_again(early):
    Stage(early).champion(("Nibbet", 4)).box(*[("Finnick", 7)] * early.game.limits.box)
    smoothly(early, DepositGoal("Nibbet"))
    assert early.game.box_number() == 1
    smoothly(early, WithdrawGoal("Finnick"))
    assert (team(early), early.game.box_number()) == (["Lagoonel", "Finnick"], 0)


def test_what_was_never_caught_is_not_searched_for(early):
    here = early.game.position()
    assert "no storage box holds a Rimewing" in failure(early, WithdrawGoal("Rimewing"))
    assert early.game.position() == here


def test_evolving_by_level_keeps_the_partys_order(early):
    Stage(early).champion(("Nibbet", 9)).about_to_level(1).repel(0)
    smoothly(early, EvolveGoal("Nibbet"))
    assert team(early) == ["Lagoonel", "Gnawlord"]


@pytest.mark.parametrize(("bag", "cost"), [({"Storm Gem": 1}, 0), ({}, 2100)], ids=["held", "bought"])
def test_evolving_by_stone(late, bag, cost):
    Stage(late).champion(("Glimoth", 9)).money(3000).bag(bag)
    smoothly(late, EvolveGoal("Glimoth", into="Stormoth"))
    assert (team(late), held(late), late.game.money()) == (["Lagoonel", "Stormoth"], {}, 3000 - cost)


def test_what_does_not_evolve_is_told_so(early):
    Stage(early).champion()
    assert "Lagoonel does not evolve" in failure(early, EvolveGoal("Lagoonel"))


def test_a_move_goes_to_the_strongest_who_can_learn_it_unless_a_pupil_is_named(early):
    Stage(early).party(("Pipwing", 40), ("Nibbet", 5), ("Cobblet", 9)).bag({"TM01": 1, "TM03": 1})
    smoothly(early, TeachGoal("Wallop"), TeachGoal("Dig", species="Nibbet"))
    assert (moves(early, 1)[-1], moves(early, 2)[-1], held(early)) == ("Dig", "Wallop", {})


@pytest.mark.parametrize(("forget", "gone"), [(None, "Stare"), ("Bump", "Bump")])
def test_teaching_over_a_named_or_the_least_useful_move(early, forget, gone):
    known = ["Bump", "Stare", "Surf", "Dig"]
    Stage(early).party(("Lagoonel", 30, known)).bag({"TM02": 1})
    smoothly(early, TeachGoal("Sleet", forget=forget))
    assert moves(early, 0) == ["Sleet" if move == gone else move for move in known]


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (TeachGoal("Sleet"), "no TM or HM for Sleet"),
        (TeachGoal("Fly"), "nobody in the party can learn Fly"),
        (TeachGoal("Fly", "Lagoonel"), "Lagoonel cannot learn Fly"),
    ],
    ids=["no machine", "no pupil", "wrong pupil"],
)
def test_a_lesson_that_cannot_be_given(early, goal, cause):
    Stage(early).champion().bag({"HM02": 1})
    assert cause in failure(early, goal)


def test_the_best_moves_go_to_those_who_fight(early):
    Stage(early).champion(("Nibbet", 3)).bag({"TM02": 1, "HM01": 1})
    smoothly(early, BestMovesGoal())
    assert "Sleet" in moves(early, 0)
    assert "Cut" not in moves(early, 1)


def test_a_carrier_comes_from_the_box_or_else_from_the_wild(early):
    Stage(early).champion().box(("Pipwing", 3)).money(3000).repel(0)
    events = smoothly(early, CarrierGoal("Fly"))
    assert (team(early), logged(events, "battle")) == (["Lagoonel", "Pipwing"], [])
    smoothly(early, CarrierGoal("Cut"))
    assert early.game.dex.moves["Cut"] in early.game.party()[2].species.machines
