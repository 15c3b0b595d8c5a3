"""Goals about Pokémon and places that only chores have. Many count from the save as it is when they begin."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ledgehop import goals
from ledgehop.core.dex import Species
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Thing
from ledgehop.core.names import Name
from ledgehop.goals.base import Lookup, require_count
from ledgehop.goals.individuals import evolution_line
from ledgehop.goals.objective import Objective
from ledgehop.tools import Destination, MissionContext, go
from ledgehop.tools.activities.shopping import open_shops
from ledgehop.tools.activities.storage import deposit
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import owned

__all__ = [
    "Catch",
    "CatchMore",
    "CatchStanding",
    "DepositOne",
    "Evolve",
    "Fish",
    "FishMore",
    "GainLevels",
    "GoToNearest",
    "TrainTeam",
    "count_owned",
]

_MOST_CATCHES = 30


def count_owned(game: Readings) -> Counter[Species]:
    return Counter(pokemon.species for pokemon in owned(game))


@dataclass
class Catch(goals.CatchGoal):
    """The player has one now. In a long game, the Pokédex also lists those that evolved or were traded away."""

    maps: tuple[str, ...] = field(default=(), kw_only=True)
    """In place of one `target_map`: the floors of a cave, of which the best is taken."""

    def is_met(self, ctx: MissionContext) -> bool:
        return self._held(ctx) > 0 if self.where is None else super().is_met(ctx)

    def _areas(self, ctx: MissionContext) -> list[Area] | None:
        return [ctx.game.atlas.areas[name] for name in self.maps] or super()._areas(ctx)

    def _maps(self, catalog: Catalog) -> list[str]:
        return list(self.maps) or super()._maps(catalog)


@dataclass
class CatchMore(Catch):
    """The player has `count` more of them than when the goal began."""

    count: int = field(default=1, kw_only=True)

    frame_budget = 10 * Catch.frame_budget

    def _owned(self, game: Readings) -> int:
        """With what they become, since one may evolve during the hunt."""
        counts = count_owned(game)
        return sum(counts[species] for species in evolution_line(game, game.dex.species[self.species]))

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (self._owned(ctx.game),)

    def is_met(self, ctx: MissionContext) -> bool:
        [before] = self.pinned or self.pin(ctx)
        return self._owned(ctx.game) >= before + self.count

    def run(self, ctx: MissionContext) -> None:
        for _ in range(self.count):
            if not self.is_met(ctx):
                super().run(ctx)

    def validate(self, catalog: Catalog) -> None:
        require_count("the number to catch", self.count, 1, _MOST_CATCHES)
        super().validate(catalog)


@dataclass
class FishMore(CatchMore, goals.FishGoal):
    pass


@dataclass
class Fish(Catch, goals.FishGoal):
    pass


class CatchStanding(Catch, goals.CatchStandingGoal):
    pass


@dataclass
class Evolve(goals.EvolveGoal):
    """One more has evolved, whatever the Pokédex lists: at most so many of the species are `left`."""

    left: int = 0

    def is_met(self, ctx: MissionContext) -> bool:
        return count_owned(ctx.game)[ctx.game.dex.species[self.species]] <= self.left


@dataclass
class DepositOne(goals.DepositGoal):
    """One of a species has gone from the party to the PC: the last of them."""

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (len(self._slots(ctx)),)

    def is_met(self, ctx: MissionContext) -> bool:
        [before] = self.pinned or self.pin(ctx)
        return len(self._slots(ctx)) < max(before, 1)

    def run(self, ctx: MissionContext) -> None:
        deposit(ctx, self._slots(ctx)[-1])


@dataclass
class GainLevels(goals.Goal):
    """One Pokémon is so many levels higher than when the goal began, or at the highest level."""

    species: Name
    levels: int = 1
    grinding_map: Name | None = None
    identity: int | None = field(default=None, kw_only=True)

    frame_budget = goals.RaiseGoal.frame_budget

    def _raising(self, level: int) -> goals.RaiseGoal:
        return goals.RaiseGoal(self.species, level, self.grinding_map, identity=self.identity)

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        """The level to reach, and what `RaiseGoal` pins."""
        trainee = self._raising(1).trainee(ctx.game)
        level = min(self.levels + (0 if trainee is None else trainee.level), ctx.game.limits.level)
        return level, *self._raising(level).pin(ctx)

    def _pinned_raising(self, ctx: MissionContext) -> goals.RaiseGoal:
        level, *pinned = self.pinned or self.pin(ctx)
        return self._raising(level).but(pinned=tuple(pinned))

    def is_met(self, ctx: MissionContext) -> bool:
        return self._pinned_raising(ctx).is_met(ctx)

    def run(self, ctx: MissionContext) -> None:
        self._pinned_raising(ctx).run(ctx)

    def lookups(self) -> Iterator[Lookup]:
        return self._raising(1).lookups()

    def validate(self, catalog: Catalog) -> None:
        require_count("the number of levels", self.levels, 1, 99)
        self._raising(1).validate(catalog)


@dataclass
class TrainTeam(goals.PlannerGoal):
    """Every member of the party has a level. Eggs and glitch Pokémon are left alone."""

    level: int
    grinding_map: Name | None = None

    def is_met(self, ctx: MissionContext) -> bool:
        return self.next_goal(ctx) is None

    def next_goal(self, ctx: MissionContext) -> goals.Goal | None:
        """The strongest first, since it then fights for the others."""
        party = ctx.game.party()
        behind = [slot for slot, pokemon in enumerate(party) if pokemon.playable and pokemon.level < self.level]
        return self._training(max(behind, key=lambda slot: party[slot].level)) if behind else None

    def _training(self, slot: int) -> goals.Goal:
        return goals.TrainGoal(goals.MinLevelCondition(slot, self.level), self.grinding_map)

    def validate(self, catalog: Catalog) -> None:
        require_count("level", self.level, 1, 100)
        self._training(0).validate(catalog)


@dataclass
class GoToNearest(goals.Goal):
    """The player is in a Pokémon Center, or in a shop."""

    kind: Literal["center", "mart"]

    @property
    def noun(self) -> str:
        return "Pokémon Center" if self.kind == "center" else "shop"

    def _staff(self, ctx: MissionContext) -> list[Thing]:
        if self.kind == "mart":
            return open_shops(ctx) or ctx.locations.clerks()
        return ctx.locations.healers()

    def is_met(self, ctx: MissionContext) -> bool:
        return any(thing.place.map == ctx.game.position().map for thing in self._staff(ctx))

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective(f"go to the nearest {self.noun}", Destination.nearest(f"a {self.noun}", self._staff(ctx)))

    def run(self, ctx: MissionContext) -> None:
        go(ctx, Destination.nearest(f"a {self.noun}", self._staff(ctx)))
