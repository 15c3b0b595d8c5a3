"""The `smart` strategy: search the next turns, and let the forecast judge what follows.

Everything is priced in frames: turns, items, lost HP, and fainting.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import ceil, inf

from ledgehop.core.battle import BattleKind, BattleState, Fight, Fighter, Order, Switch, UseItem
from ledgehop.core.dex import REFILLS, Effect, Item, ItemKind, Status
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle import prices
from ledgehop.tools.autobattle.boosts import Setup, best_setups
from ledgehop.tools.autobattle.caution import death_frames, entry_risk
from ledgehop.tools.autobattle.forecast import Forecast, after_foes_potion, fighting_slots
from ledgehop.tools.autobattle.matchup import TINY, TURN_FRAMES, Attack, knockout_chance, matchup, readiness

_SAPPED_TURNS = 4
"""The turns of fighting that a stat lowered during a boost is reckoned to lengthen."""
_LOST_WITH_WEAK_BENCH = 0.8
"""The chance of a blackout once the fighter has fainted, if only weak members are left."""
_LOST_WITH_PARTNER, _PARTNER_RISK_SHARE = 0.15, 0.6
"""The same with a strong partner: at least the first, plus this share of the partner's own risk."""
_LOST_WITH_REVIVE, _MOST_REVIVES = 0.6, 3
"""What each of a few Revives leaves of either chance, while somebody is left to give it."""
_PROGRESS_SHARE = 0.5
"""How much of a faint's cost would go if the whole of the foe's team were worn down first."""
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
_LOW_RISK, _HIGH_RISK = 0.004, 0.15
"""Risks below which one turn is searched, and above which three."""
_DREAD = 10
"""Where a faint is final, a risk counts so many times in deciding how deep to search."""
_NEGLIGIBLE_RISK = 1e-4
"""Below it, the cost of fainting is not worked out."""


