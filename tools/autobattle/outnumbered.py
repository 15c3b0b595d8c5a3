"""A double battle that one fighter has to win: both foes hit it, and its partner is of no help.

Each opening is played to the end with mean damage, several times over, with the foes doing less harm or more.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean

from ledgehop.core.battle import Fight, Fighter, Rules, UseItem
from ledgehop.core.dex import Effect, Item, ItemKind, Reach, Stat
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.autobattle.forecast import potions_in
from ledgehop.tools.autobattle.matchup import OWN_LOSS_A_FOE_HP, SLOW_SHARE, Matchup, matchup, readiness

__all__ = ["Outnumbered"]

_LUCKS = (0.7, 0.8, 0.9, 1.0, 1.1, 1.25, 1.5)
"""What the foes' mean damage is multiplied by. Each is taken to be as likely as the others."""
_LOSS_TURNS, _MOST_TURNS = 60, 30
_MOST_BOOSTS = 3
_HEALING_MARGIN = 1.15
"""A potion is taken when the foes' next hits come this near to a knockout."""
_KNOCKOUT_WORTH, _LEAST_THREAT = 1.5, 0.1
"""In choosing an attack: a knockout beside taking all but the last HP, and a harmless foe beside the fighter's HP."""

_Move = Fight | Item


class Outnumbered:
    def __init__(
        self,
        rules: Rules,
        me: Fighter,
        foes: Sequence[Fighter],
        later: Sequence[Pokemon],
        bag: Bag,
        trainer_class: int | None,
        slots: Sequence[int] | None = None,
    ) -> None:
        """`slots` are the moves that may be used, if not all."""
        self.rules, self.foes, self.trainer_class, self._bag = rules, foes, trainer_class, bag
        self.me = me._replace(paired=False)  # a partner that softens the foes' moves soon falls
        self.later = [rules.enter(each)._replace(paired=True, weather=me.weather) for each in later]
        self.potions = potions_in(bag, me.max_hp)
        usable = me.usable if slots is None else slots
        self.slots = [slot for slot in usable if me.moves[slot].move.effect is not Effect.EXPLODE]

    def is_in_danger(self) -> bool:
        """Whether attacks alone would lose, with the worst luck."""
        return bool(self.slots) and _Playout(self, _LUCKS[-1], potions=()).cost(()) >= _LOSS_TURNS

    def chance(self) -> float:
        """Of winning, with the best opening."""
        if not self.is_in_danger():
            return 1.0
        return max(fmean(cost < _LOSS_TURNS for cost in self._costs(opening)) for opening in self._openings())

    def options(self, slot: int) -> list[tuple[Fight | UseItem, float]]:
        """Each first order of the fighter in this slot of the party, with the turns that it leads to. Best first."""
        best: dict[_Move, float] = {}
        for turns, first in sorted(((fmean(self._costs(each)), each[0]) for each in self._openings()), key=_turns):
            best.setdefault(first, turns)
        return [(_order(first, slot), turns) for first, turns in best.items()]

    def _costs(self, opening: Sequence[_Move]) -> list[float]:
        return [_Playout(self, luck, self.potions).cost(opening) for luck in _LUCKS]

    def _openings(self) -> Iterator[tuple[_Move, ...]]:
        yield from ((attack,) for attack in self.attacks(self.me, len(self.foes)))
        boosts = {item.stat: item for item in self._bag if item.kind is ItemKind.BOOST}
        runs = [
            (item,) * count
            for stat in (Stat.ATTACK, Stat.SPECIAL)
            if (item := boosts.get(stat))
            for count in range(1, min(self._bag[item], _MOST_BOOSTS) + 1)
        ]
        runs += [(*run, boosts[Stat.SPEED]) for run in ((), *runs) if Stat.SPEED in boosts]
        yield from runs
        if self.potions and self.me.hp < self.me.max_hp:
            yield from ((self.potions[0], *run) for run in ((), *runs))

    def attacks(self, me: Fighter, foes: int) -> Iterator[Fight]:
        for slot in self.slots:
            yield from (Fight(slot, at) for at in range(foes if me.moves[slot].move.reach is Reach.ONE else 1))


def _turns(option: tuple[float, _Move]) -> float:
    return option[0]


def _order(first: _Move, slot: int) -> Fight | UseItem:
    if isinstance(first, Fight):
        return first
    return UseItem(first, slot if first.kind is ItemKind.POTION else None)


