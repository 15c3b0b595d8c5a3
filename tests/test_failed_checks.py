"""A check that fails says what it wanted and what it found, and a refusal says whether it is for good."""

from dataclasses import dataclass, replace

import pytest
from staging import Stage, achieve, failure

from ledgehop import goals
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import GoalFailed
from ledgehop.core.names import NameIndex
from ledgehop.goals import BadgeCondition, Condition, EventCondition, ItemCondition, MoneyCondition


@dataclass(frozen=True)
class Never(Condition):
    def holds(self, game):
        return False


@pytest.fixture
def ctx(early):
    Stage(early).party(("Lagoonel", 30), ("Pipwing", 3)).hp(1, 2).money(20).bag({"Tonic": 2})
    return early


CONDITIONS = [
    (MoneyCondition(500), "wanted ¥500, and found ¥20"),
    (ItemCondition("Tonic", 3), "wanted 3 × Tonic, and found 2 × Tonic in the bag"),
    (BadgeCondition("Feather"), "wanted the Feather Badge, and found no badge"),
    (EventCondition("got_rod"), "found event got_rod not set"),
    (goals.MinLevelCondition(1, 9), "wanted slot 1 at level 9, and found Pipwing L3"),
    (goals.MinLevelCondition(4, 9), "found a party of 2"),
    (goals.FullPartyHPCondition(), "found Pipwing L3 2/"),
    (goals.SpeciesCondition("Nibbet"), "found no Nibbet in the party or the PC"),
    (goals.FieldMoveCondition("Cut"), "found no badge, with which Cut may not be used"),
    (goals.ReadyCondition("Halvard", chance=1.0), "% chance against Halvard, and found a "),
    (~MoneyCondition(5), "wanted not (¥5), and found ¥5"),
    (ItemCondition("Tonic") & (MoneyCondition(21) | BadgeCondition(1)), ", and found ¥20; no badge"),
    (Never(), "wanted Never(), and found that Never() does not hold"),
]

GOALS = [
    (goals.BuyGoal("Tonic", 5), "wanted to buy 5 Tonic, and found 2 × Tonic in the bag, with ¥20"),
    (goals.SellGoal("Tonic"), "wanted SellGoal(item='Tonic'), and found 2 × Tonic in the bag"),
    (goals.CatchGoal("Nibbet"), "wanted to catch Nibbet, and found no Nibbet in the party or the PC"),
    (goals.ReorderGoal("Pipwing"), "in slot 1"),
    (goals.HealGoal(), "Pipwing L3 2/"),
    (goals.TeachGoal("Cut"), "found Cut known by nobody in the party"),
    (goals.GymGoal("Fernby"), "found no badge"),
    (goals.BeatTrainerGoal("Rambler", "Route 1"), "beaten, and found no such win"),
    (goals.EliteFourGoal(), "count at 1, and found it at 0"),
    (goals.NavigateGoal("Route 2"), "wanted to go to Route 2, and found the player at "),
    (goals.TrainGoal(MoneyCondition(21)), "wanted ¥21, and found ¥20"),
    (goals.DeliverParcelGoal(), "not set"),
]


def test_each_condition_says_what_it_found(ctx):
    for condition, words in CONDITIONS:
        assert not condition.holds(ctx.game)
        assert words in condition.shortfall(ctx.game)


def test_each_goal_says_what_it_wanted_and_found(ctx):
    for goal, words in GOALS:
        assert words in failure(ctx, goal.but(run=lambda _: None)).partition("does not hold: it ")[2].split("Seen")[0]


def test_what_no_shop_has_is_never_sold_and_nothing_is_earned_for_it(ctx):
    treasure = next(item for item in ctx.game.dex.items if item.kind is ItemKind.TREASURE)
    with pytest.raises(GoalFailed, match=f"after 1 attempt: {treasure.name} is never sold in any shop"):
        achieve(ctx, goals.BuyGoal(treasure.name))
    assert ctx.progress.counts["battles"] == 0


def test_a_shop_that_opens_later_says_what_it_waits_for(ctx):
    clerk = next(clerk for clerk in ctx.locations.clerks() if ctx.game.dex.items["Tonic"] in clerk.stock)
    ctx.locations.marts = NameIndex("mart", {"Fernby": [replace(clerk, needs=BadgeCondition("Anchor"))]})
    assert "sells Tonic yet: " in (message := failure(ctx, goals.BuyGoal("Tonic", 3)))
    assert "needs the Anchor Badge" in message
