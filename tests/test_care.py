"""Looking after a party that is weak or hurt, holds a glitch Pokémon, or carries what no shop sells."""

from dataclasses import replace

import pytest
import toys
from staging import Stage, held, logged, smoothly
from toys import battle, fighter

from ledgehop.core.battle import BattleKind, Fight, UseItem
from ledgehop.core.errors import GoalFailed
from ledgehop.core.permissions import CAREFUL
from ledgehop.goals import HealGoal, MinLevelCondition, TrainGoal
from ledgehop.tools import Policy, heal, talk_to, train
from ledgehop.tools.dialogue import spending
from ledgehop.tools.dialogue.battle import Battle
from ledgehop.tools.menus.medicine import patch_up


@pytest.mark.parametrize("seed", range(3))
def test_a_lone_weak_pokemon_with_no_money_trains_without_a_blackout(midway, seed):
    midway.seed, midway.permissions = seed, CAREFUL
    heal(midway)
    Stage(midway).party(("Nibbet", 4)).without_trainers().bag({}).money(0)
    smoothly(midway, TrainGoal(MinLevelCondition(0, 7)))
    assert midway.game.party()[0].level == 7


def test_nobody_sets_out_hurt_from_a_healer(early):
    heal(early)
    Stage(early).party(("Puddlet", 8)).without_trainers().about_to_level(0)
    Stage(early).hp(0, early.game.party()[0].max_hp - 3)
    kinds = [event["event"] for event in smoothly(early, TrainGoal(MinLevelCondition(0, 9)))]
    assert kinds.index("heal") < kinds.index("battle")


def test_a_glitch_pokemon_is_not_trained_or_treated_and_does_not_hold_up_a_rest(early):
    Stage(early).party(("Lagoonel", 80), ("Puddlet", 9)).without_trainers().repel().hp(0, 1).glitch(0).bag({"Tonic": 3})
    patch_up(early, 1.0)
    assert held(early) == {"Tonic": 3}
    with pytest.raises(GoalFailed, match="cannot be trained"):
        train(early, lambda: False)
    Stage(early).hp(1, 5)
    assert len(logged(smoothly(early, HealGoal()), "heal")) == 1


@pytest.mark.parametrize("toss", [True, False])
def test_medicine_that_no_shop_sells_stays_in_its_owners_bag(early, monkeypatch, toss):
    monkeypatch.setattr(spending, "_on_sale", lambda _: frozenset())
    early.permissions = replace(CAREFUL, toss=toss)
    Stage(early).champion().hp(0, 5).bag({"Tonic": 1})
    patch_up(early, 1.0)
    assert held(early) == ({} if toss else {"Tonic": 1})


@pytest.mark.parametrize(
    ("other_move", "kind", "spent"),
    [
        (toys.TACKLE, BattleKind.TRAINER, False),
        (toys.GROWL, BattleKind.TRAINER, True),
        (toys.GROWL, BattleKind.WILD, False),
    ],
    ids=["a slower win", "a loss", "a way to run"],
)
def test_an_owners_ether_is_drunk_only_to_avoid_a_loss(early, other_move, kind, spent):
    me = fighter(toys.SURF, other_move, pp=[0, 30], level=40)
    state = battle(me, fighter(kind="Rock"), kind=kind, bag={toys.ETHER: 1})
    ether, early.policy = UseItem(toys.ETHER, 0, 0), Policy(wild="smart")
    assert orders_given(early, state) == [ether]
    early.permissions = CAREFUL
    assert (orders_given(early, state) == [ether]) == spent


def orders_given(ctx, state, turns=1):
    """In a made-up battle that stays as it is."""
    given, fight = [], Battle(ctx)
    ctx.game.battle, ctx.game.order = lambda: state, given.append
    for _ in range(turns):
        fight.give_order()
    return given


def test_a_policys_own_orders_stand_in_a_stalemate(early):
    class Growler(Policy):
        def order(self, state):
            return Fight(1)

    early.policy = Growler()
    assert set(orders_given(early, battle(fighter(toys.TACKLE, toys.GROWL), fighter()), 20)) == {Fight(1)}


def test_a_policys_answers_reach_the_conversation(early):
    Stage(early).champion().hp(0, 130)
    nurse = early.locations.healers()[0]
    talk_to(early, nurse, policy=Policy(answers=(False,)))
    assert early.game.party()[0].hp == 130
    talk_to(early, nurse, [True], Policy(answers=(False,)))
    assert early.game.party()[0].rested
