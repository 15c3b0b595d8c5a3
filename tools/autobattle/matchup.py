"""One Pokémon against another: how fast it wins, and what that costs it."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ledgehop.core.battle import Fighter, Hit, Remedy, Rules
from ledgehop.core.dex import Effect, Move, Stat, Status

TURN_FRAMES = 390
"""How long a turn takes with the quickest options: the median in Red and in FireRed, with both moves' messages."""
HOPELESS_TURNS = 60.0
"""The length that is given to a fight that cannot be won."""
FULL_BAR_TURNS = 4
"""The turns that it is worth spending to avoid losing a whole HP bar."""
_WHOLE_PP_TURNS = 0.1
"""What all of a move's PP is worth to a plan: enough to choose between moves that win alike."""
TINY = 1e-9
"""A chance below this is a rounding error."""
_HAMPERING_STAGE = -2
"""A stat at this stage or below is worth going out and back in again. So is any loss of accuracy."""
_ACCURACY = list(Stat).index(Stat.ACCURACY)
_CONFUSED_READINESS = 0.6
"""The chance of using a move in a turn begun confused. It is above a half, since the confusion may have ended."""

_PARALYZED_READINESS = 0.75
"""The chance that a paralyzed Pokémon moves."""
_DISOBEDIENT_READINESS = 0.5
"""The chance that a traded Pokémon of too high a level does as it is told."""
_UNWISE = (Effect.EXPLODE, Effect.RAGE)
"""No plan counts on these."""
_FROZEN_TURNS = 30.0
"""The turns that a frozen Pokémon is reckoned to sit out."""
_STALL_TURNS = {Status.ASLEEP: 0.5, Status.FROZEN: 6.0, Status.PARALYZED: 0.8}
"""The turns that it costs to be given this ailment. A sleep's own turns come on top."""
_ACCURACY_STALL_TURNS = 0.6
"""The turns that are lost to misses after one change of accuracy or evasion."""
_STAGE_STALL_TURNS = 0.15
"""The turns that one stage of any other stat but speed adds to the fight."""
_ACCURACY_SAPPING, _STAGE_SAPPING = 0.5, 0.1
"""By what share one lost stage lengthens every later fight: of accuracy, and of any other stat."""
_TRAP_TURNS = 3.0
"""For how long Wrap and its like hold their target."""
_CONFUSED_TURNS = 1.2
"""How many turns of one confusion end in hurting itself."""
_LINGERING_TURNS = 2.5
"""For how long poison, a burn or a seed is reckoned to drain."""
_ONCE_ONLY_SHARE = 1 / 3
"""How much a move that a trainer uses only once counts among its choices."""
_TWO_TURN_SHARE = 0.5
"""A move such as Dig or Solar Beam strikes only every second turn."""
_FIRST_HIT_CREDIT = 0.55
"""The hits that a foe can still take after the first: its HP in mean hits, less this. The last hit is seldom whole."""
_FEWEST_DRAINED_USES = 1.5
"""Poison, a burn or a seed on the foe shortens a fight, but not to fewer attacks than this."""
SLOW_SHARE = {Effect.CHARGE: 0.5, Effect.VANISH: 0.5, Effect.RECHARGE: 0.5}
"""A move that takes two turns counts as one that lands half as often."""
OWN_LOSS_A_FOE_HP = {Effect.RECOIL: 0.25, Effect.DRAIN: -0.25}
"""The HP that a move costs its user for each that it takes. Draining counts half, since the bar may be full."""
_STEADY_HITS_SHARE = 0.5
"""How much of the squared mean hit is taken off the variance. It is below 1, since the number of hits varies too."""
_LEAST_HEADWAY = 0.1
"""The share of an attack's damage that is reckoned to stay, however much the foe regains each turn."""
_UNLIKELY_REMEDY = 0.02
"""A foe's remedy with less chance of being used is left out, and so are those after it."""


def _lingers(move: Move) -> bool:
    return move.inflicts is not Status.OK or move.effect is Effect.SEED


