"""Getting there: follow a route leg by leg, through every interruption."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import Impossible, NavigationError
from ledgehop.core.keys import Touch, UseBeside, UseMove
from ledgehop.core.maps import Area, Barrier, Cell, Exit, Place, Role, Terrain, Thing
from ledgehop.core.names import title
from ledgehop.core.state import TravelMode
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.menus.bag import make_room, of_kind
from ledgehop.tools.menus.party import use_field_move, use_item
from ledgehop.tools.navigation.puzzles import Locksmith, turn_to
from ledgehop.tools.navigation.repels_and_bicycle import use_repel_and_bicycle
from ledgehop.tools.navigation.survival import POISONED_STEPS, poisoned
from ledgehop.tools.pathfinding.challenging import first_watcher, stance_to_challenge
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.grid import Step
from ledgehop.tools.pathfinding.obstacles import DIG, Obstacles, Tolls
from ledgehop.tools.pathfinding.router import Leg, NoRoute, Shortcut

__all__ = ["Lookout", "solve_puzzle", "travel"]

Lookout = Callable[[Thing | None], None]
"""Called before each stretch of walking, with the first trainer who will challenge the player on it."""

_WAYLAY_FRAMES, _GLANCE_FRAMES = 480, 2
"""Enough for the longest round that anybody paces, and how often to look meanwhile."""
_MOST_VISITS = 12
_WAIT_FRAMES = 24
_PATIENT_WAITS, _MOST_WAITS = 10, 150


def travel(
    ctx: MissionContext, destination: Destination, policy: Policy | None = None, lookout: Lookout | None = None
) -> Thing | None:
    """Go to a destination, and return the thing that the player then faces, if it names any.

    This is navigation alone. `go` also looks after the party on the way.
    """
    with ctx.using(policy):
        return _Trip(ctx, destination, lookout, set()).run()


def solve_puzzle(ctx: MissionContext, area: Area, barrier: Barrier) -> None:
    """Open a barrier for its own sake. Some shut no way, but bring wild Pokémon out."""
    if not ctx.router.obstacles().has(barrier.needs) and barrier.needs is not None:
        raise NoRoute(f"{title(area.name)} needs {barrier.wants or barrier.needs}", [barrier.needs])
    Locksmith(ctx, partial(travel, ctx)).open(area, barrier)


class _Replan(Exception):
    """The rest of the route no longer holds."""


class _Trip:
    def __init__(
        self,
        ctx: MissionContext,
        destination: Destination,
        lookout: Lookout | None,
        sealed: set[Barrier | Thing],
    ) -> None:
        self._ctx, self._game, self._router = ctx, ctx.game, ctx.router
        self._destination, self._lookout, self._sealed = destination, lookout, sealed
        self._visits: Counter[Hashable] = Counter()
        self._given_up: set[Thing] = set()
        """The boulders that this trip found no way past."""
        self._spoken_to: set[Thing] = set()
        self._waits = 0
        self._legs_ahead: Sequence[Leg] = ()

    def run(self) -> Thing | None:
        settle(self._ctx)
        self._refuse_to_leave_the_league()
        while True:
            self._note_visit("route")
            if self._lookout is not None:
                self._lookout(None)
            route = self._router.plan(self._destination, self._sealed)
            if route is None and self._undo_pushes():
                continue
            if route is None:
                raise self._router.explain(self._destination, self._sealed)
            if len(route.legs) > 1:
                self._ctx.note(
                    "route", to=self._destination.label, frames=route.frames, maps=[leg.start.map for leg in route.legs]
                )
            try:
                for index, leg in enumerate(route.legs):
                    self._legs_ahead, self._waits = route.legs[index:], 0
                    if leg.way is None:
                        return self._arrive(self._game.atlas.areas[leg.start.map])
                    if isinstance(leg.way, Shortcut):
                        self._shortcut(leg.way)
                    else:
                        self._leave(self._game.atlas.areas[leg.start.map], leg.way)
            except _Replan:
                continue

    def _undo_pushes(self) -> bool:
        """Boulders that somebody has pushed into a jam are back at their posts when the map is entered again."""
        boulders = {thing: cell for thing, cell in self._game.actors().items() if thing.role is Role.BOULDER}
        if self._given_up.isdisjoint(boulders) or all(cell == thing.place.cell for thing, cell in boulders.items()):
            return False
        try:
            self._locksmith().put_boulders_back(self._game.atlas.areas[self._game.position().map])
        except NoRoute:
            return False
        self._sealed -= self._given_up
        self._given_up.clear()
        return True

    def _refuse_to_leave_the_league(self) -> None:
        """Before any medicine is spent. A player's save has no earlier checkpoint, so no retry would get out."""
        here, rooms = self._game.position(), {room for room, _ in self._game.atlas.league}
        if self._ctx.permissions.own_game or here.map not in rooms or not rooms.isdisjoint(self._destination.on_maps):
            return
        outside = Destination.nearest("a healer", self._ctx.locations.healers())
        if self._router.plan(outside) is None and self._router.plan(self._destination) is None:
            raise Impossible(
                f"no way from {here} to {self._destination.label}: the league's doors are shut behind the player"
            )

    def _note_visit(self, why: str) -> None:
        """Coming back to one spot again and again with nothing changed is a loop."""
        here = self._game.position()
        key = why, here, hash(self._game.milestone())
        self._visits[key] += 1
        if self._visits[key] > _MOST_VISITS:
            said = next((event["text"] for event in reversed(self._ctx.recent) if event["event"] == "text"), None)
            if said and not self._game.bag_room():  # somebody may bar the way until their gift is taken
                make_room(self._ctx)
                self._visits.clear()
                return
            last_words = f"; the game last said {said!r}" if said else ""
            raise NavigationError(
                f"no progress towards {self._destination.label}: back at {here} again and again{last_words}"
            )

    def _shortcut(self, shortcut: Shortcut) -> None:
        if shortcut.by_air:
            use_field_move(self._ctx, "Fly", to=shortcut.to)
        elif DIG.holds(self._game):
            use_field_move(self._ctx, "Dig")
        else:
            use_item(self._ctx, of_kind(self._ctx, ItemKind.ROPE)[0])
        if self._game.position() != shortcut.to:
            raise _Replan

    def _leave(self, area: Area, exit: Exit) -> None:
        game = self._game
        if exit.carries:
            self._be_carried(area, exit)
            return
        if exit.key is not None:
            self._locksmith().turn(area, exit.key)
            if exit.pulls_lever:
                return
        while True:
            self._stretch(area, [exit.cell], exit)
            here = game.position()
            if here.map == exit.to.map and (here.map != area.name or here == exit.to):
                return

    def _be_carried(self, area: Area, exit: Exit) -> None:
        assert exit.key is not None
        while self._game.position() != Place(area.name, *exit.cell):
            self._stretch(area, [exit.cell])
        self._locksmith().turn(area, exit.key, exit.push)
        if self._game.position() != exit.to:
            raise _Replan

    def _arrive(self, area: Area) -> Thing | None:
        game = self._game
        while True:
            here = game.position()
            if here.map in self._destination.maps:
                return None
            if here.map != area.name:
                raise _Replan
            ends = list(self._router.ends(self._destination, area.name, live=True))
            stance, thing = next((end for end in ends if end[0].place == here), (None, None))
            if stance is None:
                if any(each is not None and each.wanders for _, each in ends) and self._waylay(here):
                    continue
                grid = self._router.grid(area)
                self._stretch(area, [end.place.cell for end, _ in ends if grid.index(end.place.cell) not in grid.traps])
            elif stance.facing in (None, game.facing()):
                return thing
            elif stance.facing is not None:
                self._note_visit("turn")
                turn_to(self._ctx, stance.facing)

    def _waylay(self, here: Place) -> bool:
        """Somebody who never stops cannot be caught up with. So where a chase has been before, wait for them."""
        if not self._visits["walk", here, hash(self._game.milestone())]:
            return False
        self._note_visit("waylay")
        for _ in range(_WAYLAY_FRAMES // _GLANCE_FRAMES):
            self._game.idle(_GLANCE_FRAMES)
            settle(self._ctx)
            if any(stance.place == here for stance, _ in self._router.ends(self._destination, here.map, live=True)):
                return True
        return False

    def _stretch(self, area: Area, ends: list[Cell], exit: Exit | None = None) -> None:
        """Walk towards the nearest end until anything happens, and deal with that."""
        game, here = self._game, self._game.position()
        if here.map != area.name:
            raise _Replan
        obstacles, grid = self._router.obstacles(self._sealed), self._router.grid(area)
        path = None
        for patient in (True,) if self._waits < _PATIENT_WAITS else (False, True):
            costs = self._router.costs(area, tolls := obstacles.here(area, patient=patient))
            if (path := self._router.path(area, tolls, ends)) is not None:
                break
        if path is None:
            if area.mechanism is not None and grid.path(costs, here.cell, ends, tolls.beneath) is not None:
                self._start_over(area, obstacles, tolls)
            raise _Replan
        if not path and exit is not None and (exit.automatic or self._visits["walk", here, hash(game.milestone())]):
            path, exit = (
                grid.neighbours(costs, here.cell, tolls.beneath)[:1],
                None,
            )  # stairs work only when stepped on afresh
        if len(path) > POISONED_STEPS and poisoned(self._ctx):
            path, exit = path[:POISONED_STEPS], None
        self._ctx.progress.path = tuple([Place(area.name, *step.to) for step in path])

        clear, blocker = self._clear_part(area, obstacles, path)
        watcher = first_watcher(obstacles.watchers(area), path[:clear])
        if self._lookout is not None:
            self._lookout(watcher)
        if isinstance(blocker, Barrier) and not isinstance(blocker.keys[0], UseMove | Touch | UseBeside):
            clear = 0  # its key is elsewhere
        if not (isinstance(blocker, Thing) and blocker.wanders):
            self._note_visit("walk")
        if clear or blocker is None:
            if (stint := use_repel_and_bicycle(self._ctx, area, path[:clear], self._legs_ahead)) < clear:
                clear, exit = stint, None
                watcher = first_watcher(obstacles.watchers(area), path[:clear])
            if watcher is not None and self._speak_first(area, tolls, path[:clear], watcher):
                return
            onward = [exit.push] if blocker is None and exit is not None and exit.push is not None else []
            game.walk([step.direction for step in path[:clear]] + onward)
            settle(self._ctx)
        elif isinstance(blocker, Barrier):
            self._open(area, blocker, path[0])
        elif not isinstance(blocker, Thing):
            turn_to(self._ctx, path[0].direction)
            use_field_move(self._ctx, "Surf")
        elif blocker.role is not Role.BOULDER:
            self._wait_for(blocker, grid.neighbours(costs, here.cell, tolls.beneath), path[0])
        elif not self._push_through(area, blocker, ends):
            self._sealed.add(blocker)
            self._given_up.add(blocker)
            raise _Replan

    def _start_over(self, area: Area, obstacles: Obstacles, tolls: Tolls) -> None:
        """A mechanism that has shut the way is as it was at first when the map is entered again."""
        self._note_visit("mechanism")
        exits = {exit.cell: exit for exit in area.exits if exit.to.map != area.name and obstacles.has(exit.needs)}
        if (path := self._router.path(area, tolls, exits)) is None:
            raise NavigationError(f"no way out of {title(area.name)} is left from {self._game.position()}")
        self._leave(area, exits[path[-1].to if path else self._game.position().cell])

    def _speak_first(self, area: Area, tolls: Tolls, path: list[Step], trainer: Thing) -> bool:
        """Set out to challenge a trainer who would see the player anyway. False if that saves nothing."""
        game, router, start = self._game, self._router, self._game.position().cell
        stance = None if trainer in self._spoken_to else stance_to_challenge(router, area, tolls, start, path, trainer)
        if stance is None or stance.facing is None:
            return False
        steps = router.grid(area).path(router.costs(area, tolls), start, [stance.place.cell]) or []
        if self._clear_part(area, router.obstacles(self._sealed), steps)[1] is not None:
            return False
        if game.travel_mode() is TravelMode.CYCLING and any(step.to in area.footpaths for step in steps):
            return False
        game.walk([step.direction for step in steps])
        settle(self._ctx)
        if game.position() == stance.place:
            self._spoken_to.add(trainer)
            turn_to(self._ctx, stance.facing)
            game.interact()
            settle(self._ctx)
        return True

    def _push_through(self, area: Area, boulder: Thing, ends: list[Cell]) -> bool:
        if self._locksmith(boulder).shove(area, boulder, ends):
            return True
        boulders = [thing for thing in area.things if thing.role is Role.BOULDER]
        return self._locksmith(*boulders).clear_way(area, ends)

    def _clear_part(
        self, area: Area, obstacles: Obstacles, path: list[Step]
    ) -> tuple[int, Barrier | Thing | Terrain | None]:
        """How many steps can simply be walked, and what comes then."""
        moved = () if area.mechanism is None else area.mechanism.moves
        actors = {cell: thing for thing, cell in self._game.actors().items() if thing.actor not in moved}
        shut = {cell: each for each in obstacles.barriers_in_the_way(area, actors) if each.keys for cell in each.cells}
        afloat, wet = self._game.travel_mode() is TravelMode.SURFING, Terrain.WATER in area.terrain
        for index, (_, cell, beneath) in enumerate(path):
            if beneath is not None:
                continue
            if blocker := shut.get(cell) or actors.get(cell):
                return index, blocker
            if wet:
                was_afloat, afloat = afloat, area.at(cell) is Terrain.WATER
                if afloat and not was_afloat:
                    return index, Terrain.WATER
        return len(path), None

    def _wait_for(self, walker: Thing, neighbours: list[Step], blocked: Step) -> None:
        self._waits += 1
        if self._waits > _MOST_WAITS:
            raise NavigationError(f"{walker} has blocked the way to {self._destination.label} for a minute")
        retreats = [step.direction for step in neighbours if step != blocked]
        if retreats and self._waits % _PATIENT_WAITS == 0:  # the player may stand on its only way out
            self._game.walk([retreats[self._waits // _PATIENT_WAITS % len(retreats)]])
            settle(self._ctx)
            self._game.idle(8 * _WAIT_FRAMES)
        self._game.idle(_WAIT_FRAMES)
        settle(self._ctx)

    def _open(self, area: Area, barrier: Barrier, step: Step) -> None:
        before = self._game.position()
        try:
            self._locksmith(barrier).open(area, barrier, step.direction)
        except NoRoute:  # the key lies on the far side
            self._sealed.add(barrier)
            raise _Replan from None
        if self._game.position() != before:
            raise _Replan

    def _locksmith(self, *working_on: Barrier | Thing) -> Locksmith:
        def reach(destination: Destination) -> None:
            keeper = _Trip(self._ctx, destination, self._lookout, {*self._sealed, *working_on}).run()
            if self._lookout and keeper and keeper.beaten is not None and not keeper.beaten.holds(self._game):
                self._lookout(keeper)  # the key is a battle

        return Locksmith(self._ctx, reach)
