"""Taking what people give: Pokémon, items, and what comes of a fossil."""

from collections.abc import Callable
from functools import partial

from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Item
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.maps import Thing
from ledgehop.core.state import SaveList
from ledgehop.core.story import GiftItem, GiftPokemon, Revival
from ledgehop.tools.activities.gift_hunts import hunt_gift
from ledgehop.tools.activities.givers import gift_of
from ledgehop.tools.activities.hunts import ANY_WILL_DO, Wish
from ledgehop.tools.activities.prize_money import NOBODY_PAYS, earn
from ledgehop.tools.activities.readiness import get_ready
from ledgehop.tools.activities.shopping import sell_treasures, spending_money
from ledgehop.tools.activities.storage import make_box_room, take_out, withdraw
from ledgehop.tools.activities.training import train
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import Deal, settle
from ledgehop.tools.dialogue.policy import Answer
from ledgehop.tools.menus.bag import make_room
from ledgehop.tools.menus.party import leading, owned, slot_of
from ledgehop.tools.navigation.safe_travel import begin_talk, go, talk_to
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = [
    "accept_pokemon",
    "afford",
    "bring",
    "meet",
    "receive",
    "receive_item",
    "revive",
]

_FAIR_CHANCE = 0.7


def meet(ctx: MissionContext, giver: Thing, prepare: Callable[[], object]) -> None:
    """Go to a giver and press A, with whatever `prepare` sees to."""
    begin_talk(ctx, giver, partial(_approach, ctx, giver, prepare))


def _approach(ctx: MissionContext, giver: Thing, prepare: Callable[[], object]) -> bool:
    for _ in range(2):  # the way there can undo it, as when a catch fills the box
        prepare()
        go(ctx, Destination.thing(giver))
    return True


def accept_pokemon(
    ctx: MissionContext,
    giver: Thing,
    species: str,
    prepare: Callable[[], object],
    option: Answer | None = None,
    wish: Wish = ANY_WILL_DO,
) -> None:
    """As `meet`, with a place for the newcomer, and then see the conversation through."""
    game = ctx.game

    def prepare_with_room() -> None:
        prepare()
        if len(game.party()) >= game.limits.party:
            if SaveList.BOXES in game.damaged():
                raise Impossible(f"the party is full, and the list of {SaveList.BOXES} is damaged")
            make_box_room(ctx)

    def converse() -> None:
        with ctx.intending(meeting=game.dex.species[species], nickname=wish.nickname):
            settle(ctx, deal=Deal(option))

    if wish.where is None:
        meet(ctx, giver, prepare_with_room)
        converse()
    else:
        _approach(ctx, giver, prepare_with_room)
        hunt_gift(ctx, giver, game.dex.species[species], wish.where, converse)


def afford(ctx: MissionContext, price: int, what: str) -> None:
    """Have so much money, from trainers' prizes and the treasures that may be sold."""
    earn(ctx, lambda: spending_money(ctx) >= price)
    if spending_money(ctx) < price:
        raise Impossible(f"it takes ¥{price} to buy {what}, and the player has ¥{ctx.game.money()}; {NOBODY_PAYS}")
    sell_treasures(ctx, price)


def receive(ctx: MissionContext, gift: GiftPokemon, *, asked_for: bool = False, wish: Wish = ANY_WILL_DO) -> None:
    """`asked_for` says that the user named it, which permits a choice that rules out another gift."""
    if gift.earned_by and gift.needs is not None and not gift.given.holds(ctx.game):
        _raise_until(ctx, gift, gift.needs)
    giver = _qualify(ctx, gift, gift.species, asked_for=asked_for)
    accept_pokemon(ctx, giver, gift.species, lambda: afford(ctx, gift.price, gift.species), wish=wish)


def _raise_until(ctx: MissionContext, gift: GiftPokemon, needs: Condition) -> None:
    """It stops short for a Pokémon that the player lacks, or whose levels bring the gift no nearer."""
    game, species = ctx.game, ctx.game.dex.species[gift.earned_by]
    if needs.holds(game) or all(each.species is not species for each in owned(game)):
        return
    if not ctx.permissions.forget:
        cost = f"training {species.name} for that would cost it the moves of those levels"
        raise Impossible(f"{gift.species} needs {needs}, and {cost}, which is not allowed without --allow forget")
    if ctx.router.plan(giver := Destination.thing(game.atlas.thing(*gift.giver))) is None:  # before any training
        raise ctx.router.explain(giver)
    if all(each.species is not species for each in game.party()):
        withdraw(ctx, species)
    with leading(ctx, slot_of(ctx, species.name)):
        before = None
        while not needs.holds(game) and before != (before := needs.found(game)):
            _gain_a_level(ctx, needs)


