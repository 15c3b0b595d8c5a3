"""Travelling with care: heal before it is too late, then carry on."""

from collections.abc import Iterable
from dataclasses import replace

from ledgehop.core.battle import Fighter
from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Status
from ledgehop.core.errors import GoalFailed, NavigationError
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.names import Name
from ledgehop.core.prompts import Free
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.tools.autobattle import contenders, win_chance
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.dialogue.policy import PASSING, Answer, Policy
from ledgehop.tools.menus.medicine import low_on_pp, patch_up
from ledgehop.tools.menus.party import strongest
from ledgehop.tools.navigation.travel import travel
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import Route, Shortcut

__all__ = ["chance_against", "go", "heal", "rest_before_leaving", "talk_to"]

_BLACKOUT_FRAMES = 40_000
_NURSE_FRAMES = 700
_SHORT_WAY_FRAMES = 1200
"""Less than the router charges for a trainer."""
_WAY_BACK_IN_FRAMES = 3000
"""Dig leads only out."""
_LOW_HEALTH, _FAIR_HEALTH = 0.3, 0.7
_POOR_CHANCE = 0.5
_MOST_DETOURS = 40


def chance_against(game: Readings, trainer: Thing, *, rested: bool = False) -> float:
    """The estimated chance of beating a trainer: as the party is, or after a rest."""
    party = [_rested(game, each) if rested else each for each in game.fighters() if each.species.playable]
    return win_chance(
        game.rules, party, game.team(trainer), game.bag(), trainer.trainer[0] if trainer.trainer else None
    )


def _rested(game: Readings, fighter: Fighter) -> Fighter:
    moves = tuple(KnownMove(move, max(pp, move.pp)) for move, pp in fighter.moves)
    fresh = Pokemon(fighter.species, fighter.level, fighter.max_hp, fighter.raw, moves)
    return game.rules.enter(replace(fresh, obedient=fighter.obedient, traits=fighter.traits), fighter.badged)


def heal(ctx: MissionContext, city: Name | None = None, policy: Policy = PASSING) -> None:
    """Rest the party in a city, or at the nearest healer."""

    def keep_alive(trainer: Thing | None) -> None:
        if trainer is not None or ctx.game.party()[strongest(ctx)].health < _LOW_HEALTH / 2:
            patch_up(ctx, _LOW_HEALTH if trainer is None else 2 * _LOW_HEALTH)

    for _ in range(3):
        if city is None:
            travel(ctx, _healers(ctx), policy, keep_alive)
        else:
            go(ctx, _healers(ctx, city), policy)
        ctx.note("heal", map=ctx.game.position().map)
        ctx.game.interact()
        settle(ctx, policy)
        if all(pokemon.rested for pokemon in ctx.game.party()):
            return
    raise GoalFailed("the healer did not heal the party")


def rest_before_leaving(ctx: MissionContext) -> None:
    """Before setting out for wild Pokémon: heal any hurt inside a Pokémon Center, and a real one from next door."""
    game = ctx.game
    fighters = [game.party()[slot] for slot in {0, *contenders(game.party())} if game.party()[slot].playable]
    health = min((pokemon.health * (pokemon.status is Status.OK) for pokemon in fighters), default=1.0)
    if health < 1 and (route := ctx.router.plan(_healers(ctx))) is not None:
        inside = len(route.legs) == 1
        if inside or (health < _FAIR_HEALTH and route.frames < _NURSE_FRAMES):
            heal(ctx)


def _healers(ctx: MissionContext, city: Name | None = None) -> Destination:
    return Destination.nearest(
        "a Pokémon Center" if city is None else f"the Pokémon Center of {city}", ctx.locations.healers(city)
    )


class _Done(Exception):
    pass


class _NeedsRest(Exception):
    pass


class _Outmatched(Exception):
    def __init__(self, trainer: Thing) -> None:
        self.trainer = trainer


