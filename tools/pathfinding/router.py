"""Routes across maps, by cost in frames through what is open now."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from ledgehop.core.conditions import Condition
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import NavigationError
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Cell, Exit, Place, Role, Stance, Terrain, Thing
from ledgehop.core.names import title
from ledgehop.core.permissions import Permissions
from ledgehop.tools.gamedata.locations import Locations
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.grid import UNREACHED, Grid, Step
from ledgehop.tools.pathfinding.mechanisms import allows, path_through
from ledgehop.tools.pathfinding.obstacles import DIG, FLY, LACKING_FRAMES, STRENGTH, SURF, Obstacles, Sealed, Tolls

__all__ = ["Leg", "NoRoute", "Route", "Router", "Shortcut"]

_FLY_FRAMES, _DIG_FRAMES, _ROPE_FRAMES = 480, 420, 600


class NoRoute(NavigationError):
    def __init__(self, message: str, missing: Sequence[Condition] = (), lacks: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.missing = tuple(missing)
        """What the player would need, in the order of the way."""
        self.lacks = tuple(lacks)
        """The same in words."""


class _Arrival(NamedTuple):
    """A region of a map, known by where it is entered and by the lever's position if that matters there."""

    place: Place
    lever: bool | None
    live: bool = False
    """Where the player stands now, with everybody where they are now."""


class _Hub(Enum):
    END = auto()


class _Sky(NamedTuple):
    region: int


class _Tunnel(NamedTuple):
    to: Place


_Node = _Arrival | _Hub | _Sky | _Tunnel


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


class _Way(NamedTuple):
    """The cheapest way known to a node."""

    frames: int
    """From the start."""
    before: _Node
    exit: Exit | None


class _Quarter(NamedTuple):
    """Some maps, and every place at which they are entered from the rest of the world."""

    maps: frozenset[str]
    entries: frozenset[Place]


