"""How a whole fight is likely to go: its length, its cost and the chance of fainting."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ledgehop.core.battle import BattleState, Fighter, Rules
from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.matchup import FULL_BAR_TURNS, TURN_FRAMES, Bout, Matchup, Threat, matchup

_MODEL_ERROR = 0.35
"""The spread, as a share of the expected damage, that comes from all that the model leaves out."""
_LOGISTIC_SLOPE = 1.7
"""With this slope, the logistic curve comes close to the normal distribution's."""
_CONTENDER_SHARE = 0.7
"""The share of the strongest member's level from which another one counts as a fighter."""
_SWITCH_TURNS = 2.5
"""Out, and back in again."""
FIT_HEALTH = 0.8
"""The share of its HP that potions bring a fighter to before a trainer."""
_USUAL_HEALTH = 0.7
"""The share of its HP with which a fighter is reckoned to meet a later foe."""
_AMPLE_POTION_SHARE = 0.7
"""A potion that heals this share of the bar is as good as any larger one."""
_MOST_HEALED_SHARE = 0.75
"""A potion is taken before the bar is empty, so it heals no more than this share."""
_SPARE_HITS = 2
"""Potions are used so that the fighter can still take this many mean hits, or has half of its HP."""
_MOST_SAPPING = 2.0
"""Lowered stats lengthen a fight by no more than this many times its length."""
_MOST_LETHAL_TURNS = 3.0
"""Only so many of a foe's turns count towards the chance of a sudden knockout."""
_KNOCKOUT_TURNS = 20
"""In choosing who meets a later foe, what being knocked out by one hit costs."""
_RESERVE_TURNS = 8
"""Weaker members are considered against a foe that costs every fighter more turns than this, danger included."""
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
    kinds.sort(key=lambda item: (-min(item.power, _AMPLE_POTION_SHARE * max_hp), item.price))
    return [item for item in kinds for _ in range(min(bag[item], _MOST_POTIONS))][:_MOST_POTIONS]


def _harder(bout: Bout, share: float, threat: Threat) -> Bout:
    more = share * bout.turns
    return bout._replace(
        turns=bout.turns + more,
        exposure=bout.exposure + more,
        damage=bout.damage + more * threat.mean,
        variance=bout.variance + more * threat.square,
    )


def contenders(party: Sequence[Fighter | Pokemon]) -> list[int]:
    """The slots strong enough to count in a real fight, fainted or not. The rest carry HMs, or are in training."""
    top = max((member.standing for member in party), default=0)
    return [slot for slot, member in enumerate(party) if member.standing >= _CONTENDER_SHARE * top]


def least_contender(party: Sequence[Fighter | Pokemon]) -> int:
    """The level from which a member counts as one."""
    return math.ceil(_CONTENDER_SHARE * max((member.standing for member in party), default=0))


def fighting_slots(state: BattleState) -> Sequence[int]:
    """Those whom the policy wants to fight. Or else the contenders, and any who do far better against this foe."""
    if state.fighting_slots:
        return state.fighting_slots
    strong = contenders(state.party)
    able = [slot for slot, member in enumerate(state.party) if member.hp and member.playable]
    weak = [slot for slot in able if slot not in strong]
    if len(weak) in (0, len(able)):
        return strong

    def strain(slot: int) -> float:
        """At full health and against a whole bar, so that the answer stays the same while the foe stands."""
        fighter = state.rules.enter(state.party[slot], state.me.badged)
        pair = matchup(state.rules, fighter._replace(hp=fighter.max_hp), state.foe, state.trainer_class)
        return bout_strain(pair, _Campaign(fighter).bout(pair, state.foe.max_hp), fighter.max_hp, slot in weak)

    least = min(strain(slot) for slot in able if slot in strong)
    if least <= _RESERVE_TURNS:
        return strong
    return strong + [slot for slot in weak if 2 * (strain(slot) + _SWITCH_TURNS) < least]


