"""On somebody's own save, only what money buys back is spent."""

from functools import lru_cache

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.maps import Atlas, Role
from ledgehop.core.state import Bag
from ledgehop.tools.dialogue.context import MissionContext

__all__ = ["spendable"]

_KEPT_OR_ASKED_FOR = (ItemKind.FLUTE, ItemKind.BALL)
"""A flute is not used up, and a policy says which balls to throw."""


def spendable(ctx: MissionContext, bag: Bag | None = None) -> dict[Item, int]:
    """The bag, without the ethers, berries and other things that no shop sells, unless they may be used up."""
    bag = ctx.game.bag() if bag is None else bag
    if ctx.permissions.toss:
        return dict(bag)
    sold = _on_sale(ctx.game.atlas)
    return {item: count for item, count in bag.items() if item in sold or item.kind in _KEPT_OR_ASKED_FOR}


@lru_cache(maxsize=1)
def _on_sale(atlas: Atlas) -> frozenset[Item]:
    return frozenset(
        item for role in (Role.CLERK, Role.VENDING_MACHINE) for shop in atlas.things(role) for item in shop.stock
    )
