"""The game as the oracle: what `Rules` predicts against what happens, on every cartridge at hand."""

import math
import random
from collections import Counter

import pytest
from arena import AMPLE_HP, Arena

from ledgehop.core.battle import Run, UseItem
from ledgehop.core.dex import Effect, ItemKind, Status
from ledgehop.core.prompts import BattleTurn

ONE_HIT = {
    Effect.NONE,
    Effect.DRAIN,
    Effect.DREAM_EATER,
    Effect.FIXED_DAMAGE,
    Effect.HALVE_HP,
    Effect.NEVER_MISS,
    Effect.RECOIL,
    Effect.CONFUSE,
}
STRIKES = {Effect.TWO_HITS: (2,), Effect.MULTI_HIT: (2, 3, 4, 5)}
BINDING = {"Bind", "Clamp", "Fire Spin", "Sand Tomb", "Whirlpool", "Wrap"}
"""On FireRed they are plain attacks, and then drain for some turns, which is not forecast."""
DELAYED = {"Doom Desire", "Future Sight"}
"""Their damage comes on top of a later turn's."""
TRIALS = 120


@pytest.fixture
def ctx(play, cartridge):
    return play(cartridge)


def possible(game, hit, move):
    """Every total that a use may deal, with a miss as 0."""
    rolls = {*range(hit.low, hit.high + 1), *(range(hit.crit_low, hit.crit_high + 1) if hit.crit_chance else ())}
    totals, sums = set(), {0}
    for strikes in range(1, 6):
        sums = {total + roll for total in sums for roll in rolls}
        if strikes in STRIKES.get(move.effect, (1,)):  # FireRed rolls for each strike, and Red once
            totals |= sums if game.name in ("firered", "emerald") else {roll * strikes for roll in rolls}
    return {min(total, AMPLE_HP) for total in totals} | ({0} if hit.chance < 1 else set())


def strike(arena, move, *, mine):
    """The prediction, and the damage that one use then deals."""
    arena.toughen()
    arena.line_up(move, mine=mine)
    attacker, defender = arena.sides(mine=mine)
    hit = arena.game.rules.hit(attacker, defender, move)
    arena.turn()
    return hit, defender.hp - arena.sides(mine=mine)[1].hp


def assert_rate(count, trials, chance):
    """Within four standard deviations, which an unbiased game leaves once in 15,000 tries."""
    assert abs(count - trials * chance) <= 4 * math.sqrt(trials * chance * (1 - chance)) + 1, (count / trials, chance)


def plain_attack(game):
    moves = (move for move in game.dex.moves if move.power > 1 and move.effect is Effect.NONE and not move.high_crit)
    return min((move for move in moves if move.power >= 35), key=lambda move: (move.accuracy, -move.id))


def ordinary_species(game):
    """One that nothing is immune to, and that is fairly hard to catch."""
    rules = game.rules
    hittable = (s for s in game.dex.species if all(rules.effectiveness(kind, s.types) for kind in rules.types))
    return min(hittable, key=lambda species: abs(species.catch_rate - 120))


@pytest.mark.parametrize("seed", range(12))
def test_stat_changes_and_damage_in_a_random_fight(ctx, seed):
    game, dice = ctx.game, random.Random(seed)
    species, level = list(game.dex.species), dice.randint(5, 90)
    badges = [badge for badge in game.dex.badges if dice.random() < 0.6]
    mine, theirs = ((dice.choice(species).name, level + dice.randint(-3, 10)) for _ in range(2))
    arena = Arena(ctx, mine, theirs, badges=badges)
    assert game.battle().me.stats == game.fighters()[0].stats

    changers = [move for move in game.dex.moves if move.stat is not None and not move.power]
    attacks = [m for m in game.dex.moves if m.power and m.stat is None and (m.effect in ONE_HIT or m.effect in STRIKES)]
    attacks = [move for move in attacks if move.accuracy > 0.5 and "Jump Kick" not in move.name]
    attacks = [move for move in attacks if move.name not in BINDING | DELAYED]
    landed = 0
    for turn in range(14):
        mine = bool(turn % 2)
        if turn < 4:
            arena.line_up(move := dice.choice(changers), mine=mine)
            before = arena.sides(mine=mine)
            arena.turn()
            outcomes = [arena.sides(mine=mine), game.rules.after(*before, move), before]
            seen, expected, missed = ([(each.stats, each.stages) for each in pair] for pair in outcomes)
            assert seen == expected or (seen == missed and move.stages < 0), move
        else:
            hit, dealt = strike(arena, move := dice.choice(attacks), mine=mine)
            assert dealt in possible(game, hit, move), (move, hit, arena.sides(mine=mine))
            landed += dealt > 0
            if arena.sides(mine=mine)[1].hp == 0 or any(each.confused for each in arena.sides(mine=mine)):
                break
    assert landed


