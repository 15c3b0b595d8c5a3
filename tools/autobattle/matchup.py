"""One Pokémon against another: how fast it wins, and what that costs it."""

from functools import lru_cache
from typing import NamedTuple

from ledgehop.core.battle import Fighter, Hit, Rules
from ledgehop.core.dex import Effect, Move, Stat, Status

TURN_FRAMES = 230
"""How long a turn takes with the quickest options."""
HOPELESS_TURNS = 60.0
"""The length that is given to a fight that cannot be won."""
FULL_BAR_TURNS = 4
"""The turns that it is worth spending to avoid losing a whole HP bar."""
_CONFUSED_READINESS = 0.6
"""The chance of using a move in a turn begun confused. It is above a half, since the confusion may have ended."""

_PARALYZED_READINESS = 0.75
"""The chance that a paralyzed Pokémon moves."""
_DISOBEDIENT_READINESS = 0.5
"""The chance that a traded Pokémon of too high a level does as it is told."""
_UNWISE = (Effect.EXPLODE, Effect.RAGE)
"""No plan counts on these."""
_TURNS_LOST = {Status.ASLEEP: 2.5, Status.FROZEN: 30.0}
"""The turns that a Pokémon with this ailment still has to sit out."""
_STALL_TURNS = {Status.ASLEEP: 3.0, Status.FROZEN: 6.0, Status.PARALYZED: 0.8}
"""The turns that it costs to be given this ailment."""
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
_OWN_LOSS_A_FOE_HP = {Effect.RECOIL: 0.25, Effect.DRAIN: -0.25}
"""The HP that a move costs its user for each that it takes. Draining counts half, since the bar may be full."""
_STEADY_HITS_SHARE = 0.5
"""How much of the squared mean hit is taken off the variance. It is below 1, since the number of hits varies too."""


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
    if fighter.status in _TURNS_LOST or fighter.recharging:
        return 0.0
    return (
        (_PARALYZED_READINESS if fighter.status is Status.PARALYZED else 1.0)
        * (_CONFUSED_READINESS if fighter.confused else 1.0)
        * (1.0 if fighter.obedient else _DISOBEDIENT_READINESS)
    )


class Attack(NamedTuple):
    slot: int
    move: Move
    hit: Hit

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

    def lethal(self, hp: float) -> float:
        return sum(
            [
                chance * knockout_chance(hit, hp)
                for chance, hit in self.hits
                if hit.crit_high * hit.strikes >= hp or hit.high >= hp
            ]
        )


class Bout(NamedTuple):
    """The expected course of beating one foe."""

    attack: Attack | None
    uses: float
    turns: float
    exposure: float
    """How many turns the foe gets."""
    damage: float
    variance: float


