"""Ball, bait or rock: the choice that gives the best chance of a catch in the Safari Zone."""

from functools import lru_cache

from ledgehop.core.battle import Fighter, Lure, Order, Rules, Temper, Throw, UseItem
from ledgehop.core.dex import Item, ItemKind

__all__ = ["SAFARI_BALL", "safari_chance", "safari_options"]

SAFARI_BALL = Item(0, "Safari Ball", 0, ItemKind.BALL)

_LONGEST_MOOD = 6
"""No more bait or rocks are considered for a foe that will eat, or be angry, for so many turns."""
_LURE_TOLL = 0.999
"""So that of two equal choices the ball is thrown."""
_PRECISION = 1e-5

_Outcome = tuple[float, list[tuple[float, Temper]]]
"""Of one order: the chance of a catch at once, and each temper in which the foe may stay, with its chance."""


def safari_options(rules: Rules, foe: Fighter) -> list[tuple[Order, float]]:
    """Each order, with the chance of a catch if the best ones follow it and the balls last."""
    temper = foe.temper or rules.calm(foe.species)
    return list(_solve(rules, foe._replace(temper=None, turn=0), temper))


def safari_chance(rules: Rules, foe: Fighter) -> float:
    return max(chance for _, chance in safari_options(rules, foe))


@lru_cache(maxsize=1024)
def _solve(rules: Rules, foe: Fighter, start: Temper) -> tuple[tuple[Order, float], ...]:
    """Value iteration over all the tempers that can follow."""
    outcomes: dict[Temper, dict[Order, _Outcome]] = {}
    waiting = [start]
    while waiting:
        if (temper := waiting.pop()) not in outcomes:
            outcomes[temper] = _outcomes(rules, foe, temper)
            waiting += [later for _, stays in outcomes[temper].values() for _, later in stays]
    values = dict.fromkeys(sorted(outcomes, key=lambda each: each.eating + each.angry), 0.0)

    def value(outcome: _Outcome) -> float:
        return outcome[0] + sum([chance * values[later] for chance, later in outcome[1]])

    growth = 1.0
    while growth > _PRECISION:
        growth = 0.0
        for temper, before in values.items():
            values[temper] = max(map(value, outcomes[temper].values()))
            growth = max(growth, values[temper] - before)
    return tuple((order, value(outcome)) for order, outcome in outcomes[start].items())


def _outcomes(rules: Rules, foe: Fighter, temper: Temper) -> dict[Order, _Outcome]:
    def stays(lure: Lure | None, share: float) -> list[tuple[float, Temper]]:
        return [(share * chance, later) for chance, later in rules.safari_turn(foe, temper, lure)]

    caught = rules.safari_catch_chance(foe, temper)
    outcomes: dict[Order, _Outcome] = {UseItem(SAFARI_BALL): (caught, stays(None, 1 - caught))}
    for lure, turns in ((Lure.BAIT, temper.eating), (Lure.ROCK, temper.angry)):
        if lure in rules.lures and turns < _LONGEST_MOOD:
            outcomes[Throw(lure)] = 0.0, stays(lure, _LURE_TOLL)
    return outcomes
