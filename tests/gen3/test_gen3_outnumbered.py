"""A double battle that one fighter has to win."""

from dataclasses import replace

from test_gen3_rules import DEX, RULES, fighter

from ledgehop.core.battle import BattleKind, BattleState, Fight, UseItem
from ledgehop.core.dex import Item, ItemKind, Stat
from ledgehop.tools.autobattle import decide_action
from ledgehop.tools.autobattle.outnumbered import Outnumbered
from ledgehop.tools.autobattle.prospects import chance_against_pair

ME = fighter(moves=["Bump", "Wave"])
FOE = fighter(moves=["Poke"], paired=True)
POTION = Item(19, "Cure-all", 3000, ItemKind.POTION, 999)
BOOST = Item(79, "Zest", 300, ItemKind.BOOST, 1, stat=Stat.SPECIAL)


def member(each):
    return replace(RULES.typical(each.species, each.level), hp=each.hp, stats=each.raw, moves=each.moves)


def order(me, bag, foes=(FOE, FOE), later=()):
    later = tuple(map(member, later))
    return decide_action(BattleState(BattleKind.TRAINER, RULES, me, 0, (member(me),), foes, later, bag, 2), "smart")


def test_two_foes_who_are_nearly_beaten_are_no_danger():
    weak = FOE._replace(hp=1)
    assert not Outnumbered(RULES, ME, (weak, weak), (), {}, 2).is_in_danger()
    assert isinstance(order(ME, {POTION: 5, BOOST: 5}, (weak, weak)), Fight)


def test_the_hits_of_both_foes_count_towards_a_potion():
    one_hit = RULES.hit(FOE, ME, DEX.moves["Poke"]).high
    assert order(ME._replace(hp=one_hit + 5), {POTION: 12}) == UseItem(POTION, 0)


def test_a_long_team_is_met_with_boosts():
    assert order(ME, {POTION: 12, BOOST: 3}, later=[FOE] * 2) == UseItem(BOOST)


def test_the_chance_against_a_pair_grows_with_the_bag():
    team = [member(FOE)] * 4
    bare, stocked = (chance_against_pair(RULES, ME, team, bag, 2) for bag in ({}, {POTION: 12, BOOST: 3}))
    assert bare == 0 < stocked
