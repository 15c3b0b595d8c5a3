"""How a whole fight is likely to go: its length, its cost and the chance of fainting."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ledgehop.core.battle import Fighter, Rules
from ledgehop.core.dex import Item, ItemKind, Stat
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.matchup import TURN_FRAMES, Bout, Matchup, Threat, matchup

_MODEL_ERROR = 0.35
"""The spread, as a share of the expected damage, that comes from all that the model leaves out."""
_MOST_POTIONS = 12
"""More than this in one fight is a slog that says the fighter is outmatched."""


class Outlook(NamedTuple):
    risk: float
    """The chance that the fighter faints."""
    turns: float
    damage: float
    potions: float

    @property
    def frames(self) -> float:
        return TURN_FRAMES * (self.turns + self.potions)


def potions_in(bag: Bag, max_hp: int) -> list[Item]:
    """One entry a potion, in the order of use: the smallest that nearly fills the bar comes first."""
    kinds = [item for item in bag if item.kind is ItemKind.POTION]
    kinds.sort(key=lambda item: (-min(item.power, 0.7 * max_hp), item.price))
    return [item for item in kinds for _ in range(min(bag[item], _MOST_POTIONS))][:_MOST_POTIONS]


def _harder(bout: Bout, share: float, threat: Threat) -> Bout:
    more = share * bout.turns
    return bout._replace(
        turns=bout.turns + more,
        exposure=bout.exposure + more,
        damage=bout.damage + more * threat.mean,
        variance=bout.variance + more * threat.square,
    )


class Forecast:
    """A fighter against a foe and all who follow it, with only HP and potions left to vary."""

    def __init__(
        self, rules: Rules, me: Fighter, foe: Fighter, later: Sequence[Fighter], bag: Bag, trainer_class: int | None
    ) -> None:
        self.me = me
        self.now = matchup(rules, me, foe, trainer_class)
        self.potions = potions_in(bag, me.max_hp)
        self.usable = tuple([slot in me.usable for slot in range(len(me.moves))])
        pp = [float(known.pp) for known in me.moves]
        opening = self.now.bout(foe.hp, self.usable)
        self._spend(opening, pp)
        sapped = opening.exposure * self.now.threat.sapping
        # Passing troubles end with this foe.
        fresh = me._replace(confused=False, disabled=None, recharging=False)
        self._later: list[tuple[Matchup, Bout]] = []
        for each in later:
            pair = matchup(rules, fresh, each, trainer_class)
            bout = pair.bout(each.hp, tuple([left >= 1 for left in pp]))
            self._spend(bout, pp)
            self._later.append((pair, _harder(bout, min(sapped, 2.0), pair.threat)))
            sapped += bout.exposure * pair.threat.sapping
        self._turns = sum([bout.turns for _, bout in self._later])
        self._damage = sum([bout.damage for _, bout in self._later])
        self._variance = sum([bout.variance for _, bout in self._later])
        self._exposure = sum([bout.exposure for _, bout in self._later])
        self._sudden: dict[int, float] = {}

    @staticmethod
    def _spend(bout: Bout, pp: list[float]) -> None:
        if bout.attack is not None and pp:
            pp[bout.attack.slot] -= bout.uses

    def at(self, my_hp: float, foe_hp: float, potions_used: int = 0) -> Outlook:
        turns, damage, variance, exposure = self._turns, self._damage, self._variance, self._exposure
        bout = self.now.bout(foe_hp, self.usable) if foe_hp > 0 else None
        if bout is not None:
            turns, damage, variance, exposure = (
                turns + bout.turns,
                damage + bout.damage,
                variance + bout.variance,
                exposure + bout.exposure,
            )
        if damage <= 0:
            return Outlook(0.0, turns, 0.0, 0.0)

        max_hp, blow = self.me.max_hp, damage / max(exposure, 1.0)
        # A potion takes a turn, so it gains only what it heals beyond one blow.
        gains = [
            gain for potion in self.potions[potions_used:] if (gain := min(potion.power, 0.75 * max_hp) - blow) > 0
        ]
        margin = (my_hp + sum(gains) - damage) / math.sqrt(variance + (_MODEL_ERROR * damage) ** 2 + 1)
        worn_down = 1 / (1 + math.exp(min(max(1.7 * margin, -30), 30)))

        # A single blow may also come before there is time to heal.
        guarded_hp = min(max_hp, my_hp + gains[0] + blow) - blow if gains else 0
        guarded_hp = int(max(my_hp, guarded_hp))
        sudden = self._sudden_later(max(guarded_hp, int(0.7 * max_hp)) if gains else guarded_hp)
        if bout is not None:
            sudden += min(bout.exposure, 3.0) * self.now.threat.lethal(guarded_hp)
        needed = max(damage - my_hp + min(2 * blow, max_hp / 2), 0) / gains[0] if gains else 0.0
        return Outlook(1 - (1 - worn_down) * math.exp(-sudden), turns, damage, min(needed, len(gains)))

    def _sudden_later(self, hp: int) -> float:
        if hp not in self._sudden:
            self._sudden[hp] = sum([min(bout.exposure, 3.0) * pair.threat.lethal(hp) for pair, bout in self._later])
        return self._sudden[hp]


def outlook(rules: Rules, me: Fighter, team: Sequence[Pokemon], bag: Bag, trainer_class: int | None = None) -> Outlook:
    """One fighter against a whole team, with the bag's potions."""
    first, *later = map(rules.enter, team)
    return Forecast(rules, me, first, later, bag, trainer_class).at(me.hp, first.hp)


def win_chance(
    rules: Rules, party: Sequence[Fighter], team: Sequence[Pokemon], bag: Bag, trainer_class: int | None = None
) -> float:
    """The chance that the party's best member wins alone, with potions and boosts. Others are not counted on."""
    able = [fighter for fighter in party if fighter.hp]
    if not team or not able:
        return float(not team)
    top = max(fighter.level for fighter in able)
    risks = []
    for fighter in (fighter for fighter in able if 2 * fighter.level >= top):
        risks.append(outlook(rules, fighter, team, bag, trainer_class).risk)
        for boost in (item for item in bag if item.stat in (Stat.ATTACK, Stat.SPECIAL) and risks[-1] > 0.02):
            boosted, opener = fighter, matchup(rules, fighter, rules.enter(team[0]), trainer_class).threat
            for _ in range(min(bag[boost], 2)):
                boosted = rules.after_item(boosted, boost)._replace(hp=max(int(boosted.hp - opener.mean), 1))
                risks.append(
                    outlook(rules, boosted, team, bag, trainer_class).risk + opener.lethal(boosted.hp + opener.mean)
                )
    return 1 - min(risks)
