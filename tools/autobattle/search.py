"""The `smart` strategy: search the next turns, and let the forecast judge what follows.

Everything is priced in frames: turns, items, lost HP, and fainting.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, inf

from ledgehop.core.battle import BattleKind, BattleState, Fight, Fighter, Order, Switch, UseItem
from ledgehop.core.dex import Effect, Item, ItemKind, Stat, Status
from ledgehop.tools.autobattle.forecast import MOST_BOOSTS, Forecast, fighting_slots
from ledgehop.tools.autobattle.matchup import TURN_FRAMES, Attack, knockout_chance, readiness

_LOSS_FRAMES = 30_000
"""A blackout: the way back, and half of the money."""
_FULL_BAR_FRAMES = 500
"""Losing all of one's HP without fainting, which brings the next rest nearer."""
_ITEM_FRAMES, _FRAMES_A_COIN = 60, 0.4
"""Finding an item in the bag, and earning its price again."""
_SWITCH_FRAMES = 350
"""Choosing another Pokémon, and seeing it come out."""
_SHAKE_OFF_SWITCHES = 3
"""Going out and back in again costs two switches, and about a third for the hit that the stand-in takes."""
_HAMPERING_STAGE = -2
"""A stat at this stage or below is worth going out and back in again."""
_REMARK_FRAMES = 30
"""For the game to say how effective a move was."""
_LAST_PP_FRAMES = 250
"""Spending a move's last PP. With n left, one costs an nth of this."""
_RAGE_FRAMES, _LOCK_IN_FRAMES = 2000, 40
"""Giving up control: for the rest of the battle, and for the turns of a Thrash."""
_UNFORESEEN_FRAMES = 300
"""A move whose effect the rules do not predict, such as Metronome."""
_BOOST_FRAMES = 150
"""On top of its price: few shops sell boosts."""
_SAPPED_TURNS = 4
"""The turns of fighting that a stat lowered during a boost is reckoned to lengthen."""
_LOST_WITH_WEAK_BENCH = 0.8
"""The chance of a blackout once the fighter has fainted, if only weak members are left."""
_LOST_WITH_PARTNER, _PARTNER_RISK_SHARE = 0.15, 0.6
"""The same with a strong partner: at least the first, plus this share of the partner's own risk."""
_LOST_WITH_REVIVE = 0.6
"""What a Revive in the bag leaves of either chance."""
_SHORT_FIGHT_TURNS, _TURNS_A_LATER_FOE = 2.5, 1.3
"""In a safe fight that is shorter than this, only attacks are weighed."""
_POTION_SHARE_USED, _BAR_SHARE_LOST = 0.75, 0.4
"""Later turns try a potion once so much of it would be used, or so much HP is gone."""
_OWN_HP_A_DAMAGE = {Effect.RECOIL: -0.25, Effect.DRAIN: 0.5}
"""The HP that a move gives its user for each point of damage."""
_SELF_HIT_CHANCE = 0.4
"""In a turn begun confused; the confusion may have ended."""
_UNLIKELY = 0.002
"""An attack's outcome with less chance is not searched."""
_LINGERING_FRAMES = {
    Status.POISONED: 250,
    Status.PARALYZED: 250,
    Status.BURNED: 300,
    Status.ASLEEP: 200,
    Status.FROZEN: 600,
}
"""Leaving the battle with an ailment."""
_LOW_RISK, _HIGH_RISK = 0.004, 0.15
"""Risks below which one turn is searched, and above which three."""
_NEGLIGIBLE_RISK = 1e-4
"""Below it, the cost of fainting is not worked out."""
_TINY = 1e-9
"""A chance below this is a rounding error."""

_Outcomes = list[tuple[float, float]]
"""Chances, each with a damage."""


def item_frames(item: Item) -> float:
    return _ITEM_FRAMES + _FRAMES_A_COIN * item.price


