"""Removing what stands in a goal's way without being told: a missing carrier, key or fee, a sleeper, a full bag."""

from collections.abc import Callable, Sequence
from functools import partial

from ledgehop.core.conditions import Condition, FieldMoveCondition, Gone, ItemCondition, MoneyCondition
from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Role, Thing
from ledgehop.tools.activities.gifts import receive_item
from ledgehop.tools.activities.givers import gift_of, giver_in_reach
from ledgehop.tools.activities.hm_carriers import is_lost, recruit
from ledgehop.tools.activities.league import win_league
from ledgehop.tools.activities.prize_money import earn
from ledgehop.tools.activities.readiness import get_ready
from ledgehop.tools.activities.rematches import PAYING_CHANCE, RematchWanted
from ledgehop.tools.activities.shopping import earn_and_buy, on_sale, open_shops
from ledgehop.tools.activities.sitting_out import fetch_back
from ledgehop.tools.activities.standing_pokemon import catch_standing
from ledgehop.tools.activities.storage import fetch_item, store_spare_items
from ledgehop.tools.activities.team_building import find_relief
from ledgehop.tools.activities.training import train
from ledgehop.tools.activities.upkeep import box_the_fallen, keep_supplies
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.bag import BagFull
from ledgehop.tools.menus.party import leading, owned
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.navigation.lineup import AboveCap, ReliefWanted
from ledgehop.tools.navigation.safe_travel import Outmatched
from ledgehop.tools.navigation.survival import MustBeBoxed
from ledgehop.tools.navigation.travel import solve_puzzle, travel
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["can_be_arranged", "toughen", "with_errands"]

_MOST_ERRANDS = 12
_MOST_REMATCHES = 4
"""So many fit into an ordinary goal's frame budget."""
_FAIR_CHANCE = 0.7
_TOO_MANY_LOSSES = 2


def with_errands(ctx: MissionContext, action: Callable[[], object]) -> None:
    """Do something, and do it again after each errand that turns out to be needed first."""
    errands: list[Callable[[], object]] = [action]
    trained_for: set[Thing] = set()
    errands_left, rematches_left = _MOST_ERRANDS, _MOST_REMATCHES
    while errands:
        try:
            with ctx.intending(trained_for=frozenset(trained_for), rematch=rematches_left > 0):
                errands[-1]()
        except Outmatched as outmatched:
            trained_for.add(outmatched.trainer)
            errands.append(partial(_train_for, ctx, outmatched.trainer))
        except MustBeBoxed:
            errands.append(partial(box_the_fallen, ctx))
        except ReliefWanted as wanted:
            trained_for.add(wanted.trainer)
            errands.append(partial(_relieve_for, ctx, wanted.trainer))
        except AboveCap as above:
            if (errands_left := errands_left - 1) < 0:
                raise
            errands.append(partial(_train_for, ctx, above.trainer))
        except RematchWanted:
            rematches_left -= 1
            errands.append(partial(win_league, ctx, PAYING_CHANCE))
        except (NoRoute, BagFull) as hitch:
            errands_left -= 1
            if (errand := _errand_against(ctx, hitch)) is None or errands_left < 0:
                raise
            errands.append(errand)
        else:
            errands.pop()


def toughen(ctx: MissionContext) -> None:
    """Whatever keeps beating the party, wild Pokémon too, a few levels help. Where faints are final, so do supplies."""
    if ctx.progress.attempt:
        _call_the_follower(ctx)
    fetch_back(ctx)
    keep_supplies(ctx)
    if ctx.progress.losses >= _TOO_MANY_LOSSES:
        with leading(ctx, ctx.team()[0]):
            level = ctx.game.party()[0].level
            level = min(level + ctx.progress.losses, CapsAhead(ctx).ceiling(level))
            train(ctx, lambda: ctx.game.party()[0].level >= level)


def _call_the_follower(ctx: MissionContext) -> None:
    """While it stands apart, no healer, PC or menu takes it. That may be why an attempt has failed."""
    game = ctx.game
    if game.started() and any(thing.role is Role.FOLLOWER for thing in game.actors()):
        travel(ctx, Destination.out_of(game.atlas.areas[game.position().map]))


