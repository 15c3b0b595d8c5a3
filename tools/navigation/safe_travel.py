"""Travelling with care: heal before it is too late, then carry on."""

from collections.abc import Callable, Iterable

from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Status
from ledgehop.core.errors import GoalFailed, NavigationError
from ledgehop.core.maps import Thing
from ledgehop.core.names import Name
from ledgehop.core.prompts import Free
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle.caution import LOST_RUN_FRAMES
from ledgehop.tools.autobattle.forecast import FIT_HEALTH
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.dialogue.policy import Answer, Policy
from ledgehop.tools.menus.medicine import has_refills, low_on_pp, patch_up, restore_pp
from ledgehop.tools.menus.party import main_fighter, with_the_policys_lead
from ledgehop.tools.menus.visits import one_visit
from ledgehop.tools.navigation.chances import fighters_chance, is_likely_to_need_a_potion, safe_chance, turns_lost_to_pp
from ledgehop.tools.navigation.lineup import bench_for, send_lead_ahead
from ledgehop.tools.navigation.survival import (
    clear_of_danger,
    mind_the_party,
    pair_up,
    poisoned,
    tend_poison,
    turns_away,
)
from ledgehop.tools.navigation.travel import travel
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import Route, Shortcut

__all__ = [
    "Outmatched",
    "ask_healer",
    "begin_talk",
    "go",
    "heal",
    "healers",
    "is_rested",
    "recover",
    "rest_before_leaving",
    "round_trip",
    "talk_to",
]

_BLACKOUT_FRAMES = 40_000
_NURSE_FRAMES = 700
_FAR_HEALER_FRAMES = 3 * _NURSE_FRAMES
"""There and back. Beyond it, medicine comes first."""
_SHORT_WAY_FRAMES = 1200
"""Less than the router charges for a trainer."""
_WAY_BACK_IN_FRAMES = 3000
"""Dig leads only out."""
_LOW_HEALTH, _FAIR_HEALTH = 0.3, 0.7
_POOR_CHANCE = 0.5
_WORTH_A_REFILL_FRAMES, _WORTH_A_REFILL_TURNS = 2000, 1.5
_REFILLS_FOR_THE_LEAGUE = 3
"""Ethers and elixirs that stay in the bag, since there the PP have to last for five fights."""
_WARY_HEALTH, _FULL_HEALTH = 0.55, 0.9
"""Where faints are final: what counts as low, and what potions restore before a trainer."""
_MOST_DETOURS, _MOST_APPROACHES = 40, 8
_MID_STEP_FRAMES = 16
"""Somebody who is still stepping onto a cell does not answer from it."""
_NO_ANSWERS = Policy()
"""It decides nothing, and hides the answers that are meant for the end of the walk."""


class Outmatched(GoalFailed):
    """A trainer on the way looks too strong. Whoever set `Intent.trained_for` trains, and sets out again."""

    def __init__(self, trainer: Thing) -> None:
        super().__init__(f"{trainer} is in the way, and looks too strong")
        self.trainer = trainer


def heal(ctx: MissionContext, city: Name | None = None, policy: Policy | None = None) -> None:
    """Rest the party in a city, or at the nearest healer."""

    def keep_alive(trainer: Thing | None) -> None:
        if ctx.rulebook.faints_are_final:
            tend_poison(ctx)
            patch_up(ctx, _LOW_HEALTH if trainer is None else _FULL_HEALTH)
        elif trainer is not None or ctx.game.party()[main_fighter(ctx)].health < _LOW_HEALTH / 2:
            patch_up(ctx, _LOW_HEALTH if trainer is None else 2 * _LOW_HEALTH)

    with ctx.using(policy), with_the_policys_lead(ctx):
        for _ in range(3):
            if city is None:
                with clear_of_danger(ctx, healers(ctx)):
                    travel(ctx, healers(ctx), lookout=keep_alive)
            else:
                was_rested = is_rested(ctx, city)
                go(ctx, healers(ctx, city))
                if not was_rested and is_rested(ctx, city):  # the walk has sought out this very healer
                    return
            ask_healer(ctx)
            if all(pokemon.rested for pokemon in ctx.game.party()):
                return
    raise GoalFailed("the healer did not heal the party")


