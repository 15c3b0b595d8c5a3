"""Gen 3's stats and damage against a second opinion: the stored answers of @smogon/calc (oracles/smogon_gen3.js).

The calculator differs from the game in four places, and `firered/test_battles.py` lets the game decide each.
"""

import json
from pathlib import Path
from types import SimpleNamespace

from toys import species

from ledgehop.core.battle import Fighter, Weather
from ledgehop.core.dex import Effect, Stat, Stats, Status
from ledgehop.core.state import Traits
from ledgehop.games.gen3.damage import Side, Strike, damage
from ledgehop.games.gen3.items import CHOICE_BAND, HeldEffect
from ledgehop.games.gen3.pokemon import NATURES, new_pokemon

ORACLE = json.loads(Path(__file__).with_name("oracles").joinpath("smogon_gen3.json").read_text())
CASES = [SimpleNamespace(**dict(zip(ORACLE["columns"], row, strict=True))) for row in ORACLE["cases"]]
for each in CASES:
    each.sides = [
        SimpleNamespace(**dict(zip(ORACLE["pokemon"], s, strict=True))) for s in (each.attacker, each.defender)
    ]
TENTHS = {(attacking, defending): tenths for attacking, defending, tenths in ORACLE["chart"]}
STATUSES = {"": Status.OK, "brn": Status.BURNED, "par": Status.PARALYZED, "psn": Status.POISONED}
WEATHERS = {
    None: Weather.CLEAR,
    "Rain": Weather.RAIN,
    "Sun": Weather.SUN,
    "Sand": Weather.SANDSTORM,
    "Hail": Weather.HAIL,
}
RENAMED = {"Feint Attack": "Faint Attack", "High Jump Kick": "Hi Jump Kick", "Vise Grip": "Vicegrip"}
RENAMED |= {"Smelling Salts": "Smellingsalt"}
TYPE_BOOSTERS = {
    "Silver Powder": 31, "Metal Coat": 42, "Soft Sand": 46, "Hard Stone": 47, "Miracle Seed": 48, "Black Glasses": 49,
    "Black Belt": 50, "Magnet": 51, "Mystic Water": 52, "Sharp Beak": 53, "Poison Barb": 54, "Never-Melt Ice": 55,
    "Spell Tag": 56, "Twisted Spoon": 57, "Charcoal": 58, "Dragon Fang": 59, "Silk Scarf": 60,
}  # fmt: skip
HELD_EFFECTS = {None: 0, "Choice Band": CHOICE_BAND, **TYPE_BOOSTERS}
OWN_RULES = ("Flail", "Reversal", "Low Kick", "Eruption", "Water Spout", "Weather Ball", "Facade", "Solar Beam")
OWN_RULES += ("Brick Break", "Return", "Frustration", "Explosion", "Self-Destruct", "Smelling Salts")


def fighter(case, side, kind, held=None):
    attack, defense, special, resistance = side.stages
    return Fighter(
        kind,
        side.level,
        side.hp,
        Stats(*side.stats),
        Stats(*side.stats),
        tuple(side.types),
        (),
        STATUSES[side.status],
        (attack, defense, 0, special, 0, 0, resistance),
        screened=frozenset([Stat.DEFENSE, Stat.SPECIAL] * case.screened),
        traits=Traits(side.ability, side.nature, held, 255 * (case.move == "Return")),
        weather=WEATHERS[case.weather],
        paired=case.doubles,
    )


def factors(case):
    return [TENTHS.get((case.type, kind), 10) for kind in case.sides[1].types]


def is_disputed(case):
    return (
        (case.screened and case.doubles)  # the game takes a third and doubles it; the calculator takes two thirds
        or sorted(factors(case)) == [5, 20]  # the game halves and doubles in its chart's order
        or (case.move == "Weather Ball" and case.weather is None)  # a Normal move is physical
        or case.move == "Facade"  # the game doubles the damage, and the calculator the power
    )


def test_the_formula_matches():
    """With no cartridge: so only plain moves, and no item that serves one species alone."""
    compared = 0
    for case in CASES:
        plain = case.move not in OWN_RULES and case.sides[0].item in HELD_EFFECTS
        if plain and case.plain[1] and not is_disputed(case):
            held_effect = HeldEffect(HELD_EFFECTS[case.sides[0].item], 10)
            sides = [Side(fighter(case, side, species(*side.types)), held_effect) for side in case.sides]
            strike = Strike(case.power, case.type, Effect.NONE, spread=case.spread)
            highest = [damage(*sides, strike, factors(case), critical=critical) for critical in (False, True)]
            assert highest == [case.plain[1], case.critical[1]], case
            compared += 1
    assert compared > 0.7 * len(CASES)


def test_the_cartridges_species_and_natures_give_the_same_stats(firered, play):
    dex = play(firered, None).game.dex
    for side in (side for case in CASES for side in case.sides):
        made = new_pokemon(dex.species[side.name], side.level, side.gene, NATURES.index(side.nature))
        assert list(made.stats) == side.stats, side
        assert set(made.species.types) == set(side.types), side


def test_the_cartridges_type_chart_matches(firered, play):
    rules = play(firered, None).game.rules
    chart = {
        (one, other): round(10 * rules.effectiveness(one, [other])) for one in rules.types for other in rules.types
    }
    assert {pair: tenths for pair, tenths in chart.items() if tenths != 10} == TENTHS


def test_the_cartridges_moves_and_items_deal_the_same_damage(firered, play):
    game = play(firered, None).game
    dex, differing = game.dex, []
    for case in CASES:
        pair = [fighter(case, side, dex.species[side.name], side.item and dex.items[side.item]) for side in case.sides]
        hit = game.rules.hit(*pair, dex.moves[RENAMED.get(case.move, case.move)])
        if ([hit.low, hit.high], [hit.crit_low, hit.crit_high]) != (case.plain, case.critical):
            differing.append(case)
    assert [case for case in differing if not is_disputed(case) and case.plain[1] is not None] == []  # None: ÷ 0
    assert len(differing) < 0.02 * len(CASES)
