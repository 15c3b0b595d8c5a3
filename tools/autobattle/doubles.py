"""A double battle's attacks, chosen for both Pokémon together.

Each of the two is asked for its order by itself. Both work out the same pair of attacks, and take their own half.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ledgehop.core.battle import BattleState, Fight, Fighter
from ledgehop.core.dex import Effect, Reach
from ledgehop.tools.autobattle.matchup import (
    FULL_BAR_TURNS,
    HOPELESS_TURNS,
    SLOW_SHARE,
    Attack,
    knockout_chance,
    matchup,
    readiness,
)

_STRAY_SHARE = 0.7
"""A move whose target has fallen goes to the other foe, or to a newcomer against which it may be no good."""
_LAST_PP_TURNS = 0.3
"""Spending a move's last PP. With n left, one costs an nth of this."""
_BAR_TURNS = 0.2
"""What a foe's whole HP bar counts for by itself, so that no hit is ever for nothing."""

_Chances = dict[tuple[float, ...], float]
"""The HP that the foes may have, each with its chance."""


class _Choice(NamedTuple):
    fighter: Fighter
    order: Fight
    attacks: tuple[Attack, ...]
    """The move against each of the foes."""


def joint_attacks(state: BattleState) -> list[tuple[Fight, float]]:
    """Each attack of `state.me`, with the turns that the fight should still take if the ally does its best."""
    # Of pairs that are equally good, both must settle on the same one.
    mine = int(bool(state.allies) and min(state.ally_slots, default=state.slot) < state.slot)
    side = [*state.allies, state.me] if mine else [state.me, *state.allies]
    pairs = [(pair, _turns(state, side, pair)) for pair in product(*(_choices(state, side, each) for each in side))]
    best: dict[Fight, float] = {}
    for pair, turns in sorted(pairs, key=lambda each: each[1]):
        best.setdefault(pair[mine].order, turns)
    return list(best.items())


def sparing_slots(state: BattleState) -> list[int]:
    """The moves of `state.me` that `joint_attacks` chooses among."""
    choices = _choices(state, [state.me, *state.allies], state.me) if state.me.usable else []
    return list(dict.fromkeys(choice.order.slot for choice in choices))


def _choices(state: BattleState, side: list[Fighter], fighter: Fighter) -> list[_Choice]:
    """A move that would hurt the partner, or knock out its user, is left for when there is no other."""
    rules = state.rules
    pairs = [matchup(rules, fighter, foe, state.trainer_class) for foe in state.foes]

    def harms_own_side(slot: int) -> bool:
        move = fighter.moves[slot].move
        partners = [each for each in side if each is not fighter] if move.reach is Reach.ALL_OTHERS else []
        return move.effect is Effect.EXPLODE or any(rules.hit(fighter, each, move).high for each in partners)

    useful = [slot for slot in fighter.usable if any(pair.hits[slot].hit.mean for pair in pairs)]
    lasting = [slot for slot in useful if fighter.moves[slot].move.effect is not Effect.EXPLODE]
    harmless = [slot for slot in fighter.usable if not harms_own_side(slot)]
    slots = [slot for slot in useful if slot in harmless] or lasting or harmless or fighter.usable
    if not slots:
        return [_Choice(fighter, Fight(0), tuple([pair.struggle for pair in pairs]))]
    return [
        _Choice(fighter, Fight(slot, target), tuple([pair.hits[slot] for pair in pairs]))
        for slot in slots
        for target in range(len(pairs) if fighter.moves[slot].move.reach is Reach.ONE else 1)
    ]


def _turns(state: BattleState, side: list[Fighter], pair: tuple[_Choice, ...]) -> float:
    chances: _Chances = {tuple([float(foe.hp) for foe in state.foes]): 1.0}
    for choice in sorted(pair, key=lambda each: (-each.attacks[0].move.priority, -each.fighter.stats.speed)):
        after: _Chances = defaultdict(float)
        for hps, chance in chances.items():
            for outcome, share in _outcomes(choice, hps):
                after[outcome] += chance * share
        chances = after
    pp = sum(_LAST_PP_TURNS / max(each.fighter.moves[each.order.slot].pp, 1) for each in pair if each.fighter.moves)
    return pp + sum(
        chance * _still_to_do(state, side, foe, hp)
        for hps, chance in chances.items()
        for foe, hp in zip(state.foes, hps, strict=True)
        if hp
    )


def _outcomes(choice: _Choice, hps: tuple[float, ...]) -> Iterator[tuple[tuple[float, ...], float]]:
    move, target = choice.attacks[0].move, choice.order.target
    aim = 1.0
    if not hps[target] and move.reach is Reach.ONE:
        target, aim = len(hps) - 1 - target, _STRAY_SHARE
    fates = []
    for at, (attack, hp) in enumerate(zip(choice.attacks, hps, strict=True)):
        if not (hp and attack.hit.high and (at == target or move.reach is not Reach.ONE)):
            fates.append([(hp, 1.0)])
            continue
        lands = aim * attack.hit.chance * readiness(choice.fighter) * SLOW_SHARE.get(move.effect, 1.0)
        falls = lands * knockout_chance(attack.hit, hp)
        fates.append([(0.0, falls), (max(hp - attack.landed(hp), 1.0), lands - falls), (hp, 1 - lands)])
    for fate in product(*fates):
        share = fate[0][1] * (fate[1][1] if len(fate) > 1 else 1.0)
        if share > 0:
            yield tuple([hp for hp, _ in fate]), share


def _still_to_do(state: BattleState, side: list[Fighter], foe: Fighter, hp: float) -> float:
    """In turns, with the damage that is taken meanwhile, for whichever of the two is better at it."""
    costs = [HOPELESS_TURNS]
    for fighter in side:
        pair = matchup(state.rules, fighter, foe, state.trainer_class)
        bout = pair.bout(hp, tuple([slot in fighter.usable for slot in range(len(fighter.moves))]))
        costs.append(bout.turns + FULL_BAR_TURNS * (bout.damage + pair.threat.mean) / fighter.max_hp)
    return min(costs) + _BAR_TURNS * hp / foe.max_hp