def after_foes_potion(state: BattleState) -> BattleState:
    """A trainer's potion comes before all else in the turn, and takes the place of the foe's move."""
    foe = state.foe
    due = next((each for each in state.rules.remedies(foe) if each.item is not None and foe.hp < each.below), None)
    if due is None or due.item is None or foe.barred or foe.recharging:  # one in mid-move gets no item
        return state
    left = list(foe.traits.trainer_items)
    left.remove(due.item)
    foe = state.rules.after_item(foe, due.item)._replace(
        hp=min(foe.hp + due.heals, foe.max_hp), recharging=True, traits=foe.traits._replace(trainer_items=tuple(left))
    )
    return replace(state, foes=(foe,))


class _Campaign:
    """One fighter's PP and lowered stats, through a series of foes."""

    def __init__(self, fighter: Fighter) -> None:
        self.fighter = fighter
        self._pp = [float(known.pp) for known in fighter.moves]
        self._sapped = 0.0

    def bout(self, pair: Matchup, foe_hp: float, potions_gone: int = 0) -> Bout:
        bout = pair.bout(foe_hp, tuple([left > 0.5 for left in self._pp]), potions_gone)
        return _harder(bout, min(self._sapped, _MOST_SAPPING), pair.threat) if self._sapped else bout

    def fight(self, pair: Matchup, bout: Bout) -> None:
        self._sapped += bout.exposure * pair.threat.sapping
        if bout.attack is not None and self._pp:
            self._pp[bout.attack.slot] -= bout.uses


def bout_strain(pair: Matchup, bout: Bout, hp: float, extra_hits: float = 0.0) -> float:
    """A bout's cost in turns, with damage and danger converted."""
    damage = bout.damage + extra_hits * pair.threat.mean
    danger = _KNOCKOUT_TURNS * min(bout.exposure + extra_hits, _MOST_LETHAL_TURNS) * pair.threat.lethal(hp)
    return bout.turns + FULL_BAR_TURNS * damage / pair.me.max_hp + danger


