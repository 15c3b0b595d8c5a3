"""A goal as it describes itself to somebody else who is to reach it, such as a model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Self

from ledgehop.core.dex import Item, Species
from ledgehop.core.maps import Area, Habitat, Thing
from ledgehop.core.names import Name, title
from ledgehop.tools import Destination, MissionContext
from ledgehop.tools.activities.catching import HuntingGround

__all__ = ["Objective", "in_place", "wild_places"]


@dataclass(frozen=True)
class Objective:
    words: str
    destination: Destination | None = None
    opponent: Thing | None = None
    wares: Mapping[Item, int] = field(default_factory=dict)
    to_catch: Species | None = None
    training: bool = False

    @classmethod
    def visit(cls, ctx: MissionContext, words: str, thing: Thing) -> Self:
        namesakes = [each for each in ctx.game.atlas.areas[thing.place.map].things if each.name == thing.name]
        return cls(f"{words} {thing}", Destination.nearest(str(thing), namesakes or [thing]))

    @classmethod
    def beat(cls, trainer: Thing) -> Self:
        return cls(f"beat {trainer}", Destination.thing(trainer), opponent=trainer)

    @classmethod
    def shop(cls, ctx: MissionContext, wares: Mapping[Item, int], city: Name | None) -> Self:
        clerks = [clerk for clerk in ctx.locations.clerks(city) if any(item in clerk.stock for item in wares)]
        listed = ", ".join(f"{count} {item.name}" for item, count in wares.items())
        return cls(f"buy {listed}{in_place(city)}", Destination.nearest("the shop", clerks), wares=wares)


def in_place(place: Name | None) -> str:
    return "" if place is None else f" in {title(place) if isinstance(place, str) and '_' in place else place}"


def wild_places(ctx: MissionContext, name: Name | None = None, species: Species | None = None) -> Destination:
    """The grass of one map, or else any map where something, or a species, lives on land."""
    areas = ctx.game.atlas.areas
    if name is not None:
        return _grass(areas[name])
    homes = (
        area.name
        for area in areas
        if any(each.habitat is Habitat.LAND and species in (None, each.species) for each in area.encounters)
    )
    return Destination("wild Pokémon", maps=tuple(homes))


@lru_cache(maxsize=16)
def _grass(area: Area) -> Destination:
    grass = HuntingGround(area, Habitat.LAND).destination()
    return grass if grass.stances else Destination.area(area)
