"""Removing what stands in a goal's way without being told: a missing carrier, key, drink or fee, or a full bag."""

from collections.abc import Callable, Sequence
from functools import partial

from ledgehop.core.conditions import Condition, FieldMoveCondition, ItemCondition, MoneyCondition
from ledgehop.core.dex import Item
from ledgehop.core.maps import Thing
from ledgehop.tools.bag import BagFull
from ledgehop.tools.carriers import recruit
from ledgehop.tools.context import MissionContext
from ledgehop.tools.destinations import Destination
from ledgehop.tools.party import leading, strongest
from ledgehop.tools.prizes import earn
from ledgehop.tools.readiness import get_ready
from ledgehop.tools.router import NoRoute
from ledgehop.tools.shopping import buy, open_shops
from ledgehop.tools.storage import fetch_item, store_spare_items
from ledgehop.tools.training import train

__all__ = ["persist"]

_MOST_ERRANDS = 10
_FAIR_CHANCE = 0.7
_TOO_MANY_LOSSES = 2


def persist(ctx: MissionContext, action: Callable[[], object]) -> None:
    """Do something, and do it again after each errand that turns out to be needed first."""
    errands: list[Callable[[], object]] = [action]
    outer, ctx.coach = ctx.coach, partial(_coach, ctx)
    if ctx.progress.losses >= _TOO_MANY_LOSSES and outer is None:  # once an attempt, however many steps it has
        errands.append(partial(_toughen, ctx))
    try:
        for left in reversed(range(2 * _MOST_ERRANDS + 1)):
            try:
                errands[-1]()
            except NoRoute as blocked:
                if not left or (errand := _errand_for(ctx, blocked.missing)) is None:
                    raise
                errands.append(errand)
            except BagFull as full:
                if not left:
                    raise
                errands.append(partial(store_spare_items, ctx, full.slots))
            else:
                errands.pop()
                if not errands:
                    return
    finally:
        ctx.coach = outer


def _coach(ctx: MissionContext, trainer: Thing) -> None:
    coach, ctx.coach = ctx.coach, None  # the way to a training ground is taken as it comes
    try:
        get_ready(ctx, [trainer], _FAIR_CHANCE)
    finally:
        ctx.coach = coach


def _toughen(ctx: MissionContext) -> None:
    """Whatever keeps beating the party, wild Pokémon too, a few levels help."""
    with leading(ctx, strongest(ctx)):
        level = min(ctx.game.party()[0].level + ctx.progress.losses, ctx.game.limits.level)
        train(ctx, lambda: ctx.game.party()[0].level >= level)


def _errand_for(ctx: MissionContext, missing: Sequence[Condition]) -> Callable[[], object] | None:
    """None unless all that is missing is to be had: no errand is run for a way that stays shut."""
    errands = [next(filter(None, map(partial(_errand, ctx), lack.unmet(ctx.game))), None) for lack in missing]
    return errands[0] if errands and all(errands) else None


def _errand(ctx: MissionContext, need: Condition) -> Callable[[], object] | None:
    game = ctx.game
    if isinstance(need, FieldMoveCondition) and game.may_use(need.move):
        move = game.dex.moves[need.move]
        machine = game.dex.machine(move)
        if machine in game.bag():
            return partial(recruit, ctx, move)
        return partial(fetch_item, ctx, machine) if machine is not None and machine in game.stored_items() else None
    if isinstance(need, ItemCondition):
        item = game.dex.items[need.item]
        if item in game.stored_items():
            return partial(fetch_item, ctx, item)
        sellers = Destination.nearest("a shop", (clerk for clerk in open_shops(ctx) if item in clerk.stock))
        return partial(_earn_and_buy, ctx, item, need.quantity) if sellers.things and ctx.router.plan(sellers) else None
    return partial(earn, ctx, partial(need.holds, game)) if isinstance(need, MoneyCondition) else None


def _earn_and_buy(ctx: MissionContext, item: Item, quantity: int) -> None:
    earn(ctx, partial(MoneyCondition(item.price * quantity).holds, ctx.game))
    buy(ctx, {item: quantity})