class Forecast:
    """A fighter against a foe and all who follow it, with only HP and potions left to vary.

    A later foe that one of the `partners` handles much better is left to it.
    """

    def __init__(
        self,
        rules: Rules,
        me: Fighter,
        foe: Fighter,
        later: Sequence[Fighter],
        bag: Bag,
        trainer_class: int | None,
        partners: Sequence[Fighter] = (),
    ) -> None:
        self.me, self.foe = me, foe
        self._rest = rules, later, bag, trainer_class, partners
        self.now = matchup(rules, me, foe, trainer_class)
        self.potions = potions_in(bag, me.max_hp)
        self.usable = tuple([slot in me.usable for slot in range(len(me.moves))])
        self._berry_hp = sum([remedy.heals for remedy in rules.remedies(me)])
        # These end with this foe, and no plan counts on staying weak enough for an ability such as Torrent.
        mine = _Campaign(me._replace(hp=me.max_hp, confused=False, disabled=None, recharging=False, misted=False))
        foe_potions = 0.0
        if foe.hp:
            mine.fight(self.now, bout := self.now.bout(foe.hp, self.usable))
            foe_potions = bout.foe_potions
        others = [_Campaign(partner) for partner in partners]
        self._later: list[tuple[Matchup, Bout]] = []
        self._turns = 0.0
        for newcomer in later:
            each, mine.fighter = rules.on_entry(newcomer, mine.fighter)
            pair = matchup(rules, mine.fighter, each, trainer_class)
            bout = mine.bout(pair, each.hp, round(foe_potions))
            best, strain = (mine, pair, bout), bout_strain(pair, bout, _USUAL_HEALTH * me.max_hp)
            for other in others if strain > _SWITCH_TURNS + 1 else ():
                their_pair = matchup(rules, other.fighter, each, trainer_class)
                their_bout = other.bout(their_pair, each.hp, round(foe_potions))
                if (theirs := _SWITCH_TURNS + bout_strain(their_pair, their_bout, other.fighter.hp, 1.0)) < strain:
                    best, strain = (other, their_pair, their_bout), theirs
            best[0].fight(*best[1:])
            foe_potions += best[2].foe_potions
            if best[0] is mine:
                self._later.append((pair, bout))
            self._turns += bout.turns if best[0] is mine else strain
        self._damage = sum([bout.damage for _, bout in self._later])
        self._variance = sum([bout.variance for _, bout in self._later])
        self._exposure = sum([bout.exposure for _, bout in self._later if bout.damage])
        self._sudden: dict[int, float] = {}

    def with_fighters(self, me: Fighter, foe: Fighter) -> "Forecast":
        """The same battle, after something has changed the two who face each other."""
        rules, later, bag, trainer_class, partners = self._rest
        return Forecast(rules, me, foe, later, bag, trainer_class, partners)

    def at(self, my_hp: float, foe_hp: float, potions_used: int = 0) -> Outlook:
        turns, damage, variance, exposure = self._turns, self._damage, self._variance, self._exposure
        bout = self.now.bout(foe_hp, self.usable) if foe_hp > 0 else None
        if bout is not None:
            turns, damage, variance, exposure = (
                turns + bout.turns,
                damage + bout.damage,
                variance + bout.variance,
                exposure + bout.exposure * bool(bout.damage),  # or dawdling with a harmless foe would soften the rest
            )
        if damage <= 0:
            return Outlook(0.0, turns, 0.0, 0.0)

        max_hp, mean_hit = self.me.max_hp, damage / max(exposure, 1.0)
        # A potion takes a turn, so it gains only what it heals beyond one hit.
        gains = [
            gain
            for potion in self.potions[potions_used:]
            if (gain := min(potion.power, _MOST_HEALED_SHARE * max_hp) - mean_hit) > 0
        ]
        margin = (my_hp + self._berry_hp + sum(gains) - damage) / math.sqrt(variance + (_MODEL_ERROR * damage) ** 2 + 1)
        worn_down = 1 / (1 + math.exp(min(max(_LOGISTIC_SLOPE * margin, -30), 30)))  # bounded, or exp overflows

        # A single hit may also come before there is time to heal.
        guarded_hp = min(max_hp, my_hp + gains[0] + mean_hit) - mean_hit if gains else 0
        guarded_hp = int(max(my_hp, guarded_hp))
        sudden = self._sudden_later(max(guarded_hp, int(_USUAL_HEALTH * max_hp)) if gains else guarded_hp)
        if bout is not None:
            sudden += min(bout.exposure, _MOST_LETHAL_TURNS) * self.now.threat.lethal(guarded_hp)
        needed = max(damage - my_hp + min(_SPARE_HITS * mean_hit, max_hp / 2), 0) / gains[0] if gains else 0.0
        return Outlook(1 - (1 - worn_down) * math.exp(-sudden), turns, damage, min(needed, len(gains)))

    def _sudden_later(self, hp: int) -> float:
        if hp not in self._sudden:
            self._sudden[hp] = sum(
                [min(bout.exposure, _MOST_LETHAL_TURNS) * pair.threat.lethal(hp) for pair, bout in self._later]
            )
        return self._sudden[hp]


def opening(
    rules: Rules,
    me: Fighter,
    team: Sequence[Pokemon],
    bag: Bag,
    trainer_class: int | None,
    partners: Sequence[Fighter] = (),
) -> Forecast:
    """From the first turn of a battle, once both sides' abilities have had their say."""
    first, *later = map(rules.enter, team)
    me, first = rules.on_entry(me, first)
    first, me = rules.on_entry(first, me)
    return Forecast(rules, me, first, later, bag, trainer_class, partners)


def outlook(rules: Rules, me: Fighter, team: Sequence[Pokemon], bag: Bag, trainer_class: int | None = None) -> Outlook:
    """One fighter against a whole team, with the bag's potions."""
    return opening(rules, me, team, bag, trainer_class).at(me.hp, team[0].hp)