class Router:
    """Searches the regions of the world, and keeps what it learns of each map for the next search."""

    def __init__(self, game: Readings, locations: Locations) -> None:
        self.game, self.locations = game, locations
        self.permissions = Permissions()
        self._shuns: Callable[[Thing], bool] | None = None
        self.grid = lru_cache(maxsize=None)(Grid)
        self.doors = lru_cache(maxsize=None)(self._doors)
        self.costs = lru_cache(maxsize=48)(self._costs)
        self.frames_from = lru_cache(maxsize=1024)(self._frames_from)
        self.quarter = lru_cache(maxsize=128)(self._quarter)

    def obstacles(self, sealed: Sealed = ()) -> Obstacles:
        return Obstacles(self.game, self.permissions, sealed, shuns=self._shuns)

    def ends(self, destination: Destination, map_name: str, *, live: bool) -> Iterator[tuple[Stance, Thing | None]]:
        """Where a walk may end on one map. The location files say where to stand for the people that they list."""
        return destination.ends(self.game, map_name, live=live, listed=self.locations.stances)

    def keeping_clear_of_ambushes(self, shuns: Callable[[Thing], bool]) -> AbstractContextManager[None]:
        """Of the trainers that `shuns` picks. It is for training, which may well be for that very fight."""
        return self.keeping_clear_of(lambda trainer: trainer.lurks and shuns(trainer))

    @contextmanager
    def keeping_clear_of(self, shuns: Callable[[Thing], bool]) -> Iterator[None]:
        """Of the sight of the unbeaten trainers that `shuns` picks."""
        before, self._shuns = self._shuns, shuns
        try:
            yield
        finally:
            self._shuns = before

    def _doors(self, area: Area) -> list[_Door]:
        doors = []
        for exit in area.exits:
            beyond, here = self.game.atlas.areas[exit.to.map], Place(area.name, *exit.cell)
            blind = not (beyond.outdoors or beyond.escapable) and all(back.to == here for back in beyond.exits)
            arrival = _Arrival(exit.to, None) if beyond.lever_gates is None else None
            doors.append(_Door(exit, self.grid(area).index(exit.cell), blind, arrival))
        return doors

    def _costs(self, area: Area, tolls: Tolls) -> list[int]:
        return self.grid(area).costs(tolls.cells, surf=tolls.surf, ride=tolls.ride, repel=tolls.repel)

    def _frames_from(self, area: Area, tolls: Tolls, start: Cell) -> Sequence[int]:
        return array("i", self.grid(area).flood(self.costs(area, tolls), start, (), tolls.beneath).frames)

    def path(self, area: Area, tolls: Tolls, ends: Collection[Cell]) -> list[Step] | None:
        """The player's own steps to the nearest end. Unlike a route between maps, they heed the map's mechanism."""
        grid, costs, start = self.grid(area), self.costs(area, tolls), self.game.position().cell
        path = grid.path(costs, start, ends, tolls.beneath)
        if path is None or (mechanism := area.mechanism) is None:
            return path
        state = mechanism.state(self.game)
        if allows(mechanism, state, path):
            return path
        return path_through(grid, costs, mechanism, state, grid.index(start, tolls.beneath), ends)

    @cached_property
    def _ways_in(self) -> dict[str, list[tuple[Area, Place]]]:
        ways_in = defaultdict(list)
        for area in self.game.atlas.areas:
            for exit in area.exits:
                ways_in[exit.to.map].append((area, exit.to))
        return ways_in

    def _quarter(self, names: frozenset[str]) -> _Quarter:
        """These maps, with the rest of each building or cave that one of them is part of."""
        areas, maps = self.game.atlas.areas, set(names)
        floors = [name for name in names if not areas[name].outdoors]
        for floor in floors:
            more = {area.name for area, _ in self._ways_in[floor] if not area.outdoors} - maps
            maps |= more
            floors.extend(more)
        entries = [place for name in maps for area, place in self._ways_in[name] if area.name not in maps]
        entries += [Place(name, *landing) for name in maps if (landing := areas[name].landing) is not None]
        return _Quarter(frozenset(maps), frozenset(entries))

    def plan(self, destination: Destination, sealed: Sealed = ()) -> Route | None:
        return _Search(self, self.obstacles(sealed), destination).route()

    def survey(self, *, voyages: bool = False) -> Callable[[Destination], int | None]:
        """One search of all that is reachable, for asking what many destinations cost.

        With `voyages`, that includes what lies beyond an exit that moves the story on.
        """
        search = _Search(self, self.obstacles(), Destination("everywhere"))
        search.takes_voyages = voyages
        search.route()

        def frames_to(destination: Destination) -> int | None:
            totals = (
                frames + search.last_leg(node, destination)
                for name in destination.on_maps
                for node, frames, _ in search.entered[name]
            )
            return best if (best := min(totals, default=UNREACHED)) < UNREACHED else None

        return frames_to

    def challengers(self, destination: Destination) -> list[Thing]:
        """The trainers in whose sight the best way leads."""
        search = _Search(self, self.obstacles(), destination)
        legs = route.legs if (route := search.route()) else ()
        return list(dict.fromkeys(trainer for leg in legs for trainer in search.challengers(leg)))

    def explain(self, destination: Destination, sealed: Sealed = ()) -> NoRoute:
        """Why `plan` found no way."""
        search = _Search(self, Obstacles(self.game, self.permissions, sealed, wishful=True), destination, wishful=True)
        route = search.route()
        lacks = dict(lack for leg in (route.legs if route else ()) for lack in search.lacks(leg))
        reason = f": {'; '.join(lacks)}" if lacks else ""
        missing = [condition for condition in lacks.values() if condition is not None]
        return NoRoute(f"no way from {self.game.position()} to {destination.label}{reason}", missing, [*lacks])


