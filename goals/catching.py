"""Owning a species."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.maps import Habitat, Role
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup
from ledgehop.tools import Destination, MissionContext, catch, go
from ledgehop.tools.catalog import Catalog
from ledgehop.tools.standing import catch_standing

__all__ = ["CatchGoal", "CatchStandingGoal", "FishGoal"]


@dataclass
class CatchGoal(Goal):
    """The Pokédex lists a species as caught. Balls are bought when the bag has none."""

    species: Name
    target_map: Name | None = None

    _habitat: ClassVar[Habitat | None] = None

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.owns(ctx.game.dex.species[self.species])

    def run(self, ctx: MissionContext) -> None:
        areas = None if self.target_map is None else [ctx.game.atlas.areas[self.target_map]]
        catch(ctx, [ctx.game.dex.species[self.species]], areas, habitat=self._habitat)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("species", self.species), ("map", self.target_map))

    def validate(self, catalog: Catalog) -> None:
        catalog.require_wild(self.species, self.target_map)


@dataclass
class FishGoal(CatchGoal):
    """As `CatchGoal`, with a rod from the bag."""

    _habitat = Habitat.ROD


@dataclass
class CatchStandingGoal(CatchGoal):
    """A Pokémon that stands on a map is caught. It gives one chance, so balls are bought first."""

    ball: Name | None = None
    """Thrown if the bag holds it. A Master Ball is used only when named here."""

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        species = game.dex.species[self.species]
        area = None if self.target_map is None else game.atlas.areas[self.target_map].name
        standing = [
            thing
            for thing in game.atlas.things(Role.POKEMON)
            if thing.species is species and game.present(thing) and area in (None, thing.place.map)
        ]
        if not standing:
            raise GoalFailed(f"no {species.name} stands anywhere{'' if area is None else f' in {area}'} any more")
        thing = go(ctx, Destination.nearest(species.name, standing)) if len(standing) > 1 else standing[0]
        assert thing is not None
        catch_standing(ctx, thing, None if self.ball is None else game.dex.items[self.ball])

    def lookups(self) -> Iterator[Lookup]:
        yield from (*super().lookups(), ("item", self.ball))

    def validate(self, catalog: Catalog) -> None:
        species = catalog.find("species", self.species)
        if self.target_map is not None:
            catalog.find_thing(self.target_map, species)
        elif not any(species in things for things in catalog.things.values()):
            raise BadInput(f"{species} does not stand on any map")
