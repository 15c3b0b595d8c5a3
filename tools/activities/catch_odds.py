"""The odds of catching a Pokémon in a single battle, and buying what they call for."""

import math
from collections.abc import Mapping
from functools import partial

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import Item, ItemKind, Species, Status
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.maps import Role
from ledgehop.tools.activities.prize_money import earn
from ledgehop.tools.activities.shopping import on_sale, open_shops, spending_money, stock_up
from ledgehop.tools.autobattle import turns_to_last
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.spending import is_ordinary_ball, spendable
from ledgehop.tools.menus.party import main_fighter
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["goods_in_reach", "never_fails", "stock_for_catch", "stock_for_find"]

_GOOD_CHANCE, _LEAST_CHANCE = 0.8, 0.04
"""For one battle: what is bought for, and the least with which it is begun."""
_WASTED_ENCOUNTERS = 10
"""On average, so many of a hunt's encounters may be for nothing because the balls run out at its find."""
_SURE_CHANCE, _EARNED_CHANCE = 0.998, 0.9
"""For a hunt's find: the most that is bought for, and the most that money is earned for."""
_WORTH_A_TRIP = 1.15
"""By what factor a purchase has to raise the chance."""
_FEWEST_THROWS, _MOST_THROWS = 15, 60
"""What a battle is reckoned to have time for. After the most, a foe with PP to lose struggles to death."""
_MEDICINE_SHARE = 0.2
"""Of the money."""
_HP_BARS, _REVIVES = 3, 2
_HELPFUL_AILMENTS = (Status.ASLEEP, Status.PARALYZED)


def never_fails(ctx: MissionContext, species: Species, ball: Item) -> bool:
    rules = ctx.game.rules
    return rules.catch_chance(rules.enter(rules.typical(species, ctx.game.limits.level)), ball) == 1


def stock_for_catch(ctx: MissionContext, species: Species, ball: Item | None) -> None:
    """Buy balls, of the kind that is named or else the best for the money, and medicine. Fail if it stays hopeless."""
    game = ctx.game
    odds, goods = _Odds(ctx, species, ball), goods_in_reach(ctx)
    balls = [item for item in goods if item in odds.throws]
    if ball is not None and ball not in game.bag() and not balls:
        raise Impossible(f"there is no {ball.name} in the bag or the PC, and no shop within reach sells one")

    def within_means() -> bool:
        return odds.with_more(odds.best_buy(balls, spending_money(ctx), _GOOD_CHANCE)) >= _LEAST_CHANCE

    if balls:
        earn(ctx, within_means)
    if not within_means():
        raise Impossible(odds.shortfall(balls, _LEAST_CHANCE, _GOOD_CHANCE))
    money = spending_money(ctx)
    medicine = _medicine(ctx, goods, int(_MEDICINE_SHARE * money))
    more = odds.best_buy(balls, money - sum(item.price * count for item, count in medicine.items()), _GOOD_CHANCE)
    if odds.with_more(more) < _LEAST_CHANCE:
        medicine, more = {}, odds.best_buy(balls, money, _GOOD_CHANCE)
    if _LEAST_CHANCE <= odds.with_more({}) > odds.with_more(more) / _WORTH_A_TRIP:
        return
    stock_up(ctx, {item: game.bag().get(item, 0) + count for item, count in (more | medicine).items()})
    if odds.with_more({}) < _LEAST_CHANCE:  # the way to the shop may have cost money
        raise GoalFailed(odds.shortfall(balls, _LEAST_CHANCE, _GOOD_CHANCE))


def stock_for_find(ctx: MissionContext, species: Species, ball: Item | None, rarity: float, *, earning: bool) -> None:
    """Buy the more balls the more encounters a find takes, as far as the money goes."""
    odds = _Odds(ctx, species, ball, rare=True)
    enough = min(max(1 - _WASTED_ENCOUNTERS / rarity, _GOOD_CHANCE), _SURE_CHANCE)
    if odds.with_more({}) >= enough or not (balls := [item for item in goods_in_reach(ctx) if item in odds.throws]):
        return

    def purchase() -> dict[Item, int]:
        return odds.best_buy(balls, spending_money(ctx), enough)

    if earning:
        worth_earning = min(odds.with_more(odds.best_buy(balls, math.inf, enough)), enough, _EARNED_CHANCE)
        earn(ctx, lambda: odds.with_more(purchase()) >= worth_earning, rematch=False)
    stock_up(ctx, {item: ctx.game.bag().get(item, 0) + count for item, count in purchase().items()})


