"""Buying, selling, finding and storing, on the practice game."""

import pytest
from staging import Stage, failure, held, logged, smoothly

from ledgehop.core.dex import ItemKind
from ledgehop.goals import (
    BuyGoal,
    EventCondition,
    GiftGoal,
    InteractGoal,
    ItemCondition,
    PickUpGoal,
    SellGoal,
    StoreGoal,
    SuppliesGoal,
)


@pytest.mark.parametrize(
    "goal", [BuyGoal("SNARE", 5, "fernby"), BuyGoal(item_id=4, quantity=5), BuyGoal(4, 5)], ids=str
)
def test_buying_tops_up_to_the_quantity(early, goal):
    Stage(early).money(1000).bag({"Snare": 2})
    smoothly(early, goal)
    assert (held(early), early.game.money()) == ({"Snare": 5}, 400)


def test_a_full_stack_is_bought(early):
    Stage(early).money(9900).bag({})
    smoothly(early, BuyGoal("Bitterroot", 99))
    assert (held(early), early.game.money()) == ({"Bitterroot": 99}, 0)


def test_the_shop_is_the_nearest_that_sells_it_unless_one_is_named(late):
    Stage(late).champion().money(9000).bag({})
    smoothly(late, BuyGoal("Glow Seed"), BuyGoal("Tonic"))
    assert late.game.position().map == "saltmere_store"
    smoothly(late, BuyGoal("Tonic", 2, "Fernby"))
    assert late.game.position().map == "fernby_store"


def test_a_vending_machine_sells_one_at_a_time(late):
    Stage(late).champion().money(1000).bag({})
    smoothly(late, BuyGoal("Fizz", 3))
    assert (held(late), late.game.money()) == ({"Fizz": 3}, 100)


def test_a_treasure_is_sold_only_when_money_is_short(early):
    Stage(early).money(300).bag({"Amber": 1})
    smoothly(early, BuyGoal("Tonic"))
    assert held(early) == {"Amber": 1, "Tonic": 1}
    smoothly(early, BuyGoal("Tonic", 3))
    assert held(early) == {"Tonic": 3}


def test_a_player_with_no_money_wins_some(early):
    Stage(early).party(("Lagoonel", 50)).money(0).bag({})
    events = smoothly(early, BuyGoal("Bitterroot"))
    assert held(early) == {"Bitterroot": 1}
    assert "trainer" in logged(events, "battle", "kind")


def test_with_no_money_to_be_won_the_bill_is_named(early):
    Stage(early).champion().money(50).bag({})
    assert "3 × Tonic cost ¥900, and the player has ¥50" in failure(early, BuyGoal("Tonic", 3))


def test_a_shop_behind_the_story_is_explained(early):
    Stage(early).money(9000)
    assert "needs the parcel delivered" in failure(early, BuyGoal("Big Tonic"))


def test_supplies_are_bought_in_order_as_far_as_the_money_goes(early):
    Stage(early).money(850).bag({})
    smoothly(early, SuppliesGoal({"Tonic": 2, "Snare": 9, "Aloe": 1}))
    assert (held(early), early.game.money()) == ({"Tonic": 2, "Snare": 1}, 50)


def test_a_full_bag_loses_only_its_least_useful_stack(early):
    Stage(early).money(1000).fill_bag({"Cane Rod": 1, "Grand Tonic": 5, "Sure Snare": 1}, without=["Snare"])
    before = held(early)
    events = smoothly(early, BuyGoal("Snare", 2))
    [tossed] = logged(events, "toss", "item")
    assert early.game.dex.items[tossed].price <= 350
    assert held(early) == {name: count for name, count in before.items() if name != tossed} | {"Snare": 2}


def test_a_full_bag_uses_up_a_candy_before_it_throws_anything_away(early):
    Stage(early).champion().money(1000).fill_bag({"Honey": 1}, without=["Snare"])
    events = smoothly(early, BuyGoal("Snare"))
    assert (logged(events, "toss"), early.game.party()[0].level) == ([], 51)


def test_making_room_spares_what_is_on_the_shopping_list(early):
    Stage(early).money(5000).fill_bag({"Bitterroot": 1}, without=["Snare"])
    events = smoothly(early, SuppliesGoal({"Snare": 1, "Bitterroot": 2}))
    assert "Bitterroot" not in logged(events, "toss", "item")
    assert (held(early)["Snare"], held(early)["Bitterroot"]) == (1, 2)


def test_selling_keeps_what_is_asked(early):
    Stage(early).money(0).bag({"Tonic": 5, "Amber": 1, "Cane Rod": 1})
    smoothly(early, SellGoal("Tonic", keep=2), SellGoal("Amber", city="Fernby"), SellGoal("Snare"))
    assert (held(early), early.game.money()) == ({"Tonic": 2, "Cane Rod": 1}, 3 * 150 + 2500)
    assert "Cane Rod cannot be sold" in failure(early, SellGoal("Cane Rod"))


@pytest.mark.parametrize("where", ["Route 1", "Fernby Town"], ids=["lying", "hidden"])
def test_an_item_is_picked_up_once_even_with_a_full_bag(early, where):
    Stage(early).champion().fill_bag(without=["Tonic"])
    smoothly(early, PickUpGoal("Tonic", where))
    assert held(early)["Tonic"] == 1
    Stage(early).bag({})
    assert logged(smoothly(early, PickUpGoal("Tonic", where)), "goal_skipped")


def test_gifts_fit_in_a_full_bag_and_count_once_stored(late):
    Stage(late).champion().fill_bag()
    gift = GiftGoal("Scooter", "Tinker", "Guild House")
    smoothly(late, gift)
    assert "Scooter" in held(late)
    events = smoothly(late, StoreGoal(["Scooter", "Snare", "Mill Key"]), gift)
    assert {"Scooter", "Snare"} <= {item.name for item in late.game.stored_items()} - set(held(late))
    assert len(logged(events, "goal_skipped")) == 1


def test_a_giver_who_gives_something_else_fails_the_check(late):
    Stage(late).champion()
    assert "its check does not hold" in failure(late, GiftGoal("Scooter", "Piper", "Guild House"))


@pytest.mark.parametrize("answer", ["cocoa", 2])
def test_a_menu_is_answered_by_label_or_position(late, answer):
    Stage(late).champion().money(1000).bag({})
    smoothly(late, InteractGoal("Vending Machine", "Saltmere Store", ItemCondition("Cocoa"), answers=[answer]))
    assert [item.name for item in late.game.bag() if item.kind is ItemKind.POTION] == ["Cocoa"]


def test_a_question_gets_the_given_answer_and_otherwise_yes(late):
    Stage(late).champion()
    pulled = EventCondition("mill_lever_on")
    assert "check does not hold" in failure(late, InteractGoal("Statue", "Old Mill", pulled, answers=[False]))
    smoothly(late, InteractGoal("Statue", "Old Mill", pulled))
    assert late.game.event("mill_lever_on")


def test_someone_is_talked_to_again_until_it_has_worked(late):
    Stage(late).champion().money(1000).bag({})
    smoothly(late, InteractGoal("Vending Machine", "Saltmere Store", ItemCondition("Cider", 2), answers=[0]))
    assert held(late) == {"Cider": 2}
