"""The opening of a game."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledgehop.core.errors import GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Role, Thing
from ledgehop.core.names import Name, NameIndex
from ledgehop.core.prompts import Free
from ledgehop.goals.base import Goal, Lookup
from ledgehop.tools import MissionContext, Policy, settle, talk_to

__all__ = ["DeliverParcelGoal", "FetchParcelGoal", "NewGameGoal", "StarterGoal", "starters"]


@dataclass
class NewGameGoal(Goal):
    """A game has begun, with the quickest options. Short names save time: they are printed often."""

    player: str = "A"
    rival: str = "B"

    def is_met(self, ctx: MissionContext) -> bool:
        return isinstance(ctx.game.prompt(), Free)

    def run(self, ctx: MissionContext) -> None:
        settle(ctx, Policy(names=(self.player, self.rival)))
        ctx.game.hurry()
        settle(ctx)


def starters(game: Readings) -> NameIndex[Thing]:
    offered = game.atlas.things(Role.STARTER)
    numbers = [(thing.species.number, thing) for thing in offered if thing.species is not None]
    return NameIndex("starter", {thing.name: thing for thing in offered}, numbers)


@dataclass
class StarterGoal(Goal):
    """The player has a first Pokémon: the run's `--starter`, or else `default`."""

    default: Name

    def is_met(self, ctx: MissionContext) -> bool:
        return bool(ctx.game.party())

    def run(self, ctx: MissionContext) -> None:
        offered = starters(ctx.game)
        # A randomised cartridge may not offer the default.
        best = max(offered, key=lambda thing: sum(thing.species.base) if thing.species else 0)
        talk_to(ctx, offered[ctx.starter] if ctx.starter else offered.get(self.default) or best)

    def lookups(self) -> Iterator[Lookup]:
        yield "species", self.default


@dataclass
class FetchParcelGoal(Goal):
    """The player has been handed the parcel."""

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.atlas.errand.fetched.holds(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        atlas = ctx.game.atlas
        if not ctx.game.party():
            raise GoalFailed("the player has no Pokémon yet; run the mission start_game first")
        talk_to(ctx, atlas.thing(*atlas.errand.giver), until=atlas.errand.fetched)


@dataclass
class DeliverParcelGoal(Goal):
    """The parcel is delivered. It is fetched first if need be."""

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.atlas.errand.delivered.holds(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        fetch, atlas = FetchParcelGoal(), ctx.game.atlas
        if not fetch.is_met(ctx):
            fetch.run(ctx)
        talk_to(ctx, atlas.thing(*atlas.errand.recipient))
