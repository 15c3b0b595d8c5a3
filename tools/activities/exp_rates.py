"""How fast a member of the party would gain experience from the wild Pokémon of a place."""

from collections.abc import Callable
from functools import cache, cached_property

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import Species
from ledgehop.tools.activities.catching import HuntingGround, poison_chance
from ledgehop.tools.autobattle import outlook
from ledgehop.tools.autobattle.trainees import REST_FRAMES, best_tactic, exp_from
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["LEAST_RATE", "ExpRates", "is_alone", "partners_of"]

LEAST_RATE = 1e-6
_WILD_FRAMES = 420
_HEALING_FRAMES = 2000
"""Getting out to a healer, and being healed."""
_AFTERMATH_FRAMES = 450
"""With a partner: strong foes bring ailments, and blow themselves up."""
_BLACKOUT_FRAMES = 30_000
_MOST_RISK = 0.1
"""A foe that is likelier to win is run from."""


def is_alone(ctx: MissionContext) -> bool:
    return sum(pokemon.playable for pokemon in ctx.game.party()) == 1


def partners_of(ctx: MissionContext, slot: int) -> list[int]:
    """Those who fight for a member in training. The main fighter has none."""
    fighters = ctx.fighters()
    return [] if slot == fighters[0] else [other for other in fighters if other != slot]


def _fresh(fighter: Fighter) -> Fighter:
    return fighter._replace(hp=fighter.max_hp, moves=tuple(known._replace(pp=known.move.pp) for known in fighter.moves))


class ExpRates:
    """For the party as it is now, once it has rested."""

    def __init__(self, ctx: MissionContext, slot: int, *, shun_poison: bool = False) -> None:
        fighters = ctx.game.fighters()
        self._ctx, self._rules, self._shun_poison = ctx, ctx.game.rules, shun_poison
        self._trainee = _fresh(fighters[slot])
        self._partners = {other: _fresh(fighters[other]) for other in partners_of(ctx, slot)}
        self.on = cache(self._rate)

    def _rate(self, ground: HuntingGround) -> float:
        """Experience a frame, counting the walks back to a healer, and a lone Pokémon's blackouts."""
        rest = self._rest_frames(ground) if self._partners else REST_FRAMES
        exp, frames = 0.0, ground.search_frames + _WILD_FRAMES
        for each in ground.encounters:
            gain, cost = (self._with_partners if self._partners else self._by_itself)(each.species, each.level, rest)
            exp, frames = exp + each.share * gain, frames + each.share * cost
        return max(exp / frames, LEAST_RATE)

    @cached_property
    def _frames_to(self) -> Callable[[Destination], int | None]:
        return self._ctx.router.survey()

    def _rest_frames(self, ground: HuntingGround) -> float:
        """A switch costs a hit, so rests are frequent and the depth of a cave counts."""
        return max(REST_FRAMES, _HEALING_FRAMES + (self._frames_to(Destination.area(ground.area)) or 0))

    def _with_partners(self, species: Species, level: int, rest: float) -> tuple[float, float]:
        foe = self._rules.typical(species, level)
        tactic = best_tactic(self._rules, self._trainee, self._partners, self._rules.enter(foe), rest)
        return (tactic.share * exp_from(foe), tactic.frames + _AFTERMATH_FRAMES) if tactic.safe else (0.0, rest)

    def _by_itself(self, species: Species, level: int, rest: float) -> tuple[float, float]:
        rules, me = self._rules, self._trainee
        foe = rules.typical(species, level)
        fight = outlook(rules, me, [foe], {})
        pp = max(sum(move.pp for move, _ in me.moves if move.power), 1)
        wear = max(2 * fight.damage / me.max_hp, fight.turns / pp)
        fought = fight.risk < _MOST_RISK
        trapped = fight.risk * (1 - rules.escape_chance(me, rules.enter(foe), 0)) ** 2
        poisoned = min(poison_chance(foe) * (fight.turns - 1), 1.0) * fought
        blackouts = trapped * is_alone(self._ctx) + poisoned * self._shun_poison
        return exp_from(foe) * fought, (fight.frames + rest * wear if fought else rest) + _BLACKOUT_FRAMES * blackouts
