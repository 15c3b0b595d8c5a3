"""The single steps that leave the player with a Pokémon, each with what it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from ledgehop.core.conditions import Condition, ItemCondition
from ledgehop.core.dex import Evolution, Item, Species
from ledgehop.core.maps import Habitat, Role, Thing
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon
from ledgehop.core.story import GiftPokemon, Offer, Prize, Revival, Trade
from ledgehop.tools.activities.catching import HuntingGround
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pokedex.stock import Stock

__all__ = ["Source", "Way", "first_steps", "next_step"]

Source = Pokemon | HuntingGround | Thing | Offer | Evolution

# Rough costs in frames. They only have to rank the ways to one species.
_CATCH_FRAMES = 2000
_STANDING_FRAMES = 40_000
_TALK_FRAMES = 1000
_PC_FRAMES = 3000
_TRAINING_TRIP_FRAMES = 3000
_FRAMES_A_YEN = 2.0
_FRAMES_AN_EXP = 4.0
_UNKNOWN_LEVEL = 5
"""For a starter and a standing Pokémon, whose levels no table gives."""


@dataclass(frozen=True)
class Way:
    species: Species
    source: Source
    words: str
    level: int
    """The least that the Pokémon then has."""
    frames: float
    """Without the way there."""
    place: Destination | None = None
    needs: Condition | None = None
    item: Item | None = None
    """A rod, a flute or a case that it takes, or a stone or a fossil that it uses up."""
    uses_item_up: bool = False
    once: str | Pokemon | None = None
    """What it uses up that no other way can have: a Pokémon, or the name of an offer or of a choice."""
    is_choice: bool = False
    """Taking it ends the chance of another species."""


def first_steps(stock: Stock, species: Species) -> Iterator[Way]:
    """Every way that is left to come by one, without another Pokémon to evolve or trade."""
    for pokemon in stock.held:
        if pokemon.species is species:
            yield Way(species, pokemon, f"take the L{pokemon.level} {species.name}", pokemon.level, 0, once=pokemon)
    yield from _in_the_wild(stock, species)
    for source in stock.knowledge.sources(species.name):
        way = _standing(stock, species, source) if isinstance(source, Thing) else _offered(stock, species, source)
        if way is not None:
            yield way


def next_step(stock: Stock, before: Way, how: Evolution | Trade, species: Species) -> Way | None:
    """From the Pokémon that `before` leaves to `species`. None if one cartridge cannot do that, or no longer."""
    if isinstance(how, Trade):
        giver = stock.game.atlas.thing(*how.giver)
        words = f"trade it for {species.name} in {title(giver.place.map)}"
        way = Way(species, how, words, before.level, _PC_FRAMES + _TALK_FRAMES, Destination.thing(giver))
        return None if stock.holds(how.given) else replace(way, once=f"the trade for {species.name}")
    way = Way(species, how, f"evolve it into {species.name}", before.level, _PC_FRAMES, needs=how.needs)
    if how.item is not None:
        stone = stock.game.dex.items[how.item]
        frames = way.frames + _FRAMES_A_YEN * stone.price
        return replace(way, words=f"{way.words} with a {stone.name}", frames=frames, item=stone, uses_item_up=True)
    if how.level is None or (level := max(how.level, before.level + 1)) > stock.game.limits.level:
        return None
    frames = way.frames + _TRAINING_TRIP_FRAMES + _FRAMES_AN_EXP * before.species.exp_between(before.level, level)
    return replace(way, words=f"{way.words} at level {level}", level=level, frames=frames)


def _in_the_wild(stock: Stock, species: Species) -> Iterator[Way]:
    """For each ground, one way for each level that could be held out for."""
    for area in stock.knowledge.homes(species.name):
        met = [each for each in area.encounters if each.species is species]
        for ground in dict.fromkeys(HuntingGround(area, each.habitat, each.rod) for each in met):
            has_way_in = area.name in stock.knowledge.connected_maps or area.name in stock.game.atlas.unplayed_ways
            if not has_way_in or not (place := _place_of(ground)).stances:
                continue
            how = {Habitat.LAND: "", Habitat.WATER: " on the water"}.get(ground.habitat, f" with the {ground.rod}")
            words = f"catch {species.name}{how} in {title(area.name)}"
            for level in sorted({each.level for each in ground.quarry([species])}):
                frames = _CATCH_FRAMES + ground.frames_to_catch(stock.game, [species], level)
                yield Way(species, ground, words, level, frames, place, area.wild_needs, ground.rod)


@lru_cache(maxsize=2048)
def _place_of(ground: HuntingGround) -> Destination:
    return ground.destination()


def _standing(stock: Stock, species: Species, thing: Thing) -> Way | None:
    where, place = title(thing.place.map), Destination.thing(thing)
    if thing.role is Role.STARTER:
        words = f"choose {species.name} in {where}"
        way = Way(species, thing, words, _UNKNOWN_LEVEL, _TALK_FRAMES, place, once="the choice of a starter")
        return None if stock.held else way
    if not stock.stands(thing):
        return None
    words = f"catch the {species.name} that stands in {where}"
    way = Way(species, thing, words, _UNKNOWN_LEVEL, _STANDING_FRAMES, place, thing.needs, once=f"the {thing}")
    if (alarm := thing.item) is None:
        return way
    return replace(way, item=alarm) if stock.supply(alarm).count else replace(way, needs=ItemCondition(alarm.name))


def _offered(stock: Stock, species: Species, offer: GiftPokemon | Revival | Prize) -> Way | None:
    atlas, items = stock.game.atlas, stock.game.dex.items
    giver = atlas.thing(*offer.giver)
    what = f"{species.name} in {title(giver.place.map)}"
    way = Way(species, offer, f"receive {what}", offer.level, _TALK_FRAMES, Destination.thing(giver))
    match offer:
        case GiftPokemon(price=price, choice=choice) if not stock.holds(offer.given):
            can_be_earned = any(each.species.name == offer.earned_by for each in stock.held)
            return replace(
                way,
                words=f"buy {what} for ¥{price}" if price else way.words,
                frames=way.frames + _FRAMES_A_YEN * price,
                needs=None if can_be_earned else offer.needs,
                once=f"the {choice}'s choice" if choice else f"the gift of {what}",
                is_choice=bool(choice),
            )
        case Revival() if stock.holds(offer.under_way):
            return replace(way, words=f"collect {what}", once=f"the revived {species.name}")
        case Revival():
            fossil = items[offer.fossil]
            return replace(way, words=f"have the {fossil.name} revived as {what}", item=fossil, uses_item_up=True)
        case Prize(coins=coins) if (seller := atlas.coin_seller) is not None:
            frames = way.frames + _FRAMES_A_YEN * coins * min(price / count for count, price in seller.bundles)
            return replace(way, words=f"buy {what} for {coins} coins", frames=frames, item=items[seller.case])
    return None
