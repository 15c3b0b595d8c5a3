"""Buying and selling."""

import math
from collections.abc import Mapping

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.maps import Role, Thing
from ledgehop.core.names import Name
from ledgehop.core.prompts import Choice, Shop
from ledgehop.tools.activities.prize_money import NOBODY_PAYS, earn
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.dialogue.spending import is_ordinary_ball
from ledgehop.tools.menus.bag import make_room, of_kind
from ledgehop.tools.navigation.safe_travel import go
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = [
    "affordable",
    "buy",
    "earn_and_buy",
    "go_to_clerk",
    "is_near",
    "on_sale",
    "open_shops",
    "sell",
    "sell_treasures",
    "spending_money",
    "stock_up",
]

_NEAR_FRAMES = 2500
_TURNS_TO_PASS = 5
"""A carrier seldom outlasts so many turns of a foe that has beaten the fighters."""


def open_shops(ctx: MissionContext, city: Name | None = None) -> list[Thing]:
    there = filter(ctx.game.present, ctx.locations.clerks(city))
    return [clerk for clerk in there if clerk.needs is None or clerk.needs.holds(ctx.game)]


def on_sale(ctx: MissionContext, clerk: Thing) -> tuple[Item, ...]:
    """Now, for some shops change their goods as the story goes on."""
    return next((goods for over, goods in clerk.early_stock if not over.holds(ctx.game)), clerk.stock)


def is_near(ctx: MissionContext, city: Name | None) -> bool:
    """Whether a city's shop, or any shop, is a short walk away."""
    route = ctx.router.plan(Destination.nearest("a shop", open_shops(ctx, city)))
    return route is not None and route.frames < _NEAR_FRAMES


def _treasures(ctx: MissionContext) -> list[Item]:
    return of_kind(ctx, ItemKind.TREASURE) if ctx.permissions.toss else []