def is_rested(ctx: MissionContext, city: Name | None = None) -> bool:
    """The whole party. With a city, that also has to be where a blackout leads."""
    game = ctx.game
    homes = {game.atlas.areas[healer.place.map].outside for healer in ctx.locations.healers(city)}
    return all(pokemon.rested for pokemon in game.party()) and (city is None or game.home().map in homes)


def ask_healer(ctx: MissionContext) -> None:
    """The player faces one."""
    ctx.note("heal", map=ctx.game.position().map)
    ctx.game.interact()
    settle(ctx)


def rest_before_leaving(ctx: MissionContext) -> None:
    """Before setting out for wild Pokémon: heal any hurt inside a Pokémon Center, and a real one from next door."""
    game = ctx.game
    fighters = [game.party()[slot] for slot in {0, *ctx.fighters()} if game.party()[slot].playable]
    health = min((pokemon.health * (pokemon.status is Status.OK) for pokemon in fighters), default=1.0)
    if health < 1 and (route := ctx.router.plan(healers(ctx))) is not None:
        inside = len(route.legs) == 1
        if inside or (health < _FAIR_HEALTH and route.frames < _NURSE_FRAMES):
            heal(ctx)


def recover(ctx: MissionContext, health: float) -> None:
    """Bring the main fighter to this share of its HP: by potions where the healer is far, and else by a rest."""

    def is_hurt() -> bool:
        return ctx.game.party()[main_fighter(ctx)].health < health

    if is_hurt() and (route := ctx.router.plan(healers(ctx))) is not None and round_trip(route) > _FAR_HEALER_FRAMES:
        patch_up(ctx, FIT_HEALTH)
    if is_hurt():
        heal(ctx)


def healers(ctx: MissionContext, city: Name | None = None) -> Destination:
    return Destination.nearest(
        "a Pokémon Center" if city is None else f"the Pokémon Center of {city}", ctx.locations.healers(city)
    )


class _Done(Exception):
    pass


class _NeedsRest(Exception):
    pass


