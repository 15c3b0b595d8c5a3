"""Routes across maps, by cost in frames through what is open now."""

from array import array
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import networkx as nx

from ledgehop.core.conditions import Condition
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import NavigationError
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Cell, Exit, Place, Role, Terrain
from ledgehop.core.names import title
from ledgehop.core.permissions import Permissions
from ledgehop.tools.destinations import Destination
from ledgehop.tools.grid import UNREACHED, Grid
from ledgehop.tools.obstacles import DIG, FLY, LACKING_FRAMES, STRENGTH, SURF, Obstacles, Sealed, Tolls

__all__ = ["Leg", "NoRoute", "Route", "Router", "Shortcut"]

_FLY_FRAMES, _DIG_FRAMES, _ROPE_FRAMES = 480, 420, 600
_START, _SKY, _TUNNEL, _END = "start", "sky", "tunnel", "end"


class NoRoute(NavigationError):
    def __init__(self, message: str, missing: Sequence[Condition] = ()) -> None:
        super().__init__(message)
        self.missing = tuple(missing)
        """What the player would need, in the order of the way."""


class _Arrival(NamedTuple):
    """A region of a map, known by where it is entered and by the lever's position if that matters there."""

    place: Place
    lever: bool | None


class _Door(NamedTuple):
    """What never changes about an exit."""

    exit: Exit
    cell_index: int
    blind: bool
    """It leads to a room from which one can only come back."""
    arrival: _Arrival | None
    """None where that depends on the lever."""


@dataclass(frozen=True, slots=True)
class Shortcut:
    """Fly, or else Dig or an Escape Rope."""

    to: Place
    by_air: bool


class Leg(NamedTuple):
    start: Place
    way: Exit | Shortcut | None
    """None on the last leg, which ends on its own map."""
    frames: int


@dataclass(frozen=True, slots=True)
class Route:
    legs: tuple[Leg, ...]
    frames: int


_Ways = dict[Hashable, tuple[int, Exit | None]]
"""The nodes that one node leads to, each with its cost and the exit that gets there."""


