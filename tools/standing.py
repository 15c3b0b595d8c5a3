"""Catching a Pokémon that stands on a map, and so gives a single chance."""

from dataclasses import replace

from ledgehop.core.dex import Item
from ledgehop.core.maps import Thing
from ledgehop.tools.context import MissionContext
from ledgehop.tools.destinations import Destination
from ledgehop.tools.hunting import stock_balls
from ledgehop.tools.journeys import go, talk_to
from ledgehop.tools.party import use_item
from ledgehop.tools.policy import PASSING
from ledgehop.tools.storage import make_box_room

__all__ = ["catch_standing"]

_BALLS_FOR_ONE_CHANCE = 30


def catch_standing(ctx: MissionContext, thing: Thing, ball: Item | None = None) -> None:
    """Catch the Pokémon that `thing` is, with `ball` if the bag holds it."""
    game = ctx.game
    assert thing.species is not None
    if len(game.party()) >= game.limits.party:
        make_box_room(ctx)
    if ball not in game.bag():
        ball = None
        stock_balls(ctx, _BALLS_FOR_ONE_CHANCE)
    go(ctx, Destination.thing(thing))
    policy = replace(PASSING, quarry=(thing.species,), ball=ball)
    if thing.item is not None:
        use_item(ctx, thing.item, policy=policy)
    else:
        talk_to(ctx, thing, policy=policy)