class Search:
    def __init__(self, state: BattleState) -> None:
        self._state = state
        self._later = [state.rules.enter(pokemon) for pokemon in state.foes_to_come]
        self._has_revive = any(item.kind is ItemKind.REVIVE for item in state.bag)
        self._able = {
            slot: state.rules.enter(state.party[slot], state.me.badged)
            for slot in fighting_slots(state)
            if state.party[slot].hp and state.party[slot].playable
        }
        self._slots: dict[Forecast, int] = {}
        self._faint_costs: dict[int, float] = {}
        self._values: dict[tuple[Forecast, int, int, int, int], float] = {}
        self._base = self._forecast(state.me, state.foe)
        self._outlook = self._base.at(state.me.hp, state.foe.hp)
        self._depth = 1 + (self._outlook.risk > _LOW_RISK) + (self._outlook.risk > _HIGH_RISK)

    def _forecast(self, me: Fighter, foe: Fighter, slot: int | None = None) -> Forecast:
        state = self._state
        slot = state.slot if slot is None else slot
        partners = [fighter for other, fighter in self._able.items() if other != slot]
        forecast = Forecast(state.rules, me, foe, self._later, state.bag, state.trainer_class, partners)
        self._slots[forecast] = slot
        return forecast

    def _faint_frames(self, forecast: Forecast) -> float:
        """What it costs if this fighter faints: the chance that those who are left lose too, and a Revive."""
        state, slot = self._state, self._slots[forecast]
        if slot not in self._faint_costs:
            lost = _LOST_WITH_WEAK_BENCH if state.bench else 1.0
            for other, fighter in self._able.items():
                if other != slot:
                    alone = Forecast(state.rules, fighter, state.foe, self._later, state.bag, state.trainer_class)
                    lost = min(lost, _LOST_WITH_PARTNER + _PARTNER_RISK_SHARE * alone.at(fighter.hp, state.foe.hp).risk)
            lost *= _LOST_WITH_REVIVE if self._has_revive and state.bench else 1.0
            self._faint_costs[slot] = _LOSS_FRAMES * lost
        return self._faint_costs[slot]

    def options(self) -> Iterator[tuple[Order, float]]:
        """Each order worth a look, with the frames that the rest of the fight is expected to cost."""
        state, base = self._state, self._base
        me, foe = state.me, state.foe
        attacks = [attack for attack in base.now.hits if base.usable[attack.slot]] or [base.now.struggle]
        best = inf
        for attack in attacks:
            if attack.hit.high and attack.hit.chance and attack.move.effect is not Effect.EXPLODE:
                scarcity = _LAST_PP_FRAMES / max(me.moves[attack.slot].pp, 1)
                rage = _RAGE_FRAMES * (attack.move.effect is Effect.RAGE)
                remark = _REMARK_FRAMES * (state.rules.effectiveness(attack.move.type, foe.types) != 1)
                value = scarcity + rage + remark + self._attack(base, attack, me.hp, foe.hp, 0, self._depth)
                best = min(best, value)
                yield Fight(attack.slot), value
        # A short, safe fight needs nothing but attacks, and most fights are that.
        short = self._outlook.turns < _SHORT_FIGHT_TURNS + _TURNS_A_LATER_FOE * len(self._later)
        if self._depth == 1 and short and me.status is Status.OK:
            return
        # Anything else takes this turn, and leaves every foe to be beaten.
        spare = best - TURN_FRAMES * (2 + len(self._later))
        for attack in attacks:
            harmless = not (attack.hit.high and attack.hit.chance)
            if spare > 0 and harmless and (best == inf or not self._gets_nowhere(attack)):
                yield Fight(attack.slot), self._status_move(attack)
        for item in state.bag:
            if spare > item_frames(item) + _BOOST_FRAMES * (item.kind is ItemKind.BOOST):
                yield from self._item(item)
        hampered = me.confused or me.seeded or min(me.stages) <= _HAMPERING_STAGE
        for slot in state.bench if spare > _SWITCH_FRAMES else ():
            if slot in self._able:
                other = state.rules.enter(state.party[slot], me.badged)
                after = self._forecast(other, foe, slot)
                yield Switch(slot), _SWITCH_FRAMES + self._foe_moves(after, other.hp, foe.hp, 0, self._depth)
            elif hampered and state.kind is BattleKind.TRAINER and not state.fighting_slots:
                # Out and back in again shakes these off, and the stand-in takes one of the two hits.
                rested = state.rules.enter(replace(state.party[state.slot], hp=me.hp, status=me.status), me.badged)
                yield (
                    Switch(slot),
                    _SHAKE_OFF_SWITCHES * _SWITCH_FRAMES
                    + self._foe_moves(self._forecast(rested, foe), me.hp, foe.hp, 0, self._depth),
                )

    def _gets_nowhere(self, attack: Attack) -> bool:
        """Whether a move that deals no damage changes nothing, or only a stat that the foe can change back."""
        state, move = self._state, attack.move
        if state.foe.biding:  # waiting is the point
            return False
        theirs = state.rules.likely_moves(state.foe, state.me, state.trainer_class)
        undone = move.stat is not None and any(
            other.stat is move.stat and not other.power and other.stages * move.stages < 0 for other in theirs
        )
        return undone or not attack.hit.chance or state.rules.after(state.me, state.foe, move) == (state.me, state.foe)

    def _status_move(self, attack: Attack) -> float:
        state, base, depth = self._state, self._base, self._depth
        me, foe = state.me, state.foe
        wasted = self._foe_moves(base, me.hp, foe.hp, 0, depth) + 1
        works = attack.hit.chance * readiness(me)
        if not works or attack.move.power or (changed := state.rules.after(me, foe, attack.move)) == (me, foe):
            return wasted + _UNFORESEEN_FRAMES * (attack.move.effect in (Effect.EXPLODE, Effect.BIDE, Effect.OTHER))
        after = self._forecast(*changed)
        early = self._foe_moves(after, me.hp, foe.hp, 0, depth)
        late = self._foe_moves(base, me.hp, foe.hp, 0, depth, then=after) if base.now.first < 1 else early
        return works * (base.now.first * early + (1 - base.now.first) * late) + (1 - works) * wasted

    def _item(self, item: Item) -> Iterator[tuple[Order, float]]:
        state, base, depth = self._state, self._base, self._depth
        me, foe = state.me, state.foe
        heals = item.kind is ItemKind.POTION and me.hp < me.max_hp
        if heals or me.status in item.cures:
            cured = state.rules.after_item(me, item)
            after = base if cured is me else self._forecast(cured, foe)
            hp = min(me.hp + item.power, me.max_hp) if heals else me.hp
            # A sleeper's turns are not searched, so judge its cure at the same depth.
            value = item_frames(item) + self._foe_moves(after, hp, foe.hp, int(heals), depth if readiness(me) else 1)
            yield UseItem(item, None if item.kind is ItemKind.FLUTE else state.slot), value
        elif item.kind is ItemKind.BOOST and state.kind is not BattleKind.WILD:
            if runs := list(self._boost_runs(item)):
                yield UseItem(item), min(runs)
        elif item.kind in (ItemKind.ETHER, ItemKind.ELIXIR):
            for slot, known in enumerate(me.moves):
                if not known.pp and known.move.power:
                    moves = (*me.moves[:slot], known._replace(pp=min(item.power, known.move.pp)), *me.moves[slot + 1 :])
                    value = TURN_FRAMES + self._foe_moves(
                        self._forecast(me._replace(moves=moves), foe), me.hp, foe.hp, 0, depth
                    )
                    yield UseItem(item, state.slot, slot if item.kind is ItemKind.ETHER else None), value

    def _boost_runs(self, item: Item) -> Iterator[float]:
        """The value of one boost, then of two in a row, and so on: it often takes several to tip a fight."""
        state, forecast = self._state, self._base
        hp, spent = float(state.me.hp), 0.0
        for _ in range(min(state.bag[item], MOST_BOOSTS if item.stat in (Stat.ATTACK, Stat.SPECIAL) else 1)):
            if hp <= 0 or (boosted := state.rules.after_item(forecast.me, item)) == forecast.me:
                return
            forecast, spent = self._forecast(boosted, state.foe), spent + item_frames(item) + _BOOST_FRAMES
            yield spent + self._foe_moves(forecast, hp, state.foe.hp, 0, self._depth)
            threat = forecast.now.threat
            spent += TURN_FRAMES * (1 + threat.stall + _SAPPED_TURNS * threat.sapping) + threat.lethal(
                hp
            ) * self._faint_frames(forecast)
            hp -= threat.mean + forecast.now.my_residual

    def _value(self, forecast: Forecast, my_hp: float, foe_hp: float, used: int, depth: int) -> float:
        """At the start of a turn. Beyond the first, only the best attack and a potion are tried."""
        if my_hp <= 0:
            turns = forecast.at(forecast.me.max_hp, foe_hp, used).turns
            return self._faint_frames(forecast) + TURN_FRAMES * turns + _FULL_BAR_FRAMES
        value: float
        key = forecast, ceil(my_hp), ceil(foe_hp), used, depth
        if key not in self._values:
            my_hp, foe_hp = float(key[1]), float(key[2])
            attack = forecast.now.bout(foe_hp, forecast.usable).attack if depth and foe_hp > 0 else None
            if attack is None or not readiness(forecast.me):
                value = self._judge(forecast, my_hp, foe_hp, used)
            else:
                value = self._attack(forecast, attack, my_hp, foe_hp, used, depth)
                potion, max_hp = forecast.potions[used] if used < len(forecast.potions) else None, forecast.me.max_hp
                if potion is not None and max_hp - my_hp >= min(
                    _POTION_SHARE_USED * potion.power, _BAR_SHARE_LOST * max_hp
                ):
                    healed = min(my_hp + potion.power, max_hp)
                    value = min(value, item_frames(potion) + self._foe_moves(forecast, healed, foe_hp, used + 1, depth))
            self._values[key] = value
        return self._values[key]

    def _judge(self, forecast: Forecast, my_hp: float, foe_hp: float, used: int) -> float:
        outlook, me = forecast.at(my_hp, foe_hp, used), forecast.me
        potions = outlook.potions * (TURN_FRAMES + item_frames(forecast.potions[used])) if outlook.potions else 0.0
        wear = _FULL_BAR_FRAMES * min(1 - (my_hp - outlook.damage) / me.max_hp, 1.0)
        value = TURN_FRAMES * outlook.turns + (1 - outlook.risk) * potions + wear + _LINGERING_FRAMES.get(me.status, 0)
        return value + self._faint_frames(forecast) * outlook.risk if outlook.risk > _NEGLIGIBLE_RISK else value

    def _attack(self, forecast: Forecast, attack: Attack, my_hp: float, foe_hp: float, used: int, depth: int) -> float:
        now, effect = forecast.now, attack.move.effect
        first = now.first if not attack.move.priority else float(attack.move.priority > 0)
        if effect is Effect.CHARGE:
            first = 0.0
        lands = attack.hit.chance * readiness(forecast.me) * (not now.foe.trapping)
        finishes = lands * knockout_chance(attack.hit, foe_hp)
        grazes = lands - finishes
        dealt = min(attack.landed(foe_hp), foe_hp - 1)
        if grazes > _TINY:
            dealt = max(min((lands * attack.landed(foe_hp) - finishes * foe_hp) / grazes, foe_hp - 1), 0.0)
        value: float = TURN_FRAMES * (effect in (Effect.CHARGE, Effect.VANISH)) + _LOCK_IN_FRAMES * (
            effect is Effect.LOCK_IN
        )
        fumbles = _SELF_HIT_CHANCE * forecast.me.confused * bool(readiness(forecast.me))
        if fumbles:
            value += fumbles * self._foe_moves(forecast, my_hp - now.self_hit, foe_hp, used, depth)
        for chance, damage in ((finishes, foe_hp), (grazes, dealt), (1 - lands - fumbles, 0.0)):
            if chance < _UNLIKELY:
                continue
            left = foe_hp - damage
            hp = min(my_hp + damage * _OWN_HP_A_DAMAGE.get(effect, 0.0), forecast.me.max_hp)
            if left > 0 and now.foe.biding and depth == self._depth:  # all that it takes comes back doubled
                hp -= 2 * (damage + now.foe.bided) if damage else 0
            if effect is Effect.CHARGE or (effect is Effect.RECHARGE and damage > 0 and left > 0):
                hp -= now.threat.mean * readiness(now.foe)
            if left > 0:
                pause = 2 * TURN_FRAMES * (effect is Effect.RECHARGE and damage > 0)
                value += chance * (pause + self._foe_moves(forecast, hp, left, used, depth))
            else:
                unanswered = TURN_FRAMES + self._value(forecast, hp, 0, used, 0)
                answered = self._foe_moves(forecast, hp, 0, used, 1) if first < 1 else 0.0
                value += chance * (first * unanswered + (1 - first) * answered)
        return value

    def _foe_moves(
        self, forecast: Forecast, my_hp: float, foe_hp: float, used: int, depth: int, then: Forecast | None = None
    ) -> float:
        """The rest of a turn in which the foe gets its move."""
        now = forecast.now
        foe_hp = max(foe_hp - now.foe_residual, 1) if foe_hp > 0 else 0
        my_hp -= now.my_residual
        value = TURN_FRAMES * (1 + min(now.threat.stall, 1.0) * readiness(now.foe))
        for chance, damage in self._damage_taken(forecast, my_hp):
            value += chance * self._value(then or forecast, my_hp - damage, foe_hp, used, depth - 1)
        return value

    @staticmethod
    def _damage_taken(forecast: Forecast, my_hp: float) -> _Outcomes:
        threat, foe = forecast.now.threat, forecast.now.foe
        acts = 0.0 if foe.biding else readiness(foe)
        lands = acts * sum([chance for chance, _ in threat.hits])
        lethal = acts * threat.lethal(my_hp) if my_hp > 0 else 0.0
        hurts = lands - lethal
        damage = max(min((acts * threat.mean - lethal * my_hp) / hurts, my_hp - 1), 0.0) if hurts > _TINY else 0.0
        return [
            (chance, dealt) for chance, dealt in ((lethal, my_hp), (hurts, damage), (1 - lands, 0.0)) if chance > _TINY
        ]
