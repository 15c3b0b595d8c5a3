"""What the chores about gifts, fossils, trades and prizes mean, and what each asks of the save."""

from collections.abc import Iterable
from functools import partial
from typing import TypeVar

from ledgehop import goals
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.core.story import CoinSeller, GiftPokemon, Offer, Prize, Revival, Trade
from ledgehop.goals.base import require_count
from ledgehop.missions.chores.grammar import Slots
from ledgehop.missions.chores.offer_goals import CatchAndTrade, MoreCoins
from ledgehop.missions.chores.plan import Plan
from ledgehop.missions.chores.reader import Chore, Reader, Subject, in_place
from ledgehop.tools.activities.game_corner import price_of_coins
from ledgehop.tools.activities.givers import gift_of
from ledgehop.tools.activities.trades import spare_ones
from ledgehop.tools.gamedata.catalog import OfferKind
from ledgehop.tools.gamedata.entry_checks import city_of
from ledgehop.tools.pokedex.prospects import State, prospect

__all__ = ["trade"]

AnOffer = TypeVar("AnOffer", bound=Offer)

_MOST_PRIZES = 10


def _offers(read: Reader, slots: Slots, kind: OfferKind, species: str, offers: Iterable[AnOffer]) -> list[AnOffer]:
    """Those of one species, in the town that was named."""
    read.catalog.require_offered(kind, species)
    atlas, fitting = read.save.game.atlas, [offer for offer in offers if offer.species == species]
    towns = {city_of(atlas, name) for name in read.maps(slots)}
    if not (there := [offer for offer in fitting if not towns or city_of(atlas, offer.giver[0]) in towns]):
        raise BadInput(f"{species} is offered only{in_place(*(offer.giver[0] for offer in fitting))}")
    return there


def _just_one(read: Reader, slots: Slots, species: str) -> None:
    if read.count(slots, "get") not in (None, 1) or "all" in slots:
        raise BadInput(f"only one {species} is offered")


def receiving(read: Reader, slots: Slots, species: str) -> list[Chore]:
    _just_one(read, slots, species)
    plan = read.save
    gifts = _offers(read, slots, "gift", species, plan.game.atlas.gift_pokemon)
    gift = min(gifts, key=lambda each: (plan.is_gone(each), bool(each.choice), each.price))
    goal = goals.ReceiveGoal(species, another=plan.has_had(species) and not plan.is_gone(gift))
    words = f"{'buy' if gift.price else 'take'} {species}{in_place(gift.giver[0])}"
    return [Chore(goal, words, partial(foresee_gift, gift), Subject(species))]


def foresee_gift(gift: GiftPokemon, plan: Plan) -> None:
    if plan.is_gone(gift) and plan.alike(plan.game.dex.species[gift.species]):
        return
    plan.take_up(gift, gift.species)
    if gift.earned_by and gift.needs is not None and not gift.needs.holds(plan.game):
        plan.cost(f"training {gift.earned_by}, perhaps by many levels")
        plan.need("forget", f"{gift.earned_by} has to be trained for {gift.species}, and would miss new moves")
    if gift.price:
        plan.cost(f"¥{gift.price}")
    plan.gain(gift.species)


def reviving(read: Reader, slots: Slots) -> list[Chore]:
    """Nothing, unless the words name a fossil, or what comes of one and is not there to be healed."""
    if read.plan is None or "what" not in slots:
        return []
    plan, what = read.plan, slots["what"]
    revivals, names = plan.game.atlas.revivals, (read.names.get("item", what), read.names.get("species", what))
    if what in ("fossil", "fossils"):
        meant = [each for each in revivals if has_fossil(each, plan)]
        if not meant or (what == "fossil" and len(meant) > 1):
            raise BadInput(f"say which fossil: {', '.join(each.fossil for each in meant or revivals) or 'it has none'}")
    else:
        absent = "revival" in slots and names[1] is not None and not plan.alike(plan.game.dex.species[names[1]])
        meant = [each for each in revivals if each.fossil == names[0] or (absent and each.species == names[1])][:1]
    chores = []
    for revival in meant:
        _offers(read, slots, "fossil", revival.species, [revival])
        goal = goals.ReviveGoal(revival.species, another=plan.has_had(revival.species))
        words = f"have the {revival.fossil} revived as {revival.species}{in_place(revival.giver[0])}"
        chores.append(Chore(goal, words, partial(foresee_revival, revival), Subject(revival.species)))
    return chores


def has_fossil(revival: Revival, plan: Plan) -> bool:
    return plan.held(plan.game.dex.items[revival.fossil]) > 0 or revival.under_way.holds(plan.game)


def foresee_revival(revival: Revival, plan: Plan) -> None:
    fossil = plan.game.dex.items[revival.fossil]
    if not has_fossil(revival, plan):
        if (gift := gift_of(plan.game, fossil)) is None:
            raise BadInput(f"the save has no {fossil.name}, in the bag or the PC")
        plan.take_up(gift, f"the {fossil.name}")
        plan.note(f"First fetches the {fossil.name} from {title(gift.giver[0])}")
        plan.bag[fossil] += 1
    if not revival.under_way.holds(plan.game):
        plan.use_up(fossil, 1)
    plan.gain(revival.species)


