"""Evolving a member of the party, by a stone or by levels."""

from collections.abc import Callable, Sequence

from ledgehop.core.dex import Evolution, Item
from ledgehop.core.errors import Impossible
from ledgehop.core.state import Pokemon
from ledgehop.tools.activities.candies import candy_of, gather_candies, last_level_to_earn
from ledgehop.tools.activities.league_training import league_is_quicker, train_in_league
from ledgehop.tools.activities.lying_items import lying, pick_up
from ledgehop.tools.activities.rematches import in_league
from ledgehop.tools.activities.shopping import earn_and_buy, on_sale, open_shops
from ledgehop.tools.activities.storage import take_out
from ledgehop.tools.activities.training import train
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.party import leading, use_item
from ledgehop.tools.menus.visits import one_visit
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["get_stone", "one_who_goes", "raise_until_evolved"]

_SPARE_LEVELS = 3
"""After so many in vain, something holds the evolution back, such as an Everstone."""


def get_stone(ctx: MissionContext, stone: Item) -> None:
    """Have one in the bag: from the PC, from a shop, or else from where one lies."""
    game = ctx.game
    take_out(ctx, stone)
    if stone in game.bag():
        return
    sellers = Destination.nearest("a shop", (clerk for clerk in open_shops(ctx) if stone in on_sale(ctx, clerk)))
    if (left := lying(game, stone)) and not (sellers.things and ctx.router.plan(sellers)):
        pick_up(ctx, stone, left)
    elif any(stone in clerk.stock for clerk in ctx.locations.clerks()):
        earn_and_buy(ctx, stone)
    else:
        raise Impossible(f"no shop sells a {stone.name}, and none is left to pick up")


def one_who_goes(candidates: Sequence[Pokemon], ways: Sequence[Evolution]) -> tuple[Pokemon, Evolution]:
    """The first that is expected to go one of these ways. Evolving cannot be undone, so the others are left alone."""
    if found := next(((each, way) for each in candidates for way in ways if way.will_suit(each)), None):
        return found
    first = candidates[0]
    own = next(way for way in first.species.evolutions if way.will_suit(first))
    raise Impossible(
        f"this {first.species.name} would become {own.into}, not {ways[0].into}; that lies in the Pokémon itself"
    )


def raise_until_evolved(ctx: MissionContext, slot: int, level: int, evolved: Callable[[], bool]) -> None:
    """A Pokémon evolves only as it gains a level, so one that has `level` already, or misses its turn, gains more."""
    game, candy = ctx.game, candy_of(ctx.game)
    if in_league(game, game.position().map) and game.champion():  # an earlier attempt broke off there
        train_in_league(ctx, slot, level)
    last_try = max(level, game.party()[slot].level) + _SPARE_LEVELS
    while not evolved():
        if (trainee := game.party()[slot]).level >= game.limits.level:
            raise Impossible(f"{trainee.species.name} is at the highest level, and evolves only by gaining one")
        if trainee.level >= last_try:
            other = ctx.intent.unwanted_evolution(trainee)
            how = "does not evolve" if other is None else f"was kept from becoming {other.into}"
            raise Impossible(f"{trainee.species.name} has reached level {trainee.level}, and {how}")
        level = max(level, trainee.level + 1)
        candies = 0 if candy is None else gather_candies(ctx, slot, level, candy)
        far = level - candies if candies else last_level_to_earn(ctx, trainee, level)
        if candy is not None and game.party()[slot].level >= level - candies:
            with one_visit(ctx):
                for _ in range(level - game.party()[slot].level):
                    use_item(ctx, candy, slot)
        elif league_is_quicker(ctx, slot, far):
            train_in_league(ctx, slot, far)
        else:
            _train_to(ctx, slot, level - candies, evolved)


def _train_to(ctx: MissionContext, slot: int, level: int, evolved: Callable[[], bool]) -> None:
    with leading(ctx, slot):
        train(ctx, lambda: evolved() or ctx.game.party()[0].level >= level, to_level=level)