def _share_at_least(low: float, high: float, hp: float) -> float:
    return 1.0 if low >= hp else 0.0 if high < hp else (high - hp + 1) / (high - low + 1)


def knockout_chance(hit: Hit, hp: float) -> float:
    """Given that it lands."""
    needed = hp / hit.strikes
    plain = _share_at_least(hit.low, hit.high, needed)
    return plain + hit.crit_chance * (_share_at_least(hit.crit_low, hit.crit_high, needed) - plain)


def readiness(fighter: Fighter) -> float:
    """The chance that it gets to use a move this turn."""
    if fighter.status in (Status.ASLEEP, Status.FROZEN) or fighter.recharging:
        return 0.0
    return (
        (_PARALYZED_READINESS if fighter.status is Status.PARALYZED else 1.0)
        * (_CONFUSED_READINESS if fighter.confused else 1.0)
        * (1.0 if fighter.obedient else _DISOBEDIENT_READINESS)
    )


def _turns_out(rules: Rules, fighter: Fighter) -> float:
    """The turns that it still has to sit out."""
    if fighter.status is Status.ASLEEP:
        return rules.sleep_turns(fighter)
    return _FROZEN_TURNS * (fighter.status is Status.FROZEN)


def _stall_turns(rules: Rules, fighter: Fighter, ailment: Status) -> float:
    return _STALL_TURNS.get(ailment, 0.0) + (rules.sleep_turns(fighter) if ailment is Status.ASLEEP else 0.0)


class Backlash(NamedTuple):
    """What a hit costs the attacker on average, through the foe's ability."""

    damage: float = 0.0
    stall: float = 0.0
    ailing: float = 0.0
    """The chance of an ailment."""


class Attack(NamedTuple):
    slot: int
    move: Move
    hit: Hit
    flinch: float = 0.0
    """The chance that a hit comes first and costs the foe its move."""
    backlash: Backlash = Backlash()

    def landed(self, hp: float) -> float:
        """The mean damage of a hit on a foe with so much HP."""
        hit = self.hit
        plain = min((hit.low + hit.high) / 2 * hit.strikes, hp)
        return plain + hit.crit_chance * (min((hit.crit_low + hit.crit_high) / 2 * hit.strikes, hp) - plain)

    def uses(self, hp: float) -> float:
        """How many uses it takes, on average, to take so much HP."""
        further = max(1.0, hp / max(self.landed(hp), 0.01) - _FIRST_HIT_CREDIT)
        return (1 + (1 - knockout_chance(self.hit, hp)) * further) / self.hit.chance


class Threat(NamedTuple):
    """What a foe's turn brings, over the moves that it may pick."""

    hits: tuple[tuple[float, Hit], ...]
    """Each damaging move, with the chance that it is picked and lands."""
    mean: float
    square: float
    """The mean of the squared damage."""
    stall: float
    """The turns that it makes its target lose."""
    sapping: float
    """By what share it makes every later fight harder, by lowering stats."""
    ousting: float
    """The chance that it drives its target out of the battle, and with it every boost."""
    ruthless: bool
    """It never passes up a knockout."""

    def lethal(self, hp: float) -> float:
        deadly = [(chance, hit) for chance, hit in self.hits if hit.crit_high * hit.strikes >= hp or hit.high >= hp]
        if not deadly:
            return 0.0
        by_chance = sum([chance * knockout_chance(hit, hp) for chance, hit in deadly])
        if not self.ruthless:
            return by_chance
        return max(by_chance, *[hit.chance * _share_at_least(hit.low, hit.high, hp) for _, hit in deadly])


class Bout(NamedTuple):
    """The expected course of beating one foe."""

    attack: Attack | None
    uses: float
    turns: float
    exposure: float
    """How many turns the foe gets."""
    damage: float
    variance: float
    foe_potions: float = 0.0
    """How many potions the foe's trainer uses."""


