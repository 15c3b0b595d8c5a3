"""What may be used up. On somebody's own save, that is only what money buys back."""

from functools import lru_cache

from ledgehop.core.conditions import Condition, ItemCondition
from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.game import Readings
from ledgehop.core.maps import Atlas, Role
from ledgehop.core.state import Bag
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["is_ordinary_ball", "spendable"]

_KEPT_OR_ASKED_FOR = (ItemKind.FLUTE, ItemKind.BALL)
"""A flute is not used up, and which balls may be thrown depends on the battle."""


def spendable(ctx: MissionContext, bag: Bag | None = None) -> dict[Item, int]:
    """The bag, without the ethers, berries and other things that no shop sells, unless they may be used up."""
    bag = _without_bribes(ctx.game, ctx.game.bag() if bag is None else bag)
    if ctx.permissions.toss:
        return bag
    sold = _on_sale(ctx.game.atlas)
    return {item: count for item, count in bag.items() if item in sold or item.kind in _KEPT_OR_ASKED_FOR}


def is_ordinary_ball(ctx: MissionContext, item: Item) -> bool:
    """Whether it may be thrown unasked. A Luxury Ball has a price too, but no shop may have another."""
    may = ctx.permissions
    is_priced = item.kind is ItemKind.BALL and item.price > 0
    return is_priced and (may.own_game or may.toss or item in _on_sale(ctx.game.atlas))


def _without_bribes(game: Readings, bag: Bag) -> dict[Item, int]:
    """A drink is a potion too, but one has to be left for a guard who still waits for it."""
    left = dict(bag)
    for opens in _opened_by_items(game.atlas):
        items = [game.dex.items[leaf.item] for leaf in opens.leaves() if isinstance(leaf, ItemCondition)]
        drink = next((item for item in items if item in left and item.kind is ItemKind.POTION), None)
        if drink and not any(leaf.holds(game) for leaf in opens.leaves() if not isinstance(leaf, ItemCondition)):
            left[drink] -= 1
    return {item: count for item, count in left.items() if count > 0}


@lru_cache(maxsize=1)
def _opened_by_items(atlas: Atlas) -> list[Condition]:
    conditions = dict.fromkeys(barrier.open_when for area in atlas.areas for barrier in area.barriers)
    return [each for each in conditions if any(isinstance(leaf, ItemCondition) for leaf in each.leaves())]


@lru_cache(maxsize=1)
def _on_sale(atlas: Atlas) -> frozenset[Item]:
    return frozenset(
        item for role in (Role.CLERK, Role.VENDING_MACHINE) for shop in atlas.things(role) for item in shop.stock
    )
