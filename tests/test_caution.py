"""Battles where a faint is final, and the chance of having none."""

from dataclasses import replace

import pytest
import toys
from toys import PLAIN_TRAINER, POKE_BALL, POTION, RULES, SUPER_POTION, battle, fighter, pokemon, species

from ledgehop.core.battle import BattleKind, Fight, Purpose, Run, Switch, UseItem
from ledgehop.core.dex import Status
from ledgehop.games.indexing import sections
from ledgehop.tools.autobattle import decide_action, win_chance
from ledgehop.tools.autobattle.prospects import chance_in_a_row
from ledgehop.tools.autobattle.rehearsal import Opponent, survival_chance

FAST, SLOW = species(base=(70, 70, 70, 130, 70)), species(base=(70, 70, 70, 20, 70))


def orders(state, strategy):
    """Where a faint can be made up for, and where it cannot."""
    return decide_action(state, strategy), decide_action(replace(state, faints_are_final=True), strategy)


def within_a_critical_hit(me, foe):
    hit = RULES.hit(foe, me, foe.moves[0].move)
    assert hit.high < hit.crit_low
    return me._replace(hp=hit.crit_low)


def survival(party, *teams, bag=None, between=None):
    return survival_chance(RULES, party, [Opponent(tuple(team), PLAIN_TRAINER) for team in teams], bag or {}, between)


def test_a_dear_potion_is_worth_the_small_risk_of_a_critical_hit():
    foe = fighter(kind=species(base=(70, 70, 70, 5, 70)), hp=1, level=30)
    foe = foe._replace(stats=foe.stats._replace(speed=999))
    state = battle(within_a_critical_hit(fighter(), foe), foe, bag={toys.FULL_RESTORE: 1})
    assert orders(state, "smart") == (Fight(0), UseItem(toys.FULL_RESTORE, 0))


def test_a_catch_is_given_up_before_a_critical_hit_could_kill():
    foe = fighter(kind=SLOW)
    me = within_a_critical_hit(fighter(toys.GROWL), foe)
    state = battle(me, foe, kind=BattleKind.WILD, bag={POKE_BALL: 5}, purpose=Purpose.CATCHING)
    assert orders(state, "catch") == (UseItem(POKE_BALL), Run())


def test_a_catch_is_not_weakened_at_the_risk_of_a_critical_hit_while_balls_are_plenty():
    me, foe = fighter(kind=SLOW, level=45), fighter(toys.GROWL, level=25)
    foe = foe._replace(hp=RULES.hit(me, foe, toys.TACKLE).crit_low)
    state = battle(me, foe, kind=BattleKind.WILD, bag={POKE_BALL: 30}, purpose=Purpose.CATCHING)
    assert orders(state, "catch") == (Fight(0), UseItem(POKE_BALL))


def test_an_escape_that_may_fail_is_not_tried_within_reach_of_a_blow():
    me, foe = fighter(kind=species(base=(70, 70, 70, 100, 70)), hp=3), fighter(kind=FAST)
    state = battle(me, foe, kind=BattleKind.WILD, bench=[pokemon(level=40)], escape_attempts=2)
    assert orders(state, "flee") == (Run(), Switch(1))


def test_a_weak_member_makes_way_and_is_not_spent_on_nursing():
    state = battle(fighter(level=5), fighter(level=25), bench=[pokemon(level=50, hp=70)], bag={POTION: 3})
    assert orders(state, "smart") == (UseItem(POTION, 1), Switch(1))


def test_a_weak_member_is_not_sent_to_its_death_to_shake_off_lowered_stats():
    me = fighter(level=55, stages=(0, 0, 0, 0, -5, 0))
    foe = fighter(kind=species(base=(70, 30, 70, 70, 70)), level=20)
    plain, careful = orders(battle(me, foe, bench=[pokemon(level=2)], later=[pokemon(level=5)] * 4), "smart")
    assert (plain, careful) == (Switch(1), Fight(0))


def test_a_far_stronger_fighter_is_sure_and_a_far_weaker_one_is_lost():
    team = [pokemon(level=20)] * 3
    assert survival([fighter(toys.BODY_SLAM, level=60)], team) == 1
    assert survival([fighter(level=8)], team) < 0.01
    assert survival([fighter(hp=0)], team) == 0


@pytest.mark.parametrize(
    "trick",
    [toys.LEECH_SEED, toys.SLEEP_POWDER, toys.CONFUSE_RAY, toys.SELFDESTRUCT, toys.HORN_DRILL, toys.WRAP],
    ids=repr,
)
def test_a_foes_trick_lowers_the_chance_of_no_faint(trick):
    def chance(move):
        return survival([fighter(level=34)], [pokemon(toys.TACKLE, move, kind=FAST, level=25)] * 3)

    assert chance(trick) < chance(toys.SPLASH) - 0.01


def test_medicine_and_a_partner_raise_it():
    me, team = fighter(toys.SKULL_BASH, toys.TACKLE, level=32, status=Status.PARALYZED), [pokemon(level=26)] * 2
    alone = survival([me], team)
    assert survival([me], team, bag={SUPER_POTION: 5, toys.FULL_HEAL: 1}) > alone
    assert survival([me, fighter(toys.HYPER_BEAM, level=45)], team) > alone


def test_wear_and_spent_pp_add_up_from_one_battle_to_the_next():
    me, team = fighter(toys.BODY_SLAM, kind=SLOW, level=34), [pokemon(toys.DRAGON_RAGE, kind=FAST, level=9)]
    assert survival([me], *[team] * 3) < 0.5 < survival([me], *[team] * 3, between={toys.FULL_RESTORE: 3})
    team = [pokemon(level=25)] * 2
    short = fighter(toys.BODY_SLAM, level=40, pp=[4])
    assert survival([short], *[team] * 5) < 0.5 < 0.9 < survival([short], team)


def test_the_league_is_not_judged_as_if_there_were_a_rest_after_each_fight():
    me, team = fighter(level=38), (pokemon(level=25),) * 2
    league, potions = [Opponent(team, PLAIN_TRAINER)] * 5, {toys.FULL_RESTORE: 5}
    assert win_chance(RULES, [me], team, {}) ** 5 > 0.9
    assert chance_in_a_row(RULES, [me], league, {}, {}) < 0.2 < 0.9 < chance_in_a_row(RULES, [me], league, {}, potions)


def test_a_place_of_the_town_map_is_named_by_what_its_maps_share():
    entries = {"mt_moon_1f": 1, "mt_moon_b1f": 1, "route_2": 2, "cave_entrance": 2, "a_b": 3, "a_c": 3, "a": 4}
    assert list(sections(entries).values()) == ["mt_moon", "mt_moon", "route_2", "route_2", "a_b", "a_b", "a"]
