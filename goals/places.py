"""Being somewhere, and talking to someone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Area, Cell, Place, Role, Stance, Thing
from ledgehop.core.names import Name, NameIndex
from ledgehop.goals.base import Goal, Lookup
from ledgehop.goals.objective import Objective
from ledgehop.tools import Destination, MissionContext, go, make_room, talk_to
from ledgehop.tools.activities.storage import bring_what_is_wanted
from ledgehop.tools.dialogue.policy import Answer
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["InteractGoal", "NavigateGoal"]

_MOST_TALKS = 3
"""Some people battle first and talk afterwards."""


@dataclass
class NavigateGoal(Goal):
    """The player is on a map, or at a `position` on it. The name of a landmark stands for its map and its cell.

    With `until`, that is the goal instead: the player heads for the map to set off a scene on the way.
    """

    target_map: Name
    position: Cell | None = None
    until: Condition | None = None

    def destination(self, ctx: MissionContext) -> Destination:
        where = ctx.locations.landmarks.get(self.target_map) or ctx.game.atlas.areas[self.target_map]
        if isinstance(where, Stance):
            return Destination(str(where.place), stances=(where,))
        if self.position is None:
            return Destination.area(where)
        return Destination.place(_place_on(where, self.position))

    def is_met(self, ctx: MissionContext) -> bool:
        if self.until is not None:
            return self.until.holds(ctx.game)
        here, destination = ctx.game.position(), self.destination(ctx)
        return here.map in destination.maps or any(stance.place == here for stance in destination.stances)

    def objective(self, ctx: MissionContext) -> Objective:
        where = self.but(position=None).destination(ctx)
        return Objective(f"go to {where.label}", where)

    def run(self, ctx: MissionContext) -> None:
        go(ctx, self.destination(ctx), until=self.until)

    def lookups(self) -> Iterator[Lookup]:
        yield "place", self.target_map

    def validate(self, catalog: Catalog) -> None:
        catalog.map_of(self.target_map)
        if self.position is not None:
            _require_cell("position", self.position)
            if catalog.find("place", self.target_map) in catalog.landmarks:
                raise BadInput(f"{self.target_map!r} is a landmark, so it takes no position")


@dataclass
class InteractGoal(Goal):
    """Talk to a person or use a thing until `success` holds. Questions get the `answers`, and then yes.

    The `target` is a name or a cell on `target_map`, or else a landmark, which needs no map.
    """

    target: str | Cell
    target_map: Name | None = None
    success: Condition | None = None
    answers: Sequence[Answer] = ()

    def thing(self, ctx: MissionContext) -> Thing:
        """What the player is to face."""
        atlas, landmarks = ctx.game.atlas, ctx.locations.landmarks
        area = None if self.target_map is None else atlas.areas[self.target_map]
        if not isinstance(self.target, str):
            if area is None:
                raise BadInput("a cell needs its target_map")
            return _thing_at(area, _place_on(area, self.target).cell)
        if area is not None and (self.target in area.named or self.target not in landmarks):
            return area.named[self.target]
        if not isinstance(stance := landmarks[self.target], Stance):
            raise BadInput(f'the landmark {self.target!r} is a whole map; give it a "stand" and a "facing"')
        return _thing_before(atlas.areas[stance.place.map], stance, self.target)

    def is_met(self, ctx: MissionContext) -> bool:
        return _require_condition(self.success).holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.visit(ctx, "talk to", self.thing(ctx))

    def run(self, ctx: MissionContext) -> None:
        thing = self.thing(ctx)
        bring_what_is_wanted(ctx, thing)
        for _ in range(_MOST_TALKS):
            if go(ctx, Destination.thing(thing), until=self.success) is not None and not self.is_met(ctx):
                make_room(ctx)
                talk_to(ctx, thing, self.answers, until=self.success)
            if self.is_met(ctx):
                return

    def lookups(self) -> Iterator[Lookup]:
        yield "map", self.target_map

    def validate(self, catalog: Catalog) -> None:
        _require_condition(self.success)
        landmarks = NameIndex("landmark", catalog.landmarks)
        if not isinstance(self.target, str):
            _require_cell("a target that is not a name", self.target)
            if self.target_map is None:
                raise BadInput("a cell needs its target_map")
        elif self.target_map is None:
            if not landmarks:
                raise BadInput(f"{self.target!r} is not a landmark, so it needs its target_map")
            catalog.find("map", landmarks[self.target])
        elif self.target not in landmarks or catalog.map_of(self.target) != catalog.find("map", self.target_map):
            catalog.find_thing(self.target_map, self.target)


def _require_condition(success: object) -> Condition:
    if not isinstance(success, Condition):
        raise BadInput(f"success must be a condition, not {success!r}")
    return success


def _require_cell(what: str, cell: object) -> None:
    match cell:
        case (int(), int()):
            return
    raise BadInput(f"{what} must be a cell, as in (3, 4), not {cell!r}")


def _place_on(area: Area, cell: Cell) -> Place:
    if not area.contains(cell):
        raise BadInput(f"{cell} is outside {area.name}, which is {area.width} by {area.height}")
    return Place(area.name, *cell)


def _thing_at(area: Area, cell: Cell) -> Thing:
    """What the cartridge has there, or else the bare cell."""
    known = (thing for thing in area.things if thing.place.cell == cell and not thing.wanders)
    return next(known, None) or Thing(f"the cell {cell}", Place(area.name, *cell), Role.FIXTURE)


def _thing_before(area: Area, stance: Stance, name: str) -> Thing:
    """The cell that a landmark faces, to be used from the landmark alone. Without a facing, one thing is in reach."""
    in_reach = {each.facing for thing in area.things for each in area.stances_for(thing) if each.place == stance.place}
    facing = stance.facing or (in_reach.pop() if len(in_reach) == 1 else None)
    if facing is None:
        raise BadInput(f'it is not clear what to use from the landmark {name!r}; give it a "facing"')
    return Thing(name, Place(area.name, *facing.of(stance.place.cell)), Role.FIXTURE, approach=facing)
