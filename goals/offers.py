"""Pokémon that people hand over: as a gift, from a fossil, in a trade, or for coins."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

from ledgehop.core.errors import Impossible
from ledgehop.core.game import Readings
from ledgehop.core.prompts import Free
from ledgehop.core.story import GiftPokemon, Offer, Prize, Revival, Trade
from ledgehop.goals.base import Goal, Origin, PlannerGoal, require_count
from ledgehop.goals.choosy import ChoosyOwnGoal
from ledgehop.goals.money import EarnGoal
from ledgehop.goals.objective import Objective
from ledgehop.goals.owning import OwnGoal
from ledgehop.tools import Destination, MissionContext
from ledgehop.tools.activities.game_corner import buy_coins, coin_seller, price_of_coins, take_prize
from ledgehop.tools.activities.gifts import receive, revive
from ledgehop.tools.activities.givers import gift_of
from ledgehop.tools.activities.trades import trade
from ledgehop.tools.gamedata.catalog import NOBODY_OFFERS, Catalog, OfferKind
from ledgehop.tools.menus.party import owned

__all__ = ["CoinsGoal", "PrizeGoal", "ReceiveGoal", "ReviveGoal", "TradeGoal"]

AnOffer = TypeVar("AnOffer", bound=Offer)

_MOST_COINS = 9999


def _best(
    game: Readings, goal: OwnGoal, kind: OfferKind, offers: Iterable[AnOffer], cost: Callable[[AnOffer], list[int]]
) -> AnOffer:
    """A randomised cartridge may offer one species several times."""
    species = game.dex.species[goal.species]
    if not (fitting := [offer for offer in offers if game.dex.species[offer.species] is species]):
        raise Impossible(NOBODY_OFFERS[kind].format(species.name))
    return min(fitting, key=cost)


def _earning(ctx: MissionContext, coins: int) -> Goal | None:
    """Many coins take several runs of the league, so the money is a goal of its own, with checkpoints."""
    game = ctx.game
    if (price := price_of_coins(game, coins)) <= game.money():
        return None
    clerk = game.atlas.thing(*coin_seller(game).clerk)
    # What is within reach cannot be told in the middle of a scene.
    out_of_reach = isinstance(game.prompt(), Free) and ctx.router.plan(Destination.thing(clerk)) is None
    return None if out_of_reach else EarnGoal(price)


@dataclass
class ReceiveGoal(ChoosyOwnGoal):
    """A species that somebody gives away or sells is owned. The money is earned, and a guardian beaten, if need be."""

    ways = ("gift",)

    def _gift(self, game: Readings) -> GiftPokemon:
        def cost(gift: GiftPokemon) -> list[int]:
            return [gift.given.holds(game), bool(gift.choice), gift.price]

        return _best(game, self, "gift", game.atlas.gift_pokemon, cost)

    def objective(self, ctx: MissionContext) -> Objective:
        gift = self._gift(ctx.game)
        return Objective.visit(
            ctx, f"{'buy' if gift.price else 'get'} {gift.species} from", ctx.game.atlas.thing(*gift.giver)
        )

    def run(self, ctx: MissionContext) -> None:
        receive(ctx, self._gift(ctx.game), asked_for=self.origin is Origin.USER, wish=self.wish(ctx))

    def validate(self, catalog: Catalog) -> None:
        catalog.require_offered("gift", self.species)
        self._validate_wish(catalog, self.species)


@dataclass
class ReviveGoal(ChoosyOwnGoal):
    """A species that is revived from a fossil is owned. The fossil comes from the bag, the PC or its giver."""

    ways = ("fossil",)

    def _revival(self, game: Readings) -> Revival:
        def cost(revival: Revival) -> list[int]:
            fossil = game.dex.items[revival.fossil]
            held, gift = fossil in game.bag() or fossil in game.stored_items(), gift_of(game, fossil)
            gone, is_choice = gift is None or gift.given.holds(game), gift is not None and bool(gift.choice)
            return [not revival.under_way.holds(game), not held, gone, is_choice]

        return _best(game, self, "fossil", game.atlas.revivals, cost)

    def objective(self, ctx: MissionContext) -> Objective:
        revival = self._revival(ctx.game)
        words = f"have {revival.species} revived from the {revival.fossil} by"
        return Objective.visit(ctx, words, ctx.game.atlas.thing(*revival.giver))

    def run(self, ctx: MissionContext) -> None:
        revive(ctx, self._revival(ctx.game), asked_for=self.origin is Origin.USER, wish=self.wish(ctx))

    def validate(self, catalog: Catalog) -> None:
        catalog.require_offered("fossil", self.species)
        self._validate_wish(catalog, self.species)


@dataclass
class TradeGoal(OwnGoal):
    """A species that somebody gives in a trade is owned. On a save, that takes `--allow trade`."""

    identity: int | None = None
    """The one to give. By default the weakest, and never the main fighter or the only one who knows an HM move."""

    def _trade(self, game: Readings) -> Trade:
        at_hand = {pokemon.species for pokemon in owned(game) if self.identity in (None, pokemon.identity)}

        def cost(offer: Trade) -> list[int]:
            return [offer.given.holds(game), game.dex.species[offer.wanted] not in at_hand]

        return _best(game, self, "trade", game.atlas.trades, cost)

    def objective(self, ctx: MissionContext) -> Objective:
        offer = self._trade(ctx.game)
        words = f"trade {offer.wanted} for {offer.species} with"
        return Objective.visit(ctx, words, ctx.game.atlas.thing(*offer.giver))

    def run(self, ctx: MissionContext) -> None:
        trade(ctx, self._trade(ctx.game), self.identity)

    def validate(self, catalog: Catalog) -> None:
        catalog.require_offered("trade", self.species)


@dataclass
class PrizeGoal(ChoosyOwnGoal, PlannerGoal):
    """A species that is sold for coins is owned. The case is fetched, the money earned, and the coins bought."""

    ways = ("prize",)

    def _prize(self, game: Readings) -> Prize:
        return _best(game, self, "prize", game.atlas.prizes, lambda prize: [prize.coins])

    def objective(self, ctx: MissionContext) -> Objective:
        prize = self._prize(ctx.game)
        words = f"get {prize.species} for {prize.coins} coins from"
        return Objective.visit(ctx, words, ctx.game.atlas.thing(*prize.giver))

    def next_goal(self, ctx: MissionContext) -> Goal | None:
        return _earning(ctx, self._prize(ctx.game).coins)

    def run(self, ctx: MissionContext) -> None:
        take_prize(ctx, self._prize(ctx.game), self.wish(ctx))

    def validate(self, catalog: Catalog) -> None:
        catalog.require_offered("prize", self.species)
        self._validate_wish(catalog, self.species)


@dataclass
class CoinsGoal(PlannerGoal):
    """The player has at least so many coins. The case is fetched and the money earned, if need be."""

    amount: int

    preparatory = True

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.coins() >= self.amount

    def objective(self, ctx: MissionContext) -> Objective:
        clerk = ctx.game.atlas.thing(*coin_seller(ctx.game).clerk)
        return Objective.visit(ctx, f"have {self.amount} coins, bought from", clerk)

    def shortfall(self, ctx: MissionContext) -> str:
        return f"wanted {self.amount} coins, and found {ctx.game.coins()}"

    def is_at_hand(self, ctx: MissionContext) -> bool:
        return False  # the coins were meant to be spent

    def next_goal(self, ctx: MissionContext) -> Goal | None:
        return _earning(ctx, self.amount)

    def run(self, ctx: MissionContext) -> None:
        buy_coins(ctx, self.amount)

    def validate(self, catalog: Catalog) -> None:
        require_count("amount", self.amount, 1, _MOST_COINS)
