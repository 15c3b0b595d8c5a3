"""The router leaves much of the world out of a search. Its routes are compared with those on the whole graph."""

import random

import networkx as nx
import pytest
from staging import Stage

from ledgehop.tools import Destination, travel
from ledgehop.tools.pathfinding.grid import UNREACHED
from ledgehop.tools.pathfinding.obstacles import DIG, FLY

START = "start"


def least_frames(ctx):
    """To each map, on foot."""
    router, areas, here = ctx.router, ctx.game.atlas.areas, ctx.game.position()
    obstacles, graph = router.obstacles(), nx.MultiDiGraph()
    assert not obstacles.has(FLY) and not obstacles.has(DIG)

    def link(node, place, tolls, lever):
        area = areas[place.map]
        frames, index = router.frames_from(area, tolls, place.cell), router.grid(area).index
        for exit in area.exits:
            if frames[index(exit.cell)] < UNREACHED and obstacles.has(exit.needs):
                after = (
                    lever != exit.pulls_lever
                    if area.lever_gates and areas[exit.to.map].lever_gates
                    else obstacles.lever
                )
                graph.add_edge(node, (exit.to, after), weight=frames[index(exit.cell)] + exit.frames)

    link(START, here, obstacles.here(areas[here.map]), obstacles.lever)
    for place in {exit.to for area in areas for exit in area.exits}:
        for lever in (False, True) if areas[place.map].lever_gates else (obstacles.lever,):
            link((place, lever), place, obstacles.on_arrival(areas[place.map], lever), lever)
    least = {here.map: 0}
    for node, frames in nx.single_source_dijkstra_path_length(graph, START).items():
        if node != START:
            least[node[0].map] = min(frames, least.get(node[0].map, UNREACHED))
    return least


@pytest.mark.parametrize(
    ("game", "after"), [("practice", "beat_wren"), ("practice", "beat_corwin"), ("red", "beat_brock")]
)
def test_a_route_to_any_map_is_as_cheap_as_on_the_whole_graph(request, play, game, after):
    ctx = play(request.getfixturevalue(game), after)
    Stage(ctx).party((ctx.game.party()[0].species.name, 50)).bag({})
    areas = list(ctx.game.atlas.areas)
    for _ in range(3):
        least = least_frames(ctx)
        routes = {area.name: ctx.router.plan(Destination.area(area)) for area in areas}
        assert {name: route.frames for name, route in routes.items() if route is not None} == least
        assert all(sum(leg.frames for leg in route.legs) == route.frames for route in routes.values() if route)
        near = sorted(name for name, frames in least.items() if 0 < frames < 1500)
        travel(ctx, Destination.area(ctx.game.atlas.areas[random.Random(len(least)).choice(near)]))