def trade(read: Reader, slots: Slots) -> list[Chore]:
    """One of the player's own goes only if the words point at it, as "my Abra" or a nickname does."""
    species, plan = read.names.find("species", slots["what"]), read.save
    who = read.subject(slots["who"]) if "who" in slots else None
    trades = _offers(read, slots, "trade", species, plan.game.atlas.trades)
    if not (fitting := [each for each in trades if who is None or each.wanted == who.species]):
        raise BadInput(f"{species} is traded only for {' or '.join(each.wanted for each in trades)}")
    offer = min(fitting, key=plan.is_gone)
    another, deal = plan.has_had(species), f"for {species}{in_place(offer.giver[0])}"
    if who is not None and ("mine" in slots or read.names.get("species", slots["who"]) is None):
        goal = goals.TradeGoal(species, who.identity, another=another)
        return [Chore(goal, f"trade your {who} {deal}", partial(_foresee_trade, offer, who), Subject(species))]
    if not read.is_wild(offer.wanted):
        raise BadInput(f"{offer.wanted} is not wild, so get one and 'trade my {offer.wanted} for {species}'")
    hunt, words = CatchAndTrade(species, offer.wanted, another=another), f"catch {offer.wanted}, and trade it {deal}"
    return [Chore(hunt, words, partial(_foresee_trade, offer, None), Subject(species))]


def _foresee_trade(offer: Trade, who: Subject | None, plan: Plan) -> None:
    plan.take_up(offer, offer.species)
    if who is None:
        plan.cost("balls: bought if the bag runs out")
    else:
        member = plan.own(who.species, who.identity)
        if who.identity is None and all(each.as_saved for each in plan.alike(member.species)):
            spare = [each.identity for each in spare_ones(plan.start, member.species)]
            if not spare and member.as_saved is not None and member.as_saved.species is member.species:
                raise BadInput(f"your {who} is the main fighter, or alone in knowing an HM move, or shiny")
            member = plan.own(who.species, spare[0]) if spare else member
        plan.cost(f"your {who}" + (f" L{member.as_saved.level}" if member.as_saved else ""))
        plan.lose(member)
    plan.need("trade", f"gives {offer.wanted} away")
    plan.gain(offer.species)


def buying(read: Reader, slots: Slots, species: str) -> list[Chore]:
    """A prize, or else a Pokémon that somebody sells."""
    plan = read.save
    if not any(prize.species == species for prize in plan.game.atlas.prizes):
        if any(gift.species == species for gift in plan.game.atlas.gift_pokemon):
            return receiving(read, slots, species)
        possible = prospect(plan.start, plan.game.dex.species[species]).state is not State.IMPOSSIBLE
        raise BadInput(f"nobody sells {species}" + f"; try 'get {species}'" * possible)
    prize = min(_offers(read, slots, "prize", species, plan.game.atlas.prizes), key=lambda each: each.coins)
    count = read.count(slots, "buy")
    if "all" in slots:
        raise BadInput("say how many to buy")
    require_count("the number to buy", 1 if count is None else count, 1, _MOST_PRIZES)
    words = f"buy {species} for {prize.coins} coins"
    if count is None and plan.alike(plan.game.dex.species[species]):
        return [Chore(goals.PrizeGoal(species), f"{words}, unless you have one", about=Subject(species))]
    goal = goals.PrizeGoal(species, another=count is not None or plan.has_had(species))
    return [Chore(goal, words, partial(foresee_prize, prize), Subject(species))] * (count or 1)


def foresee_prize(prize: Prize, plan: Plan) -> None:
    _foresee_coins(prize.coins, plan)
    plan.cost(f"{prize.coins} coins")
    plan.coins -= prize.coins
    plan.gain(prize.species)


def buying_coins(read: Reader, slots: Slots, *, more: bool) -> list[Chore]:
    if (count := read.count(slots, "buy")) is None:
        raise BadInput("say how many coins to buy")
    require_count("the number of coins", count, 1, _seller(read.save).most)
    if more:
        goal = MoreCoins(count)
        return [Chore(goal, f"buy {count} more coins", lambda plan: _foresee_coins(plan.coins + count, plan))]
    return [Chore(goals.CoinsGoal(count), f"buy coins until there are {count}", partial(_foresee_coins, count))]


def _seller(plan: Plan) -> CoinSeller:
    if (seller := plan.game.atlas.coin_seller) is None:
        raise BadInput("nobody sells coins in this game")
    return seller


def _foresee_coins(coins: int, plan: Plan) -> None:
    if coins > (seller := _seller(plan)).most:
        raise BadInput(f"the {seller.case} has {plan.coins} coins, and holds {seller.most}")
    if (lacking := coins - plan.coins) > 0:
        price = price_of_coins(plan.game, plan.game.coins() + lacking)
        plan.cost(f"¥{price} for coins" + ", which is earned first" * (price > plan.game.money()))
        plan.coins = coins