def _gain_a_level(ctx: MissionContext, or_until: Condition) -> None:
    level = min(ctx.game.party()[0].level + 1, ctx.game.limits.level)
    train(ctx, lambda: or_until.holds(ctx.game) or ctx.game.party()[0].level >= level)


def receive_item(ctx: MissionContext, gift: GiftItem, *, asked_for: bool = False) -> None:
    """As `receive`."""
    game = ctx.game
    item = game.dex.items[gift.item]
    meet(ctx, _qualify(ctx, gift, item.name, asked_for=asked_for), lambda: make_room(ctx, int(not item.pocket)))
    settle(ctx, deal=Deal())
    if item not in game.bag():
        raise GoalFailed(f"{game.atlas.thing(*gift.giver)} did not hand over the {item.name}")


def _qualify(ctx: MissionContext, gift: GiftPokemon | GiftItem, name: str, *, asked_for: bool) -> Thing:
    """Beat whoever has to be beaten first, and return the giver. Whatever else stands in the way is raised."""
    game = ctx.game
    giver = game.atlas.thing(*gift.giver)
    if gift.given.holds(game):
        cause = f"the {gift.choice} choice has been made" if gift.choice else "it is given only once"
        raise Impossible(f"{giver} no longer offers {name}: {cause}")
    if gift.choice and not asked_for and not ctx.permissions.one_time_encounters:
        raise Impossible(f"taking {name} makes the {gift.choice} choice for good, which takes --allow one-time")
    for need in () if gift.needs is None else list(gift.needs.unmet(game)):
        trainer = next((thing for thing in game.atlas.areas[giver.place.map].things if thing.beaten == need), None)
        if trainer is None:
            raise Impossible(f"{giver} does not offer {name} yet: it {need.shortfall(game)}")
        if ctx.router.plan(Destination.thing(trainer)) is None:  # before any time goes into training
            raise ctx.router.explain(Destination.thing(trainer))
        get_ready(ctx, [trainer], _FAIR_CHANCE)
        talk_to(ctx, trainer, until=need)
    return giver


def bring(ctx: MissionContext, item: Item, *, asked_for: bool = False) -> None:
    """Have an item in the bag: from the PC, or else from whoever gives it."""
    take_out(ctx, item)
    if item not in ctx.game.bag():
        if (gift := gift_of(ctx.game, item)) is None:
            raise Impossible(f"the {item.name} is not in the bag or the PC, and nobody gives it")
        receive_item(ctx, gift, asked_for=asked_for)


def revive(ctx: MissionContext, revival: Revival, *, asked_for: bool = False, wish: Wish = ANY_WILL_DO) -> None:
    """The giver works on one fossil at a time, so another that is under way is collected first."""
    game = ctx.game
    if revival.under_way.holds(game):
        _collect(ctx, revival, wish)
        return
    fossil, giver = game.dex.items[revival.fossil], game.atlas.thing(*revival.giver)
    bring(ctx, fossil, asked_for=asked_for)
    for other in game.atlas.revivals:
        if other.giver == revival.giver and other.under_way.holds(game):
            _collect(ctx, other)
    meet(ctx, giver, lambda: take_out(ctx, fossil))
    settle(ctx, deal=Deal(fossil.name))
    if not revival.under_way.holds(game):
        raise GoalFailed(f"{giver} did not take the {fossil.name}")
    _collect(ctx, revival, wish)


def _collect(ctx: MissionContext, revival: Revival, wish: Wish = ANY_WILL_DO) -> None:
    game = ctx.game
    giver = game.atlas.thing(*revival.giver)
    outside = game.atlas.areas[giver.place.map].outside
    if game.atlas.areas[game.position().map].outside == outside:
        go(ctx, Destination.area(game.atlas.areas[outside]))
    accept_pokemon(ctx, giver, revival.species, lambda: None, wish=wish)
    if revival.under_way.holds(game):
        raise GoalFailed(f"{giver} did not hand over {revival.species}")
