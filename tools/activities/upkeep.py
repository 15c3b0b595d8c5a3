"""Keeping a party that can lose members for good: boxing the fallen, and having balls and antidotes at hand."""

from collections.abc import Callable

from ledgehop.core.dex import Item, ItemKind, Status
from ledgehop.core.maps import Role
from ledgehop.tools.activities.shopping import on_sale, open_shops, stock_up
from ledgehop.tools.activities.storage import deposit, withdraw
from ledgehop.tools.autobattle import contenders
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.only_chances import is_of_use
from ledgehop.tools.dialogue.spending import is_ordinary_ball
from ledgehop.tools.menus.party import main_fighter, owned, swap
from ledgehop.tools.navigation.safe_travel import heal, healers
from ledgehop.tools.navigation.survival import clear_of_danger, unwelcome
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["box_the_fallen", "keep_supplies"]

_NEAR_FRAMES = 900
_BALLS, _ANTIDOTES = (4, 7), (2, 4)
"""With fewer than the first, the stock is brought to the second."""
_MONEY_SHARE = 0.5
"""The rest is for potions."""


def box_the_fallen(ctx: MissionContext) -> None:
    """Take those who may not stay to the PC, and bring out whoever is now among the strongest."""
    game = ctx.game
    with ctx.intending(boxing=True, trained_for=None, lead_chosen=False), clear_of_danger(ctx, healers(ctx)):
        while slots := unwelcome(ctx):
            deposit(ctx, slots[0])
    living = [pokemon for pokemon in owned(game) if pokemon.playable and ctx.rulebook.allows_fighter(pokemon)]
    for pokemon in sorted((living[at] for at in contenders(living)), key=lambda each: -each.level):
        if pokemon not in game.party() and len(game.party()) < game.limits.party:
            withdraw(ctx, pokemon)
    if 0 not in ctx.fighters():  # whoever stood behind the fallen lead would meet the next foe
        swap(ctx, 0, main_fighter(ctx))
    heal(ctx)


def keep_supplies(ctx: MissionContext) -> None:
    """Between two goals, if a shop is close by."""
    if not ctx.rulebook.faints_are_final or not ctx.game.started() or not ctx.game.party():
        return
    _top_up(ctx, lambda item: Status.POISONED in item.cures and item.kind is ItemKind.CURE, *_ANTIDOTES)
    if _catches_are_ahead(ctx):
        _top_up(ctx, lambda item: is_ordinary_ball(ctx, item), *_BALLS)


def _catches_are_ahead(ctx: MissionContext) -> bool:
    allows = ctx.rulebook.allows_catch
    met = {each.species for area in ctx.game.atlas.areas for each in area.encounters if allows(each.species, area)}
    return any(map(is_of_use(ctx), met))


def _top_up(ctx: MissionContext, serves: Callable[[Item], bool], fewest: int, stock: int) -> None:
    game, bag = ctx.game, ctx.game.bag()
    if (held := sum(count for item, count in bag.items() if item.price and serves(item))) >= fewest:
        return
    clerks = [each for each in open_shops(ctx) if each.role is Role.CLERK and any(map(serves, on_sale(ctx, each)))]
    shop = Destination.nearest("a shop", clerks)
    if not clerks or (route := ctx.router.plan(shop)) is None or route.frames > _NEAR_FRAMES:
        return
    sold = (item for clerk in clerks if clerk.place.map == route.legs[-1].start.map for item in on_sale(ctx, clerk))
    item = min(filter(serves, sold), key=lambda each: (each not in bag, each.price))
    more = min(stock - held, int(_MONEY_SHARE * game.money()) // max(item.price, 1))
    if more > 1 and (item in bag or item.pocket or game.bag_room() > 1):
        stock_up(ctx, {item: bag.get(item, 0) + more})
