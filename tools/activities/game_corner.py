"""Buying coins, and spending them on prizes."""

from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.game import Readings
from ledgehop.core.story import CoinSeller, Prize
from ledgehop.tools.activities.gifts import accept_pokemon, afford, bring, meet
from ledgehop.tools.activities.hunts import ANY_WILL_DO, Wish
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import Deal, settle
from ledgehop.tools.navigation.safe_travel import go
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["buy_coins", "coin_seller", "price_of_coins", "take_prize"]

_MOST_GAMES = 500
"""Each loses a coin or wins some, and a case that is nearly full is soon either full or fit for a bundle."""


def coin_seller(game: Readings) -> CoinSeller:
    if game.atlas.coin_seller is None:
        raise Impossible("nobody sells coins in this game")
    return game.atlas.coin_seller


def _next_bundle(seller: CoinSeller, lacking: int) -> tuple[int, int]:
    """The largest that is not too much, or else the smallest."""
    return max((bundle for bundle in seller.bundles if bundle[0] <= lacking), default=min(seller.bundles))


def price_of_coins(game: Readings, coins: int) -> int:
    """What it costs to hold so many, beyond those that are in the case already. The purse is not counted."""
    lacking, total = coins - game.coins(), 0
    while lacking > 0:
        size, price = _next_bundle(coin_seller(game), lacking)
        lacking, total = lacking - size, total + price
    return total


def buy_coins(ctx: MissionContext, coins: int) -> None:
    """Hold at least so many. The case is fetched, and the money earned."""
    game, seller = ctx.game, coin_seller(ctx.game)
    if coins > seller.most:
        raise Impossible(f"the {seller.case} holds at most {seller.most} coins")

    def prepare() -> None:
        bring(ctx, game.dex.items[seller.case])
        afford(ctx, price_of_coins(game, coins), f"{coins - game.coins()} coins")

    clerk, at_the_counter = game.atlas.thing(*seller.clerk), False
    while (held := game.coins()) < coins:
        bundle = _next_bundle(seller, coins - held)
        if _is_refused(seller, held, bundle[0]):
            _gamble(ctx, coins, bundle[0])
            at_the_counter = False
            continue
        if at_the_counter:
            game.interact()
        else:
            meet(ctx, clerk, prepare)
            ctx.note("buy_coins", coins=coins - held)
        settle(ctx, deal=Deal(seller.bundles.index(bundle)))
        if game.coins() <= held:
            raise GoalFailed(f"{clerk} sold no coins")
        at_the_counter = not clerk.wanders


def _is_refused(seller: CoinSeller, held: int, size: int) -> bool:
    return held + size > seller.most and held >= seller.tops_up_below


def _gamble(ctx: MissionContext, coins: int, size: int) -> None:
    """Stake single coins until there are enough, or so few that a bundle is sold again."""
    game, seller = ctx.game, coin_seller(ctx.game)
    if seller.slot_machine is None:
        raise Impossible(f"the {seller.case} holds {game.coins()} of {coins} coins, and is too full for another {size}")
    bring(ctx, game.dex.items[seller.case])
    go(ctx, Destination.thing(game.atlas.thing(*seller.slot_machine)))
    for _ in range(_MOST_GAMES):
        game.play_slots()
        settle(ctx)
        if game.coins() >= coins or not _is_refused(seller, game.coins(), size):
            return
    raise GoalFailed(f"after {_MOST_GAMES} games at the slot machine, there are {game.coins()} of {coins} coins")


def take_prize(ctx: MissionContext, prize: Prize, wish: Wish = ANY_WILL_DO) -> None:
    game = ctx.game
    case = game.dex.items[coin_seller(game).case]
    buy_coins(ctx, prize.coins)
    accept_pokemon(ctx, game.atlas.thing(*prize.giver), prize.species, lambda: bring(ctx, case), prize.option, wish)