class _Odds:
    def __init__(self, ctx: MissionContext, species: Species, ball: Item | None, *, rare: bool = False) -> None:
        """A `rare` one may be too frail to weaken, and is thrown at for as long as the party lasts."""
        self._ctx, self._species, game = ctx, species, ctx.game
        ordinary = [item for item in game.dex.items if is_ordinary_ball(ctx, item)]
        foe = _as_thrown_at(ctx, species)
        foe = foe._replace(hp=foe.max_hp, status=Status.OK) if rare else foe
        self.throws = {each: game.rules.catch_chance(foe, each) for each in (ordinary if ball is None else [ball])}
        """Each ball that may be thrown, with its chance."""
        # The foe's level is not known before the battle, so a party that seems frail gets the benefit of the doubt.
        awake, party = foe._replace(status=Status.OK), [each for each in game.fighters() if each.species.playable]
        rested = [each._replace(hp=each.max_hp) for each in party] or [awake]
        turns = _FEWEST_THROWS + int(turns_to_last(game.rules, rested, awake, game.bag()))
        self._time = _MOST_THROWS if rare else min(turns, _MOST_THROWS)

    def with_more(self, more: Mapping[Item, int]) -> float:
        """The chance of one battle, with the bag's balls and these."""
        bag = self._ctx.game.bag()
        throws = [odds for ball, odds in self.throws.items() for _ in range(bag.get(ball, 0) + more.get(ball, 0))]
        return 1 - math.prod(1 - odds for odds in sorted(throws)[-self._time :])

    def best_buy(self, balls: list[Item], money: float, enough: float) -> dict[Item, int]:
        """The cheapest purchase of one kind that gives `enough` chance, or else the one that comes nearest."""
        bag, stack = self._ctx.game.bag(), self._ctx.game.limits.stack
        offers: list[dict[Item, int]] = [{}]
        for ball in balls:
            counts = range(1, min(self._time, stack - bag.get(ball, 0)) + 1)
            offers += [{ball: count} for count in counts if count * ball.price <= money]
        return max(offers, key=lambda offer: (min(self.with_more(offer), enough), -_bill(offer)))

    def shortfall(self, balls: list[Item], least: float, good: float) -> str:
        game = self._ctx.game
        held = " and ".join(f"{count} × {ball.name}" for ball, count in game.bag().items() if ball in self.throws)
        chance = self.with_more(self.best_buy(balls, spending_money(self._ctx), good))
        cause = (
            f"{self._species.name} was left alone, since {held or 'no balls'} and ¥{game.money()} "
            f"give a chance of {chance:.0%} in a battle"
        )
        if not balls:
            return f"{cause}. It takes more balls, and no shop within reach sells them"
        fewest, plenty = map(partial(self.best_buy, balls, math.inf), (least, good))
        return f"{cause}. It takes at least {_priced(fewest)} more; {_priced(plenty)} give {self.with_more(plenty):.0%}"


def _bill(goods: Mapping[Item, int]) -> int:
    return sum(item.price * count for item, count in goods.items())


def _priced(goods: Mapping[Item, int]) -> str:
    return f"{', '.join(f'{count} × {item.name}' for item, count in goods.items())} (¥{_bill(goods)})"


def _as_thrown_at(ctx: MissionContext, species: Species) -> Fighter:
    """At half of its HP, and asleep or paralysed if one of the fighters can see to that. Its level hardly matters."""
    rules, fighters = ctx.game.rules, ctx.game.fighters()
    foe = rules.enter(rules.typical(species, fighters[main_fighter(ctx)].level))
    inflicted = {
        move.inflicts
        for slot in sorted(ctx.fighters())
        for move, _ in fighters[slot].moves
        if not move.power and rules.hit(fighters[slot], foe, move).chance
    }
    status = next((each for each in _HELPFUL_AILMENTS if each in inflicted), Status.OK)
    return foe._replace(hp=foe.hp // 2, status=status, turn=_FEWEST_THROWS // 2, caught_before=ctx.game.owns(species))


def goods_in_reach(ctx: MissionContext) -> list[Item]:
    frames_to = ctx.router.survey()
    clerks = (clerk for clerk in open_shops(ctx) if clerk.role is Role.CLERK)
    in_reach = (clerk for clerk in clerks if frames_to(Destination.thing(clerk)) is not None)
    return list(dict.fromkeys(item for clerk in in_reach for item in on_sale(ctx, clerk)))


def _medicine(ctx: MissionContext, goods: list[Item], money: int) -> dict[Item, int]:
    """What to add to the bag: potions for the way and the battle, and Revives for the way back."""
    max_hp, bag = ctx.game.party()[main_fighter(ctx)].max_hp, spendable(ctx)

    def gain(item: Item) -> int:
        return min(item.power, max_hp) if item.kind is ItemKind.POTION else 0

    wanted = {}
    if potions := [item for item in goods if gain(item)]:
        potion = max(potions, key=lambda item: (gain(item), -item.price))
        wanted[potion] = (_HP_BARS * max_hp - sum(gain(item) * count for item, count in bag.items())) // gain(potion)
    if revive := next((item for item in goods if item.kind is ItemKind.REVIVE), None):
        wanted[revive] = _REVIVES - bag.get(revive, 0)
    basket: dict[Item, int] = {}
    for item, count in wanted.items():
        if (count := min(count, (money - _bill(basket)) // item.price)) > 0:
            basket[item] = count
    return basket