class _PartyCheck:
    """Looks the party over before each stretch of a walk."""

    def __init__(
        self, ctx: MissionContext, destination: Destination, until: Condition | None, opponent: Thing | None
    ) -> None:
        self._ctx, self._destination, self._until, self._opponent = ctx, destination, until, opponent
        self._judged: object = None

    def __call__(self, trainer: Thing | None) -> None:
        game = self._ctx.game
        if self._until is not None and self._until.holds(game):
            raise _Done
        mind_the_party(self._ctx)
        bench_for(self._ctx, ahead := trainer)
        if trainer is None and self._opponent is not None and self._is_next_door(self._opponent):
            trainer = self._opponent
        party = game.party()
        if party and self._judged != (trainer, party, self._ctx.progress.counts["battles"]):
            self._care(trainer)
            self._judged = trainer, game.party(), self._ctx.progress.counts["battles"]
        if ahead is not None:
            send_lead_ahead(self._ctx, ahead)
            pair_up(self._ctx, ahead)

    def _is_next_door(self, opponent: Thing) -> bool:
        """Or on this map. A rest is cheaper from the street than from the far end of a gym."""
        area = self._ctx.game.atlas.areas[self._ctx.game.position().map]
        return opponent.place.map in (area.name, *(exit.to.map for exit in area.exits))

    def _care(self, trainer: Thing | None) -> None:
        ctx = self._ctx
        if trainer is not None and self._is_too_strong(trainer):
            raise Outmatched(trainer)
        if trainer and trainer is self._opponent and turns_away(ctx.game, trainer) and not is_rested(ctx):
            raise _NeedsRest
        stake = self._stake(trainer)
        if stake < _NURSE_FRAMES and trainer is not None:
            self._save_turns(trainer)
        if stake < _NURSE_FRAMES or (trainer is None and self._nearly_there()):
            return
        stake = self._refill_for(trainer, stake)
        route = ctx.router.plan(healers(ctx))
        trip = None if route is None else round_trip(route)
        if trip is None or trip > _FAR_HEALER_FRAMES or trip > stake:
            before_trainer, on_the_way = (
                (_FULL_HEALTH, _FAIR_HEALTH) if ctx.rulebook.faints_are_final else (FIT_HEALTH, 0.5)
            )
            patch_up(ctx, on_the_way if trainer is None else before_trainer)
            stake = self._refill_for(trainer, self._stake(trainer))
        if trip is not None and stake > trip:
            raise _NeedsRest

    def _refill_for(self, trainer: Thing | None, stake: float) -> float:
        """Use an ether if only PP are lacking, which is quicker than any healer. Returns the stake that is left."""
        if trainer is None or stake <= _WORTH_A_REFILL_FRAMES or not self._lacks_only_pp():
            return stake
        restore_pp(self._ctx, keep=_REFILLS_FOR_THE_LEAGUE)
        return self._stake(trainer)

    def _save_turns(self, trainer: Thing) -> None:
        """Before a battle that is safe as it is. In it, each item would give the foe a turn."""
        ctx = self._ctx
        with one_visit(ctx):
            if is_likely_to_need_a_potion(ctx, trainer):
                patch_up(ctx, FIT_HEALTH)
            if has_refills(ctx, _REFILLS_FOR_THE_LEAGUE) and turns_lost_to_pp(ctx, trainer) > _WORTH_A_REFILL_TURNS:
                restore_pp(ctx, keep=_REFILLS_FOR_THE_LEAGUE)

    def _lacks_only_pp(self) -> bool:
        fighter = self._ctx.game.party()[main_fighter(self._ctx)]
        return fighter.health >= FIT_HEALTH and fighter.status is Status.OK

    def _is_too_strong(self, trainer: Thing) -> bool:
        ctx, trained_for = self._ctx, self._ctx.intent.trained_for
        if trained_for is None or trainer in trained_for:
            return False
        if not ctx.rulebook.faints_are_final:
            return trainer is not self._opponent and fighters_chance(ctx, trainer, rested=True) < _POOR_CHANCE
        in_league = any(room == trainer.place.map for room, _ in ctx.game.atlas.league)  # it is prepared for as one
        return not in_league and fighters_chance(ctx, trainer, rested=True) < safe_chance(ctx)

    def _nearly_there(self) -> bool:
        """What is left of the way is short and safe, so that a rest can wait until the errand is done."""
        ctx = self._ctx
        fighter = ctx.game.party()[main_fighter(ctx)]
        if self._opponent is not None or fighter.health < _LOW_HEALTH or fighter.status is Status.POISONED:
            return False
        if ctx.rulebook.faints_are_final and (fighter.health < _WARY_HEALTH or poisoned(ctx)):
            return False
        route = ctx.router.plan(self._destination)
        return route is not None and route.frames < _SHORT_WAY_FRAMES

    def _stake(self, trainer: Thing | None) -> float:
        """The frames that a rest is expected to save."""
        game = self._ctx.game
        strong = [game.party()[slot] for slot in self._ctx.fighters()]
        if poisoned(self._ctx):
            return LOST_RUN_FRAMES
        if all(pokemon.rested for pokemon in strong):
            return 0.0
        if self._ctx.rulebook.faints_are_final:
            return self._stake_of_a_life(strong, trainer)
        risks = [_risk_of(pokemon, before_trainer=trainer is not None) for pokemon in strong]
        risk = min(risks) + 0.2 * (max(risks) - min(risks))
        if trainer is not None and (chance := fighters_chance(self._ctx, trainer)) < 0.99:
            risk += max(fighters_chance(self._ctx, trainer, rested=True) - chance, 0.0)
        return risk * _BLACKOUT_FRAMES * (1 + self._ctx.progress.losses)

    def _stake_of_a_life(self, strong: list[Pokemon], trainer: Thing | None) -> float:
        """No partner makes up for a worn fighter here, and a slight loss of chance is worth a long way back."""
        ctx = self._ctx
        wear = max(_risk_of(pokemon, before_trainer=trainer is not None, low=_WARY_HEALTH) for pokemon in strong)
        if trainer is None or (chance := fighters_chance(ctx, trainer)) == 1:
            return wear * _BLACKOUT_FRAMES
        return wear * _BLACKOUT_FRAMES + max(fighters_chance(ctx, trainer, rested=True) - chance, 0.0) * LOST_RUN_FRAMES


