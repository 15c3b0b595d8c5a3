"""Getting ready for a fight that matters: supplies first, then training."""

import math
from collections.abc import Sequence

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.maps import Role, Thing
from ledgehop.core.names import Name
from ledgehop.tools.activities.candies import feed_candies, feed_candies_until
from ledgehop.tools.activities.league_supplies import BARS_A_FIGHT
from ledgehop.tools.activities.shopping import on_sale, open_shops, spending_money, stock_up
from ledgehop.tools.activities.sitting_out import box_those_above_cap
from ledgehop.tools.activities.team_building import build_team, call_up, highest_level, keep_reserve
from ledgehop.tools.activities.team_candidates import Scout
from ledgehop.tools.activities.training import train
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import leading, main_fighter
from ledgehop.tools.navigation.chances import chance_against_all, chance_once_grown, may_be_cornered, wanted_chance
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.navigation.lineup import bench_for
from ledgehop.tools.navigation.safe_travel import heal, round_trip
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["get_ready", "use_candies"]

_SHOPPING_FRAMES = 3700
"""For the way to a shop and back."""
_MOST_EXTRA_LEVELS, _TRIAL_LEVELS = 12, 6
_SURE, _CERTAIN = 0.99, 0.9995
_READY_AS_A_TEAM = 0.8
"""Against a leader. A new member is cheaper than a blackout, where levels would not be."""
_RISK_LEFT_AFTER_A_LOSS = 0.6
_RESERVE_SHARE = 0.75
"""Of the main fighter's level, or of the strongest foe's if that is lower. It only has to finish a fight."""
_MOST_ROUNDS = 6
_FAR_ABOVE_LEVELS, _HOPEFUL = 10, 0.9


def get_ready(ctx: MissionContext, trainers: Sequence[Thing], chance: float, city: Name | None = None) -> None:
    """Stock medicine, and train until the fights look winnable: one fighter, or where a cap is near, a team.

    Each blackout during the goal raises the bar, so that a lost fight is not simply repeated.
    """
    bench_for(ctx, None)
    chance = 1 - (1 - wanted_chance(ctx, trainers, chance)) * 0.7**ctx.progress.losses
    if ctx.rulebook.challenges and Scout(ctx, trainers, highest_level(ctx, trainers)).chance < max(_SURE, chance):
        call_up(ctx, trainers)
    if _is_capped(ctx, trainers):
        _ready_a_team(ctx, trainers, chance, city)
    elif ctx.rulebook.faints_are_final or may_be_cornered(ctx):
        _ready_for_no_faint(ctx, trainers, chance, city)
    else:
        _ready_a_fighter(ctx, trainers, chance, city)
    if _calls_for_a_reserve(ctx, trainers):
        foes = max(foe.level for trainer in trainers for foe in ctx.game.team(trainer))
        keep_reserve(ctx, trainers, round(_RESERVE_SHARE * min(ctx.game.party()[ctx.team()[0]].level, foes)))
    box_those_above_cap(ctx, trainers[0])
    if trainers[0].badge is not None and ctx.rulebook.level_cap(trainers[0]) is not None:
        _rest_the_team(ctx, trainers)


def _rest_the_team(ctx: MissionContext, trainers: Sequence[Thing]) -> None:
    """It was judged as rested, and a newcomer is as hurt as the catch has left it."""
    party = ctx.game.party()
    hurt = not all(party[slot].rested for slot in ctx.team())
    if hurt and Scout(ctx, trainers, highest_level(ctx, trainers)).chance < _SURE:
        heal(ctx)


def _calls_for_a_reserve(ctx: MissionContext, trainers: Sequence[Thing]) -> bool:
    """Where faints are final: a leader's battle or the league, if a death is at all in sight."""
    great = trainers[0].badge is not None or len(trainers) > 1
    return ctx.rulebook.faints_are_final and great and chance_against_all(ctx, trainers) < _CERTAIN


def _is_capped(ctx: MissionContext, trainers: Sequence[Thing]) -> bool:
    """Whether a cap stands in the way of the levels that a fighter might be given."""
    caps, highest, party = CapsAhead(ctx), highest_level(ctx, trainers), ctx.game.party()
    limits = ((party[slot].level, min(caps.ceiling(party[slot].level), highest)) for slot in ctx.team())
    return any(level + _MOST_EXTRA_LEVELS > limit and limit < ctx.game.limits.level for level, limit in limits)


def _ready_a_team(ctx: MissionContext, trainers: Sequence[Thing], chance: float, city: Name | None) -> None:
    def chance_now() -> float:
        return Scout(ctx, trainers, highest_level(ctx, trainers)).chance

    if chance_now() >= max(_SURE, chance) and not ctx.progress.losses:
        return
    _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)
    if trainers[0].badge is not None:
        chance = max(chance, _READY_AS_A_TEAM)
    if ctx.progress.losses:  # the estimate may be too kind
        chance = max(chance, min(1 - _RISK_LEFT_AFTER_A_LOSS * (1 - chance_now()), _SURE))
    build_team(ctx, trainers, chance)
    _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)


