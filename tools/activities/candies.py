"""Rare Candies, spent on the levels that take longest to earn."""

from collections.abc import Callable

from ledgehop.core.dex import Item, ItemKind, Species
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.lying_items import lying, pick_up
from ledgehop.tools.activities.storage import fetch_item
from ledgehop.tools.activities.training import exp_rate
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import missing_evolutions, owned, use_item
from ledgehop.tools.menus.visits import one_visit
from ledgehop.tools.navigation.chances import SAFE_CHANCE, chance_on_the_way
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["candies_for", "candy_of", "feed_candies", "feed_candies_until", "gather_candies", "last_level_to_earn"]

_CANDY_FRAMES = 1000
"""Beside the way there: picking one up, getting out again, and feeding it."""


def candy_of(game: Readings) -> Item | None:
    return next((item for item in game.dex.items if item.kind is ItemKind.CANDY), None)


def candies_for(ctx: MissionContext, slot: int, most: int | None = None) -> list[Item]:
    """One entry for each of the bag's that a member can have without passing a cap, or the level `most`."""
    game, level = ctx.game, ctx.game.party()[slot].level
    room = min(CapsAhead(ctx).ceiling(level), most or game.limits.level) - level
    return [candy for candy in of_kind(ctx, ItemKind.CANDY) for _ in range(game.bag()[candy])][: max(room, 0)]


def feed_candies(ctx: MissionContext, slot: int, most: int | None = None) -> None:
    with one_visit(ctx):
        for candy in candies_for(ctx, slot, most):
            use_item(ctx, candy, slot)


def feed_candies_until(ctx: MissionContext, slot: int, enough: Callable[[], bool]) -> None:
    """In place of training, where the run may use them up and the Pokédex has no better use for them."""
    with one_visit(ctx):
        for candy in of_kind(ctx, ItemKind.CANDY) if ctx.permissions.toss and not ctx.intent.collecting else ():
            while candy in ctx.game.bag() and not enough():
                use_item(ctx, candy, slot)


def _levels_for_candies(ctx: MissionContext, trainee: Pokemon, level: int, candy: Item) -> list[int]:
    """The experience of each of the last levels up to `level` that deserves a candy, the last first.

    While collecting, candies are left for the dearer levels that other evolutions still need.
    """
    game = ctx.game
    if not ctx.permissions.toss:
        return []
    supply = game.bag().get(candy, 0) + game.stored_items().get(candy, 0) + len(lying(game, candy))
    rivals = _levels_to_come(game, trainee, level) if ctx.intent.collecting else []
    costs = _costs(trainee.species, trainee.level, level)[::-1]
    return [cost for fed, cost in enumerate(costs) if fed + sum(other > cost for other in rivals) < supply]


def last_level_to_earn(ctx: MissionContext, trainee: Pokemon, level: int) -> int:
    """Up to which experience is not wasted on one who needs `level` now, and more for the Pokédex later."""
    later = missing_evolutions(ctx.game, trainee.species) if ctx.intent.collecting else ()
    if (last := max((at for _, at in later if at > level), default=None)) is None:
        return level
    candy = candy_of(ctx.game)
    return max(level, last - (0 if candy is None else len(_levels_for_candies(ctx, trainee, last, candy))))


def gather_candies(ctx: MissionContext, slot: int, level: int, candy: Item) -> int:
    """Bring those that a member is to get into the bag, as far as they are worth the walk. Returns how many."""
    game = ctx.game
    if not (costs := _levels_for_candies(ctx, game.party()[slot], level, candy)):
        return 0

    def held() -> int:
        return min(game.bag().get(candy, 0), len(costs))

    if stored := min(game.stored_items().get(candy, 0), len(costs) - held()):
        fetch_item(ctx, candy, stored)
    rate = exp_rate(ctx, slot) if held() < len(costs) else 0.0
    while held() < len(costs) and (near := _within(ctx, candy, costs[held()] / rate - _CANDY_FRAMES)) is not None:
        pick_up(ctx, candy, [near])
    return held()


def _within(ctx: MissionContext, candy: Item, frames: float) -> Thing | None:
    """The nearest that lies within so many frames, and behind no trainer who may well win."""
    frames_to = ctx.router.survey()
    ways = {thing: way for thing in lying(ctx.game, candy) if (way := frames_to(Destination.thing(thing))) is not None}
    near = sorted((thing for thing in ways if ways[thing] < frames), key=ways.__getitem__)
    return next((thing for thing in near if chance_on_the_way(ctx, Destination.thing(thing)) >= SAFE_CHANCE), None)


def _costs(species: Species, level: int, higher: int) -> list[int]:
    return [species.exp_between(each, each + 1) for each in range(level, higher)]


def _levels_to_come(game: Readings, trainee: Pokemon, level: int) -> list[int]:
    """The cost of each level that the Pokédex needs of the player's Pokémon, once the trainee has `level`."""
    spans: dict[tuple[Species, int], int] = {}
    for pokemon in owned(game):
        if last := max(missing_evolutions(game, pokemon.species), key=lambda pair: pair[1], default=None):
            spans[last] = max(spans.get(last, 0), level if pokemon == trainee else pokemon.level)
    return [cost for (species, end), start in spans.items() for cost in _costs(species, start, end)]
