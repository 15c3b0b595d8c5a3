"""Where a walk ends."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Place, Stance, Thing
from ledgehop.core.names import title

__all__ = ["Destination"]


@dataclass(frozen=True)
class Destination:
    """Any of some maps, any of some stances, or face to face with any of some things."""

    label: str
    maps: tuple[str, ...] = ()
    stances: tuple[Stance, ...] = ()
    things: tuple[Thing, ...] = ()

    @classmethod
    def area(cls, area: Area) -> Self:
        return cls(title(area.name), maps=(area.name,))

    @classmethod
    def out_of(cls, area: Area) -> Self:
        return cls("another map", maps=tuple(exit.to.map for exit in area.exits if exit.to.map != area.name))

    @classmethod
    def place(cls, place: Place) -> Self:
        return cls(str(place), stances=(Stance(place),))

    @classmethod
    def thing(cls, thing: Thing) -> Self:
        return cls(str(thing), things=(thing,))

    @classmethod
    def nearest(cls, label: str, things: Iterable[Thing]) -> Self:
        return cls(label, things=tuple(things))

    def ends(
        self, game: Readings, map_name: str, *, live: bool, listed: Mapping[Thing, Stance] | None = None
    ) -> Iterator[tuple[Stance, Thing | None]]:
        """The stances on one map. With `live`, people are taken where they stand now, not at their posts.

        Someone who is `listed` is talked to from that stance alone, unless a trainer has walked onto it.
        """
        yield from ((stance, None) for stance in self.stances if stance.place.map == map_name)
        things = [thing for thing in self.things if thing.place.map == map_name]
        actors = game.actors() if live and things else {}
        taken = {cell for actor, cell in actors.items() if not actor.wanders}
        for thing in things:
            stances = game.atlas.areas[map_name].stances_for(thing, actors.get(thing))
            if thing.lurks and not game.present(thing):  # only a step into the ambush brings it out
                stances = [Stance(Place(map_name, *cell)) for cell in thing.line_of_sight]
            if listed and (chosen := listed.get(thing)) in stances and chosen and chosen.place.cell not in taken:
                stances = [chosen]
            yield from ((stance, thing) for stance in stances)

    @property
    def on_maps(self) -> set[str]:
        return {*self.maps, *(stance.place.map for stance in self.stances), *(thing.place.map for thing in self.things)}