class Search:
    def __init__(self, asked: BattleState) -> None:
        self._state = state = after_foes_potion(asked)
        self._later = [state.rules.enter(pokemon) for pokemon in state.foes_to_come]
        self._revives = sum(count for item, count in state.bag.items() if item.kind is ItemKind.REVIVE)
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
        # A wild Pokémon can be fled before it comes to that, which `cautious_order` sees to.
        self._mortal = state.faints_are_final and (state.kind is not BattleKind.WILD or state.me.cornered)
        risk = self._outlook.risk * (_DREAD if self._mortal else 1)
        self._depth = 1 + (risk > _LOW_RISK) + (risk > _HIGH_RISK)
        if state is not asked:  # deeper turns would take the foe for idle too
            self._depth = 1

    def _forecast(self, me: Fighter, foe: Fighter, slot: int | None = None) -> Forecast:
        state = self._state
        slot = state.slot if slot is None else slot
        partners = [fighter for other, fighter in self._able.items() if other != slot]
        forecast = Forecast(state.rules, me, foe, self._later, state.bag, state.trainer_class, partners)
        self._slots[forecast] = slot
        return forecast

    def _faint_frames(self, forecast: Forecast) -> float:
        """What it costs if this fighter faints: the chance that those who are left lose too, and a Revive."""
        state, slot = self._state, self._slots.get(forecast, self._state.slot)
        if slot not in self._faint_costs and self._mortal:
            self._faint_costs[slot] = self._death_frames(slot)
        if slot not in self._faint_costs:
            lost = _LOST_WITH_WEAK_BENCH if state.bench else 1.0
            for other, fighter in self._able.items():
                if other != slot:
                    lost = min(lost, _LOST_WITH_PARTNER + _PARTNER_RISK_SHARE * self._risk_alone(fighter))
            lost *= _LOST_WITH_REVIVE ** min(self._revives, len(state.bench), _MOST_REVIVES)
            level = state.foe.level if state.kind is BattleKind.TRAINER else 0
            self._faint_costs[slot] = lost * max(prices.LOSS_FRAMES, prices.LOSS_FRAMES_A_LEVEL * level)
        return self._faint_costs[slot]

    def _death_frames(self, slot: int) -> float:
        """Its own, and the risk that its heir then runs. With no heir, the whole run is lost."""
        state = self._state
        heirs = (
            self._risk_alone(fighter) * death_frames(state, other)
            for other, fighter in self._able.items()
            if other != slot and other not in state.barred_slots
        )
        return death_frames(state, slot) + min(heirs, default=death_frames(state, slot))

    def _risk_alone(self, fighter: Fighter) -> float:
        state = self._state
        alone = Forecast(state.rules, fighter, state.foe, self._later, state.bag, state.trainer_class)
        return alone.at(fighter.hp, state.foe.hp).risk

    def _after_fainting(self, forecast: Forecast, foe_hp: float) -> float:
        """Boosts are lost with the fighter, but the damage that it has dealt stays, and helps whoever comes next."""
        state, later = self._state, len(self._later)
        left = (foe_hp / state.foe.max_hp + later) / (state.foe.hp / state.foe.max_hp + later) if state.foe.hp else 1.0
        helped = _PROGRESS_SHARE * (1 - left) * bool(state.bench and not self._mortal)
        return (1 - helped) * self._faint_frames(forecast) + TURN_FRAMES * left * self._turns_afresh

    @cached_property
    def _turns_afresh(self) -> float:
        return self._fresh.at(self._state.me.max_hp, self._state.foe.hp).turns

    @cached_property
    def _fresh(self) -> Forecast:
        """With the fighter as it would come in again."""
        state = self._state
        return self._forecast(state.rules.enter(state.party[state.slot], state.me.badged), state.foe)

    def options(self) -> Iterator[tuple[Order, float]]:
        """Each order worth a look, with the frames that the rest of the fight is expected to cost."""
        state, base = self._state, self._base
        me, foe = state.me, state.foe
        attacks = [attack for attack in base.now.hits if base.usable[attack.slot]] or [base.now.struggle]
        best, ousting = inf, base.now.threat.ousting
        # The forecast spends the favourite's PP on this foe. If later ones may miss it, doing without is weighed too.
        favourite, thrifty = base.now.bout(foe.hp, base.usable).attack, None
        # It does not know what a rampage costs either, so whatever only puts one off has to pay that too.
        put_off = 0.0 if favourite is None else self._rampage_frames(favourite)
        if (
            favourite is not None
            and len(attacks) > 1
            and me.disabled is None
            and (put_off or self._is_scarce(favourite))
        ):
            thrifty = self._forecast(me._replace(disabled=favourite.move), foe)
            put_off = min(put_off, max(self._judge(thrifty, me.hp, foe.hp, 0) - self._judge(base, me.hp, foe.hp, 0), 0))
        for attack in attacks:
            if attack.hit.high and attack.hit.chance and attack.move.effect is not Effect.EXPLODE:
                finishes = readiness(me) * attack.hit.chance * knockout_chance(attack.hit, foe.hp)
                value = self._attack(base, attack, me.hp, foe.hp, 0, self._depth)
                if attack is not favourite:
                    without = inf if thrifty is None else self._attack(thrifty, attack, me.hp, foe.hp, 0, self._depth)
                    value = min(value + (1 - finishes) * put_off, without) + self._shortage(attack)
                value = self._or_ousted(value + self._price(attack), ousting * (1 - finishes))
                best = min(best, value)
                yield Fight(attack.slot), value
        # A short, safe fight needs nothing but attacks, and most fights are that.
        short = self._outlook.turns < _SHORT_FIGHT_TURNS + _TURNS_A_LATER_FOE * len(self._later)
        if self._depth > 1 or not short or me.status is not Status.OK or base.now.threat.lethal(me.hp):
            yield from ((order, value + put_off) for order, value in self._preparations(attacks, best - put_off))
            yield from self._switches(best)

    def _preparations(self, attacks: list[Attack], best: float) -> Iterator[tuple[Order, float]]:
        """Status moves and items, as far as they might beat the best attack."""
        state, ousting = self._state, self._base.now.threat.ousting
        spare = self._spare(best)
        for attack in attacks:
            harmless = not (attack.hit.high and attack.hit.chance)
            if spare > 0 and harmless and (best == inf or not self._gets_nowhere(attack)):
                yield Fight(attack.slot), self._or_ousted(self._status_move(attack), ousting)
        for item in state.bag:
            if spare > prices.item_frames(item):
                yield from ((order, self._or_ousted(value, ousting)) for order, value in self._item(item))
        if state.kind is not BattleKind.WILD:
            yield from self._setups(best, spare)

    def _spare(self, best: float) -> float:
        """What anything but an attack may cost. It takes this turn, and leaves every foe to be beaten."""
        return best - TURN_FRAMES * (2 + len(self._later))

    def _switches(self, best: float) -> Iterator[tuple[Order, float]]:
        state, hampered = self._state, self._base.now.has_something_to_shake_off
        me, foe = state.me, state.foe
        for slot in state.bench if self._spare(best) > prices.SWITCH_FRAMES else ():
            if slot in self._able and _can_attack(state.party[slot]):
                other, greeted = state.rules.on_entry(state.rules.enter(state.party[slot], me.badged), foe)
                after = self._forecast(other, greeted, slot)
                yield Switch(slot), prices.SWITCH_FRAMES + self._foe_moves(after, other.hp, foe.hp, 0, self._depth)
            elif hampered and state.kind is BattleKind.TRAINER and not state.fighting_slots:
                # Out and back in again shakes these off, and the stand-in takes one of the two hits.
                rested = state.rules.enter(replace(state.party[state.slot], hp=me.hp, status=me.status), me.badged)
                yield (
                    Switch(slot),
                    prices.SHAKE_OFF_SWITCHES * prices.SWITCH_FRAMES
                    + (self._mortal and entry_risk(state, slot) * death_frames(state, slot))
                    + self._foe_moves(self._forecast(rested, foe), me.hp, foe.hp, 0, self._depth),
                )

    def _or_ousted(self, value: float, chance: float) -> float:
        """The value of a line that the foe may cut short, by driving the fighter out and so undoing its boosts."""
        state = self._state
        if not chance or not state.bench:
            return value
        afresh = (
            self._judge(self._fresh, state.me.hp, state.foe.hp, 0) + prices.SHAKE_OFF_SWITCHES * prices.SWITCH_FRAMES
        )
        return value + chance * max(afresh - value, 0.0)

    def _price(self, attack: Attack) -> float:
        """What an attack costs beyond its turn: its PP, and the time that the game takes to tell of it."""
        state, move = self._state, attack.move
        pp = state.me.moves[attack.slot].pp
        frames = prices.LAST_PP_FRAMES / max(pp, 1) + prices.EFFECT_FRAMES.get(move.effect, 0)
        frames += prices.RAGE_FRAMES * (move.effect is Effect.RAGE)
        frames += self._rampage_frames(attack)
        return frames + prices.REMARK_FRAMES * (state.rules.effectiveness(move.type, state.foe.types) != 1)

    def _rampage_frames(self, attack: Attack) -> float:
        """A move such as Thrash goes on against later foes, suited or not, and then leaves its user confused."""
        state = self._state
        if not (shortest := state.rules.rampage_turns(attack.move)):
            return 0.0
        turns, wasted = attack.uses(state.foe.hp), 0.0
        for foe in self._later:
            pair = matchup(state.rules, state.me, foe, state.trainer_class)
            best, locked = pair.bout(foe.hp, self._base.usable).uses, pair.hits[attack.slot]
            uses = locked.uses(foe.hp) if locked.hit.high and locked.hit.chance else shortest + 1
            forced = max(min(uses, shortest + 1 - turns), 0.0)
            wasted += forced * max(1 - best / uses, 0.0)
            turns += forced or best
        if not (outlasts := min(max((turns - shortest) / 2, 0.0), 1.0)):
            return TURN_FRAMES * wasted
        last = self._later[-1] if self._later else state.foe
        dizzy, clear = (
            self._judge(Forecast(state.rules, me, last, (), state.bag, state.trainer_class), me.hp, last.hp, 0)
            for me in (state.me._replace(confused=True), state.me._replace(confused=False))
        )
        return TURN_FRAMES * wasted + outlasts * max(dizzy - clear, 0.0)

    def _is_scarce(self, attack: Attack) -> bool:
        return 0 < self._state.me.moves[attack.slot].pp <= prices.PP_A_LATER_FOE * len(self._later)

    def _shortage(self, attack: Attack) -> float:
        """What one PP less costs against the later foes."""
        if not self._is_scarce(attack):
            return 0.0
        me, fallen = self._state.me, self._state.foe._replace(hp=0)
        moves = tuple([known._replace(pp=known.pp - (known.move is attack.move)) for known in me.moves])
        kept, spent = (
            self._judge(self._forecast(each, fallen), me.hp, 0, 0) for each in (me, me._replace(moves=moves))
        )
        return max(spent - kept, 0.0)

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
            return wasted + prices.UNFORESEEN_FRAMES * (attack.move.effect in prices.UNFORESEEN)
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
            hp = min(me.hp + item.power, me.max_hp) if heals else me.hp
            after = base if cured is me and not me.traits.ability else self._forecast(cured._replace(hp=hp), foe)
            # A sleeper's turns are not searched, so judge its cure at the same depth.
            value = prices.item_frames(item) + self._foe_moves(
                after, hp, foe.hp, int(heals), depth if readiness(me) else 1
            )
            yield UseItem(item, None if item.kind is ItemKind.FLUTE else state.slot), value
        elif item.kind in REFILLS:
            for slot, known in enumerate(me.moves):
                if not known.pp and known.move.power:
                    moves = (*me.moves[:slot], known._replace(pp=min(item.power, known.move.pp)), *me.moves[slot + 1 :])
                    value = TURN_FRAMES + self._foe_moves(
                        self._forecast(me._replace(moves=moves), foe), me.hp, foe.hp, 0, depth
                    )
                    yield UseItem(item, state.slot, slot if item.kind is ItemKind.ETHER else None), value

    def _item_frames(self, item: Item) -> float:
        if item.kind is not ItemKind.BOOST:
            return prices.item_frames(item)
        return (prices.item_frames(item) + prices.BOOST_FRAMES) * min(prices.FEW_BOOSTS / self._state.bag[item], 1.0)

    def _setups(self, best: float, spare: float) -> Iterator[tuple[Order, float]]:
        """The first item of each setup that is worth a look, with the value of the whole."""
        state = self._state
        boosts = [each for each in state.bag if each.kind is ItemKind.BOOST]
        boosts = [each for each in boosts if spare > self._item_frames(each)]

        def spent(setup: Setup) -> float:
            items = sum(map(self._item_frames, setup.items))
            turns = len(setup.items) - 1 + setup.stall + _SAPPED_TURNS * setup.sapping
            return items + TURN_FRAMES * turns + (setup.danger and setup.danger * self._faint_frames(setup.forecast))

        def value(setup: Setup) -> float:
            rest = self._foe_moves(setup.forecast, setup.hp, state.foe.hp, setup.potions, self._depth)
            return spent(setup) + self._or_ousted(rest, setup.in_vain)

        def least(setup: Setup) -> float:
            """With one more item, and then one turn for each foe."""
            return spent(setup) + prices.ITEM_FRAMES + TURN_FRAMES * (3 + len(self._later))

        for frames, setup in best_setups(state.rules, self._base, state.bag, boosts, value, least, best):
            first = setup.items[0]
            yield UseItem(first, state.slot if first.kind is ItemKind.POTION else None), frames

    def _value(self, forecast: Forecast, my_hp: float, foe_hp: float, used: int, depth: int) -> float:
        """At the start of a turn. Beyond the first, only the best attack and a potion are tried."""
        if my_hp <= 0:
            return self._after_fainting(forecast, foe_hp) + prices.FULL_BAR_FRAMES
        value: float
        key = forecast, ceil(my_hp), ceil(foe_hp), used, depth
        if key not in self._values:
            my_hp, foe_hp = float(key[1]), float(key[2])
            attack = forecast.now.bout(foe_hp, forecast.usable).attack if depth and foe_hp > 0 else None
            healing = any(each.item is not None and foe_hp < each.below for each in forecast.now.remedies)
            if attack is None or healing or not readiness(forecast.me):
                value = self._judge(forecast, my_hp, foe_hp, used)
            else:
                value = self._attack(forecast, attack, my_hp, foe_hp, used, depth)
                potion, max_hp = forecast.potions[used] if used < len(forecast.potions) else None, forecast.me.max_hp
                if potion is not None and max_hp - my_hp >= min(
                    _POTION_SHARE_USED * potion.power, _BAR_SHARE_LOST * max_hp
                ):
                    healed = min(my_hp + potion.power, max_hp)
                    value = min(
                        value, prices.item_frames(potion) + self._foe_moves(forecast, healed, foe_hp, used + 1, depth)
                    )
            self._values[key] = value
        return self._values[key]

    def _judge(self, forecast: Forecast, my_hp: float, foe_hp: float, used: int) -> float:
        outlook, me = forecast.at(my_hp, foe_hp, used), forecast.me
        potions = (
            outlook.potions * (TURN_FRAMES + prices.item_frames(forecast.potions[used])) if outlook.potions else 0.0
        )
        wear = prices.FULL_BAR_FRAMES * min(1 - (my_hp - outlook.damage) / me.max_hp, 1.0)
        value = (
            TURN_FRAMES * outlook.turns
            + (1 - outlook.risk) * potions
            + wear
            + prices.LINGERING_FRAMES.get(me.status, 0)
        )
        if outlook.risk <= _NEGLIGIBLE_RISK:
            return value
        return value + outlook.risk * (self._after_fainting(forecast, foe_hp) - TURN_FRAMES * outlook.turns)

    def _attack(self, forecast: Forecast, attack: Attack, my_hp: float, foe_hp: float, used: int, depth: int) -> float:
        now, effect = forecast.now, attack.move.effect
        first = float(attack.move.priority > 0) if attack.move.priority else now.first * (1 - now.forestalled(my_hp))
        if effect is Effect.CHARGE:
            first = 0.0
        lands = attack.hit.chance * readiness(forecast.me) * (not now.foe.trapping)
        finishes = lands * knockout_chance(attack.hit, foe_hp)
        grazes = lands - finishes
        dealt = min(attack.landed(foe_hp), foe_hp - 1)
        if grazes > TINY:
            dealt = max(min((lands * attack.landed(foe_hp) - finishes * foe_hp) / grazes, foe_hp - 1), 0.0)
        value: float = TURN_FRAMES * (effect in (Effect.CHARGE, Effect.VANISH)) + prices.LOCK_IN_FRAMES * (
            effect is Effect.LOCK_IN
        )
        value += lands * (TURN_FRAMES * attack.backlash.stall + prices.AILING_FRAMES * attack.backlash.ailing)
        fumbles = _SELF_HIT_CHANCE * forecast.me.confused * bool(readiness(forecast.me))
        if fumbles:
            value += fumbles * self._foe_moves(forecast, my_hp - now.self_hit, foe_hp, used, depth)
        for chance, damage in ((finishes, foe_hp), (grazes, dealt), (1 - lands - fumbles, 0.0)):
            if chance < _UNLIKELY:
                continue
            left = foe_hp - damage
            hp = min(my_hp + damage * _OWN_HP_A_DAMAGE.get(effect, 0.0), forecast.me.max_hp)
            hp -= attack.backlash.damage if damage else 0
            if left > 0 and now.foe.biding and depth == self._depth:  # all that it takes comes back doubled
                hp -= 2 * (damage + now.foe.bided) if damage else 0
            if effect is Effect.CHARGE or (effect is Effect.RECHARGE and damage > 0 and left > 0):
                hp -= now.threat.mean * readiness(now.foe)
            if left > 0:
                pause = 2 * TURN_FRAMES * (effect is Effect.RECHARGE and damage > 0)
                flinch = attack.flinch if damage else 0.0
                unanswered = TURN_FRAMES + self._value(forecast, hp, left, used, depth - 1) if flinch else 0.0
                answered = self._foe_moves(forecast, hp, left, used, depth)
                value += chance * (pause + flinch * unanswered + (1 - flinch) * answered)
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
        foe_hp = min(max(foe_hp - now.foe_residual, 1), now.foe.max_hp) if foe_hp > 0 else 0
        my_hp = min(my_hp - now.my_residual, now.me.max_hp) if my_hp > 0 else my_hp
        value = TURN_FRAMES * (1 + min(now.threat.stall, 1.0) * readiness(now.foe))
        for chance, damage in now.damage_taken(my_hp):
            value += chance * self._value(then or forecast, my_hp - damage, foe_hp, used, depth - 1)
        return value


def _can_attack(pokemon: Pokemon) -> bool:
    """The forecast would count on Struggle, which a move that does no damage keeps it from."""
    return any(pp and move.power for move, pp in pokemon.moves) or not any(pp for _, pp in pokemon.moves)