class _Playout:
    def __init__(self, battle: Outnumbered, luck: float, potions: Sequence[Item]) -> None:
        self._battle, self._luck, self._potions = battle, luck, list(potions)
        self._me, self._hp = battle.me, float(battle.me.hp)
        self._foes, self._later = list(battle.foes), list(battle.later)
        self._foe_hps = [float(foe.hp) for foe in self._foes]
        self._remedies = [each for each in battle.rules.remedies(battle.foes[0]) if each.item is not None]

    def cost(self, opening: Sequence[_Move]) -> float:
        """The turns that a win takes. A loss costs more, and the more so the more is left of the foes."""
        planned = list(opening)
        for turn in range(_MOST_TURNS):
            pairs = [matchup(self._battle.rules, self._me, foe, self._battle.trainer_class) for foe in self._foes]
            if (turn or not planned) and self._needs_a_potion(pairs):
                self._play(self._potions[0], pairs)
            else:
                self._play(planned.pop(0) if planned else self._best_attack(pairs), pairs)
            if self._hp <= 0:
                break
            self._replace_the_fallen()
            if not self._foes:
                return turn + 1
        bars = sum(hp / foe.max_hp for foe, hp in zip(self._foes, self._foe_hps, strict=True))
        return _LOSS_TURNS + _MOST_TURNS * (bars + len(self._later))

    def _needs_a_potion(self, pairs: list[Matchup]) -> bool:
        harm = self._luck * sum(pair.threat.mean for pair in pairs)
        gains = bool(self._potions) and min(self._potions[0].power, self._me.max_hp - self._hp) > harm
        return gains and self._hp <= _HEALING_MARGIN * harm

    def _damages(self, attack: Fight, pairs: list[Matchup]) -> list[float]:
        move = self._me.moves[attack.slot].move
        share = readiness(self._me) * SLOW_SHARE.get(move.effect, 1.0)
        return [
            min(share * pair.hits[attack.slot].hit.mean, hp) * (move.reach is not Reach.ONE or at == attack.target)
            for at, (pair, hp) in enumerate(zip(pairs, self._foe_hps, strict=True))
        ]

    def _best_attack(self, pairs: list[Matchup]) -> Fight:
        def worth(attack: Fight) -> float:
            return sum(
                (pair.threat.mean + _LEAST_THREAT * self._me.max_hp) * (_KNOCKOUT_WORTH if dealt >= hp else dealt / hp)
                for pair, dealt, hp in zip(pairs, self._damages(attack, pairs), self._foe_hps, strict=True)
            )

        return max(self._battle.attacks(self._me, len(pairs)), key=worth)

    def _play(self, move: _Move, pairs: list[Matchup]) -> None:
        """One turn: items first, then the quicker foes, the fighter's attack, and the foes who are left."""
        attackers = [at for at in range(len(pairs)) if not self._is_healed(at)]
        quicker = [at for at in attackers if pairs[at].first < 1 and isinstance(move, Fight)]
        self._hp -= self._luck * sum(pairs[at].threat.mean for at in quicker)
        if isinstance(move, Fight):
            damages = self._damages(move, pairs) if self._hp > 0 else [0.0] * len(pairs)
            self._foe_hps = [hp - dealt for hp, dealt in zip(self._foe_hps, damages, strict=True)]
            self._hp -= OWN_LOSS_A_FOE_HP.get(self._me.moves[move.slot].move.effect, 0.0) * sum(damages)
        elif move.kind is ItemKind.POTION:
            self._hp = min(self._hp + self._potions.pop(0).power, self._me.max_hp)
        else:
            self._me = self._battle.rules.after_item(self._me, move)
        slower = (at for at in attackers if at not in quicker and self._foe_hps[at] > 0)
        self._hp -= self._luck * sum(pairs[at].threat.mean for at in slower)
        self._me = self._me._replace(confused=False, recharging=False)

    def _is_healed(self, at: int) -> bool:
        """By its trainer, in place of its move."""
        if not self._remedies or self._foe_hps[at] >= self._remedies[0].below:
            return False
        self._foe_hps[at] = min(self._foe_hps[at] + self._remedies.pop(0).heals, self._foes[at].max_hp)
        return True

    def _replace_the_fallen(self) -> None:
        standing = [(foe, hp) for foe, hp in zip(self._foes, self._foe_hps, strict=True) if hp > 0]
        while self._later and len(standing) < len(self._foes):
            standing.append((newcomer := self._later.pop(0), newcomer.hp))
        self._foes = [foe._replace(paired=len(standing) > 1) for foe, _ in standing]
        self._foe_hps = [hp for _, hp in standing]