class Matchup:
    """HP and PP are passed in, so that one matchup serves a whole fight."""

    def __init__(self, rules: Rules, me: Fighter, foe: Fighter, trainer_class: int | None) -> None:
        self.me, self.foe = me, foe
        self.first = 1.0 if me.stats.speed > foe.stats.speed else 0.5 if me.stats.speed == foe.stats.speed else 0.0
        """The chance of moving first."""
        self.hits = [Attack(slot, known.move, rules.hit(me, foe, known.move)) for slot, known in enumerate(me.moves)]
        self.struggle = Attack(0, rules.struggle, rules.hit(me, foe, rules.struggle))
        self.self_hit = rules.self_hit(me)
        self.threat = self._threat(rules, trainer_class)
        self.my_residual, self.foe_residual = rules.residual(me), rules.residual(foe)
        self._bouts: dict[tuple[float, tuple[bool, ...]], Bout] = {}

    def _threat(self, rules: Rules, trainer_class: int | None) -> Threat:
        me, foe = self.me, self.foe
        moves = rules.likely_moves(foe, me, trainer_class)
        hits, mean, square, stall, sapping = [], 0.0, 0.0, 0.0, 0.0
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
            if chance and _lingers(move):
                drain = _LINGERING_TURNS * (rules.residual(rules.after(foe, me, move)[1]) - rules.residual(me))
                mean += chance * move.chance * drain
                square += chance * move.chance * drain * drain
            if move.effect is Effect.CONFUSE and not me.confused:
                mean += chance * move.chance * _CONFUSED_TURNS * self.self_hit
                square += chance * move.chance * 2 * (_CONFUSED_TURNS * self.self_hit) ** 2
            if me.status is Status.OK:
                stall += chance * move.chance * _STALL_TURNS.get(move.inflicts, 0.0)
            if move.effect is Effect.CONFUSE or move.stat in (Stat.ACCURACY, Stat.EVASION):
                stall += (
                    chance * move.chance * (_CONFUSED_TURNS if move.effect is Effect.CONFUSE else _ACCURACY_STALL_TURNS)
                )
            elif move.stat not in (None, Stat.SPEED):
                stall += chance * move.chance * _STAGE_STALL_TURNS * abs(move.stages)
            if move.stages < 0:
                per_stage = _ACCURACY_SAPPING if move.stat is Stat.ACCURACY else _STAGE_SAPPING
                sapping += chance * move.chance * -move.stages * per_stage
        return Threat(tuple(hits), mean, square, stall, sapping)

    def bout(self, foe_hp: float, usable: tuple[bool, ...]) -> Bout:
        """With the best of the usable moves."""
        key = foe_hp, usable
        if key not in self._bouts:
            attacks = [attack for attack in self.hits if usable[attack.slot]] if any(usable) else [self.struggle]
            bouts = [
                self._bout(a, foe_hp) for a in attacks if a.hit.high and a.hit.chance and a.move.effect not in _UNWISE
            ]
            hopeless = self._course(None, 0.0, HOPELESS_TURNS, HOPELESS_TURNS, 0.0)
            self._bouts[key] = min(
                bouts, key=lambda bout: bout.turns + FULL_BAR_TURNS * bout.damage / self.me.max_hp, default=hopeless
            )
        return self._bouts[key]

    def _bout(self, attack: Attack, foe_hp: float) -> Bout:
        effect = attack.move.effect
        uses = attack.uses(foe_hp)
        if self.foe_residual and uses > _FEWEST_DRAINED_USES:
            uses = max(_FEWEST_DRAINED_USES, uses * foe_hp / (foe_hp + self.foe_residual * uses))
        turns = (
            2 * uses
            if effect in (Effect.CHARGE, Effect.VANISH)
            else 2 * uses - 1
            if effect is Effect.RECHARGE
            else uses
        )
        recoil = _OWN_LOSS_A_FOE_HP.get(effect, 0.0) * foe_hp
        return self._course(attack, uses, turns, uses if effect is Effect.VANISH else turns, recoil)

    def _course(self, attack: Attack | None, uses: float, turns: float, open_turns: float, recoil: float) -> Bout:
        me, foe, threat = self.me, self.foe, self.threat
        lost = (
            _TURNS_LOST.get(me.status, 0.0)
            + _CONFUSED_TURNS * me.confused
            + turns / 3 * (me.status is Status.PARALYZED)  # one turn in four is lost
        )
        lost += turns * (not me.obedient)
        exposure = max(
            open_turns + lost - self.first - _TURNS_LOST.get(foe.status, 0.0) - _CONFUSED_TURNS * foe.confused, 0.0
        )
        exposure *= _PARALYZED_READINESS if foe.status is Status.PARALYZED else 1.0
        stalled = exposure * min(threat.stall, 1.0)
        turns, exposure = min(turns + lost + stalled, HOPELESS_TURNS), min(exposure + stalled, HOPELESS_TURNS)
        damage = (
            exposure * threat.mean + turns * self.my_residual + recoil + _CONFUSED_TURNS * self.self_hit * me.confused
        )
        variance = exposure * (threat.square - _STEADY_HITS_SHARE * threat.mean**2)
        return Bout(attack, uses, turns, exposure, max(damage, 0.0), variance)


def matchup(rules: Rules, me: Fighter, foe: Fighter, trainer_class: int | None) -> Matchup:
    return _cached(rules, _timeless(me), _timeless(foe), trainer_class)


@lru_cache(maxsize=256)
def _timeless(fighter: Fighter) -> Fighter:
    return fighter._replace(hp=fighter.max_hp, moves=tuple([known._replace(pp=1) for known in fighter.moves]))


_cached = lru_cache(maxsize=256)(Matchup)
