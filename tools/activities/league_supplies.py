"""Setting out for the league again, with medicine that does not eat up what it pays."""

import math

from ledgehop.core.dex import Item, ItemKind, Status
from ledgehop.core.maps import Role, Thing
from ledgehop.tools.activities.catch_odds import goods_in_reach
from ledgehop.tools.activities.rematches import league_members, why_league_is_closed
from ledgehop.tools.activities.shopping import affordable, on_sale, open_shops, spending_money, stock_up
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.medicine import attacks_left
from ledgehop.tools.menus.party import main_fighter
from ledgehop.tools.navigation.chances import chance_against, chance_against_all
from ledgehop.tools.navigation.safe_travel import go, heal
from ledgehop.tools.navigation.travel import travel
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["BARS_A_FIGHT", "freshest_fighter", "hop", "is_short_of_pp", "rematch_chance", "stock_for_rematch"]

_HOP_FRAMES = 1200
"""A flight and a short walk: less than the router charges for a trainer."""
_AMPLE_SHARE = 0.75
"""Of the main fighter's HP. A smaller potion is too slow in a fight."""
_SHOP_FRAMES = 2500
_LOW_HEALTH = 0.3
BARS_A_FIGHT = 2.0
"""Potions are kept for so many full HP bars."""
_REVIVES, _CURES = 2, 3
_PP_A_FOE, _SURE_ALONE = 2, 0.9
_BOOSTS_A_FIGHT, _RUNS_A_TRIP = 2, 3
_BOOST_SHARE = 1 / 3
"""Of the money."""


def hop(ctx: MissionContext, destination: Destination) -> None:
    """A champion wakes up as worn as the last fight left them, and a short flight is no reason to use medicine."""
    route = ctx.router.plan(destination)
    (travel if route is not None and route.frames < _HOP_FRAMES else go)(ctx, destination)


def stock_for_rematch(ctx: MissionContext, bars: float, *, boosting: bool = False) -> None:
    """X items, potions for so many HP bars where they are cheapest, and that shop's revives and cures."""
    if boosting:
        _stock_boosts(ctx)
    if (order := _shopping_list(ctx, bars)) is not None:
        clerk, wanted = order
        hop(ctx, Destination.thing(clerk))
        if ctx.game.party()[main_fighter(ctx)].health < _LOW_HEALTH:  # or it gets a potion at the counter
            heal(ctx)
        stock_up(ctx, wanted)


def is_short_of_pp(ctx: MissionContext) -> bool:
    """Whether a fighter who took on the whole league would run dry, since that gives no rest."""
    game = ctx.game
    foes = sum(len(game.team(member)) for member in league_members(game))
    return attacks_left(game.party()[main_fighter(ctx)], rested=True) < _PP_A_FOE * foes


def freshest_fighter(ctx: MissionContext, member: Thing) -> int | None:
    """Of the fighters who are sure to beat a member alone, the one with the most attacks left."""
    party, bag = ctx.game.party(), ctx.battle_bag()
    sure = (slot for slot in ctx.fighters() if chance_against(ctx.game, member, slots=[slot], bag=bag) >= _SURE_ALONE)
    return max(sure, key=lambda slot: attacks_left(party[slot]), default=None)


def _stock_boosts(ctx: MissionContext) -> None:
    """Harder hits take fewer PP. The X item that adds most to the fighters' attacks is bought for several runs."""
    game, rules, league = ctx.game, ctx.game.rules, league_members(ctx.game)
    foes = [rules.enter(pokemon) for member in league for pokemon in game.team(member)]
    fighters = [game.fighters()[slot] for slot in ctx.fighters()]

    def damage(item: Item) -> float:
        boosted = (rules.after_item(fighter, item) for fighter in fighters)
        return sum(max(rules.hit(me, foe, move).mean for move, _ in me.moves) for me in boosted for foe in foes)

    boosts = [item for item in goods_in_reach(ctx) if item.kind is ItemKind.BOOST]
    best = max(filter(ctx.rulebook.allows_item, boosts), key=damage, default=None)
    if best is not None and game.bag().get(best, 0) < _BOOSTS_A_FIGHT * len(league):
        within_means = int(_BOOST_SHARE * spending_money(ctx)) // best.price
        count = min(_RUNS_A_TRIP * _BOOSTS_A_FIGHT * len(league), game.bag().get(best, 0) + within_means)
        if within_means >= len(league):
            stock_up(ctx, {best: count})


def rematch_chance(ctx: MissionContext) -> float:
    """Of a champion's winning the league again, with the medicine that would be bought. 0 if it cannot be played."""
    game, league = ctx.game, league_members(ctx.game)
    if not game.champion() or why_league_is_closed(game) or ctx.router.plan(Destination.thing(league[0])) is None:
        return 0.0
    order = _shopping_list(ctx, BARS_A_FIGHT * len(league))
    bag = {**game.bag(), **(affordable(ctx, order[1]) if order else {})}
    return chance_against_all(ctx, league, bag)


def _shopping_list(ctx: MissionContext, bars: float) -> tuple[Thing, dict[Item, int]] | None:
    game = ctx.game
    max_hp = game.party()[main_fighter(ctx)].max_hp

    def gain(item: Item) -> float:
        return min(item.power, max_hp) if item.kind is ItemKind.POTION and item.power >= _AMPLE_SHARE * max_hp else 0

    lacking = bars * max_hp - sum(gain(item) * count for item, count in game.bag().items())
    if lacking < max_hp:
        return None
    frames_to = ctx.router.survey()
    offers = [
        (item.price / gain(item), way, clerk, item)
        for clerk in open_shops(ctx)
        if clerk.role is Role.CLERK
        for item in on_sale(ctx, clerk)
        if gain(item) and (way := frames_to(Destination.thing(clerk))) is not None and way < _SHOP_FRAMES
    ]
    if not offers:
        return None
    _, _, clerk, potion = min(offers, key=lambda offer: offer[:2])
    potions = {potion: game.bag().get(potion, 0) + math.ceil(lacking / gain(potion))}
    goods = sorted(on_sale(ctx, clerk), key=lambda item: item.price)
    revives = [item for item in goods if item.kind is ItemKind.REVIVE]
    cures = [item for item in goods if {Status.PARALYZED, Status.POISONED} <= item.cures]
    # With little money, a fighter who can be revived is worth more than one more potion.
    wanted = dict.fromkeys(revives[:1], _REVIVES) | potions | {item: _CURES for item in cures[:1] if item is not potion}
    return (clerk, wanted) if affordable(ctx, wanted) else None
