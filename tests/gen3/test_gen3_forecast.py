"""Abilities, held items and a trainer's potions: their rules, and what the forecast and the search make of them."""

from dataclasses import replace

import pytest
from test_gen3_rules import DEX, PLAIN, RULES, fighter

from ledgehop.core.battle import BattleKind, BattleState, Fight, Remedy, Switch, UseItem, Weather
from ledgehop.core.dex import Item, ItemKind, Stat, Status
from ledgehop.games.gen3.trainers import items_at_hand
from ledgehop.tools.autobattle import decide_action
from ledgehop.tools.autobattle.forecast import Forecast
from ledgehop.tools.autobattle.matchup import matchup

SMART_TRAINER = 2
TONIC, ELIXIR = DEX.items["Tonic"], Item(19, "Cure-all", 3000, ItemKind.POTION, 999)
POKE, NIP = DEX.moves["Poke"], DEX.moves["Nip"]


def aided(foe, *items):
    return foe._replace(traits=foe.traits._replace(trainer_items=items))


def ahead(me, foe, *later):
    return Forecast(RULES, me, foe, later, {}, SMART_TRAINER).at(me.hp, foe.hp)


def order(me, foe, *, later=(), bag=None):
    member = RULES.typical(me.species, me.level)
    party = (replace(member, hp=me.hp, stats=me.raw, moves=me.moves), RULES.typical(me.species, 2))
    later = tuple(replace(member, hp=each.hp, stats=each.raw, moves=each.moves) for each in later)
    return decide_action(BattleState(BattleKind.TRAINER, RULES, me, 0, party, (foe,), later, bag or {}, 2), "smart")


def test_intimidate_weakens_the_attacks_on_every_later_foe():
    me, scary = fighter(moves=["Bump"]), fighter(ability="Intimidate")
    targets = (me, fighter(ability="Hyper Cutter"), fighter(misted=True))
    assert [RULES.on_entry(scary, each)[1].stats.attack for each in targets] == [66, 100, 100]
    assert ahead(me, PLAIN, PLAIN, PLAIN).turns < ahead(me, PLAIN, PLAIN, scary).turns
    assert ahead(me, PLAIN, PLAIN, scary).turns < ahead(me, PLAIN, scary, PLAIN).turns


def test_other_abilities_on_entry_bring_weather_or_copy():
    assert {each.weather for each in RULES.on_entry(fighter(ability="Drizzle"), PLAIN)} == {Weather.RAIN}
    assert RULES.on_entry(fighter(ability="Trace"), fighter(ability="Guts"))[0].traits.ability == "Guts"


@pytest.mark.parametrize("ability", ["Static", "Poison Point", "Flame Body", "Effect Spore", "Rough Skin"])
def test_a_foe_that_punishes_a_touch_is_hit_from_afar(ability):
    me, foe = fighter(moves=["Poke", "Bump"]), fighter(ability=ability)
    assert [order(me, each) for each in (PLAIN, foe)] == [Fight(0), Fight(1)]


def test_contact_gives_no_ailment_to_one_who_is_immune():
    static = fighter(ability="Static")
    assert [(chance, after.status) for chance, after in RULES.on_contact(PLAIN, static, POKE)] == [
        (1 / 3, Status.PARALYZED)
    ]
    assert not RULES.on_contact(fighter(ability="Limber"), static, POKE)
    assert not RULES.on_contact(fighter("Steel"), fighter(ability="Poison Point"), POKE)


def test_abilities_change_the_chance_of_a_side_effect():
    targets = (PLAIN, fighter(ability="Shield Dust"), fighter(ability="Water Veil"), fighter(held="Cure Nut"))
    assert [RULES.effect_chance(PLAIN, each, DEX.moves["Spark Spit"]) for each in targets] == [0.1, 0, 0, 0]
    assert RULES.effect_chance(fighter(ability="Serene Grace"), PLAIN, DEX.moves["Spark Spit"]) == 0.2
    assert [RULES.flinch_chance(PLAIN, each, NIP) for each in (PLAIN, fighter(ability="Inner Focus"))] == [0.1, 0]


def test_flinching_and_an_early_bird_spare_damage():
    foe, quick = fighter(moves=["Bump"]), fighter(moves=["Nip"], stats=PLAIN.stats._replace(speed=200))
    assert ahead(quick, foe).damage < ahead(quick, fighter(moves=["Bump"], ability="Inner Focus")).damage
    bird, other = (fighter(moves=["Bump"], status=Status.ASLEEP, ability=name) for name in ("Early Bird", "Calm"))
    assert ahead(bird, foe).turns + 1 == pytest.approx(ahead(other, foe).turns)


