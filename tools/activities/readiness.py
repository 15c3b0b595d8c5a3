"""Getting ready for a fight that matters: supplies first, then training."""

import math
from collections.abc import Sequence

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.maps import Role, Thing
from ledgehop.core.names import Name
from ledgehop.tools.activities.league_supplies import BARS_A_FIGHT
from ledgehop.tools.activities.shopping import on_sale, open_shops, spending_money, stock_up
from ledgehop.tools.activities.training import train
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import leading, main_fighter, use_item
from ledgehop.tools.navigation.chances import chance_against_all, chance_once_grown
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["get_ready", "use_candies"]

_NEARBY_FRAMES = 1500
_MOST_EXTRA_LEVELS, _TRIAL_LEVELS = 12, 6
_SURE = 0.99


def get_ready(ctx: MissionContext, trainers: Sequence[Thing], chance: float, city: Name | None = None) -> None:
    """Stock medicine, and train the fighter who gains most by it until the fights look winnable.

    Each blackout during the goal raises the bar and adds a level, so that a lost fight is not simply repeated.
    """
    game, lost = ctx.game, ctx.progress.losses
    chance = 1 - (1 - chance) * 0.7**lost
    if chance_against_all(ctx, trainers) < _SURE:
        _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)
    fighter = _trainee(ctx, trainers, chance)
    level = game.party()[fighter].level
    least, most = (min(level + more, game.limits.level) for more in (min(lost, 1), _MOST_EXTRA_LEVELS))
    chances: dict[int, float] = {}

    def ready(slot: int) -> bool:
        if all(trainer.beaten is not None and trainer.beaten.holds(game) for trainer in trainers):  # met on the way
            return True
        now = game.party()[slot].level
        if now not in chances:
            chances[now] = chance_against_all(ctx, trainers)
            ctx.note("readiness", against=trainers[0].name, level=now, chance=round(chances[now], 3))
        return now >= most or (now >= least and chances[now] >= chance)

    for candy in of_kind(ctx, ItemKind.CANDY) if ctx.permissions.toss and not ctx.intent.collecting else ():
        while candy in game.bag() and not ready(fighter):
            use_item(ctx, candy, fighter)
    if not ready(fighter):
        with leading(ctx, fighter):
            train(ctx, lambda: ready(0))
        _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)


def use_candies(ctx: MissionContext, trainers: Sequence[Thing]) -> None:
    """For the last fights of a game, after which there is nothing to keep them for."""
    game = ctx.game
    if ctx.intent.collecting or not (ctx.permissions.own_game and (candies := of_kind(ctx, ItemKind.CANDY))):
        return
    fighter = _trainee(ctx, trainers, _SURE)
    for candy in candies:
        for _ in range(min(game.bag()[candy], game.limits.level - game.party()[fighter].level)):
            use_item(ctx, candy, fighter)


def _trainee(ctx: MissionContext, trainers: Sequence[Thing], chance: float) -> int:
    """A policy that names its fighters has the first trained."""
    fighters = ctx.fighters()
    if len(fighters) == 1 or ctx.policy_for("fighters").overrides("fighters"):
        return fighters[0]
    if not ctx.progress.losses and chance_against_all(ctx, trainers) >= chance:
        return fighters[0]
    return max(fighters, key=lambda slot: chance_once_grown(ctx, trainers, slot, _TRIAL_LEVELS))


def _stock_potions(ctx: MissionContext, bars: float, city: Name | None) -> None:
    game = ctx.game
    max_hp = game.party()[main_fighter(ctx)].max_hp

    def gain(item: Item) -> float:
        return min(item.power, max_hp) if item.kind is ItemKind.POTION and item.power >= max_hp / 4 else 0

    lacking = bars * max_hp - sum(gain(item) * count for item, count in game.bag().items())
    clerks = [
        clerk for clerk in open_shops(ctx, city) if clerk.role is Role.CLERK and any(map(gain, on_sale(ctx, clerk)))
    ]
    if lacking < max_hp / 2 or not clerks:
        return
    route = ctx.router.plan(Destination.nearest("a shop", clerks))
    if route is not None and route.frames <= _NEARBY_FRAMES * max(bars / BARS_A_FIGHT, 1 + ctx.progress.losses):
        town = route.legs[-1].start.map
        money = spending_money(ctx)
        sold = (item for clerk in clerks if clerk.place.map == town for item in on_sale(ctx, clerk))
        worth_the_trip = [item for item in sold if gain(item) * (money // max(item.price, 1)) >= max_hp / 2]
        if potion := max(worth_the_trip, key=lambda item: (gain(item), -item.price), default=None):
            stock_up(ctx, {potion: game.bag().get(potion, 0) + math.ceil(lacking / gain(potion))})
