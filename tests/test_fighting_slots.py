"""The strategies count on the members whom a policy names, in place of the strongest."""

from dataclasses import replace

from toys import RULES, battle, fighter, pokemon

from ledgehop.core.battle import Fight, Switch
from ledgehop.tools.autobattle import best_lead, choose_replacement, decide_action, win_chance


def test_the_strongest_makes_way_for_the_one_who_is_wanted():
    state = battle(fighter(level=60), fighter(level=10), bench=[pokemon(level=20)])
    assert decide_action(state, "smart") == Fight(0)
    assert decide_action(replace(state, fighting_slots=(1,)), "smart") == Switch(1)


def test_a_weak_one_who_is_wanted_stays_in():
    state = battle(fighter(level=20), fighter(level=18), bench=[pokemon(level=60)])
    assert decide_action(state, "smart") == Switch(1)
    assert decide_action(replace(state, fighting_slots=(0,)), "smart") == Fight(0)


def test_others_are_sent_out_only_when_the_wanted_have_fainted():
    state = battle(fighter(hp=0), fighter(), bench=[pokemon(level=60), pokemon(level=20)])
    chosen = [choose_replacement(replace(state, fighting_slots=slots)) for slots in (None, (0, 2), (0,))]
    assert chosen == [1, 2, 1]


def test_the_chance_and_the_lead_are_those_of_the_wanted():
    party, team = [fighter(level=60), fighter(level=5)], [pokemon(level=30)]
    assert win_chance(RULES, party, team, {}, slots=(1,)) < 0.1 < 0.9 < win_chance(RULES, party, team, {})
    assert [best_lead(RULES, party, team, {}, None, slots=slots) for slots in (None, (1,))] == [0, 1]


def test_nobody_is_switched_in_who_has_no_attack_left():
    strong = pokemon(level=60)
    attack = strong.moves[0]
    spent = replace(strong, moves=(attack._replace(pp=0), attack._replace(move=replace(attack.move, power=0))))
    assert decide_action(battle(fighter(level=45), fighter(level=55), bench=[strong]), "smart") == Switch(1)
    assert decide_action(battle(fighter(level=45), fighter(level=55), bench=[spent]), "smart") == Fight(0)