class Matchup:
    """HP and PP are passed in, so that one matchup serves a whole fight."""

    def __init__(self, rules: Rules, me: Fighter, foe: Fighter, trainer_class: int | None) -> None:
        self.me, self.foe = me, foe
        self.first = 1.0 if me.stats.speed > foe.stats.speed else 0.5 if me.stats.speed == foe.stats.speed else 0.0
        """The chance of moving first."""
        self.hits = [self._attack(rules, slot, known.move) for slot, known in enumerate(me.moves)]
        self.struggle = Attack(0, rules.struggle, rules.hit(me, foe, rules.struggle))
        self.self_hit = rules.self_hit(me)
        self.threat = self._threat(rules, trainer_class)
        quick = {rules.hit(foe, me, move) for move, _ in foe.moves if move.priority > 0 and move.power}
        self._quick_hits = tuple([(chance, hit) for chance, hit in self.threat.hits if hit in quick])
        self.my_residual, self.foe_residual = rules.residual(me), rules.residual(foe)
        self.remedies = rules.remedies(foe)
        self._my_turns_out, self._foe_turns_out = _turns_out(rules, me), _turns_out(rules, foe)
        self._i_loaf, self._foe_loafs = rules.loafs(me), rules.loafs(foe)
        self._bouts: dict[tuple[float, tuple[bool, ...], int], Bout] = {}

    def _attack(self, rules: Rules, slot: int, move: Move) -> Attack:
        me, foe = self.me, self.foe
        damage = stall = ailing = 0.0
        for chance, after in rules.on_contact(me, foe, move):
            damage += chance * (me.hp - after.hp + _LINGERING_TURNS * (rules.residual(after) - rules.residual(me)))
            if after.status is not me.status:
                stall, ailing = stall + chance * _stall_turns(rules, me, after.status), ailing + chance
        flinch = self.first * rules.flinch_chance(me, foe, move) if move.flinch else 0.0
        return Attack(slot, move, rules.hit(me, foe, move), flinch, Backlash(damage, stall, ailing))

    def _threat(self, rules: Rules, trainer_class: int | None) -> Threat:
        me, foe = self.me, self.foe
        moves = rules.likely_moves(foe, me, trainer_class)
        if ruthless := rules.is_ruthless(trainer_class):
            # Such a trainer often thinks better of a status move, so every attack counts twice.
            moves = [*moves, *(move for move in moves if move.power)]
        hits, mean, square, stall, sapping, ousting = [], 0.0, 0.0, 0.0, 0.0, 0.0
        # A trainer does not repeat what has taken hold, and so attacks more often.
        once = [move for move in moves if not move.power and _lingers(move)] if trainer_class is not None else []
        choices = len(moves) - (1 - _ONCE_ONLY_SHARE) * len(once)
        for move in moves:
            hit = rules.hit(foe, me, move)
            chance = hit.chance / (len(moves) if move in once else choices)
            chance *= _TWO_TURN_SHARE if move.effect in (Effect.CHARGE, Effect.VANISH) else 1.0
            if move.effect is Effect.TRAP:
                hit = hit._replace(strikes=_TRAP_TURNS)
                stall += chance * (1 - self.first)
            if hit.high:
                hits.append((chance, hit))
                for share, damage in (
                    (1 - hit.crit_chance, hit.low + hit.high),
                    (hit.crit_chance, hit.crit_low + hit.crit_high),
                ):
                    dealt = min(damage / 2 * hit.strikes, me.max_hp)
                    mean += chance * share * dealt
                    square += chance * share * dealt * dealt
            ousting += chance * (move.effect in (Effect.FORCE_OUT, Effect.PERISH))
            if move.flinch:
                stall += chance * (1 - self.first) * rules.flinch_chance(foe, me, move)
            if not (chance := chance * rules.effect_chance(foe, me, move)):
                continue
            if _lingers(move):
                drain = _LINGERING_TURNS * (rules.residual(rules.after(foe, me, move)[1]) - rules.residual(me))
                mean += chance * drain
                square += chance * drain * drain
                stall += chance * _stall_turns(rules, me, move.inflicts)
            if move.effect is Effect.CONFUSE:
                mean += chance * _CONFUSED_TURNS * self.self_hit
                square += chance * 2 * (_CONFUSED_TURNS * self.self_hit) ** 2
                stall += chance * _CONFUSED_TURNS
            elif move.stat in (Stat.ACCURACY, Stat.EVASION):
                stall += chance * _ACCURACY_STALL_TURNS
            elif move.stat not in (None, Stat.SPEED):
                stall += chance * _STAGE_STALL_TURNS * abs(move.stages)
            if move.stages < 0:
                sapping += chance * -move.stages * (_ACCURACY_SAPPING if move.stat is Stat.ACCURACY else _STAGE_SAPPING)
        if ruthless and ousting:  # half of the time it rates this above all else
            ousting = (1 + ousting) / 2
        return Threat(tuple(hits), mean, square, stall, sapping, ousting, ruthless)

    def forestalled(self, hp: float) -> float:
        """The chance of being knocked out by a move such as Quick Attack, whoever is faster."""
        return self.threat._replace(hits=self._quick_hits).lethal(hp) if self._quick_hits else 0.0

    @property
    def has_something_to_shake_off(self) -> bool:
        """What switching out ends, unless this foe would only do it again."""
        me, theirs = self.me, {known.move.effect for known in self.foe.moves if not known.move.power}
        lasting = (me.confused and Effect.CONFUSE not in theirs) or (me.seeded and Effect.SEED not in theirs)
        return lasting or min(me.stages) <= _HAMPERING_STAGE or me.stages[_ACCURACY] < 0

    def damage_taken(self, my_hp: float) -> list[tuple[float, float]]:
        """How the foe's next move may end: chances, each with a damage."""
        threat, acts = self.threat, 0.0 if self.foe.biding else readiness(self.foe)
        lethal = acts * threat.lethal(my_hp) if my_hp > 0 else 0.0
        lands = max(acts * sum([chance for chance, _ in threat.hits]), lethal)
        hurts = lands - lethal
        damage = max(min((acts * threat.mean - lethal * my_hp) / hurts, my_hp - 1), 0.0) if hurts > TINY else 0.0
        outcomes = ((lethal, my_hp), (hurts, damage), (1 - lands, 0.0))
        return [(chance, dealt) for chance, dealt in outcomes if chance > TINY]

    def bout(self, foe_hp: float, usable: tuple[bool, ...], potions_gone: int = 0) -> Bout:
        """With the best of the usable moves. The foe's trainer may have spent potions on earlier foes."""
        key = foe_hp, usable, potions_gone
        if key not in self._bouts:
            attacks = [attack for attack in self.hits if usable[attack.slot]] if any(usable) else [self.struggle]
            remedies = [remedy for remedy in self.remedies if remedy.item is None]
            remedies += [remedy for remedy in self.remedies if remedy.item is not None][potions_gone:]
            bouts = [
                self._bout(attack, foe_hp, remedies)
                for attack in attacks
                if attack.hit.high and attack.hit.chance and attack.move.effect not in _UNWISE
            ]
            self._bouts[key] = (
                min(bouts, key=self._strain) if bouts else self._course(None, 0.0, HOPELESS_TURNS, HOPELESS_TURNS, 0.0)
            )
        return self._bouts[key]

    def _strain(self, bout: Bout) -> float:
        scarcity = 0.0 if bout.attack is None else _WHOLE_PP_TURNS * bout.uses / max(bout.attack.move.pp, 1)
        return bout.turns + FULL_BAR_TURNS * bout.damage / self.me.max_hp + scarcity

    def _bout(self, attack: Attack, foe_hp: float, remedies: list[Remedy]) -> Bout:
        effect, backlash = attack.move.effect, attack.backlash
        more_uses, potions = self._mending(attack, foe_hp, remedies)
        uses = attack.uses(foe_hp)
        if self.foe_residual and uses > _FEWEST_DRAINED_USES:
            headway = max(foe_hp + self.foe_residual * uses, _LEAST_HEADWAY * foe_hp)
            uses = max(_FEWEST_DRAINED_USES, uses * foe_hp / headway)
        uses += more_uses
        turns = (
            2 * uses
            if effect in (Effect.CHARGE, Effect.VANISH)
            else 2 * uses - 1
            if effect is Effect.RECHARGE
            else uses
        )
        hits = uses * attack.hit.chance
        touches = min(hits, 1 / backlash.ailing) if backlash.ailing else hits  # one ailment keeps the next away
        stall = touches * backlash.stall
        unanswered = potions + max(hits - 1, 0.0) * attack.flinch
        open_turns = (uses if effect is Effect.VANISH else turns) + stall - unanswered
        recoil = OWN_LOSS_A_FOE_HP.get(effect, 0.0) * foe_hp + touches * backlash.damage
        bout = self._course(attack, uses, turns + stall, open_turns, recoil)
        return bout._replace(foe_potions=potions) if potions else bout

    def _mending(self, attack: Attack, hp: float, remedies: list[Remedy]) -> tuple[float, float]:
        """The further uses that the foe's remedies call for, and how many potions its trainer gets to use."""
        chance, uses, potions = 1.0, 0.0, 0.0
        for remedy in remedies:
            hit, each = attack.hit, max(attack.landed(self.foe.max_hp), 0.01)
            hits = max(ceil((hp - remedy.below + 1) / each), 0)
            survives = 1 - knockout_chance(hit._replace(strikes=hit.strikes * hits), hp) if hits else 1.0
            if (chance := chance * survives) < _UNLIKELY_REMEDY:
                break
            left = max(hp - hits * each, 1.0)
            hp = min(left + remedy.heals, self.foe.max_hp)
            uses += chance * (attack.uses(hp) - attack.uses(left))
            potions += chance * (remedy.item is not None)
        return uses, potions

    def _course(self, attack: Attack | None, uses: float, turns: float, open_turns: float, recoil: float) -> Bout:
        me, foe, threat = self.me, self.foe, self.threat
        lost = (
            self._my_turns_out
            + _CONFUSED_TURNS * me.confused
            + turns / 3 * (me.status is Status.PARALYZED)  # one turn in four is lost
        )
        lost += turns * (not me.obedient) + max(turns - 1, 0.0) * self._i_loaf
        exposure = max(open_turns + lost - self.first - self._foe_turns_out - _CONFUSED_TURNS * foe.confused, 0.0)
        exposure *= _PARALYZED_READINESS if foe.status is Status.PARALYZED else 1.0
        exposure = min(exposure, (exposure + 1) / 2) if self._foe_loafs else exposure
        stalled = exposure * min(threat.stall, 1.0)
        turns, exposure = min(turns + lost + stalled, HOPELESS_TURNS), min(exposure + stalled, HOPELESS_TURNS)
        damage = (
            exposure * threat.mean + turns * self.my_residual + recoil + _CONFUSED_TURNS * self.self_hit * me.confused
        )
        variance = exposure * (threat.square - _STEADY_HITS_SHARE * threat.mean**2)
        return Bout(attack, uses, turns, exposure, max(damage, 0.0), variance)


def matchup(rules: Rules, me: Fighter, foe: Fighter, trainer_class: int | None) -> Matchup:
    return _cached(rules, _timeless(me, False), _timeless(foe, True), trainer_class)


@lru_cache(maxsize=256)
def _timeless(fighter: Fighter, hostile: bool) -> Fighter:
    """Without what changes in every turn. Of the HP it keeps only whether abilities such as Torrent are at work."""
    pinch = fighter.max_hp // 3
    return fighter._replace(
        hp=pinch if fighter.traits.ability and 0 < fighter.hp <= pinch else fighter.max_hp,
        moves=tuple([known._replace(pp=1) for known in fighter.moves]),
        hostile=hostile,
        turn=0,
    )


_cached = lru_cache(maxsize=512)(Matchup)