class _Search:
    """Dijkstra's search, over a graph that is worked out as far as it gets.

    Flooding a map is what takes the time, so it passes over every arrival that cannot be part of the best route.
    """

    def __init__(
        self, router: Router, obstacles: Obstacles, destination: Destination, *, wishful: bool = False
    ) -> None:
        self._router, self._game, self._obstacles = router, router.game, obstacles
        self._destination, self._last_maps, self._wishful = destination, destination.on_maps, wishful
        self.takes_voyages = bool(self._last_maps)
        self._tolls: dict[tuple[str, bool | None, bool], Tolls] = {}
        self._start = self._arrival(self._game.position())._replace(live=True)
        self._best: dict[_Node, _Way] = {}
        self.entered: dict[str, list[tuple[_Arrival, int, Sequence[int]]]] = defaultdict(list)
        """For each map, the arrivals that count: what each costs, and the frames from it to every cell."""

    def _arrival(self, place: Place) -> _Arrival:
        return _Arrival(place, self._obstacles.lever if self._game.atlas.areas[place.map].lever_gates else None)

    def route(self) -> Route | None:
        quarter = self._router.quarter(frozenset(self._last_maps))
        entries_left: set[_Node] = set(map(self._arrival, quarter.entries))
        best, order = self._best, count()
        queue: list[tuple[int, int, _Node]] = [(0, next(order), self._start)]
        while queue:
            spent, _, node = heappop(queue)
            if node is _Hub.END:
                return self._route_found()
            if node in best and spent > best[node].frames:
                continue
            entries_left.discard(node)
            if not isinstance(node, _Arrival):
                ways = self._landings(node)
            elif quarter.entries and not entries_left and node.place.map not in quarter.maps:
                continue  # every way in has been found, so the rest of the world has nothing to add
            elif self._is_detour(node, spent):
                continue
            else:
                ways = self._ways_from(node, spent)
            for after, frames, exit in ways:
                if (known := best.get(after)) is None or spent + frames < known.frames:
                    best[after] = _Way(spent + frames, node, exit)
                    heappush(queue, (spent + frames, next(order), after))
        return None

    def _route_found(self) -> Route:
        legs: list[Leg] = []
        node: _Node = _Hub.END
        while node != self._start:
            frames, before, exit = self._best[node]
            way: Exit | Shortcut | None = exit
            if not isinstance(before, _Arrival):
                assert isinstance(node, _Arrival)
                way, before = Shortcut(node.place, by_air=isinstance(before, _Sky)), self._best[before].before
            assert isinstance(before, _Arrival)
            legs.append(Leg(before.place, way, frames - (0 if before.live else self._best[before].frames)))
            node = before
        return Route(tuple(reversed(legs)), self._best[_Hub.END].frames)

    def _is_detour(self, node: _Arrival, spent: int) -> bool:
        """Whether an earlier arrival on its map walks to it as soon. Most cells along a map's edge are like that."""
        if not (earlier := self.entered[node.place.map]):
            return False
        grid = self._router.grid(self._game.atlas.areas[node.place.map])
        index = grid.index(node.place.cell)
        return index not in grid.traps and any(
            before + frames[index] <= spent and other.lever == node.lever and not other.live
            for other, before, frames in earlier
        )

    def _view(self, node: _Arrival) -> tuple[Area, Tolls]:
        place, lever, live = node
        area, key = self._game.atlas.areas[place.map], (place.map, lever, live)
        if key not in self._tolls:
            self._tolls[key] = self._obstacles.here(area) if live else self._obstacles.on_arrival(area, lever)
        return area, self._tolls[key]

    def _landings(self, hub: _Sky | _Tunnel) -> Iterator[tuple[_Node, int, Exit | None]]:
        if isinstance(hub, _Sky):
            areas = self._game.atlas.areas
            places = [place for place in self._game.fly_targets() if areas[place.map].region == hub.region]
        else:
            places = [hub.to]
        return ((_Arrival(place, None), 0, None) for place in places)

    def _ways_from(self, node: _Arrival, spent: int) -> Iterator[tuple[_Node, int, Exit | None]]:
        """Each node that it leads to, with the frames and the exit that get there."""
        area, tolls = self._view(node)
        frames, last_maps = self._router.frames_from(area, tolls, node.place.cell), self._last_maps
        self.entered[area.name].append((node, spent, frames))
        for exit, index, blind, arrival in self._router.doors(area):
            if frames[index] == UNREACHED or (blind and last_maps and exit.to.map not in last_maps):
                continue
            if exit.moves_story_on and not (self.takes_voyages and self._obstacles.has(exit.needs)):
                continue  # it is never wished for
            cost = frames[index] + exit.frames
            if exit.needs is not None and not self._obstacles.has(exit.needs):
                cost += LACKING_FRAMES if self._wishful else UNREACHED
            if cost < UNREACHED:
                yield arrival or _Arrival(exit.to, self._lever_after(exit, node.lever)), cost, exit
        if area.outdoors and self._flies:
            yield _Sky(area.region), _FLY_FRAMES, None
        if area.escapable and self._escape_frames is not None and (mouth := self._game.escape_to(area.name)):
            yield _Tunnel(mouth), self._escape_frames, None
        if area.name in last_maps and (cost := self.last_leg(node, self._destination)) < UNREACHED:
            yield _Hub.END, cost, None

    def _lever_after(self, exit: Exit, lever: bool | None) -> bool:
        return self._obstacles.lever if lever is None else lever != exit.pulls_lever

    @cached_property
    def _flies(self) -> bool:
        return self._obstacles.has(FLY)

    @cached_property
    def _escape_frames(self) -> int | None:
        if self._obstacles.moving_boulders:
            return None
        if self._obstacles.has(DIG):
            return _DIG_FRAMES
        return _ROPE_FRAMES if any(item.kind is ItemKind.ROPE for item in self._game.bag()) else None

    def _ends(self, node: _Arrival, destination: Destination) -> list[Cell]:
        area, _ = self._view(node)
        place, grid = node.place, self._router.grid(area)
        if place.map in destination.maps:
            return [place.cell]
        cells = (stance.place.cell for stance, _ in self._router.ends(destination, place.map, live=node.live))
        return [cell for cell in cells if cell == place.cell or grid.index(cell) not in grid.traps]

    def last_leg(self, node: _Arrival, destination: Destination) -> int:
        area, tolls = self._view(node)
        frames = self._router.frames_from(area, tolls, node.place.cell)
        index = self._router.grid(area).index
        return min((frames[index(cell)] for cell in self._ends(node, destination)), default=UNREACHED)

    def _walk(self, leg: Leg) -> list[Cell]:
        if isinstance(leg.way, Shortcut):
            return []
        node = self._start if leg.start == self._start.place else _Arrival(leg.start, self._obstacles.lever)
        area, tolls = self._view(node)
        ends = self._ends(node, self._destination) if leg.way is None else [leg.way.cell]
        path = self._router.grid(area).path(self._router.costs(area, tolls), leg.start.cell, ends, tolls.beneath)
        return [step.to for step in path or () if step.beneath is None]

    def challengers(self, leg: Leg) -> list[Thing]:
        cells, area = set(self._walk(leg)), self._game.atlas.areas[leg.start.map]
        return [trainer for trainer in self._obstacles.watchers(area) if not cells.isdisjoint(trainer.line_of_sight)]

    def lacks(self, leg: Leg) -> Iterator[tuple[str, Condition | None]]:
        """What a wished-for leg needs that the player has not, in words and as a condition."""
        if isinstance(leg.way, Shortcut):
            return
        area = self._game.atlas.areas[leg.start.map]
        shut = {
            cell: b for b in self._obstacles.shut_barriers(area) if not self._obstacles.can_open(b) for cell in b.cells
        }
        boulders = {
            thing.place.cell for thing in area.things if thing.role is Role.BOULDER and self._game.present(thing)
        }
        name, has = title(area.name), self._obstacles.has
        for cell in self._walk(leg):
            if cell in shut:
                barrier = shut[cell]
                lack = barrier.open_when if has(barrier.needs) else barrier.needs
                hint = " (give it yourself, or --allow one-time lets the bot)" * barrier.forces_choice
                yield f"{name} needs {barrier.wants or lack}{hint}", lack
            elif area.at(cell) is Terrain.WATER and not has(SURF):
                yield f"{name} needs Surf", SURF
            elif cell in boulders and not has(STRENGTH):
                yield f"{name} needs Strength", STRENGTH
        if leg.way is not None and not has(leg.way.needs):
            yield f"{name} needs {leg.way.wants or leg.way.needs}", leg.way.needs