def _relieve_for(ctx: MissionContext, trainer: Thing) -> None:
    with ctx.intending(trained_for=None):
        find_relief(ctx, trainer)


def _train_for(ctx: MissionContext, trainer: Thing) -> None:
    with ctx.intending(trained_for=None):  # the way to a training ground is taken as it comes
        get_ready(ctx, [trainer], _FAIR_CHANCE)


def _errand_against(ctx: MissionContext, hitch: NoRoute | BagFull) -> Callable[[], object] | None:
    if isinstance(hitch, BagFull):
        return partial(store_spare_items, ctx, hitch.slots, hitch.keep)
    if lost := _lost(ctx, hitch.missing):
        raise Impossible(f"{hitch}; {lost}") from hitch
    return _errand_for(ctx, hitch.missing)


def _lost(ctx: MissionContext, missing: Sequence[Condition]) -> str | None:
    """Why something that is missing can no longer be had."""
    game = ctx.game
    for need in missing:
        if isinstance(need, FieldMoveCondition) and is_lost(ctx, move := game.dex.moves[need.move]):
            if not any(pokemon.knows(move) for pokemon in owned(game)):
                return f"no Pokémon knows {move.name}, and its HM, which is given only once, is gone"
        elif isinstance(need, ItemCondition) and (item := game.dex.items[need.item]) not in game.stored_items():
            story = game.atlas.story_items.get(item.name)
            if story is not None and story.given is not None and story.given.holds(game):
                return f"the {item.name}, which is given only once, is not in the bag or the PC"
    return None


def can_be_arranged(ctx: MissionContext, missing: Sequence[Condition]) -> bool:
    """Whether `with_errands` would see to all that is missing."""
    return not _lost(ctx, missing) and _errand_for(ctx, missing) is not None


def _errand_for(ctx: MissionContext, missing: Sequence[Condition]) -> Callable[[], object] | None:
    """None unless all that is missing is to be had: no errand is run for a way that stays shut."""
    has = ctx.router.obstacles().has
    errands = [
        next(filter(None, (_errand(ctx, need) for need in lack.leaves() if not has(need))), None) for lack in missing
    ]
    return errands[0] if errands and all(errands) else None


def _errand(ctx: MissionContext, need: Condition) -> Callable[[], object] | None:
    game = ctx.game
    if isinstance(need, FieldMoveCondition) and game.may_use(need.move):
        move = game.dex.moves[need.move]
        machine = game.dex.machine(move)
        if machine in game.bag() or any(pokemon.knows(move) for pokemon in owned(game)):
            return partial(recruit, ctx, move)
        return partial(fetch_item, ctx, machine) if machine is not None and machine in game.stored_items() else None
    if isinstance(need, Gone) and (thing := game.atlas.thing(need.map, need.name)).role is Role.POKEMON:
        return partial(_catch_sleeper, ctx, thing)
    if isinstance(need, ItemCondition):
        item = game.dex.items[need.item]
        if item in game.stored_items():
            return partial(fetch_item, ctx, item)
        gift = None if item.name in game.atlas.story_items else gift_of(game, item)  # those are the storyline's to get
        if gift is not None and not gift.choice and giver_in_reach(ctx, item):
            return partial(receive_item, ctx, gift)
        sellers = Destination.nearest("a shop", (clerk for clerk in open_shops(ctx) if item in on_sale(ctx, clerk)))
        return partial(earn_and_buy, ctx, item, need.quantity) if sellers.things and ctx.router.plan(sellers) else None
    for area in game.atlas.areas:
        if puzzle := next(
            (each for each in area.barriers if each.open_when == need and each.keys and not each.cells), None
        ):
            return partial(solve_puzzle, ctx, area, puzzle)
    return partial(earn, ctx, partial(need.holds, game)) if isinstance(need, MoneyCondition) else None


def _catch_sleeper(ctx: MissionContext, sleeper: Thing) -> None:
    with ctx.allowing(master_ball=False):  # it was allowed for what the goal is after
        catch_standing(ctx, sleeper)
