"""Rematches with beaten trainers as a source of money, in a game that has a `Seeker`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from ledgehop.core.conditions import Condition
from ledgehop.core.errors import GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Direction, Terrain, Thing
from ledgehop.core.seeker import Rematch, Seeker
from ledgehop.tools.activities.givers import giver_in_reach
from ledgehop.tools.activities.rematches import fight_frames
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.menus.party import use_item
from ledgehop.tools.navigation.chances import SAFE_CHANCE, chance_on_the_way, fighters_chance
from ledgehop.tools.navigation.safe_travel import go, heal, talk_to
from ledgehop.tools.pathfinding.destinations import Destination

__all__ = ["Round", "best_round", "play_round"]

_STEP_FRAMES, _USE_FRAMES = 9, 500
_ROUNDS_A_VISIT = 8
"""The way to a place is shared among so many."""
_CANDIDATES = 12
_FURTHEST_DETOUR_FRAMES = 600
"""Somebody who is close by may yet stand beyond a ledge or a fence."""
_MOST_INTERRUPTIONS = 40


class Round(NamedTuple):
    """One use of the seeker, beside the first of some trainers."""

    seeker: Seeker
    rematches: tuple[Rematch, ...]
    rate: float
    """The money to expect for each frame."""


@dataclass(frozen=True)
class _IsReady(Condition):
    trainer: Thing

    def holds(self, game: Readings) -> bool:
        return game.seeker is not None and game.seeker.is_ready(self.trainer)


def best_round(ctx: MissionContext) -> Round | None:
    """The one that pays best, against trainers who are safe to fight. None if the item is not to be had."""
    game, seeker = ctx.game, ctx.game.seeker
    if seeker is None or not (seeker.item in game.bag() or _giver(ctx, seeker)):
        return None
    frames_to = ctx.router.survey()
    ranked = sorted(seeker.rematches(), key=lambda each: -_pay_rate(game, seeker, [each], 0))
    reached = ((each, way) for each in ranked if (way := frames_to(Destination.thing(each.trainer))) is not None)
    safe = ((each, way) for each, way in reached if fighters_chance(ctx, each.opponent, rested=True) >= SAFE_CHANCE)
    ways = dict(islice(safe, _CANDIDATES))
    rounds = sorted((_round_beside(game, seeker, first, ways) for first in ways), key=lambda each: -each.rate)
    return next((each for each in rounds if _is_safe_to_reach(ctx, each.rematches[0].trainer)), None)


def play_round(ctx: MissionContext, round: Round) -> None:
    """Fetch the seeker if need be, charge it, use it, and fight whoever of the round answers."""
    game, (seeker, rematches, _) = ctx.game, round
    if seeker.item not in game.bag() and (giver := _giver(ctx, seeker)) is not None:
        talk_to(ctx, giver)
    if not any(seeker.is_ready(each.trainer) for each in rematches):
        if any(fighters_chance(ctx, each.opponent) < SAFE_CHANCE for each in rematches):
            heal(ctx)
        _charge_beside(ctx, seeker, rematches[0].trainer)
        use_item(ctx, seeker.item)
    for trainer, opponent in rematches:
        if seeker.is_ready(trainer):
            if fighters_chance(ctx, opponent) < SAFE_CHANCE:
                heal(ctx)
                return
            talk_to(ctx, trainer, until=~_IsReady(trainer))


def _giver(ctx: MissionContext, seeker: Seeker) -> Thing | None:
    giver = giver_in_reach(ctx, seeker.item)
    return giver if giver is not None and _is_safe_to_reach(ctx, giver) else None


def _is_safe_to_reach(ctx: MissionContext, thing: Thing) -> bool:
    return chance_on_the_way(ctx, Destination.thing(thing)) >= SAFE_CHANCE


def _pay_rate(game: Readings, seeker: Seeker, rematches: Sequence[Rematch], way: int) -> float:
    asking = way / _ROUNDS_A_VISIT + _STEP_FRAMES * seeker.charge_steps + _USE_FRAMES
    fighting = sum(fight_frames(game.team(each.opponent)) for each in rematches)
    return sum(seeker.prize(each.opponent) for each in rematches) / (asking / seeker.answer_chance + fighting)


def _round_beside(game: Readings, seeker: Seeker, first: Rematch, ways: dict[Rematch, int]) -> Round:
    """With each neighbour whose prize is worth the time of the fight."""
    chosen, way = [first], ways[first]
    for other in _neighbours(seeker, first, ways):
        if _pay_rate(game, seeker, [*chosen, other], way) > _pay_rate(game, seeker, chosen, way):
            chosen.append(other)
    return Round(seeker, tuple(chosen), _pay_rate(game, seeker, chosen, way))


def _neighbours(seeker: Seeker, first: Rematch, ways: dict[Rematch, int]) -> Iterator[Rematch]:
    """Those who hear the seeker on whichever side of `first` the player stands."""
    here = first.trainer.place
    for other, way in ways.items():
        there = other.trainer.place
        hears = all(abs(a - b) < reach for a, b, reach in zip(here.cell, there.cell, seeker.reach, strict=True))
        if other is not first and there.map == here.map and hears and abs(way - ways[first]) < _FURTHEST_DETOUR_FRAMES:
            yield other


def _charge_beside(ctx: MissionContext, seeker: Seeker, trainer: Thing) -> None:
    for _ in range(_MOST_INTERRUPTIONS):
        go(ctx, Destination.thing(trainer))
        if not (steps := seeker.steps_to_go()):
            return
        way = _way_to_pace(ctx)
        ctx.game.walk([way, way.opposite] * ((steps + 1) // 2))
        settle(ctx)
    raise GoalFailed(f"walking beside {trainer} did not charge the {seeker.item.name}")


def _way_to_pace(ctx: MissionContext) -> Direction:
    """Out of the grass and of everybody's way, if that can be."""
    here = ctx.game.position()
    area = ctx.game.atlas.areas[here.map]
    grid, tolls = ctx.router.grid(area), ctx.router.obstacles().here(area)
    costs = ctx.router.costs(area, tolls)
    afloat = area.at(here.cell) is Terrain.WATER
    steps = [step for step in grid.neighbours(costs, here.cell) if (area.at(step.to) is Terrain.WATER) == afloat]
    if not steps:
        raise GoalFailed(f"there is no room to walk to and fro at {here}")
    return min(steps, key=lambda step: costs[grid.index(step.to)]).direction