def test_misses_critical_hits_and_the_ends_of_the_range(ctx):
    game = ctx.game
    move, fastest = plain_attack(game), max(game.dex.species, key=lambda species: species.base.speed)
    arena = Arena(ctx, (fastest.name, 20), (ordinary_species(game).name, 30))
    hits, dealt = zip(*(strike(arena, move, mine=True) for _ in range(TRIALS)), strict=True)
    [hit] = set(hits)
    assert hit.high < hit.crit_low
    plain, critical = [d for d in dealt if 0 < d <= hit.high], [d for d in dealt if d > hit.high]
    assert set(dealt) <= possible(game, hit, move)
    assert min(plain) == hit.low
    assert max(plain) >= hit.high - 1  # only the top one of 39 rolls reaches it
    assert_rate(len(plain) + len(critical), TRIALS, hit.chance)
    assert_rate(len(critical), len(plain) + len(critical), hit.crit_chance)


def test_battle_items_change_what_is_predicted(ctx):
    game = ctx.game
    boosts = [item for item in game.dex.items if item.kind is ItemKind.BOOST]
    boosts.sort(key=lambda item: item.stat is None)  # a guard wears off after five turns
    cure = next(item for item in game.dex.items if item.kind is ItemKind.CURE and Status.POISONED in item.cures)
    name = ordinary_species(game).name
    arena = Arena(ctx, (name, 40), (name, 40), badges=game.dex.badges, bag={item.id: 1 for item in (*boosts, cure)})
    for item in (*boosts, cure):
        arena.stage.in_battle(mine=False, status=Status.ASLEEP)
        if item is cure:
            arena.stage.status(0, Status.POISONED).in_battle(mine=True, status=Status.POISONED)
        expected = game.rules.after_item(game.battle().me, item)
        arena.turn(UseItem(item, 0 if item is cure else None))
        assert game.battle().me == expected, item


def test_poison_costs_what_is_predicted(ctx):
    name = ordinary_species(ctx.game).name
    arena = Arena(ctx, (name, 60), (name, 60))
    harmless = next(move for move in ctx.game.dex.moves if move.stat is not None and not move.power)
    arena.line_up(harmless, mine=True)
    arena.stage.in_battle(mine=True, status=Status.POISONED)
    before = ctx.game.battle().me
    arena.turn()
    assert before.hp - ctx.game.battle().me.hp == ctx.game.rules.residual(before) > 1


def test_confusion_hurts_as_predicted(ctx):
    game = ctx.game
    name = ordinary_species(game).name
    arena = Arena(ctx, (name, 60), (name, 30))
    arena.line_up(next(move for move in game.dex.moves if move.effect is Effect.CONFUSE and not move.power), mine=True)
    losses = set()
    for _ in range(14):
        arena.toughen()
        arena.stage.in_battle(mine=False, status=Status.OK, moves=[plain_attack(game).name])
        arena.stage.in_battle(mine=True, status=Status.OK, moves=[game.battle().me.moves[0].move.name])
        arena.turn()
        losses.add(AMPLE_HP - game.battle().foe.hp)
    most = game.rules.self_hit(game.battle().foe)
    least = most * 85 // 100 if game.name in ("firered", "emerald") else most  # Red makes no roll for it
    assert 0 in losses and losses - {0} and losses <= {0, *range(least, most + 1)}


@pytest.mark.parametrize("health", [1.0, 0.2])
def test_how_often_a_ball_holds(ctx, health):
    game = ctx.game
    ball = min((i for i in game.dex.items if i.kind is ItemKind.BALL and i.price), key=lambda item: item.power)
    name = ordinary_species(game).name
    arena = Arena(ctx, (name, 50), (name, 20), bag={ball.id: 5})
    arena.stage.in_battle(mine=False, hp=int(health * game.battle().foe.hp), status=Status.ASLEEP)
    chance = game.rules.catch_chance(game.battle().foe, ball)
    caught = Counter(not isinstance(arena.turn(UseItem(ball)), BattleTurn) for _ in arena.replays(TRIALS // 2))
    assert_rate(caught[True], TRIALS // 2, chance)


def test_how_often_a_slow_pokemon_escapes(ctx):
    game = ctx.game
    name = ordinary_species(game).name
    arena = Arena(ctx, (name, 20), (name, 50))
    arena.stage.in_battle(mine=False, status=Status.ASLEEP)
    chance = game.rules.escape_chance(*arena.sides(mine=True), 0)
    escaped = Counter(not isinstance(arena.turn(Run()), BattleTurn) for _ in arena.replays(TRIALS // 2))
    assert 0.1 < chance < 0.9
    assert_rate(escaped[True], TRIALS // 2, chance)


def test_red_repeats_a_penalty_at_a_stat_change_and_fails_a_foes_growl(play, red):
    game = (ctx := play(red)).game
    arena, harden, growl = (
        Arena(ctx, ("Tauros", 50), ("Snorlax", 50)),
        game.dex.moves["Harden"],
        game.dex.moves["Growl"],
    )
    arena.line_up(harden, mine=True)
    arena.stage.in_battle(mine=False, status=Status.PARALYZED, moves=["Splash"] * 4)
    before = arena.sides(mine=True)
    arena.turn()
    assert game.battle().foe.stats == game.rules.after(*before, harden)[1].stats != before[1].stats

    arena.line_up(growl, mine=False)
    chance, landed = game.rules.hit(*arena.sides(mine=False), growl).chance, 0
    for _ in arena.replays(100):
        arena.turn()
        landed += game.battle().me.stages[0] < 0
    assert_rate(landed, 100, chance)
    assert landed < 95