class _Carer:
    """Looks the party over before each stretch of a journey."""

    def __init__(
        self,
        ctx: MissionContext,
        destination: Destination,
        until: Condition | None,
        opponent: Thing | None,
        trained_for: list[Thing],
    ) -> None:
        self._destination = destination
        self._ctx, self._until, self._opponent, self._trained_for = ctx, until, opponent, trained_for
        self._judged: object = None

    def __call__(self, trainer: Thing | None) -> None:
        game = self._ctx.game
        if self._until is not None and self._until.holds(game):
            raise _Done
        if trainer is None and self._opponent is not None and self._opponent.place.map == game.position().map:
            trainer = self._opponent
        party = game.party()
        if party and self._judged != (trainer, party, self._ctx.progress.counts["battles"]):
            self._care(trainer)
            self._judged = trainer, game.party(), self._ctx.progress.counts["battles"]

    def _care(self, trainer: Thing | None) -> None:
        ctx = self._ctx
        unforeseen = trainer is not self._opponent and trainer not in self._trained_for and ctx.coach is not None
        if trainer is not None and unforeseen and chance_against(ctx.game, trainer, rested=True) < _POOR_CHANCE:
            raise _Outmatched(trainer)
        stake = self._stake(trainer)
        if stake < _NURSE_FRAMES or (trainer is None and self._nearly_there()):
            return
        route = ctx.router.plan(_healers(ctx))
        trip = None if route is None else _round_trip(route)
        if trip is None or trip > 3 * _NURSE_FRAMES or trip > stake:
            patch_up(ctx, 0.8 if trainer is not None else 0.5)
            stake = self._stake(trainer)
        if trip is not None and stake > trip:
            raise _NeedsRest

    def _nearly_there(self) -> bool:
        """What is left of the way is short and safe, so that a rest can wait until the errand is done."""
        ctx = self._ctx
        fighter = ctx.game.party()[strongest(ctx)]
        if self._opponent is not None or fighter.health < _LOW_HEALTH or fighter.status is Status.POISONED:
            return False
        route = ctx.router.plan(self._destination)
        return route is not None and route.frames < _SHORT_WAY_FRAMES

    def _stake(self, trainer: Thing | None) -> float:
        """The frames that a rest is expected to save."""
        game = self._ctx.game
        strong = [game.party()[slot] for slot in contenders(game.party())]
        if all(pokemon.rested for pokemon in strong):
            return 0.0
        risks = [_risk_of(pokemon, before_trainer=trainer is not None) for pokemon in strong]
        risk = min(risks) + 0.2 * (max(risks) - min(risks))
        if trainer is not None and (chance := chance_against(game, trainer)) < 0.99:
            risk += max(chance_against(game, trainer, rested=True) - chance, 0.0)
        return risk * _BLACKOUT_FRAMES * (1 + self._ctx.progress.losses)


def _round_trip(route: Route) -> int:
    tunnels = any(isinstance(leg.way, Shortcut) and not leg.way.by_air for leg in route.legs)
    return 2 * route.frames + _NURSE_FRAMES + _WAY_BACK_IN_FRAMES * tunnels


def _risk_of(pokemon: Pokemon, *, before_trainer: bool) -> float:
    """Roughly the chance that going on in this state ends in a blackout."""
    risk = 0.0 if pokemon.health >= _LOW_HEALTH else 0.15 if pokemon.hp else 0.6
    risk += {Status.POISONED: 0.3 * (1.2 - pokemon.health), Status.FROZEN: 0.3, Status.OK: 0.0}.get(
        pokemon.status, 0.03
    )
    return risk + 0.1 * low_on_pp(pokemon, 5) + 0.15 * max(0.6 - pokemon.health, 0.0) * before_trainer


def go(
    ctx: MissionContext, destination: Destination, policy: Policy = PASSING, *, until: Condition | None = None
) -> Thing | None:
    """As `travel`, using medicine and turning back to a healer when that pays. Stops early once `until` holds."""
    opponents = [thing for thing in destination.things if thing.beaten is not None and not thing.beaten.holds(ctx.game)]
    trained_for: list[Thing] = []
    for _ in range(_MOST_DETOURS):
        carer = _Carer(ctx, destination, until, opponents[0] if opponents else None, trained_for)
        try:
            thing = travel(ctx, destination, policy, carer)
            if thing in opponents:
                carer(thing)
        except _Done:
            return None
        except _NeedsRest:
            heal(ctx, policy=replace(policy, answers=(), names=()))  # those were not meant for a nurse
        except _Outmatched as outmatched:
            trained_for.append(outmatched.trainer)
            if ctx.coach is not None:
                ctx.coach(outmatched.trainer)
        except NavigationError:
            if until is not None and until.holds(ctx.game):
                return None
            raise
        else:
            return thing
    raise NavigationError(f"turned back to heal {_MOST_DETOURS} times on the way to {destination.label}")


def talk_to(
    ctx: MissionContext,
    thing: Thing,
    answers: Iterable[Answer] = (),
    policy: Policy = PASSING,
    *,
    until: Condition | None = None,
) -> None:
    """Go to someone or something, press A, and see the conversation through. `answers` precede the policy's."""
    game = ctx.game
    for _ in range(8):
        if go(ctx, Destination.thing(thing), policy, until=until) is None or (until is not None and until.holds(game)):
            return
        if not game.present(thing):
            raise GoalFailed(f"{thing} is not there")
        game.interact()
        if not isinstance(game.wait(), Free) or not thing.wanders:  # a walker may have just stepped away
            settle(ctx, replace(policy, answers=(*answers, *policy.answers)))
            return
    raise GoalFailed(f"could not catch up with {thing}")
