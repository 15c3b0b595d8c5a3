"""The chance of getting through battles with no faint, found by playing them out with dice of the bot's own.

The forecast goes by averages, and so misses what kills a strong Pokémon: a seed on top of lost accuracy, a long sleep,
a critical hit after a miss, or PP and potions that run out in the league.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ledgehop.core.battle import Fighter, Hit, Rules
from ledgehop.core.dex import REFILLS, Effect, Item, ItemKind, Move, Status
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.forecast import FIT_HEALTH, bout_strain, potions_in
from ledgehop.tools.autobattle.matchup import Attack, Matchup, knockout_chance, matchup, readiness
from ledgehop.tools.autobattle.movesets import wants_refill

__all__ = ["Opponent", "survival_chance"]

_FIRST_PLAYS, _PLAYS = 12, 96
_UNTROUBLED, _HOPELESS = 0.7, 0.15
"""The first plays settle it if nobody fell below this share of their HP, or if the risk is above the second."""
_BAD_LUCK = 1.5
"""Misses and the foe's critical hits come so much more often, for a few plays to show a streak of them."""
_MOST_EXTRA_MISSES = 0.05
_MOST_TURNS = 40
"""A foe who stands for longer is taken to win."""
_SWITCH_TURNS = 2.5
_TRAP_STRIKES = 3
_LIKELY = 0.5
_CONFUSED_TURNS, _FUMBLE_CHANCE, _PARALYSIS_CHANCE = (1, 4), 0.5, 0.25
_MEDICINE = (ItemKind.POTION, *REFILLS)
_HAMPERING = (Status.ASLEEP, Status.FROZEN, Status.PARALYZED, Status.BURNED)


class Opponent(NamedTuple):
    team: tuple[Pokemon, ...]
    trainer_class: int | None


class _Stock(NamedTuple):
    item: Item
    held: int
    in_battle: bool


def survival_chance(
    rules: Rules, fighters: Sequence[Fighter], opponents: Sequence[Opponent], bag: Bag, between: Bag | None = None
) -> float:
    """That some fighters beat the opponents one after another, with the bag's medicine and no rest, and none faints.

    `between` is the bag for use between two battles, if that holds more. The answer errs on the safe side: the dice
    are a little unkind, and no X item is counted on.
    """
    if not (able := tuple(fighter for fighter in fighters if fighter.hp)):
        return float(not any(team for team, _ in opponents))
    held = (between or bag).items()
    medicine = tuple(_Stock(item, count, item in bag) for item, count in held if item.kind in _MEDICINE or item.cures)
    return _survival_chance(rules, able, tuple(opponents), medicine)


@lru_cache(maxsize=256)
def _survival_chance(
    rules: Rules, fighters: tuple[Fighter, ...], opponents: tuple[Opponent, ...], bag: tuple[_Stock, ...]
) -> float:
    dice, total, lowest = Random(0), 0.0, 1.0
    for played in range(1, _PLAYS + 1):
        play = _Play(rules, fighters, bag, dice)
        for opponent in opponents:
            play.battle(opponent)
        total, lowest = total + play.alive, min(lowest, play.lowest)
        untroubled = total == played and lowest >= _UNTROUBLED
        if played == _FIRST_PLAYS and (untroubled or total < (1 - _HOPELESS) * played):
            break
    return total / played


@lru_cache(maxsize=512)
def _foes_moves(rules: Rules, pair: Matchup, trainer_class: int | None) -> list[tuple[Move, Hit, float]]:
    """Each with what it does, and the chance of its effect."""
    foe, me = pair.foe, pair.me
    moves = rules.likely_moves(foe, me, trainer_class)
    return [(move, rules.hit(foe, me, move), rules.effect_chance(foe, me, move)) for move in moves]


@dataclass
class _Member:
    """What changes in every turn is kept beside the fighter, so that its matchups can be looked up."""

    fighter: Fighter
    hp: float
    pp: list[int]
    asleep: int = 0
    confused: int = 0
    """For how many more turns, like `asleep`."""

    @property
    def usable(self) -> tuple[bool, ...]:
        return tuple([left > 0 for left in self.pp])


