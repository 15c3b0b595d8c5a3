"""Repels and the bicycle, where they save more frames than the menu costs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ledgehop.core.dex import ItemKind
from ledgehop.core.maps import Area, Atlas, Cell, Exit, Habitat, Role, Terrain
from ledgehop.core.state import TravelMode
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.menus.bag import of_kind
from ledgehop.tools.menus.party import use_item
from ledgehop.tools.menus.visits import one_visit
from ledgehop.tools.pathfinding.grid import RIDE_FRAMES, Step
from ledgehop.tools.pathfinding.router import Leg

__all__ = ["dismount", "mount", "repel", "use_repel_and_bicycle"]

_WORTH_RIDING_FRAMES = 140
"""A ride saves about as many frames as it takes, and getting on costs 110."""
_WORTH_REPELLING_ENCOUNTERS = 0.3
_SHORTEST_RIDE = 3
_HABITATS = {Terrain.WILD: Habitat.LAND, Terrain.WATER: Habitat.WATER}


def use_repel_and_bicycle(ctx: MissionContext, area: Area, path: Sequence[Step], legs: Sequence[Leg]) -> int:
    """Before walking `path`, which is part of the first of `legs`. Return how many steps to take as things are."""
    game = ctx.game
    with one_visit(ctx):
        repel(ctx, area, [step.to for step in path])
        if not (path and area.bikeable and of_kind(ctx, ItemKind.BICYCLE)):
            return len(path)
        if _on_footpath(area, path[0]):
            dismount(ctx)
        cycling = game.travel_mode() is TravelMode.CYCLING and not _on_footpath(area, path[0])
        for start, end in _rides(area, path, at_once=cycling or game.position().cell not in area.footpaths):
            riding = RIDE_FRAMES * (end - start) + (_riding_on(game.atlas, legs) if end == len(path) else 0)
            pays = end - start >= _SHORTEST_RIDE and riding > _WORTH_RIDING_FRAMES
            needed = any(step.to in area.cycle_paths for step in path[start:end])
            if pays or needed or cycling:
                if not start:
                    mount(ctx, area)
                return start or end
    return len(path)


def _on_footpath(area: Area, step: Step) -> bool:
    return step.beneath is None and step.to in area.footpaths


def _rides(area: Area, path: Sequence[Step], *, at_once: bool) -> Iterator[tuple[int, int]]:
    """The parts of a path that neither begin on a footpath nor lead onto one."""
    barred = [index for index, step in enumerate(path) if _on_footpath(area, step)]
    for before, end in pairwise([-2 if at_once else -1, *barred, len(path)]):
        if before + 2 < end:
            yield before + 2, end


def dismount(ctx: MissionContext) -> None:
    if ctx.game.travel_mode() is TravelMode.CYCLING and (bicycles := of_kind(ctx, ItemKind.BICYCLE)):
        use_item(ctx, bicycles[0])


def mount(ctx: MissionContext, area: Area) -> None:
    """If the bag has a bicycle, and it may be ridden here."""
    on_foot = area.bikeable and ctx.game.travel_mode() is TravelMode.WALKING
    if on_foot and (bicycles := of_kind(ctx, ItemKind.BICYCLE)):
        use_item(ctx, bicycles[0])


def repel(ctx: MissionContext, area: Area, cells: Sequence[Cell]) -> None:
    """Before stepping on these cells."""
    game = ctx.game
    avoids_wild = ctx.policy_for("order").wild == "flee" and not ctx.intent.catch and not ctx.intent.fight_wild
    wanted = avoids_wild and area.encounter_rates and not game.repel_steps()
    repels = of_kind(ctx, ItemKind.REPEL) if wanted else []
    bearable = 0.0 if repels and _is_kept_for_another(ctx, area) else _WORTH_REPELLING_ENCOUNTERS
    if repels and _repellable(area, cells, game.party()[0].level) > bearable:
        use_item(ctx, repels[-1])


def _is_kept_for_another(ctx: MissionContext, area: Area) -> bool:
    """Whether a stray encounter would use up the catch of a Pokémon that stands here."""
    standing = (thing.species for thing in area.things if thing.role is Role.POKEMON and ctx.game.present(thing))
    return any(species is not None and ctx.rulebook.is_only_chance(species, area) for species in standing)


def _repellable(area: Area, cells: Sequence[Cell], lead_level: int) -> float:
    """The encounters to expect on a path, among those that a Repel keeps off."""
    rates = {
        terrain: area.encounter_rates.get(habitat, 0.0)
        * sum(each.share for each in area.encounters if each.habitat is habitat and each.level < lead_level)
        for terrain, habitat in _HABITATS.items()
    }
    return sum(rates.get(area.at(cell), 0.0) for cell in cells)


def _riding_on(atlas: Atlas, legs: Sequence[Leg]) -> int:
    """The frames of the later legs, as far as the player stays in the saddle."""
    frames = 0
    for before, leg in pairwise(legs):
        if not (
            isinstance(before.way, Exit) and isinstance(leg.way, Exit | None) and atlas.areas[leg.start.map].bikeable
        ):
            break
        frames += leg.frames
    return frames
