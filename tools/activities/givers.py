"""Who gives an item, and whether it can be had from them now."""

from ledgehop.core.dex import Item
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.story import GiftItem
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["gift_of", "giver_in_reach"]


def gift_of(game: Readings, item: Item) -> GiftItem | None:
    return next((gift for gift in game.atlas.gift_items if game.dex.items[gift.item] is item), None)


def giver_in_reach(ctx: MissionContext, item: Item) -> Thing | None:
    """Whoever would hand it over now, if a way leads there."""
    game, gift = ctx.game, gift_of(ctx.game, item)
    if gift is None or gift.given.holds(game) or not (gift.needs is None or gift.needs.holds(game)):
        return None
    giver = game.atlas.thing(*gift.giver)
    return giver if ctx.router.plan(Destination.thing(giver)) is not None else None