def round_trip(route: Route) -> int:
    """The frames of going somewhere, being served, and coming back."""
    tunnels = any(isinstance(leg.way, Shortcut) and not leg.way.by_air for leg in route.legs)
    return 2 * route.frames + _NURSE_FRAMES + _WAY_BACK_IN_FRAMES * tunnels


def _risk_of(pokemon: Pokemon, *, before_trainer: bool, low: float = _LOW_HEALTH) -> float:
    """Roughly the chance that going on in this state ends in a blackout."""
    risk = 0.0 if pokemon.health >= low else 0.15 if pokemon.hp else 0.6
    risk += {Status.POISONED: 0.3 * (1.2 - pokemon.health), Status.FROZEN: 0.3, Status.OK: 0.0}.get(
        pokemon.status, 0.03
    )
    return risk + 0.1 * low_on_pp(pokemon, 5) + 0.15 * max(0.6 - pokemon.health, 0.0) * before_trainer


def go(
    ctx: MissionContext, destination: Destination, policy: Policy | None = None, *, until: Condition | None = None
) -> Thing | None:
    """As `travel`, using medicine and turning back to a healer when that pays. Stops early once `until` holds."""
    opponents = [thing for thing in destination.things if thing.beaten is not None and not thing.beaten.holds(ctx.game)]
    with ctx.using(policy), with_the_policys_lead(ctx):
        for _ in range(_MOST_DETOURS):
            check = _PartyCheck(ctx, destination, until, opponents[0] if opponents else None)
            try:
                thing = travel(ctx, destination, lookout=check)
                if thing in opponents:
                    check(thing)
            except _Done:
                return None
            except _NeedsRest:
                heal(ctx, policy=_NO_ANSWERS)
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
    policy: Policy | None = None,
    *,
    until: Condition | None = None,
) -> None:
    """Go to someone or something, press A, and see the conversation through. `answers` precede the policy's."""
    game = ctx.game

    def approach() -> bool:
        arrived = go(ctx, Destination.thing(thing), _NO_ANSWERS, until=until) is not None
        return arrived and not (until is not None and until.holds(game))

    gifts = (gift.species for gift in game.atlas.gift_pokemon if game.atlas.thing(*gift.giver) is thing)
    with ctx.using(policy):
        if begin_talk(ctx, thing, approach):
            with ctx.intending(meeting=next((game.dex.species[name] for name in gifts), thing.species)):
                settle(ctx, answers=answers)


def begin_talk(ctx: MissionContext, thing: Thing, approach: Callable[[], bool]) -> bool:
    """Press A in front of someone, and follow them if they step away. False if `approach` gives up."""
    game = ctx.game
    for _ in range(_MOST_APPROACHES):
        if not approach():
            return False
        if not game.present(thing):
            raise GoalFailed(f"{thing} is not there")
        game.interact()
        if not isinstance(game.wait(), Free) or not thing.wanders:
            return True
        game.idle(_MID_STEP_FRAMES)
        settle(ctx)
    raise GoalFailed(f"could not catch up with {thing}")
