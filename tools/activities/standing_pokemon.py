"""Catching a Pokémon that stands on a map. It gives a single chance, so the game is saved first and reset on a loss."""

from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial

from ledgehop.core.clock import MINUTE, TakenOver
from ledgehop.core.conditions import Condition, ItemCondition
from ledgehop.core.dex import Item, ItemKind, Species
from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.filters import Filter
from ledgehop.core.game import Readings
from ledgehop.core.maps import Role, Thing
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.tools.activities.catch_odds import never_fails, stock_for_catch, stock_for_find
from ledgehop.tools.activities.gift_hunts import undo_unjudged_gift
from ledgehop.tools.activities.hunts import Hunt
from ledgehop.tools.activities.soft_resets import SavePoint, require_resets
from ledgehop.tools.activities.storage import fetch_item, make_box_room
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.finds import as_wished_at_the_find, faces_noted_find, is_find
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.gamedata.meetings import Meeting
from ledgehop.tools.menus.medicine import patch_up
from ledgehop.tools.menus.party import owned, use_item
from ledgehop.tools.navigation.safe_travel import go, heal
from ledgehop.tools.navigation.travel import travel
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.router import NoRoute

__all__ = ["TRYING_FRAMES", "catch_standing", "undo_lost_chance"]

TRYING_FRAMES = 360 * MINUTE
"""For all the battles of one call. A caller's own budget has to leave room for the reset that follows."""
_FIT_HEALTH, _WALKING_HEALTH = 0.9, 0.5


def catch_standing(ctx: MissionContext, thing: Thing, ball: Item | None = None, where: Filter | None = None) -> None:
    """Catch the Pokémon that `thing` is, or fail and leave it standing.

    A `ball` that is named is fetched or bought. Without one, a Master Ball is thrown only with that permission.
    With `where`, the game is also reset until the Pokémon passes.
    """
    game, species = ctx.game, _species_of(thing)
    undo_lost_chance(ctx)
    if not game.present(thing):
        raise Impossible(f"{thing} is gone")
    if rule := ctx.rulebook.rule_against_catch(species, game.atlas.areas[thing.place.map]):
        raise Impossible(f"under {rule}, {thing} may not be caught")
    if (hunt := None if where is None else Hunt(ctx, species, where)) is not None:
        require_resets(ctx, hunt.target)
        hunt.chance = hunt.chance_at(Meeting("standing", "", game.limits.level, game.limits.level))
    needs = thing.needs if thing.item is None else ItemCondition(thing.item.name)
    if needs is not None and not needs.holds(game):
        raise NoRoute(f"{thing} does not wake without the {needs}", [needs])
    destination = Destination.thing(thing)
    if ctx.router.plan(destination) is None:  # before any money is spent
        raise ctx.router.explain(destination)
    may_lose_it = ctx.permissions.one_time_encounters
    # Nothing else is caught on the way, since the balls are counted.
    with _sparing_the_standing(ctx, destination), ctx.intending(collecting=False):
        ball = ball or _permitted_sure_ball(ctx, species)
        if len(game.party()) >= game.limits.party:
            make_box_room(ctx)
        if ball is not None and ball not in game.bag() and ball in game.stored_items():
            fetch_item(ctx, ball)
        sure = ball is not None and ball in game.bag() and never_fails(ctx, species, ball)
        if not sure and (rule := ctx.rulebook.rule_against_reloads) and not may_lose_it:
            raise Impossible(f"{rule} forbids a soft reset, so a try at {thing} takes --allow one-time")
        if not sure:
            stock_for_catch(ctx, species, ball)
            if hunt is not None:
                stock_for_find(ctx, species, ball, hunt.rarity, earning=False)
            _rest(ctx)
        go(ctx, destination)
        if not sure:
            patch_up(ctx, _FIT_HEALTH)
    passing = 0 if hunt is None else hunt.held()
    if ctx.rulebook.allows_reloads:
        _save_and_try(ctx, thing, ball, hunt)
    else:
        _try_once(ctx, thing, ball)
    if not sure:
        patch_up(ctx, _WALKING_HEALTH)
    if hunt is not None and hunt.held() == passing:
        raise hunt.spoilt_by_a_shiny()


def undo_lost_chance(ctx: MissionContext) -> None:
    """If an encounter was broken off, by a person or a spent budget, and its chance is lost: go back to its save."""
    game = ctx.game
    undo_unjudged_gift(ctx)
    for thing in game.atlas.things(Role.POKEMON) if ctx.progress.remembered else ():
        if (noted := ctx.progress.remembered.get(_key(thing))) is None:
            continue
        saved = SavePoint(*noted)
        if faces_noted_find(ctx):  # the run has resumed at the find's checkpoint
            with ctx.intending(stop=_WipedOut()), as_wished_at_the_find(ctx):
                settle(ctx)
        if not game.started():  # the reset itself was broken off
            saved.resume(ctx)
        elif _owned(game, thing) <= saved.owned:
            blacked_out = ctx.progress.counts["blackouts"] > saved.blackouts
            if blacked_out or game.in_battle() or not game.present(thing):
                saved.reset(ctx)
        del ctx.progress.remembered[_key(thing)]


