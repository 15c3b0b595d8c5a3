"""Playing the Pokémon League, for the first time or again."""

from collections.abc import Callable
from dataclasses import dataclass

from ledgehop.core.conditions import Condition
from ledgehop.core.errors import Impossible
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.tools.activities.league_supplies import (
    BARS_A_FIGHT,
    freshest_fighter,
    hop,
    is_short_of_pp,
    stock_for_rematch,
)
from ledgehop.tools.activities.readiness import get_ready, use_candies
from ledgehop.tools.activities.rematches import beaten, in_league, league_members, why_league_is_closed
from ledgehop.tools.activities.training import offer_switches
from ledgehop.tools.autobattle.forecast import FIT_HEALTH
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import back_out
from ledgehop.tools.menus.medicine import patch_up, restore_pp
from ledgehop.tools.menus.party import lead_for, put_in_front, restore_order
from ledgehop.tools.menus.visits import one_visit
from ledgehop.tools.navigation.chances import chance_against_all, fighters_chance
from ledgehop.tools.navigation.safe_travel import go, heal, talk_to
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["fight_league", "win_league"]

Trainee = Callable[[], int | None]
"""Asked before each fight for the slot of one who is to be shown to every foe, for half of the experience."""

_WORTH_A_POTION = 0.02
"""A fit fighter is brought to full health if that adds so much to the chance."""
_BARS_A_SURE_FIGHT, _SURE = 1.0, 0.99
"""Potions are taken along even so: a sure chance counts on a rest before each fight, and the league gives none."""


@dataclass(frozen=True)
class _MoreWinsThan(Condition):
    wins: int

    def holds(self, game: Readings) -> bool:
        return game.league_wins() > self.wins


def fight_league(
    ctx: MissionContext, chance: float, as_far_as: Thing | None = None, trainee: Trainee | None = None
) -> None:
    """Up to the Hall of Fame, or to one member. There is no way back, so the party is made ready for all of it."""
    game = ctx.game
    if closed := why_league_is_closed(game):
        raise Impossible(closed)
    league = league_members(game)
    if not in_league(game, game.position().map):
        first = Destination.thing(league[0])
        if ctx.router.plan(first) is None:  # before any time goes into training
            raise ctx.router.explain(first)
        lobby = game.atlas.areas[league[0].place.map].outside
        if game.champion():
            sure = trainee is None and chance_against_all(ctx, league) >= _SURE
            bars = (_BARS_A_SURE_FIGHT if sure else BARS_A_FIGHT) * len(league)
            stock_for_rematch(ctx, bars, boosting=trainee is None and is_short_of_pp(ctx))  # a switch undoes a boost
        (hop if game.champion() else go)(ctx, Destination.nearest("the league's healer", ctx.locations.healers(lobby)))
        if ctx.router.plan(first := Destination.thing(league[0])) is None:  # before any money or training goes into it
            raise ctx.router.explain(first)
        use_candies(ctx, league)
        get_ready(ctx, league, chance, lobby)
        heal(ctx, lobby)
    won = _MoreWinsThan(game.league_wins())
    for member in league[: league.index(as_far_as) + 1] if as_far_as in league else league:
        if not beaten(member).holds(game) and not won.holds(game):
            with one_visit(ctx):
                patch_up(ctx, FIT_HEALTH)
                restore_pp(ctx)
                if fighters_chance(ctx, member, rested=True) - fighters_chance(ctx, member) > _WORTH_A_POTION:
                    patch_up(ctx, 1.0)
            restore_order(ctx)
            slot = None if trainee is None else trainee()
            if trainee is not None:
                offer_switches(ctx, shift=slot is not None)
            put_in_front(ctx, _lead(ctx, member) if slot is None else slot)  # no menu opens after the last fight
            with ctx.intending(stop=won, lead_chosen=True, fight_wild=slot is not None):
                talk_to(ctx, member, until=beaten(member) | won)


def win_league(ctx: MissionContext, chance: float, trainee: Trainee | None = None) -> None:
    """All of it, and then the credits and the title screen, until the player is free again."""
    with ctx.intending(rematch=False):
        fight_league(ctx, chance, trainee=trainee)
    back_out(ctx)
    restore_order(ctx)
    if trainee is not None:
        offer_switches(ctx, shift=False)


def _lead(ctx: MissionContext, member: Thing) -> int:
    """A first run has the ethers that the story leaves. In a rematch, the fighters take turns to spare their PP."""
    takes_turns = ctx.game.champion() and not ctx.policy_for("lead").overrides("lead") and is_short_of_pp(ctx)
    freshest = freshest_fighter(ctx, member) if takes_turns else None
    return lead_for(ctx, member) if freshest is None else freshest