class Router:
    """A graph with every way that might ever be open. What each costs now is worked out as a search reaches it."""

    def __init__(self, game: Readings) -> None:
        self.game = game
        self.permissions = Permissions()
        self._wary = False
        self.grid = lru_cache(maxsize=None)(Grid)
        self.doors = lru_cache(maxsize=None)(self._doors)
        self.costs = lru_cache(maxsize=48)(self._costs)
        self.frames_from = lru_cache(maxsize=1024)(self._frames_from)

    def obstacles(self, sealed: Sealed = ()) -> Obstacles:
        return Obstacles(self.game, self.permissions, sealed, wary=self._wary)

    @contextmanager
    def keeping_clear_of_ambushes(self) -> Iterator[None]:
        """For training, which may well be for that very fight."""
        before, self._wary = self._wary, True
        try:
            yield
        finally:
            self._wary = before

    def _doors(self, area: Area) -> list[_Door]:
        doors = []
        for exit in area.exits:
            beyond, here = self.game.atlas.areas[exit.to.map], Place(area.name, *exit.cell)
            blind = not (beyond.outdoors or beyond.escapable) and all(back.to == here for back in beyond.exits)
            arrival = _Arrival(exit.to, None) if beyond.lever_gates is None else None
            doors.append(_Door(exit, self.grid(area).index(exit.cell), blind, arrival))
        return doors

    def _costs(self, area: Area, tolls: Tolls) -> list[int]:
        return self.grid(area).costs(tolls.cells, surf=tolls.surf, ride=tolls.ride)

    def _frames_from(self, area: Area, tolls: Tolls, start: Cell) -> Sequence[int]:
        return array("i", self.grid(area).flood(self.costs(area, tolls), start).frames)

    @cached_property
    def _graph(self) -> "nx.DiGraph[Hashable]":
        areas = self.game.atlas.areas
        entries = [exit.to for area in areas for exit in area.exits]
        landings = [Place(area.name, *area.landing) for area in areas if area.landing is not None]
        onward = {area.name: self._onward(area) for area in areas}
        graph: nx.DiGraph[Hashable] = nx.DiGraph()
        for place in dict.fromkeys([*entries, *landings]):
            for node in self._nodes(place):
                graph.add_edges_from((node, other) for other in onward[place.map])
        graph.add_edges_from((hub, _Arrival(place, None)) for hub in (_SKY, _TUNNEL) for place in landings)
        return graph

    def _nodes(self, place: Place) -> list[_Arrival]:
        gated = self.game.atlas.areas[place.map].lever_gates is not None
        return [_Arrival(place, lever) for lever in ((False, True) if gated else (None,))]

    def _onward(self, area: Area) -> list[Hashable]:
        nodes: list[Hashable] = [
            node for to in dict.fromkeys(exit.to for exit in area.exits) for node in self._nodes(to)
        ]
        return [*nodes, *[_SKY] * area.outdoors, *[_TUNNEL] * area.escapable, _END]

    def _from_here(self) -> "nx.DiGraph[Hashable]":
        graph = self._graph
        graph.remove_nodes_from([_START])
        graph.add_edges_from((_START, node) for node in self._onward(self.game.atlas.areas[self.game.position().map]))
        return graph

    def plan(self, destination: Destination, sealed: Sealed = ()) -> Route | None:
        return self._plan(_Search(self, self.obstacles(sealed), destination))

    def _plan(self, search: "_Search") -> Route | None:
        try:
            nodes = nx.dijkstra_path(self._from_here(), _START, _END, search.weight)
        except nx.NetworkXNoPath:
            return None
        legs = []
        for index, (node, after) in enumerate(pairwise(nodes)):
            if node not in (_SKY, _TUNNEL):
                frames, exit = search.ways(node)[after]
                landing = nodes[index + 2] if after in (_SKY, _TUNNEL) else None
                way = Shortcut(landing.place, by_air=after == _SKY) if isinstance(landing, _Arrival) else exit
                legs.append(Leg(search.arrival(node).place, way, frames))
        return Route(tuple(legs), sum(leg.frames for leg in legs))

    def survey(self) -> Callable[[Destination], int | None]:
        """One search of all that is reachable, for asking what many destinations cost."""
        search = _Search(self, self.obstacles(), Destination("everywhere"))
        entered: dict[str, list[tuple[Hashable, int]]] = {}
        for node, frames in nx.single_source_dijkstra_path_length(
            self._from_here(), _START, weight=search.weight
        ).items():
            if node not in (_SKY, _TUNNEL):
                entered.setdefault(search.arrival(node).place.map, []).append((node, int(frames)))

        def frames_to(destination: Destination) -> int | None:
            totals = (
                frames + search.last_leg(node, destination)
                for name in destination.on_maps
                for node, frames in entered.get(name, ())
            )
            return best if (best := min(totals, default=UNREACHED)) < UNREACHED else None

        return frames_to

    def explain(self, destination: Destination, sealed: Sealed = ()) -> NoRoute:
        """Why `plan` found no way."""
        search = _Search(self, Obstacles(self.game, self.permissions, sealed, wishful=True), destination, wishful=True)
        route = self._plan(search)
        lacks = dict(lack for leg in (route.legs if route else ()) for lack in search.lacks(leg))
        reason = f": {'; '.join(lacks)}" if lacks else ""
        missing = [condition for condition in lacks.values() if condition is not None]
        return NoRoute(f"no way from {self.game.position()} to {destination.label}{reason}", missing)