def test_the_search_sees_an_ability_that_works_at_low_hp():
    highs = [matchup(RULES, fighter(moves=["Spark Spit"], ability="Blaze", hp=hp), PLAIN, None) for hp in (54, 53)]
    assert highs[0].hits[0].hit.high < highs[1].hits[0].hit.high


def test_a_berry_and_leftovers_lengthen_a_fight_and_help_their_holder():
    me, foe = fighter(moves=["Bump"]), fighter(moves=["Bump"])
    assert RULES.residual(fighter(held="Scraps")) == -10
    assert RULES.remedies(fighter(held="Sweet Nut")) == [Remedy(81, 30)]
    for held in ("Scraps", "Sweet Nut"):
        holder = fighter(moves=["Bump"], held=held)
        assert ahead(me, holder).turns > ahead(me, foe).turns + 1
        assert ahead(holder, foe).risk < ahead(me, foe).risk - 0.1


def test_a_berry_or_the_trainers_cure_undoes_an_ailment():
    for foe in (fighter(held="Cure Nut"), aided(PLAIN, DEX.items["Limber Up"])):
        assert RULES.after(PLAIN, foe, DEX.moves["Jolt"])[1] == PLAIN


def test_a_trainer_keeps_the_later_items_for_the_last_pokemon():
    assert [len(items_at_hand([ELIXIR] * 4, standing)) for standing in (6, 5, 4, 3, 2)] == [1, 1, 2, 3, 4]
    assert [items_at_hand([None, TONIC], standing) for standing in (3, 2)] == [(), (TONIC,)]


def test_a_trainers_potion_counts_once_for_the_team_and_not_against_one_blow():
    me, foe, frail = fighter(moves=["Bump"]), fighter(moves=["Flex"]), fighter(raw=PLAIN.raw._replace(hp=9), hp=9)
    assert [each.below for each in RULES.remedies(aided(foe, ELIXIR, TONIC))] == [40, 140]
    healed = aided(foe, ELIXIR)
    assert ahead(me, healed).turns > 1.5 * ahead(me, foe).turns
    assert ahead(me, healed, healed).turns == ahead(me, healed, foe).turns
    assert ahead(me, aided(frail, ELIXIR)) == ahead(me, frail)


def test_the_turn_in_which_the_foe_is_healed_is_used_to_heal_too():
    me = fighter(moves=["Bump"], hp=10, stats=PLAIN.stats._replace(speed=200))
    foe, bag = fighter(moves=["Bump"], hp=5), {ELIXIR: 3}
    assert [order(me, each, bag=bag) for each in (foe, aided(foe, ELIXIR))] == [Fight(0), UseItem(ELIXIR, 0)]


def test_a_smart_trainer_never_passes_up_a_knockout():
    foe = fighter(moves=["Bump", "Flex", "Grumble", "Dazzle"])
    assert [matchup(RULES, PLAIN, foe, each).threat.lethal(5) for each in (None, SMART_TRAINER)] == [0.25, 1]


def test_a_setup_stops_at_the_stage_from_which_the_foe_would_drive_the_fighter_out():
    me, bag = fighter(moves=["Keen Edge"], stages={Stat.ATTACK: 2}), {DEX.items["Pep Pill"]: 6}
    later = [fighter(moves=["Bump"])] * 5
    idle, shooing = (fighter(moves=moves) for moves in (["Flex"], ["Flex", "Shoo"]))
    assert [type(order(me, foe, later=later, bag=bag)) for foe in (idle, shooing)] == [UseItem, Fight]


def test_a_guard_comes_before_a_setup_in_front_of_a_foe_that_lowers_stats():
    guard, later = DEX.items["Ward"], [fighter(moves=["Bump"])] * 5
    me, bag = fighter(moves=["Keen Edge"]), {DEX.items["Pep Pill"]: 6, guard: 1}
    assert order(me, fighter(moves=["Grumble"]), later=later, bag=bag) == UseItem(guard)
    assert order(me, fighter(moves=["Flex"]), later=later, bag=bag) != UseItem(guard)


def test_a_truant_foe_gets_half_of_its_turns():
    me, lazy = fighter(moves=["Bump"]), fighter(ability="Truant")
    busy, loafing = (matchup(RULES, me, foe, None).bout(foe.hp, (True,)) for foe in (PLAIN, lazy))
    assert busy.damage / 2 <= loafing.damage < 0.7 * busy.damage


def test_a_fighter_is_switched_out_before_perish_song_takes_it():
    assert order(fighter(moves=["Bump"], perishing=True), PLAIN) == Switch(1)
