"""Damage against a second opinion: the stored answers of @smogon/calc (see oracles/smogon_damage.js).

The calculator rounds differently from the game in two places, and the last test lets the game decide.
"""

from types import SimpleNamespace

from arena import AMPLE_HP, Arena
from toys import SMOGON, fighter, rules_with, species

from ledgehop.core.dex import Effect, Move, Stat, Stats, Status

CASES = [SimpleNamespace(**dict(zip(SMOGON["columns"], row, strict=True))) for row in SMOGON["cases"]]
TENTHS = {(attacking, defending): tenths for attacking, defending, tenths in SMOGON["chart"]}
BURN = Move(0, "Burn", "Fire", 0, 1.0, 1, inflicts=Status.BURNED)
RENAMED = {"Self-Destruct": "Selfdestruct", "Vise Grip": "Vicegrip", "High Jump Kick": "Hi Jump Kick"}


def staged(rules, kind, level, value, stat, stages):
    stats = Stats(AMPLE_HP, value, value, value, value, value)
    plain = fighter(kind=kind, level=level, stats=stats, raw=stats)
    user, target = rules.after(plain, plain, Move(0, "Stage", "Normal", 0, 1.0, 1, stat=stat, stages=stages))
    return user if stages > 0 else target


def fighters(rules, case, attacking, defending):
    attack, defense = (Stat.SPECIAL, Stat.SPECIAL) if case.special else (Stat.ATTACK, Stat.DEFENSE)
    attacker = staged(rules, attacking, case.level, case.attack, attack, case.attack_stage)
    defender = staged(rules, defending, case.level, case.defense, defense, case.defense_stage)
    if case.burned:
        _, attacker = rules.after(defender, attacker, BURN)
    # Asleep, because the calculator lets Dream Eater hit anyone.
    return attacker, defender._replace(screened=frozenset([defense] * case.screened), status=Status.ASLEEP)


def on_cartridge(game, case):
    dex = game.dex
    pair = fighters(game.rules, case, dex.species[case.attacker], dex.species[case.defender])
    return *pair, dex.moves[RENAMED.get(case.move, case.move)]


def agrees(hit, case):
    return ([hit.low, hit.high], [hit.crit_low, hit.crit_high]) == (case.plain, case.critical)


def factors(case):
    return [TENTHS.get((case.type, defending), 10) for defending in case.defender_types]


def explodes(case):
    return case.move in ("Explosion", "Self-Destruct")


def scales_an_explosion(case, attacker, defender):
    """The game quarters stats over 255 and then halves the defence. The calculator halves first."""
    defense = defender.stats.defense * (1 + case.screened)
    return explodes(case) and max(case.attack, case.defense, attacker.stats.attack, defense) > 255


def has_opposed_types(case):
    """The game doubles and halves in its chart's order, and the calculator in the defender's."""
    return sorted(factors(case)) == [5, 20]


def test_the_arithmetic_matches():
    compared = 0
    for case in CASES:
        rules = rules_with([(case.type, *row) for row in zip(case.defender_types, factors(case), strict=True)])
        move = Move(0, case.move, case.type, case.power, 1.0, 10, Effect.EXPLODE if explodes(case) else Effect.NONE)
        pair = fighters(rules, case, species(*case.attacker_types), species(*case.defender_types))
        if not scales_an_explosion(case, *pair):
            assert agrees(rules.hit(*pair, move), case), case
            compared += 1
    assert compared > 0.98 * len(CASES)


def test_a_real_cartridges_moves_and_species_match(real_cartridge, play):
    game = play(real_cartridge, None).game
    for case in CASES:
        attacker, defender, move = on_cartridge(game, case)
        hit = game.rules.hit(attacker, defender, move)
        if has_opposed_types(case):
            assert abs(hit.high - case.plain[1]) <= 1, case
        elif not scales_an_explosion(case, attacker, defender):
            assert agrees(hit, case), case


def test_a_real_cartridges_type_chart_matches(real_cartridge, play):
    rules = play(real_cartridge, None).game.rules
    chart = {
        (one, other): round(10 * rules.effectiveness(one, [other])) for one in rules.types for other in rules.types
    }
    assert {pair: tenths for pair, tenths in chart.items() if tenths != 10} == TENTHS


def test_where_the_two_differ_the_game_deals_what_only_ledgehop_allows(red, play):
    dex_game, settled = play(red, None).game, set()
    for case in CASES:
        attacker, defender, move = on_cartridge(dex_game, case)
        hit = dex_game.rules.hit(attacker, defender, move)
        if hit.low >= case.plain[0] or hit.strikes > 1 or case.screened:
            continue
        arena = Arena(play(red), (case.defender, 100), (case.attacker, case.level))
        arena.set_stats(attacker.stats, mine=False)
        arena.set_stats(defender.stats, mine=True)
        arena.toughen()
        arena.line_up(move, mine=False)
        arena.stage.hp(0, AMPLE_HP)
        for _ in arena.replays(200):
            arena.turn()
            if 0 < AMPLE_HP - arena.game.party()[0].hp == hit.low:
                settled.add(explodes(case))
                break
        else:
            raise AssertionError(f"the game never dealt {hit.low} in {case}")
    assert settled == {True, False}