class _Search:
    def __init__(
        self, router: Router, obstacles: Obstacles, destination: Destination, *, wishful: bool = False
    ) -> None:
        self._router, self._game, self._obstacles = router, router.game, obstacles
        self._destination, self._last_maps, self._wishful = destination, destination.on_maps, wishful
        self._ways: dict[Hashable, _Ways] = {}
        self._tolls: dict[tuple[str, bool | None], Tolls] = {}
        here = self._game.position()
        area = self._game.atlas.areas[here.map]
        self._start = _Arrival(here, obstacles.lever if area.lever_gates else None)
        self._live = obstacles.here(area)

    def arrival(self, node: Hashable) -> _Arrival:
        return node if isinstance(node, _Arrival) else self._start

    def weight(self, node: Hashable, after: Hashable, _attributes: object) -> int | None:
        way = (self._ways.get(node) or self.ways(node)).get(after)
        return way[0] if way else None

    def ways(self, node: Hashable) -> _Ways:
        if node not in self._ways:
            if node in (_SKY, _TUNNEL):
                landings = self._game.fly_targets() if node == _SKY else (self._game.home(),)
                self._ways[node] = {_Arrival(place, None): (0, None) for place in landings}
            else:
                self._ways[node] = self._ways_from(node)
        return self._ways[node]

    def _view(self, node: Hashable) -> tuple[Area, Tolls]:
        place, lever = self.arrival(node)
        area = self._game.atlas.areas[place.map]
        if node == _START:
            return area, self._live
        if (place.map, lever) not in self._tolls:
            self._tolls[place.map, lever] = self._obstacles.on_arrival(area, lever)
        return area, self._tolls[place.map, lever]

    def _ways_from(self, node: Hashable) -> _Ways:
        place, lever = self.arrival(node)
        area, tolls = self._view(node)
        frames, last_maps = self._router.frames_from(area, tolls, place.cell), self._last_maps
        ways: _Ways = {}
        for exit, index, blind, arrival in self._router.doors(area):
            if frames[index] == UNREACHED or (blind and last_maps and exit.to.map not in last_maps):
                continue
            cost = frames[index] + exit.frames
            if exit.needs is not None and not self._obstacles.has(exit.needs):
                cost += LACKING_FRAMES if self._wishful else UNREACHED
            if cost < UNREACHED:
                after = arrival or _Arrival(exit.to, self._lever_after(exit, lever))
                if after not in ways or cost < ways[after][0]:
                    ways[after] = cost, exit
        if area.outdoors and self._obstacles.has(FLY):
            ways[_SKY] = _FLY_FRAMES, None
        if area.escapable and self._escape_frames is not None:
            ways[_TUNNEL] = self._escape_frames, None
        if place.map in self._last_maps and (cost := self.last_leg(node, self._destination)) < UNREACHED:
            ways[_END] = cost, None
        return ways

    def _lever_after(self, exit: Exit, lever: bool | None) -> bool:
        return self._obstacles.lever if lever is None else lever != exit.pulls_lever

    @cached_property
    def _escape_frames(self) -> int | None:
        if self._obstacles.has(DIG):
            return _DIG_FRAMES
        return _ROPE_FRAMES if any(item.kind is ItemKind.ROPE for item in self._game.bag()) else None

    def _ends(self, node: Hashable, destination: Destination) -> list[Cell]:
        area, _ = self._view(node)
        place, grid = self.arrival(node).place, self._router.grid(area)
        if place.map in destination.maps:
            return [place.cell]
        cells = (stance.place.cell for stance, _ in destination.ends(self._game, place.map, live=node == _START))
        return [cell for cell in cells if cell == place.cell or grid.index(cell) not in grid.traps]

    def last_leg(self, node: Hashable, destination: Destination) -> int:
        area, tolls = self._view(node)
        frames = self._router.frames_from(area, tolls, self.arrival(node).place.cell)
        index = self._router.grid(area).index
        return min((frames[index(cell)] for cell in self._ends(node, destination)), default=UNREACHED)

    def lacks(self, leg: Leg) -> Iterator[tuple[str, Condition | None]]:
        """What a wished-for leg needs that the player has not, in words and as a condition."""
        if isinstance(leg.way, Shortcut):
            return
        node = _START if leg.start == self._start.place else _Arrival(leg.start, self._obstacles.lever)
        area, tolls = self._view(node)
        ends = self._ends(node, self._destination) if leg.way is None else [leg.way.cell]
        shut = {
            cell: b for b in self._obstacles.shut_barriers(area) if not self._obstacles.can_open(b) for cell in b.cells
        }
        boulders = {
            thing.place.cell for thing in area.things if thing.role is Role.BOULDER and self._game.present(thing)
        }
        name, has = title(area.name), self._obstacles.has
        for _, cell in self._router.grid(area).path(self._router.costs(area, tolls), leg.start.cell, ends) or ():
            if cell in shut:
                barrier = shut[cell]
                lack = barrier.open_when if has(barrier.needs) else barrier.needs
                yield f"{name} needs {barrier.wants or lack}", lack
            elif area.at(cell) is Terrain.WATER and not has(SURF):
                yield f"{name} needs Surf", SURF
            elif cell in boulders and not has(STRENGTH):
                yield f"{name} needs Strength", STRENGTH
        if leg.way is not None and not has(leg.way.needs):
            yield f"{name} needs {leg.way.needs}", leg.way.needs