class _WipedOut(Condition):
    def holds(self, game: Readings) -> bool:
        return game.wiped_out()


class _Unwanted(Condition):
    """The foe has shown itself, and is no find."""

    def __init__(self, ctx: MissionContext) -> None:
        self._ctx = ctx

    def holds(self, game: Readings) -> bool:
        state = game.battle() if isinstance(game.prompt(), BattleTurn) else None
        return state is not None and not is_find(self._ctx, state)


def _key(thing: Thing) -> str:
    return f"saved before {thing.name} at {thing.place.map} {thing.place.x},{thing.place.y}"


def _species_of(thing: Thing) -> Species:
    if thing.species is None:
        raise Impossible(f"{thing} is not a Pokémon")
    return thing.species


def _owned(game: Readings, thing: Thing) -> int:
    return sum(pokemon.species is thing.species for pokemon in owned(game))


def _permitted_sure_ball(ctx: MissionContext, species: Species) -> Item | None:
    held = (*ctx.game.bag(), *ctx.game.stored_items()) if ctx.permissions.master_ball else ()
    priceless = (item for item in held if item.kind is ItemKind.BALL and not item.price)
    return next((ball for ball in priceless if never_fails(ctx, species, ball)), None)


def _sparing_the_standing(ctx: MissionContext, destination: Destination) -> AbstractContextManager[None]:
    """Or the way to a shop might lead over the very Snorlax that is wanted."""
    with ctx.allowing(one_time_encounters=False):
        in_reach = ctx.router.plan(destination) is not None
    return ctx.allowing(one_time_encounters=False) if in_reach else nullcontext()


def _rest(ctx: MissionContext) -> None:
    if any(pokemon.playable and pokemon.health < _FIT_HEALTH for pokemon in ctx.game.party()):
        with suppress(NoRoute):  # the bag's medicine has to do
            heal(ctx)


def _try_once(ctx: MissionContext, thing: Thing, ball: Item | None) -> None:
    before = _owned(ctx.game, thing)
    with ctx.intending(catch=(thing.species,), ball=ball, single_chance=True):
        _meet(ctx, thing)
    if _owned(ctx.game, thing) == before:
        raise Impossible(f"{thing} was not caught, and {ctx.rulebook.rule_against_reloads} forbids a soft reset")


def _save(ctx: MissionContext, thing: Thing) -> SavePoint:
    saved = SavePoint.make(ctx, thing.name, _owned(ctx.game, thing))
    ctx.progress.remembered[_key(thing)] = saved.as_note()
    return saved


def _save_and_try(ctx: MissionContext, thing: Thing, ball: Item | None, hunt: Hunt | None) -> None:
    game, progress = ctx.game, ctx.progress
    saved = _save(ctx, thing)
    where, stop = (None, _WipedOut()) if hunt is None else (hunt.where, _WipedOut() | _Unwanted(ctx))
    catching = partial(ctx.intending, catch=(thing.species,), where=where, ball=ball, single_chance=True, stop=stop)
    limit = game.clock.budget(TRYING_FRAMES, f"catching {thing.name}, which still stands there,")
    try:
        with limit if hunt is None else hunt.under_way():
            while True:
                battles = progress.counts["battles"]
                travel(ctx, Destination.thing(thing))  # a continued game may face another way
                if progress.counts["battles"] != battles:  # a reset would lose a shiny that the turn has brought
                    saved = _save(ctx, thing)
                with nullcontext() if hunt is None else hunt.encounter():
                    with catching():
                        _meet(ctx, thing)
                    if _owned(game, thing) > saved.owned:
                        break
                    passed_over = game.battle() if isinstance(game.prompt(), BattleTurn) else None
                    saved.reset(ctx)
                if hunt is not None and passed_over is not None:
                    hunt.require_chance_at(passed_over.foe.level)
    except TakenOver:
        if game.in_battle():  # the person may have thrown the ball that holds
            with catching():
                settle(ctx)
        undo_lost_chance(ctx)
        raise
    except GoalFailed as failure:
        stands_untouched = isinstance(failure, Impossible) and isinstance(game.prompt(), Free) and game.present(thing)
        if not stands_untouched and not (game.started() and _owned(game, thing) > saved.owned):
            saved.reset(ctx)
        del progress.remembered[_key(thing)]
        raise
    del progress.remembered[_key(thing)]


def _meet(ctx: MissionContext, thing: Thing) -> None:
    game, battles = ctx.game, ctx.progress.counts["battles"]
    if thing.item is None:
        game.interact()
        settle(ctx)
    else:
        use_item(ctx, thing.item)
    if ctx.progress.counts["battles"] == battles and not game.in_battle() and game.present(thing):
        raise GoalFailed(f"{thing} does not stir")
