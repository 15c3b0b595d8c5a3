"""Owning a species."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import ClassVar

from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import Item
from ledgehop.core.errors import BadInput, Impossible
from ledgehop.core.filters import Filter, MinLevel
from ledgehop.core.maps import Area, Habitat, Role, Thing
from ledgehop.core.names import Name, title
from ledgehop.core.state import Pokemon
from ledgehop.goals.base import Lookup, Origin, require_count
from ledgehop.goals.choosy import ChoosyOwnGoal
from ledgehop.goals.objective import Objective, in_place, wild_places
from ledgehop.goals.owning import OwnGoal
from ledgehop.tools import Destination, MissionContext, catch
from ledgehop.tools.activities.standing_pokemon import TRYING_FRAMES, catch_standing, undo_lost_chance
from ledgehop.tools.activities.wild_hunts import hunt_wild
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.meetings import Way
from ledgehop.tools.menus.party import main_fighter

__all__ = ["CatchGoal", "CatchStandingGoal", "FishGoal"]


@dataclass
class CatchGoal(ChoosyOwnGoal):
    """The Pokédex lists a species as caught. Balls are bought when the bag has none."""

    target_map: Name | None = None
    ball: Name | None = None
    """The only ball to throw. It is fetched from the PC or bought if need be. Naming a Master Ball permits it."""
    min_level: int = field(default=0, kw_only=True)
    """Whatever the Pokédex lists, the party or a box holds one of this level or more. Lower ones are run from."""
    frame_budget = 480 * MINUTE
    """The rarest of the Safari Zone take hundreds of encounters."""

    ways: ClassVar[tuple[Way, ...]] = ("steps", "rod")

    @property
    def filter(self) -> Filter | None:
        where = super().filter
        return where & MinLevel(self.min_level) if where is not None and self.min_level else where

    def passes(self, pokemon: Pokemon) -> bool:
        return pokemon.level >= self.min_level and super().passes(pokemon)

    def is_met(self, ctx: MissionContext) -> bool:
        return self._held(ctx) > 0 if self.min_level and not self.another else super().is_met(ctx)

    def objective(self, ctx: MissionContext) -> Objective:
        species, place = ctx.game.dex.species[self.species], self.target_map
        words = f"catch {self.named(ctx)}{in_place(place)}"
        return Objective(words, wild_places(ctx, place, species), to_catch=species)

    def is_pointless(self, ctx: MissionContext) -> bool:
        species, areas = ctx.game.dex.species[self.species], self._areas(ctx) or ctx.game.atlas.areas
        homes = [area for area in areas if any(each.species is species for each in area.encounters)]
        return bool(homes) and not any(ctx.rulebook.allows_catch(species, area) for area in homes)

    def run(self, ctx: MissionContext) -> None:
        self._catch(ctx)

    def _catch(self, ctx: MissionContext, habitat: Habitat | None = None, rod: Item | None = None) -> None:
        species, areas, ball = ctx.game.dex.species[self.species], self._areas(ctx), self._ball(ctx)
        where, nickname = self.wish(ctx)
        with ctx.intending(nickname=nickname):
            if where is None:
                catch(ctx, [species], areas, habitat=habitat, rod=rod, ball=ball, min_level=self.min_level)
            else:
                hunt_wild(ctx, species, where, areas, habitat=habitat, rod=rod, ball=ball)

    def _maps(self, catalog: Catalog) -> list[str]:
        return [] if self.target_map is None else [catalog.find("map", self.target_map)]

    def _areas(self, ctx: MissionContext) -> list[Area] | None:
        return None if self.target_map is None else [ctx.game.atlas.areas[self.target_map]]

    def _ball(self, ctx: MissionContext) -> Item | None:
        meant = self.origin is Origin.USER or ctx.permissions.own_game
        return ctx.game.dex.items[self.ball] if meant and self.ball is not None else None

    def lookups(self) -> Iterator[Lookup]:
        yield from (("species", self.species), ("map", self.target_map), ("item", self.ball))

    def validate(self, catalog: Catalog) -> None:
        require_count("min_level", self.min_level, 0, 100)
        catalog.require_wild(self.species, self.target_map)
        self._validate_wish(catalog, self.species)


@dataclass
class FishGoal(CatchGoal):
    """As `CatchGoal`, with a rod from the bag."""

    rod: Name | None = field(default=None, kw_only=True)
    """The only rod to cast. By default it is the best for the species."""
    ways = ("rod",)

    def run(self, ctx: MissionContext) -> None:
        self._catch(ctx, Habitat.ROD, None if self.rod is None else ctx.game.dex.items[self.rod])

    def lookups(self) -> Iterator[Lookup]:
        yield from (*super().lookups(), ("item", self.rod))


@dataclass
class CatchStandingGoal(CatchGoal):
    """A Pokémon that stands on a map is caught. The game is saved first, and reset until the catch succeeds."""

    frame_budget = OwnGoal.frame_budget + TRYING_FRAMES
    ways = ("standing",)

    def is_pointless(self, ctx: MissionContext) -> bool:
        game, rulebook = ctx.game, ctx.rulebook
        species = game.dex.species[self.species]
        areas = [game.atlas.areas[t.place.map] for t in game.atlas.things(Role.POKEMON) if t.species is species]
        may_fight = rulebook.allows_fighter(game.rules.typical(species, game.party()[main_fighter(ctx)].level))
        return not (may_fight and any(rulebook.allows_catch(species, area) for area in areas))

    def run(self, ctx: MissionContext) -> None:
        undo_lost_chance(ctx)
        where, nickname = self.wish(ctx)
        with ctx.intending(nickname=nickname):
            catch_standing(ctx, self._nearest(ctx), self._ball(ctx), where)

    def _nearest(self, ctx: MissionContext) -> Thing:
        game = ctx.game
        species = game.dex.species[self.species]
        area = None if self.target_map is None else game.atlas.areas[self.target_map].name
        posts = [t for t in game.atlas.things(Role.POKEMON) if t.species is species and area in (None, t.place.map)]
        if not posts:
            raise Impossible(f"no {species.name} stands {'anywhere' if area is None else f'in {title(area)}'}")
        standing = [thing for thing in posts if game.present(thing)]
        if not standing:
            where = " and ".join(dict.fromkeys(title(thing.place.map) for thing in posts))
            fate = "caught, beaten or fled from" if game.owns(species) else "beaten or fled from"
            raise Impossible(f"the {species.name} of {where} is gone: it was {fate} earlier in this game")
        if len(standing) == 1:
            return standing[0]
        frames_to = ctx.router.survey()
        ways = {thing: frames for thing in standing if (frames := frames_to(Destination.thing(thing))) is not None}
        return min(ways, key=ways.__getitem__, default=standing[0])

    def validate(self, catalog: Catalog) -> None:
        species = catalog.find("species", self.species)
        if self.target_map is not None:
            catalog.find_thing(self.target_map, species)
        elif not any(species in things for things in catalog.things.values()):
            raise BadInput(f"{species} does not stand on any map")
        self._validate_wish(catalog, species)
