"""What the player wants of a battle, and which balls may be thrown in it."""

from dataclasses import replace

from ledgehop.core.battle import BattleKind, BattleState, Purpose
from ledgehop.core.dex import Item, ItemKind, Species
from ledgehop.tools.autobattle.catching import throwable
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.finds import aim_at_find, is_find
from ledgehop.tools.dialogue.only_chances import is_worth_its_chance
from ledgehop.tools.dialogue.spending import is_ordinary_ball

__all__ = ["CATCHES", "with_purpose"]

CATCHES = (Purpose.CATCHING, Purpose.SINGLE_CHANCE)
_FAR_HARDER = 4
"""A foe that has transformed into a species with a catch rate so many times lower is given up."""


def with_purpose(
    ctx: MissionContext, state: BattleState, met: Species, later_use: Purpose | None = None
) -> BattleState:
    """`met` is what a wild foe was met as, whatever it has transformed into. A later goal may have a use for it."""
    if is_find(ctx, state):
        return aim_at_find(ctx, state)
    purpose = _purpose(ctx, state, met, later_use)
    bag = {item: count for item, count in state.bag.items() if _may_throw(ctx, item, purpose, met)}
    return replace(state, purpose=purpose, bag=bag)


def _purpose(ctx: MissionContext, state: BattleState, met: Species, later_use: Purpose | None) -> Purpose:
    intent = ctx.intent
    if state.kind is not BattleKind.TRAINER and ctx.rulebook.allows_catch(
        met, ctx.game.atlas.areas[ctx.game.position().map]
    ):
        if met in intent.catch and intent.single_chance and intent.where is None:
            return Purpose.SINGLE_CHANCE
        in_passing = later_use is Purpose.CATCHING and _has_balls(ctx, state)
        if in_passing or _is_wanted(ctx, state, met) or is_worth_its_chance(ctx, state, met):
            return Purpose.CATCHING
    return Purpose.TRAINING if intent.fight_wild or later_use is Purpose.TRAINING else Purpose.PASSING_BY


def _is_wanted(ctx: MissionContext, state: BattleState, met: Species) -> bool:
    intent = ctx.intent
    if state.foe.species.catch_rate * _FAR_HARDER < met.catch_rate:
        return False
    if met in intent.catch:
        return state.foe.level >= intent.min_level and intent.where is None  # one that passes is a find
    has_balls = state.can_catch if state.kind is BattleKind.SAFARI else _has_balls(ctx, state)
    return intent.collecting and has_balls and met.playable and not ctx.game.owns(met)


def _has_balls(ctx: MissionContext, state: BattleState) -> bool:
    return any(is_ordinary_ball(ctx, ball) for ball in throwable(state, None))


def _may_throw(ctx: MissionContext, item: Item, purpose: Purpose, met: Species) -> bool:
    """True of all but the balls that are to stay in the bag."""
    may, intent = ctx.permissions, ctx.intent
    named = intent.ball if met in intent.catch else None
    if item.kind is not ItemKind.BALL:
        return True
    if purpose in CATCHES:
        return item is named if named is not None else is_ordinary_ball(ctx, item)
    return is_ordinary_ball(ctx, item) if item.price else may.master_ball or may.own_game