def spending_money(ctx: MissionContext) -> int:
    """Money, and what the bag's treasures would fetch if they may be sold."""
    return ctx.game.money() + sum(item.price // 2 * ctx.game.bag()[item] for item in _treasures(ctx))


def affordable(ctx: MissionContext, wanted: Mapping[Item, int]) -> dict[Item, int]:
    """As much of a shopping list as the money covers, in the list's order. Only what is still to be bought."""
    money, bag, within_means = spending_money(ctx), ctx.game.bag(), {}
    for item, quantity in wanted.items():
        if (more := min(quantity - bag.get(item, 0), money // max(item.price, 1))) > 0:
            within_means[item] = bag.get(item, 0) + more
            money -= more * item.price
    return within_means


def buy(
    ctx: MissionContext, wanted: Mapping[Item, int], city: Name | None = None, policy: Policy | None = None
) -> None:
    """Hold at least so many of each item. Treasures are sold if the money is short."""
    game = ctx.game
    for item, quantity in wanted.items():
        for _ in range(quantity + 2):
            if game.bag().get(item, 0) >= quantity:
                break
            with ctx.using(policy):
                clerk = _go_to_seller(ctx, item, city)
                if clerk.role is Role.VENDING_MACHINE and game.money() < item.price <= spending_money(ctx):
                    sell_treasures(ctx, item.price * (quantity - game.bag().get(item, 0)))  # a machine takes only money
                    continue
                _buy_from(ctx, clerk, {each: count for each, count in wanted.items() if each in on_sale(ctx, clerk)})
        else:
            raise GoalFailed(f"the shop did not hand over {item.name}")


def earn_and_buy(ctx: MissionContext, item: Item, quantity: int = 1, city: Name | None = None) -> None:
    """As `buy`, after beating trainers for their prizes if the money is short."""

    def lacking() -> dict[Item, int]:
        return {item: quantity - ctx.game.bag().get(item, 0)}

    if lacking()[item] <= 0:
        return
    _sellers(ctx, item, city)  # before any time goes into earning
    earn(ctx, lambda: spending_money(ctx) >= _bill(lacking()))
    if spending_money(ctx) < _bill(lacking()):
        raise Impossible(f"{_too_dear(ctx, lacking())}; {NOBODY_PAYS}")
    buy(ctx, {item: quantity}, city)


def stock_up(ctx: MissionContext, wanted: Mapping[Item, int], city: Name | None = None) -> None:
    """As `buy`, as far as the money goes. That is worked out at each counter, since the way there changes it."""
    for _ in range(sum(wanted.values())):
        sold = {item for clerk in open_shops(ctx, city) for item in on_sale(ctx, clerk)}
        if not (lacking := [item for item in affordable(ctx, wanted) if item in sold]):
            return
        clerk = _go_to_seller(ctx, lacking[0], city)
        if basket := {item: count for item, count in affordable(ctx, wanted).items() if item in on_sale(ctx, clerk)}:
            _buy_from(ctx, clerk, affordable(ctx, _balls_to_waste(ctx, clerk) | basket))


def _balls_to_waste(ctx: MissionContext, clerk: Thing) -> dict[Item, int]:
    """A Pokémon that may not fight passes its turns with a flute, or else with balls that the trainer blocks."""
    if not ctx.rulebook.barred_slots(ctx.game.party()):
        return {}
    bag = ctx.battle_bag()
    held = sum(count for item, count in bag.items() if is_ordinary_ball(ctx, item))
    balls = [item for item in on_sale(ctx, clerk) if item.kind is ItemKind.BALL and ctx.rulebook.allows_item(item)]
    if not balls or held >= _TURNS_TO_PASS or any(item.kind is ItemKind.FLUTE for item in bag):
        return {}
    ball = min(balls, key=lambda item: item.price)
    return {ball: bag.get(ball, 0) + _TURNS_TO_PASS - held}


def _sellers(ctx: MissionContext, item: Item, city: Name | None) -> list[Thing]:
    """One or more, who serve the player now."""
    if sellers := [clerk for clerk in open_shops(ctx, city) if item in on_sale(ctx, clerk)]:
        return sellers
    where = "" if city is None else f" in {city}"
    if later := next((clerk for clerk in ctx.locations.clerks(city) if item in clerk.stock), None):
        why = "adds it as the story goes on" if later.early_stock else f"needs {later.needs}"
        why = why if ctx.game.present(later) else "comes only later in the story"
        raise Impossible(f"no shop{where} sells {item.name} yet: {later} {why}")
    raise Impossible(f"{item.name} is never sold{where or ' in any shop'}")


def _bill(goods: Mapping[Item, int]) -> int:
    return sum(item.price * count for item, count in goods.items())


def _too_dear(ctx: MissionContext, goods: Mapping[Item, int]) -> str:
    listed = ", ".join(f"{count} × {item.name}" for item, count in goods.items())
    return f"not enough money: {listed} cost ¥{_bill(goods)}, and the player has ¥{ctx.game.money()}"


def _go_to_seller(ctx: MissionContext, item: Item, city: Name | None) -> Thing:
    clerk = go(ctx, Destination.nearest(f"a shop that sells {item.name}", _sellers(ctx, item, city)))
    assert clerk is not None
    return clerk


def _buy_from(ctx: MissionContext, clerk: Thing, wanted: Mapping[Item, int]) -> None:
    game = ctx.game
    make_room(ctx, sum(item not in game.bag() and not item.pocket for item in wanted), keep=wanted)
    lacking = {
        item: count - game.bag().get(item, 0) for item, count in wanted.items() if count > game.bag().get(item, 0)
    }
    bill = _bill(lacking)
    vending = clerk.role is Role.VENDING_MACHINE
    if bill > (game.money() if vending else spending_money(ctx)):
        raise GoalFailed(_too_dear(ctx, lacking))
    ctx.note("buy", items={item.name: count for item, count in lacking.items()})
    _open(ctx, clerk, Choice if vending else Shop)
    if vending:
        game.choose(clerk.stock.index(next(iter(lacking))))
    else:
        for treasure in _treasures(ctx):
            if game.money() < bill:
                game.sell(treasure, game.bag()[treasure])
        for item, count in lacking.items():
            game.buy(item, min(count, game.limits.stack))
    settle(ctx)


def go_to_clerk(ctx: MissionContext, city: Name | None = None) -> Thing:
    clerk = go(ctx, Destination.nearest("a shop", (each for each in open_shops(ctx, city) if each.role is Role.CLERK)))
    assert clerk is not None
    return clerk


def sell(
    ctx: MissionContext, goods: Mapping[Item, int], city: Name | None = None, policy: Policy | None = None
) -> None:
    for item in goods:
        if item.essential:
            raise Impossible(f"{item.name} cannot be sold")
    with ctx.using(policy):
        clerk = go_to_clerk(ctx, city)
    ctx.note("sell", items={item.name: count for item, count in goods.items()})
    _open(ctx, clerk, Shop)
    for item, count in goods.items():
        if held := ctx.game.bag().get(item, 0):
            ctx.game.sell(item, min(count, held))
    settle(ctx)


def sell_treasures(ctx: MissionContext, amount: int) -> None:
    """As many as it takes to have an amount, of those that may be sold."""
    for treasure in _treasures(ctx):
        if (lacking := amount - ctx.game.money()) > 0 and (offer := treasure.price // 2):
            sell(ctx, {treasure: math.ceil(lacking / offer)})


def _open(ctx: MissionContext, clerk: Thing, menu: type) -> None:
    ctx.game.interact()
    if not isinstance(settle(ctx, until=(menu,)), menu):
        raise GoalFailed(f"{clerk} did not open the shop")
