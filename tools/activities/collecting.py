"""Having the room and the balls for whatever the Pokédex lacks, with few trips to a PC or a shop."""

import math
from collections.abc import Collection, Iterable
from contextlib import suppress

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import Item, Species
from ledgehop.core.errors import Impossible
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Encounter
from ledgehop.tools.activities.catch_odds import goods_in_reach
from ledgehop.tools.activities.shopping import on_sale, open_shops, spending_money, stock_up
from ledgehop.tools.activities.storage import make_box_room
from ledgehop.tools.autobattle.catching import hold_of, strongest_hold
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import is_ordinary_ball
from ledgehop.tools.navigation.safe_travel import heal
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["keep_balls", "keep_room", "lacking", "rest_catcher"]

_SPARE_PLACES = 2
"""For what is met on the way."""
_GOOD_CHANCE = 0.85
"""That the bag's balls are enough for a foe at full health."""
_FULL_STOCK, _FEWEST_TO_BUY = 50, 10
_BALL_SHARE = 2 / 3
"""Of the money."""
_THROW_PRICE = 400
"""The money that can be earned in the time of one throw."""
_HARD_CATCH_RATE = 60
"""Up to here, sleep saves more in balls than a rest costs."""
_LEAST_CHANCE = 0.02
"""A harder catch takes sleep and weakening, so it has no more say in which ball is stocked."""


def lacking(game: Readings, encounters: Iterable[Encounter]) -> list[Encounter]:
    """One for each species that the Pokédex does not list as caught."""
    return [each for each in {each.species: each for each in encounters}.values() if not game.owns(each.species)]


def keep_room(ctx: MissionContext, area: Area) -> None:
    """Before setting out: change to a box that takes all that a map may add, so that no catch means a way back."""
    game = ctx.game
    places = max(len(lacking(game, area.encounters)), 1) + _SPARE_PLACES - (game.limits.party - len(game.party()))
    if places > 0:
        with suppress(Impossible, NoRoute):  # a catch that finds no room at all says so itself
            make_box_room(ctx, places)


def rest_catcher(ctx: MissionContext, quarry: Collection[Encounter]) -> None:
    """Before setting out for a hard catch, if the one who brings sleep or paralysis has fainted or has no PP for it."""
    catcher = max(ctx.game.party(), key=lambda pokemon: (strongest_hold(pokemon) > 0, pokemon.level))
    worn = strongest_hold(catcher) and not (catcher.hp and any(pp for move, pp in catcher.moves if hold_of(move)))
    if worn and any(each.species.catch_rate <= _HARD_CATCH_RATE for each in quarry):
        with suppress(NoRoute):
            heal(ctx)


def keep_balls(ctx: MissionContext, quarry: Collection[Encounter]) -> None:
    """If the balls might not last for one of these, buy for many hunts, as far as there is money to spare."""
    game = ctx.game
    held = {item: count for item, count in game.bag().items() if is_ordinary_ball(ctx, item)}

    def chance(foe: Fighter) -> float:
        return 1 - math.prod((1 - game.rules.catch_chance(foe, ball)) ** count for ball, count in held.items())

    if all(chance(_fresh(game, each.species, each.level)) >= _GOOD_CHANCE for each in quarry):
        return
    sold = (item for clerk in open_shops(ctx) for item in on_sale(ctx, clerk))
    count = sum(held.values())
    if _basket(ctx, sold, quarry, count) and (basket := _basket(ctx, goods_in_reach(ctx), quarry, count)):
        stock_up(ctx, {ball: held.get(ball, 0) + more for ball, more in basket.items()})


def _basket(ctx: MissionContext, goods: Iterable[Item], quarry: Collection[Encounter], held: int) -> dict[Item, int]:
    """The ball that catches all that is left for the least time and money. A trip has to double the stock."""
    game, money = ctx.game, int(_BALL_SHARE * spending_money(ctx))
    counts = {ball: min(money // ball.price, _FULL_STOCK - held) for ball in goods if is_ordinary_ball(ctx, ball)}
    if not (worthwhile := [ball for ball, count in counts.items() if count >= max(held, _FEWEST_TO_BUY)]):
        return {}
    ahead = [
        *quarry,
        *lacking(game, (each for area in game.atlas.areas if not area.safari for each in area.encounters)),
    ]
    foes = [_fresh(game, each.species, each.level) for each in ahead]

    def cost(ball: Item) -> float:
        return sum((_THROW_PRICE + ball.price) / max(game.rules.catch_chance(foe, ball), _LEAST_CHANCE) for foe in foes)

    return {(best := min(worthwhile, key=cost)): counts[best]}


def _fresh(game: Readings, species: Species, level: int) -> Fighter:
    return game.rules.enter(game.rules.typical(species, level))
