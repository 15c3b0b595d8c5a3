"""The `catch` strategy: make the foe easier to hold, keep it alive, and throw."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ledgehop.core.battle import BattleState, Fight, Fighter, Hit, Order, Rules, Switch, UseItem
from ledgehop.core.dex import Dex, Effect, Item, ItemKind, Move, Species, Status
from ledgehop.core.readings import CartridgeFacts
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.forecast import potions_in
from ledgehop.tools.autobattle.matchup import Attack, knockout_chance, matchup, readiness
from ledgehop.tools.autobattle.safari import safari_chance

_GENTLE_EFFECTS = (Effect.NONE, Effect.DRAIN, Effect.NEVER_MISS, Effect.FIXED_DAMAGE)
_WEARING = (Status.POISONED, Status.BURNED)
_SELF_HARMING = (Effect.RECOIL, Effect.LOCK_IN, Effect.PERISH, Effect.OTHER)
_SMALL_RISK = 0.1
"""Of a knockout. About that of a critical hit."""
_ENOUGH_CHANCE = 0.6
"""From here on a ball is thrown, whatever a move might add."""
_POOR_CHANCE = 0.1
"""Below this, it pays to spend several turns on the foe first."""
_FAIR_CHANCE = 0.25
"""Below this, it may pay to call in a partner."""
_HOLDS = {Status.ASLEEP: 1.0, Status.PARALYZED: 0.5}
"""How much each helps a throw."""
_RELIABLE = 0.59
"""The accuracy of Hypnosis."""
_GAIN_FOR_A_TURN, _GAIN_FOR_A_SWITCH = 1.1, 1.6
"""By what factor the chance has to grow."""
_MOST_HITS = 4
_DANGER = 0.2
"""The chance of fainting this turn from which the fighter is looked after first."""
_LAST_FOE_PP = 8
"""A foe with no more is about to struggle, and needs its HP to survive the recoil."""


def throwable(state: BattleState, ball: Item | None) -> list[Item]:
    """The ball that is named, or else any that money can buy, so never a Master Ball."""
    balls = (item for item in state.bag if item.kind is ItemKind.BALL) if state.can_catch else ()
    return [item for item in balls if (item.price if ball is None else item is ball)]


def hold_of(move: Move) -> float:
    """How much a harmless move helps a catch, from 0 to 1 for a sleep that never misses."""
    return 0.0 if move.power or move.accuracy < _RELIABLE else move.accuracy * _HOLDS.get(move.inflicts, 0.0)


def strongest_hold(pokemon: Pokemon) -> float:
    return max((hold_of(move) for move, _ in pokemon.moves), default=0.0)


def chance_per_encounter(game: CartridgeFacts, species: Species, level: int, *, safari: bool) -> float:
    """That a wild Pokémon is caught before it flees or explodes, if the balls last."""
    return _chance_per_encounter(game.rules, game.dex, species, level, safari)


@lru_cache(maxsize=4096)  # a Pokédex's planner asks for every table after every step
def _chance_per_encounter(rules: Rules, dex: Dex, species: Species, level: int, safari: bool) -> float:
    foe = rules.enter(rules.typical(species, level))
    if safari:
        return safari_chance(rules, foe)
    balls = (item for item in dex.items if item.kind is ItemKind.BALL and item.price)
    return max((_before_it_leaves(rules, foe, ball) for ball in balls), default=1.0)


def _before_it_leaves(rules: Rules, foe: Fighter, ball: Item) -> float:
    """The chance of a catch, if nothing but balls is thrown from now on."""
    chance = rules.catch_chance(foe, ball)
    if foe.status is Status.ASLEEP:
        missed: float = (1 - chance) ** rules.sleep_turns(foe)
        return 1 - missed * (1 - _before_it_leaves(rules, foe._replace(status=Status.OK), ball))
    return chance and chance / (1 - (1 - chance) * _stays(rules, foe))


def _stays(rules: Rules, foe: Fighter) -> float:
    """The chance that it is still there after its turn."""
    return 1 - readiness(foe) * rules.leaving_chance(foe)


def in_danger(state: BattleState) -> bool:
    return matchup(state.rules, state.me, state.foe, None).threat.lethal(state.me.hp) > _DANGER


def may_knock_out(state: BattleState, slot: int) -> bool:
    """Whether a move could cost the catch, at once or in the turns that follow."""
    attack = matchup(state.rules, state.me, state.foe, None).hits[slot]
    if not attack.hit.high:
        return attack.move.inflicts in _WEARING or attack.move.effect is Effect.SEED
    return not _is_gentle(attack.move) or knockout_chance(attack.hit, state.foe.hp) > _SMALL_RISK


def _is_gentle(move: Move) -> bool:
    return move.inflicts not in _WEARING and move.effect in _GENTLE_EFFECTS


def potion_that_helps(state: BattleState) -> UseItem | None:
    """One that heals less than a hit takes wins no time for a throw."""
    me = state.me
    hit = matchup(state.rules, me, state.foe, None).threat.mean
    potions = potions_in(state.bag, me.max_hp) if me.hp < me.max_hp / 2 else []
    helpful = (potion for potion in potions if min(potion.power, me.max_hp - me.hp) > hit)
    return next((UseItem(potion, state.slot) for potion in helpful), None)


def turns_to_last(rules: Rules, fighters: Sequence[Fighter], foe: Fighter, bag: Bag) -> float:
    """How many throws a party has time for. Even one who falls at once gets a turn, since an item goes first."""
    hits = [(each, max(matchup(rules, each, foe, None).threat.mean, 1.0)) for each in fighters]
    sturdiest, least_hit = max(hits, key=lambda pair: pair[0].max_hp / pair[1])
    healed = (min(potion.power, 0.75 * sturdiest.max_hp) for potion in potions_in(bag, sturdiest.max_hp))
    won = sum(max(hp / least_hit - 1, 0.0) for hp in healed)
    return won + sum(max(fighter.hp / hit, 1.0) for fighter, hit in hits)


class _Preparation(NamedTuple):
    """What a move may do for a throw."""

    slot: int
    hits: int
    accuracy: float
    foe: Fighter
    """As the move leaves it."""
    safety: float = 1.0
    """Lower the more likely a knockout is."""


def catch_options(state: BattleState, balls: list[Item], *, single_chance: bool = False) -> list[tuple[Order, float]]:
    """A throw, and each order that prepares one, with the chance of a catch that it leads to."""
    rules, foe = state.rules, state.foe
    ball = max(balls, key=lambda each: (round(rules.catch_chance(foe, each), 3), -each.price))
    chance, leaves = rules.catch_chance(foe, ball), rules.leaving_chance(foe) > 0
    partners = {slot: rules.enter(state.party[slot], state.me.badged) for slot in state.bench if chance < _FAIR_CHANCE}
    # With a poor chance many throws will be needed, so a turn spent on anything else may be missing at the end.
    time = turns_to_last(rules, [state.me, *partners.values()], foe, state.bag)
    throws = min(sum(state.bag[each] for each in balls), time)

    def worth(fighter: Fighter, step: _Preparation, delay: int) -> float:
        if leaves:
            first, stays = matchup(rules, fighter, foe, None).first, _stays(rules, foe)
            last_turn = first * _stays(rules, step.foe) + (1 - first) * stays
            lands = step.accuracy / (1 - (1 - step.accuracy) * stays)
            done = lands**step.hits * stays ** (delay + step.hits - 1) * last_turn
            return done * _before_it_leaves(rules, step.foe, ball)
        in_time = min((time - delay - step.hits / step.accuracy) / throws, 1.0) if chance < _POOR_CHANCE else 1.0
        return rules.catch_chance(step.foe, ball) * in_time

    def best_moves(fighter: Fighter, delay: int) -> dict[int, float]:
        best: dict[int, float] = {}
        for step in _preparations(state, fighter, _MOST_HITS if chance < _POOR_CHANCE else 1):
            best[step.slot] = max(best.get(step.slot, 0.0), step.safety * worth(fighter, step, delay))
        return best

    at_once = _before_it_leaves(rules, foe, ball) if leaves else chance
    options: list[tuple[Order, float]] = [
        (UseItem(ball, None), at_once * _GAIN_FOR_A_TURN if chance < _ENOUGH_CHANCE else 1.0)
    ]
    options += [(Fight(slot), value) for slot, value in best_moves(state.me, 0).items()]
    for slot, partner in partners.items():
        threat = matchup(rules, partner, foe, None).threat
        risk = threat.lethal(partner.hp - threat.mean)  # coming in costs it a hit
        if risk <= _DANGER or (single_chance and not state.faints_are_final):  # then it is worth a faint
            gain = max(best_moves(partner, 1).values(), default=0.0) * (1.0 if risk <= _DANGER else 1 - risk)
            options.append((Switch(slot), gain / _GAIN_FOR_A_SWITCH))
    return options


def _preparations(state: BattleState, me: Fighter, most_hits: int) -> Iterator[_Preparation]:
    rules, foe = state.rules, state.foe
    pair = matchup(rules, me, foe, None)
    for attack in (pair.hits[slot] for slot in me.usable if readiness(me)):
        move, hit = attack.move, attack.hit
        if not hit.chance or not _is_gentle(move):
            continue
        if hit.high and state.rare and not _surely_survives(foe, hit):
            continue
        if hit.high and sum(pp for _, pp in foe.moves) > _LAST_FOE_PP:
            survives = (1 - knockout_chance(hit, foe.hp)) ** 3  # a knockout costs far more than a ball
            for hits, weaker in enumerate(islice(_weakening(foe, attack), most_hits), 1):
                yield _Preparation(attack.slot, hits, hit.chance, weaker, survives)
        elif not hit.high and move.inflicts is not Status.OK:
            yield _Preparation(attack.slot, 1, hit.chance, rules.after(me, foe, move)[1])


def _surely_survives(foe: Fighter, hit: Hit) -> bool:
    """A critical hit too, and whatever it may do to itself by recoil or a move such as Belly Drum."""
    hurts_itself = any(move.effect in _SELF_HARMING for move, pp in foe.moves if pp)
    return foe.hp - max(hit.high, hit.crit_high) > (foe.max_hp // 2 if hurts_itself else 0)


def _weakening(foe: Fighter, attack: Attack) -> Iterator[Fighter]:
    """The foe after one hit, and after each further one that is safe, less what it heals meanwhile."""
    heals = sum(move.effect is Effect.HEAL for move, pp in foe.moves if pp) / len(foe.moves)
    mended = readiness(foe) * heals * foe.max_hp / 2
    hp = float(foe.hp)
    while True:
        hp = min(max(hp - attack.landed(hp) + mended, 1), foe.hp)
        yield foe._replace(hp=round(hp))
        if knockout_chance(attack.hit, hp):
            return