def _ready_for_no_faint(ctx: MissionContext, trainers: Sequence[Thing], chance: float, city: Name | None) -> None:
    """There is no second attempt, so training goes much further, and whom it helps most is asked again and again."""
    for _ in range(_MOST_ROUNDS):
        if ctx.rulebook.faints_are_final and _levels_will_not_do(ctx, trainers, chance):
            _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)
            build_team(ctx, trainers, chance)
        _ready_a_fighter(ctx, trainers, chance, city, _TRIAL_LEVELS)
        if chance_against_all(ctx, trainers) >= chance:
            return


def _levels_will_not_do(ctx: MissionContext, trainers: Sequence[Thing], chance: float) -> bool:
    """The main fighter is in danger although it is far above its foes, or would be then. It needs a partner."""
    if chance_against_all(ctx, trainers) >= chance:
        return False
    fighter, foes = main_fighter(ctx), (foe.level for trainer in trainers for foe in ctx.game.team(trainer))
    to_go = max(foes) + _FAR_ABOVE_LEVELS - ctx.game.party()[fighter].level
    return to_go <= 0 or chance_once_grown(ctx, trainers, fighter, to_go) < _HOPEFUL


def _ready_a_fighter(
    ctx: MissionContext, trainers: Sequence[Thing], chance: float, city: Name | None, levels: int = _MOST_EXTRA_LEVELS
) -> None:
    """The one who gains most by training, and after a blackout that was more than bad luck by a level at least."""
    game, lost = ctx.game, ctx.progress.losses
    if chance_against_all(ctx, trainers) < max(_SURE, chance):
        _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)
    fighter = _trainee(ctx, trainers, chance)
    level = game.party()[fighter].level
    unlucky = lost == 1 and chance_against_all(ctx, trainers) >= _HOPEFUL
    least, most = (min(level + more, CapsAhead(ctx).ceiling(level)) for more in (bool(lost) and not unlucky, levels))
    chances: dict[int, float] = {}

    def ready(slot: int) -> bool:
        if all(trainer.beaten is not None and trainer.beaten.holds(game) for trainer in trainers):  # met on the way
            return True
        now = game.party()[slot].level
        if now not in chances:
            chances[now] = chance_against_all(ctx, trainers)
            ctx.note("readiness", against=trainers[0].name, level=now, chance=round(chances[now], 3))
        return now >= most or (now >= least and chances[now] >= chance)

    feed_candies_until(ctx, fighter, lambda: ready(fighter))
    if not ready(fighter):
        with leading(ctx, fighter):
            train(ctx, lambda: ready(0))
        _stock_potions(ctx, BARS_A_FIGHT * len(trainers), city)


def use_candies(ctx: MissionContext, trainers: Sequence[Thing]) -> None:
    """For the last fights of a game, after which there is nothing to keep them for."""
    if ctx.permissions.own_game and not ctx.intent.collecting and of_kind(ctx, ItemKind.CANDY):
        feed_candies(ctx, _trainee(ctx, trainers, _SURE), highest_level(ctx, trainers))


def _trainee(ctx: MissionContext, trainers: Sequence[Thing], chance: float) -> int:
    """A policy that names its fighters has the first trained."""
    fighters = ctx.fighters()
    if len(fighters) == 1 or ctx.policy_for("fighters").overrides("fighters"):
        return fighters[0]
    if not ctx.progress.losses and chance_against_all(ctx, trainers) >= chance:
        return fighters[0]
    return max(fighters, key=lambda slot: chance_once_grown(ctx, trainers, slot, _TRIAL_LEVELS))


def _stock_potions(ctx: MissionContext, bars: float, city: Name | None) -> None:
    game = ctx.game
    max_hp = game.party()[main_fighter(ctx)].max_hp
    bars *= 2 if ctx.rulebook.faints_are_final else 1

    def gain(item: Item) -> float:
        return min(item.power, max_hp) if item.kind is ItemKind.POTION and item.power >= max_hp / 4 else 0

    lacking = bars * max_hp - sum(gain(item) * count for item, count in game.bag().items())
    clerks = [
        clerk for clerk in open_shops(ctx, city) if clerk.role is Role.CLERK and any(map(gain, on_sale(ctx, clerk)))
    ]
    if lacking < max_hp / 2 or not clerks:
        return
    route = ctx.router.plan(Destination.nearest("a shop", clerks))
    if route is not None and round_trip(route) <= _SHOPPING_FRAMES * max(bars / BARS_A_FIGHT, 1 + ctx.progress.losses):
        town = route.legs[-1].start.map
        money = spending_money(ctx)
        sold = (item for clerk in clerks if clerk.place.map == town for item in on_sale(ctx, clerk))
        worth_the_trip = [item for item in sold if gain(item) * (money // max(item.price, 1)) >= max_hp / 2]
        if potion := max(worth_the_trip, key=lambda item: (gain(item), -item.price), default=None):
            stock_up(ctx, {potion: game.bag().get(potion, 0) + math.ceil(lacking / gain(potion))})
