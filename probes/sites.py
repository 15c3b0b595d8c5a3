"""The doors and people of a city. The cartridge says where to look, and a visit says what is there."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Area, Atlas, Direction, Exit, Place, Role, Stance, Terrain, Thing
from ledgehop.core.names import title
from ledgehop.core.prompts import Choice, Shop
from ledgehop.tools import Destination, MissionContext, go, settle
from ledgehop.tools.gamedata.entry_checks import city_of, standing_places
from ledgehop.tools.gamedata.location_files import Center, Entry, Gym, Landmark, Mart, Post
from ledgehop.tools.gamedata.locations import cities


@dataclass(frozen=True, eq=False)
class Door:
    city: str
    outside: Area
    exit: Exit

    def __str__(self) -> str:
        return f"the door to {title(self.exit.to.map)} at {Place(self.outside.name, *self.exit.cell)}"

    @property
    def kind(self) -> type[Entry]:
        return Landmark

    def describes(self, entry: Entry) -> bool:
        return (entry.outside, entry.door) == (self.outside.name, self.exit.cell)

    @cached_property
    def destination(self) -> Destination:
        return Destination(str(self), stances=tuple(map(Stance, self._thresholds)))

    @cached_property
    def _thresholds(self) -> dict[Place, Direction]:
        """Each place that is one step short of going through, with that step."""
        area, cell = self.outside, self.exit.cell
        if self.exit.push is not None:
            return {Place(area.name, *cell): self.exit.push}
        taken = {exit.cell for exit in area.exits if exit.automatic}
        starts = ((way.of(cell, -1), way) for way in Direction)
        return {Place(area.name, *at): way for at, way in starts if at not in taken and area.at(at) is not Terrain.WALL}

    def is_open(self, ctx: MissionContext) -> bool:
        shut = (barrier for barrier in self.outside.barriers if not barrier.open_when.holds(ctx.game))
        return not any(self.exit.cell in barrier.cells for barrier in shut)

    def visit(self, ctx: MissionContext) -> Landmark:
        go(ctx, self.destination)
        ctx.game.walk([self._thresholds[ctx.game.position()]])
        ctx.game.wait()
        if (inside := ctx.game.position().map) == self.outside.name:
            raise GoalFailed("it did not open")
        return Landmark(map=inside, outside=self.outside.name, door=self.exit.cell)


@dataclass(frozen=True, eq=False)
class Person:
    city: str
    kind: type[Post]
    door: Door
    thing: Thing

    def __str__(self) -> str:
        return str(self.thing)

    def describes(self, entry: Entry) -> bool:
        return isinstance(entry, Post) and (entry.map, entry.person) == (self.thing.place.map, self.thing.name)

    @property
    def destination(self) -> Destination:
        return Destination.thing(self.thing)

    def is_open(self, ctx: MissionContext) -> bool:
        game, thing = ctx.game, self.thing
        # The story may have them stand elsewhere for a while, as Norman does in his lobby.
        at_post = thing.wanders or game.actors().get(thing, thing.place.cell) == thing.place.cell
        return at_post and game.present(thing) and (thing.needs is None or thing.needs.holds(game))

    def visit(self, ctx: MissionContext) -> Post:
        game = ctx.game
        if game.atlas.areas[game.position().map].outdoors or city_of(game.atlas, game.position().map) != self.city:
            self.door.visit(ctx)
        go(ctx, self.destination)
        if any(cell != thing.place.cell for thing, cell in game.actors().items() if thing.line_of_sight):
            self.door.visit(ctx)  # a trainer who came over may be in the way, and is back in place on the next entry
            go(ctx, self.destination)
        go(ctx, self._front(ctx))
        post = self.kind(
            map=game.position().map,
            outside=self.door.outside.name,
            door=self.door.exit.cell,
            stand=game.position().cell,
            facing=game.facing().button,
            person=self.thing.name,
        )
        if self.kind is Mart:
            self._open_shop(ctx)
        elif self.kind is Center:
            self._heal(ctx)
        return post  # a word to a gym leader would start the battle

    def _front(self, ctx: MissionContext) -> Destination:
        """One side to stand on, whichever way the player came: the quickest from the door that can be reached."""
        for stance in standing_places(ctx.game.atlas.areas[self.thing.place.map], self.thing):
            front = Destination(str(self), stances=(stance,))
            if ctx.router.plan(front) is not None:
                return front
        return self.destination

    def _heal(self, ctx: MissionContext) -> None:
        game = ctx.game
        game.interact()
        settle(ctx)
        outside = self.door.outside
        is_home = outside.landing is None or game.home().map == outside.name  # the Trainer Tower has no landing
        if not (is_home and all(pokemon.rested for pokemon in game.party())):
            raise GoalFailed("talking did not heal the party")

    def _open_shop(self, ctx: MissionContext) -> None:
        ctx.game.interact()
        match settle(ctx, until=(Choice,) if self.thing.role is Role.VENDING_MACHINE else (Shop,)):
            case Shop():
                return
            case Choice(options=labels) if any(label in ctx.game.dex.items for label in labels):
                return
        raise GoalFailed("no shop with a list of goods opened")


Site = Door | Person


def sites(atlas: Atlas, city: str) -> Iterator[Site]:
    outside = cities(atlas)[city]
    ways_in = {exit.cell: exit for exit in outside.exits if not (atlas.areas[exit.to.map].outdoors or exit.carries)}
    doors = [Door(city, outside, exit) for exit in ways_in.values()]
    yield from doors
    entrances = _entrances(atlas, doors)
    for kind in (Center, Mart, Gym):
        for thing in atlas.things(*kind.roles):
            if city_of(atlas, thing.place.map) == city and thing.place.map in entrances:
                yield Person(city, kind, entrances[thing.place.map], thing)


def _entrances(atlas: Atlas, doors: list[Door]) -> dict[str, Door]:
    """For each map indoors, the first of the doors that the fewest stairs separate it from."""
    entrances: dict[str, Door] = {}
    queue = deque((door.exit.to.map, door) for door in doors)
    while queue:
        name, door = queue.popleft()
        if name not in entrances and not atlas.areas[name].outdoors:
            entrances[name] = door
            queue.extend((exit.to.map, door) for exit in atlas.areas[name].exits)
    return entrances
