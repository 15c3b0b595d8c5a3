"""Conditions, and what a goal knows before any play: its key and its problems."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from staging import Stage

from ledgehop import goals
from ledgehop.core.errors import BadInput, UnknownName
from ledgehop.goals import (
    BadgeCondition,
    EventCondition,
    FullPartyHPCondition,
    ItemCondition,
    MinLevelCondition,
    MoneyCondition,
    ReadyCondition,
    SpeciesCondition,
)

FORMULAS = st.recursive(
    st.sampled_from("abc"),
    lambda part: (
        st.builds("({} & {})".format, part, part) | st.builds("({} | {})".format, part, part) | part.map("~{}".format)
    ),
    max_leaves=6,
)


@given(FORMULAS, st.fixed_dictionaries(dict.fromkeys("abc", st.integers(0, 1))))
def test_operators_work_as_on_bits_and_the_words_say_the_same(formula, flags):
    condition = eval(formula, {name: EventCondition(name) for name in flags})
    expected = bool(eval(formula, dict(flags)) & 1)
    assert bool(condition.holds(SimpleNamespace(event=flags.get))) is expected
    assert bool(eval(str(condition).replace("event ", ""), dict(flags))) is expected
    assert {name for _, name in condition.mentions()} == set(formula) & set("abc")


def test_pythons_own_and_is_refused():
    with pytest.raises(TypeError, match=r"combine conditions with &"):
        _ = BadgeCondition(1) and BadgeCondition(2)


@pytest.mark.parametrize(
    ("condition", "words", "make_true"),
    [
        (BadgeCondition("Feather Badge"), "the Feather Badge", lambda stage: stage.badges("Feather")),
        (BadgeCondition("saltmere"), "the saltmere Badge", lambda stage: stage.badges(2)),
        (ItemCondition("tonic", 3), "3 × tonic", lambda stage: stage.bag({"Tonic": 3})),
        (EventCondition("GOT_ROD"), "event GOT_ROD", lambda stage: stage.event("got_rod")),
        (MoneyCondition(9000), "¥9000", lambda stage: stage.money(9000)),
        (MinLevelCondition(1, 7), "slot 1 at level 7", lambda stage: stage.party(("Nibbet", 2), ("Nibbet", 7))),
        (FullPartyHPCondition(), "the party at full HP", lambda stage: stage.party(("Nibbet", 2))),
        (SpeciesCondition("Finnick"), "Finnick caught", lambda stage: stage.box(("Finnick", 5))),
        (SpeciesCondition("Nibbet", in_party=True), "Nibbet in the party", lambda stage: stage.party(("Nibbet", 5))),
        (ReadyCondition("Corwin"), "a 90% chance against Corwin", lambda stage: stage.party(("Boughkin", 40))),
        (ReadyCondition("Caver", "Echo Cave B1F"), "a 90% chance against Caver", Stage.without_trainers),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_each_condition_follows_the_game(early, condition, words, make_true):
    stage = Stage(early).hp(0, 1).bag({"Tonic": 2}).box(("Nibbet", 5))
    assert goals.InteractGoal("Warden", "Wardens Lodge", condition).problems(early.catalog) == []
    assert not condition.holds(early.game)
    make_true(stage)
    assert condition.holds(early.game)
    assert words.casefold() in str(condition).casefold()


def test_a_name_is_not_looked_up_until_it_is_read(early):
    condition = ItemCondition("Tonik")
    with pytest.raises(UnknownName, match="did you mean 'Tonic'"):
        condition.holds(early.game)


@pytest.mark.parametrize(("slot", "level"), [(6, 5), (-1, 5), (0, 101), (0, "5"), (True, 5)])
def test_an_impossible_slot_or_level_is_refused(slot, level):
    with pytest.raises(BadInput, match="must be a whole number"):
        MinLevelCondition(slot, level)


@pytest.mark.parametrize(
    ("goal", "problem"),
    [
        (goals.BuyGoal(), "either item or item_id"),
        (goals.BuyGoal("Snare", item_id=4), "either item or item_id"),
        (goals.BuyGoal("Snare", 100), "quantity must be"),
        (goals.BuyGoal("Big Tonic", city="Fernby"), "Big Tonic"),
        (goals.SuppliesGoal({"Tonic": 0}), "quantity of Tonic"),
        (goals.SellGoal("Tonic", keep=-1), "keep must be"),
        (goals.StoreGoal(["Tonik"]), "did you mean 'Tonic'"),
        (goals.PickUpGoal("Amber", "Route 1"), "Amber"),
        (goals.GiftGoal("Scooter", "Tinkr", "Guild House"), "did you mean 'Tinker'"),
        (goals.CatchGoal("Cobblet", "Route 1"), "Cobblet"),
        (goals.CatchStandingGoal("Nibbet"), "does not stand on any map"),
        (goals.TrainGoal(12), "must be a condition"),
        (goals.TrainGoal(MinLevelCondition(0, 9), heal_threshold=40), "from 0 to 1"),
        (goals.TrainGoal(MinLevelCondition(0, 9), "Fernby"), "no wild Pokémon"),
        (goals.InteractGoal("Warden", "Wardens Lodge", True), "must be a condition"),
        (goals.NavigateGoal("Route 1", until=~EventCondition("got_parsel")), "got_parcel"),
        (goals.ReorderGoal("Nibbet", 6), "slot must be"),
        (goals.HealGoal(max_retries=-2), "max_retries must be"),
    ],
    ids=lambda each: each if isinstance(each, str) else type(each).__name__,
)
def test_problems_that_are_known_before_play(early, goal, problem):
    [found] = goal.problems(early.catalog)
    assert problem in found


@dataclass
class Errands(goals.Goal):
    places: frozenset = frozenset()
    then: object = None

    max_retries = 1

    def run(self, ctx):
        raise NotImplementedError


def test_a_key_shows_what_was_given_and_nothing_that_varies_between_processes():
    assert goals.BuyGoal("Snare", 5, max_retries=9).key() == "BuyGoal(item='Snare', quantity=5)"
    assert Errands(frozenset("cab"), object()).key() == "Errands(places={'a', 'b', 'c'}, then=<object object>)"


def test_retries_come_from_the_instance_then_the_class_then_the_default():
    assert (Errands(max_retries=0).max_retries, Errands().max_retries, goals.HealGoal().max_retries) == (0, 1, 3)
