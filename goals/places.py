"""Being somewhere, and talking to someone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Cell, Place
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup
from ledgehop.tools import Destination, MissionContext, go, make_room, talk_to
from ledgehop.tools.activities.storage import bring_what_is_wanted
from ledgehop.tools.dialogue.policy import Answer
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["InteractGoal", "NavigateGoal"]

_MOST_TALKS = 3
"""Some people battle first and talk afterwards."""


@dataclass
class NavigateGoal(Goal):
    """The player is on a map, or at a `position` on it.

    With `until`, that is the goal instead: the player heads for the map to set off a scene on the way.
    """

    target_map: Name
    position: Cell | None = None
    until: Condition | None = None

    def is_met(self, ctx: MissionContext) -> bool:
        if self.until is not None:
            return self.until.holds(ctx.game)
        here = ctx.game.position()
        on_map = here.map == ctx.game.atlas.areas[self.target_map].name
        return on_map and (self.position is None or here.cell == tuple(self.position))

    def run(self, ctx: MissionContext) -> None:
        area = ctx.game.atlas.areas[self.target_map]
        if self.position is None:
            go(ctx, Destination.area(area), until=self.until)
        elif area.contains(self.position):
            go(ctx, Destination.place(Place(area.name, *self.position)), until=self.until)
        else:
            raise BadInput(f"{self.position} is outside {area.name}, which is {area.width} by {area.height}")

    def lookups(self) -> Iterator[Lookup]:
        yield "map", self.target_map


@dataclass
class InteractGoal(Goal):
    """Talk to a person or use a thing until `success` holds. Questions get the `answers`, and then yes."""

    target: str
    target_map: Name
    success: Condition
    answers: Sequence[Answer] = ()

    def is_met(self, ctx: MissionContext) -> bool:
        return self.success.holds(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        thing = ctx.game.atlas.thing(self.target_map, self.target)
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
        catalog.find_thing(self.target_map, self.target)
        if not isinstance(self.success, Condition):
            raise BadInput(f"success must be a condition, not {self.success!r}")