class _Play:
    """One way that the battles may go. No hit is fatal in it: the chance of such a one is taken off `alive` instead."""

    def __init__(self, rules: Rules, fighters: Sequence[Fighter], bag: Sequence[_Stock], dice: Random) -> None:
        self._rules, self._dice = rules, dice
        self._bag, self._in_battle = (
            {each.item: each.held for each in bag},
            {each.item for each in bag if each.in_battle},
        )
        self._members = [
            _Member(
                each._replace(hp=each.max_hp), each.hp, [pp for _, pp in each.moves], round(rules.sleep_turns(each))
            )
            for each in fighters
        ]
        self._me, self._foe, self._foe_hp = self._members[0], fighters[0], 0.0
        self._trainer_class: int | None = None
        self._foes_potions = 0
        self._faced: tuple[Fighter, Fighter, Matchup] | None = None
        self.alive = self.lowest = 1.0
        """The chance that nobody has fainted, and the lowest share of a bar so far."""

    def battle(self, opponent: Opponent) -> None:
        self._me, self._trainer_class, self._foes_potions = self._members[0], opponent.trainer_class, 0
        for pokemon in opponent.team:
            if self.alive:
                self._duel(self._rules.enter(pokemon))
        for member in self._members:
            self._me = member
            self._withdraw()
            while member.hp < FIT_HEALTH * member.fighter.max_hp and (potion := self._potion(self._bag)):
                self._use(potion)
            if cure := self._cure(self._bag):
                self._use(cure)
            self._restore_pp()

    def _restore_pp(self) -> None:
        me = self._me
        moves = [known.move for known in me.fighter.moves]
        for slot, move in enumerate(moves):
            left = (item for kind in REFILLS for item, count in self._bag.items() if count and item.kind is kind)
            if wants_refill(move, me.pp[slot], moves) and (refill := next(left, None)):
                self._bag[refill] -= 1
                for each in range(len(moves)) if refill.kind is ItemKind.ELIXIR else [slot]:
                    me.pp[each] = max(min(me.pp[each] + refill.power, moves[each].pp), me.pp[each])

    @property
    def _pair(self) -> Matchup:
        me, foe = self._me.fighter, self._foe
        if self._faced is None or self._faced[0] is not me or self._faced[1] is not foe:
            self._faced = me, foe, matchup(self._rules, me, foe, self._trainer_class)
        return self._faced[2]

    def _duel(self, foe: Fighter) -> None:
        self._foe, self._me.fighter = self._rules.on_entry(foe, self._me.fighter)
        self._foe_hp, stock = foe.hp, None
        for _ in range(_MOST_TURNS):
            if stock != (stock := self._me.usable) and (best := self._best_member()) is not self._me:
                self._withdraw()
                self._me = best
                self._foe_moves()
            else:
                self._turn()
            self._me.hp = min(self._me.hp - self._pair.my_residual, self._me.fighter.max_hp)
            self.lowest = min(self.lowest, self._me.hp / self._me.fighter.max_hp)
            if self._me.hp <= 0:
                break
            if self._foe_hp <= 0:
                return
            if self._me.fighter.seeded:
                self._mend_foe(self._pair.my_residual)
        self.alive = 0.0

    def _best_member(self) -> _Member:
        def cost(member: _Member) -> float:
            pair, switches = (
                matchup(self._rules, member.fighter, self._foe, self._trainer_class),
                member is not self._me,
            )
            bout = pair.bout(self._foe.max_hp, member.usable)
            return bout_strain(pair, bout, member.hp, switches) + _SWITCH_TURNS * switches

        return min(self._members, key=cost) if len(self._members) > 1 else self._me

    def _withdraw(self) -> None:
        me = self._me.fighter
        if any(me.stages) or me.seeded or me.confused:
            pokemon = Pokemon(me.species, me.level, me.hp, me.raw, me.moves, me.status, obedient=me.obedient)
            self._me.fighter = self._rules.enter(replace(pokemon, traits=me.traits, ivs=me.ivs), me.badged)

    def _turn(self) -> None:
        pair = self._pair
        attack = pair.bout(self._foe_hp, self._me.usable).attack
        item, foe_is_busy = self._item_for(attack), self._foe_takes_potion()
        if item is not None:
            self._use(item)
        if item is not None or attack is None:
            if not foe_is_busy:
                self._foe_moves()
        elif foe_is_busy:
            self._strike(attack)
        elif self._dice.random() < pair.first and attack.move.effect is not Effect.CHARGE:
            self._suffer(pair.forestalled(self._me.hp))
            self._strike(attack)
            self._foe_moves()
        elif not self._foe_moves():
            self._strike(attack)

    def _item_for(self, attack: Attack | None) -> Item | None:
        me, pair = self._me, self._pair
        missing, threat = me.fighter.max_hp - me.hp, pair.threat
        hp = me.hp - pair.my_residual - pair.self_hit * me.fighter.confused
        next_hp = hp - threat.mean - pair.my_residual
        if (
            missing > threat.mean
            and (next_hp <= 0 or threat.lethal(next_hp))
            and (potion := self._potion(self._in_battle))
        ):
            gain = min(potion.power, missing)
            lands = 0.0 if attack is None else attack.hit.chance * knockout_chance(attack.hit, self._foe_hp)
            stands = 1 - pair.first * readiness(me.fighter) * lands
            danger = stands * threat.lethal(hp) if hp > 0 else 1.0
            # A small potion has to come early, since one alone does not lift the fighter out of reach.
            early = not danger and gain == potion.power and stands > _LIKELY
            if gain > threat.mean and (early or threat.lethal(me.hp + gain - pair.my_residual) < danger):
                return potion
        return self._cure(self._in_battle) if me.fighter.status in _HAMPERING else None

    def _potion(self, allowed: Collection[Item]) -> Item | None:
        left = {item: count for item, count in self._bag.items() if item in allowed}
        return next(iter(potions_in(left, self._me.fighter.max_hp)), None)

    def _cure(self, allowed: Collection[Item]) -> Item | None:
        status = self._me.fighter.status
        cures = (item for item, count in self._bag.items() if count and item in allowed and status in item.cures)
        return min(cures, key=lambda item: item.price, default=None)

    def _use(self, item: Item) -> None:
        me = self._me
        self._bag[item] -= item.kind is not ItemKind.FLUTE
        me.fighter = self._rules.after_item(me.fighter, item)
        me.hp = min(me.hp + item.power * (item.kind is ItemKind.POTION), me.fighter.max_hp)

    def _foe_takes_potion(self) -> bool:
        potions = [remedy for remedy in self._pair.remedies if remedy.item is not None][self._foes_potions :]
        if not potions or self._foe_hp >= potions[0].below:
            return False
        self._foes_potions += 1
        self._mend_foe(potions[0].heals)
        return True

    def _mend_foe(self, hp: float) -> None:
        self._foe_hp = min(self._foe_hp + round(hp), self._foe.max_hp)

    def _suffer(self, risk: float) -> None:
        self.alive *= 1 - min(risk, 1.0)

    def _damage(self, hit: Hit, crit_chance: float) -> float:
        low, high = (hit.crit_low, hit.crit_high) if self._dice.random() < crit_chance else (hit.low, hit.high)
        return round(self._dice.uniform(low, high) * hit.strikes)

    def _gets_to_move(self) -> bool:
        me, roll = self._me, self._dice.random
        if me.fighter.status is Status.ASLEEP:
            me.asleep -= 1
            me.fighter = me.fighter if me.asleep > 0 else me.fighter._replace(status=Status.OK)
            return False
        if me.fighter.status is Status.FROZEN or not (me.fighter.obedient or roll() < _FUMBLE_CHANCE):
            return False
        if me.fighter.confused:
            me.confused -= 1
            me.fighter = me.fighter if me.confused > 0 else me.fighter._replace(confused=False)
            if roll() < _FUMBLE_CHANCE:
                me.hp -= self._pair.self_hit
                return False
        return me.fighter.status is not Status.PARALYZED or roll() >= _PARALYSIS_CHANCE

    def _strike(self, attack: Attack) -> None:
        me, hit, effect = self._me, attack.hit, attack.move.effect
        if self._foe_hp <= 0 or not self._gets_to_move():
            return
        if effect is Effect.CHARGE:
            self._foe_moves()
        if me.pp:
            me.pp[attack.slot] -= 1
        if self._dice.random() >= max(hit.chance**_BAD_LUCK, hit.chance - _MOST_EXTRA_MISSES):
            return
        damage = min(self._damage(hit, hit.crit_chance), self._foe_hp)
        self._foe_hp -= damage
        me.hp -= damage / 4 * (effect is Effect.RECOIL)
        for chance, after in self._rules.on_contact(me.fighter, self._foe, attack.move):
            if self._dice.random() < chance:
                me.hp -= me.fighter.hp - after.hp
                self._afflict(after._replace(hp=after.max_hp))
        if self._foe.traits.ability:  # such as Overgrow, which goes by its HP
            self._foe = self._foe._replace(hp=max(round(self._foe_hp), 1))
        if effect is Effect.RECHARGE:
            self._foe_moves()

    def _foe_moves(self) -> bool:
        """True if that costs the fighter its own move."""
        if self._foe_hp <= 0:
            return False
        me, pair, roll = self._me, self._pair, self._dice.random
        self._suffer(pair.threat.lethal(me.hp - pair.my_residual))
        move, hit, effect_chance = self._dice.choice(_foes_moves(self._rules, pair, self._trainer_class))
        if roll() >= hit.chance / (2 if move.effect in (Effect.CHARGE, Effect.VANISH) else 1):
            return False
        damage = self._damage(hit, _BAD_LUCK * hit.crit_chance) * (_TRAP_STRIKES if move.effect is Effect.TRAP else 1)
        if damage >= me.hp - pair.my_residual:  # its chance has been counted
            return False
        me.hp -= damage
        if move.effect is Effect.EXPLODE:
            self._foe_hp = 0
        elif move.effect in (Effect.HEAL, Effect.DRAIN):
            self._mend_foe((damage or self._foe.max_hp) / 2)
        elif roll() < effect_chance:
            self._foe, after = self._rules.after(self._foe, me.fighter, move)
            self._afflict(after)
        return move.effect is Effect.TRAP or roll() < move.flinch

    def _afflict(self, after: Fighter) -> None:
        me = self._me
        if after.status is Status.ASLEEP and me.fighter.status is not Status.ASLEEP:
            me.asleep = self._dice.randint(1, round(2 * self._rules.sleep_turns(after)) + 1)
        if after.confused and not me.fighter.confused:
            me.confused = self._dice.randint(*_CONFUSED_TURNS)
        me.fighter = after
