"""A wild Pokémon that must not be lost: a shiny, or the one that a hunt is after."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from ledgehop.core.battle import BattleKind, BattleState, Purpose
from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.errors import Halted
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon
from ledgehop.tools.dialogue.context import FIND, MissionContext
from ledgehop.tools.dialogue.hunt_events import note_find
from ledgehop.tools.dialogue.spending import is_ordinary_ball

__all__ = ["aim_at_find", "as_wished_at_the_find", "faces_noted_find", "guard_find", "is_find", "is_prized"]

_WISH = "wish for the find"
"""In `Progress.remembered`: the id of the ball that its goal names, or 0, and then the code points of the nickname."""


def is_prized(ctx: MissionContext, *, shiny: bool) -> bool:
    """Whether a Pokémon is kept for being shiny, whatever the goal."""
    return shiny and ctx.game.rules.variety.has_shinies and ctx.policy.catches_shinies


def is_find(ctx: MissionContext, state: BattleState) -> bool:
    """A ghost cannot be caught, so it is none. Nor is one that a challenge rules out."""
    game, intent, wild = ctx.game, ctx.intent, state.wild
    if wild is None or not wild.playable or state.kind not in (BattleKind.WILD, BattleKind.SAFARI):
        return False
    hunted = intent.where is not None and wild.species in intent.catch and intent.where.passes(wild)
    if not (hunted or is_prized(ctx, shiny=state.shiny) or _is_noted(ctx, wild)):
        return False
    balls = (item for item in game.dex.items if item.kind is ItemKind.BALL)
    may_throw = any(ctx.rulebook.allows_item(ball, state.kind) for ball in balls)
    return may_throw and ctx.rulebook.allows_catch(wild.species, game.atlas.areas[game.position().map])


def faces_noted_find(ctx: MissionContext) -> bool:
    """Whether the battle under way is with a find, as when a run resumes in it."""
    state = ctx.game.battle() if FIND in ctx.progress.remembered else None
    return state is not None and state.wild is not None and _is_noted(ctx, state.wild)


def as_wished_at_the_find(ctx: MissionContext) -> AbstractContextManager[None]:
    """A run that resumes in a find's battle ends it before any goal begins, and needs that goal's ball and nickname."""
    if not (wish := ctx.progress.remembered.get(_WISH)) or not faces_noted_find(ctx):
        return nullcontext()
    dex, (_, number, _) = ctx.game.dex, ctx.progress.remembered[FIND]
    return ctx.intending(
        catch=tuple(species for species in dex.species if species.number == number),
        ball=next((item for item in dex.items if item.id == wish[0] and item.kind is ItemKind.BALL), None),
        nickname="".join(map(chr, wish[1:])) or None,
    )


def _note(ctx: MissionContext, wild: Pokemon) -> None:
    intent, remembered = ctx.intent, ctx.progress.remembered
    wish = [intent.ball.id if intent.ball else 0, *map(ord, intent.nickname or "")]
    remembered[FIND], remembered[_WISH] = _mark(wild), wish if wild.species in intent.catch else []


def _is_noted(ctx: MissionContext, wild: Pokemon) -> bool:
    return ctx.progress.remembered.get(FIND) == _mark(wild)


def _mark(wild: Pokemon) -> list[int]:
    return [wild.identity, wild.species.number, wild.level]


def aim_at_find(ctx: MissionContext, state: BattleState) -> BattleState:
    """The battle with its purpose, and with only those balls that are to be thrown."""
    balls = _balls_for(ctx, state)
    bag = {item: count for item, count in state.bag.items() if item.kind is not ItemKind.BALL or item in balls}
    return replace(state, purpose=Purpose.SINGLE_CHANCE, rare=True, bag=bag)


def _balls_for(ctx: MissionContext, state: BattleState) -> list[Item]:
    """A shiny is worth any ball that has a price, once the kind that the goal names has run out."""
    held = [item for item in state.bag if item.kind is ItemKind.BALL]
    named = ctx.intent.ball if state.wild is not None and state.wild.species in ctx.intent.catch else None
    prized = is_prized(ctx, shiny=state.shiny)
    if named is not None and (named in held or not prized):
        return [named]
    ordinary = [ball for ball in held if is_ordinary_ball(ctx, ball) or (prized and ball.price)]
    sure = [ball for ball in held if not ball.price and ctx.permissions.master_ball]
    return sure[:1] if sure and (not ordinary or state.rules.leaving_chance(state.foe)) else ordinary


def guard_find(ctx: MissionContext, state: BattleState) -> None:
    """Before each order. The first keeps a checkpoint, since a run that resumed earlier would meet another Pokémon."""
    assert state.wild is not None
    is_new, obstacle = not _is_noted(ctx, state.wild), _obstacle(ctx, state)
    halts = obstacle is not None and is_prized(ctx, shiny=state.shiny) and ctx.stops_for_shinies
    if is_new:
        _note(ctx, state.wild)
        note_find(ctx, state.wild, shiny=state.shiny)
    if (is_new or halts) and ctx.checkpoints is not None:
        ctx.checkpoints.checkpoint(ctx)
    if halts:
        raise Halted(
            f"a shiny {state.wild.species.name} has appeared in {title(ctx.game.position().map)}, and {obstacle}. "
            "The run has stopped at a checkpoint in that battle, and stops there again when it is resumed; "
            "with --lose-shinies it plays on"
        )


def _obstacle(ctx: MissionContext, state: BattleState) -> str | None:
    if not state.can_catch:
        return "neither the party nor the PC has room for it"
    if state.kind is BattleKind.SAFARI or any(item.kind is ItemKind.BALL for item in state.bag):
        return None
    if spared := next((item for item in ctx.game.bag() if item.kind is ItemKind.BALL and not item.price), None):
        return (
            f"the only ball is a {spared.name}, which is thrown if this run folder is resumed with --allow master-ball"
        )
    return "the bag has no ball"
