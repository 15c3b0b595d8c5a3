"""Advisers read the game and say one line each. They are handed `Readings`, which cannot press anything."""

from collections.abc import Callable, Collection
from itertools import groupby
from typing import NamedTuple

from ledgehop.core.battle import BattleKind, BattleState
from ledgehop.core.dex import ItemKind
from ledgehop.core.game import Readings
from ledgehop.core.maps import Direction, Exit, Role
from ledgehop.core.names import title
from ledgehop.core.prompts import Free
from ledgehop.tools import Destination
from ledgehop.tools.pathfinding.router import Route, Router

__all__ = ["ADVISERS", "Scene", "advise", "next_steps"]

_MAPS_AHEAD, _TURNS_AHEAD = 4, 4


class Scene(NamedTuple):
    game: Readings
    router: Router
    destination: Destination | None
    stepwise: bool = False
    """Whether the route is wanted step by step too."""


def next_steps(scene: Scene, route: Route) -> list[Direction]:
    """To the end of the route's first leg. The last may be a push through a door, or a turn to face someone."""
    game, router, way = scene.game, scene.router, route.legs[0].way
    here = game.position()
    area = game.atlas.areas[here.map]
    if isinstance(way, Exit):
        ends = {way.cell: way.push}
    elif way is None and scene.destination is not None:
        ends = {stance.place.cell: stance.facing for stance, _ in scene.destination.ends(game, here.map, live=True)}
    else:
        return []
    grid, costs = router.grid(area), router.costs(area, router.obstacles().here(area))
    path = grid.path(costs, here.cell, ends)
    if path is None:
        return []
    if not path and isinstance(way, Exit) and way.automatic:  # stairs work only when stepped on afresh
        return [step.direction for step in grid.neighbours(costs, here.cell)[:1]]
    last = ends[path[-1].to if path else here.cell]
    faced = way is None and last is (path[-1].direction if path else game.facing())
    return [step.direction for step in path] + ([] if last is None or faced else [last])


def _route(scene: Scene) -> str | None:
    if scene.destination is None or not isinstance(scene.game.prompt(), Free):
        return None
    if (route := scene.router.plan(scene.destination)) is None:
        return f"No way to {scene.destination.label} is open yet."
    maps = [title(leg.start.map) for leg in route.legs[1 : 1 + _MAPS_AHEAD]]
    advice = f"The way to the objective: {', then '.join(maps)}." if maps else "The objective is on this map."
    if not scene.stepwise:
        return advice
    runs = [f"{way.button} ×{len(list(steps))}" for way, steps in groupby(next_steps(scene, route))]
    return f"{advice} Next: {', '.join(runs[:_TURNS_AHEAD])}." if runs else f"{advice} You are in place."


def _in_battle(adviser: Callable[[BattleState], str | None]) -> Callable[[Scene], str | None]:
    return lambda scene: None if (battle := scene.game.battle()) is None else adviser(battle)


@_in_battle
def _matchups(battle: BattleState) -> str | None:
    rules, foe, verdicts = battle.rules, battle.foe, []
    for move in (battle.me.moves[slot].move for slot in battle.me.usable):
        if move.power:
            hit = rules.hit(battle.me, foe, move)
            verdicts.append(f"{move.name} ×{rules.effectiveness(move.type, foe.types):g}, {hit.low}-{hit.high} HP")
    return f"Against {foe.species.name} ({'/'.join(foe.types)}): {'; '.join(verdicts)}." if verdicts else None


@_in_battle
def _catch_odds(battle: BattleState) -> str | None:
    balls = [item for item in battle.bag if item.kind is ItemKind.BALL and battle.kind is BattleKind.WILD]
    odds = [f"{ball.name} {battle.rules.catch_chance(battle.foe, ball):.0%}" for ball in balls if battle.can_catch]
    return f"Catch odds: {', '.join(odds)}." if odds else None


@_in_battle
def _shininess(battle: BattleState) -> str | None:
    return f"This {battle.foe.species.name} is shiny, which is very rare." if battle.shiny else None


def _level_cap(scene: Scene) -> str | None:
    """The next big fight is the weakest gym leader left, or else the league's next member."""
    game = scene.game
    if not game.party() or not isinstance(game.prompt(), Free):
        return None
    for fights in (game.atlas.things(Role.LEADER), [game.atlas.thing(*member) for member in game.atlas.league]):
        left = (trainer for trainer in fights if trainer.beaten is not None and not trainer.beaten.holds(game))
        if caps := [(max(each.level for each in team), t.name) for t in left if (team := game.team(t))]:
            cap, name = min(caps)
            return f"Level cap: {cap}, that of {name}'s strongest. Training beyond it is rarely needed."
    return None


ADVISERS: dict[str, Callable[[Scene], str | None]] = {
    "route": _route,
    "matchups": _matchups,
    "level-cap": _level_cap,
    "catch-odds": _catch_odds,
    "shininess": _shininess,
}


def advise(scene: Scene, without: Collection[str] = ()) -> list[str]:
    asked = (adviser for name, adviser in ADVISERS.items() if name not in without and scene.game.started())
    return [advice for adviser in asked if (advice := adviser(scene))]
