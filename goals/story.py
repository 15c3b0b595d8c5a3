"""The opening of a game."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ledgehop.core.errors import BadInput, Impossible
from ledgehop.core.game import Readings
from ledgehop.core.maps import Parcel, Role, Thing
from ledgehop.core.names import Name, NameIndex
from ledgehop.goals.base import Goal, Lookup
from ledgehop.goals.choosy import ChoosyGoal
from ledgehop.goals.individuals import evolution_line
from ledgehop.goals.objective import Objective
from ledgehop.tools import Destination, MissionContext, go, settle, talk_to
from ledgehop.tools.activities.gift_hunts import hunt_gift
from ledgehop.tools.activities.storage import bring_what_is_wanted
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import owned

__all__ = ["DeliverParcelGoal", "FetchParcelGoal", "NewGameGoal", "StarterGoal", "parcel_of", "starters"]

_LONGEST_NAME = 7


@dataclass
class NewGameGoal(Goal):
    """A game has begun, with the quickest options. Short names save time: they are printed often."""

    player: str = "A"
    rival: str = "B"

    def _misnamed(self, game: Readings) -> list[str]:
        """A default name is no wish, so any game under way meets it."""
        wishes = zip(("player", "rival"), (self.player, self.rival), game.character_names(), strict=False)
        return [
            f"the {who} is called {name}, not {wish}"
            for who, wish, name in wishes
            if wish not in (name, getattr(NewGameGoal, who))
        ]

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.started() and not self._misnamed(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective("start a new game")

    def run(self, ctx: MissionContext) -> None:
        if not ctx.game.started():
            settle(ctx, names=(self.player, self.rival))
            ctx.game.hurry()
            settle(ctx)
        if wrong := self._misnamed(ctx.game):
            raise Impossible(f"a game has begun already, and {wrong[0]}")

    def validate(self, catalog: Catalog) -> None:
        for name in (self.player, self.rival):
            if not isinstance(name, str) or not 0 < len(name) <= _LONGEST_NAME or name != name.strip():
                raise BadInput(f"a name has 1 to {_LONGEST_NAME} characters, with no space at an end, unlike {name!r}")


def starters(game: Readings) -> NameIndex[Thing]:
    offered = game.atlas.things(Role.STARTER)
    numbers = [(thing.species.number, thing) for thing in offered if thing.species is not None]
    return NameIndex("starter", {thing.name: thing for thing in offered}, numbers)


@dataclass
class StarterGoal(ChoosyGoal):
    """The player has a first Pokémon: the run's `--starter`, or else `default`."""

    default: Name

    ways = ("starter",)

    def is_met(self, ctx: MissionContext) -> bool:
        game = ctx.game
        if self.where is None or not game.party():
            return bool(game.party())
        line = {later for ball in starters(game) if ball.species for later in evolution_line(game, ball.species)}
        return any(pokemon.species in line and self.passes(pokemon) for pokemon in owned(game))

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.visit(ctx, "choose", self._ball(ctx))

    def run(self, ctx: MissionContext) -> None:
        ball = self._ball(ctx)
        where, nickname = self._wish(ctx, ball.name)
        if where is not None and ctx.game.party():
            raise Impossible(f"the starter has been chosen already, and it is not {where}")
        with ctx.intending(nickname=nickname):
            if where is None or ball.species is None:
                talk_to(ctx, ball)
                return
            go(ctx, Destination.thing(ball))
            with ctx.intending(meeting=ball.species):
                hunt_gift(ctx, ball, ball.species, where, partial(settle, ctx))

    def _ball(self, ctx: MissionContext) -> Thing:
        offered = starters(ctx.game)
        # A randomised cartridge may not offer the default.
        best = max(offered, key=lambda thing: sum(thing.species.base) if thing.species else 0)
        return offered[ctx.starter] if ctx.starter else offered.get(self.default) or best

    def lookups(self) -> Iterator[Lookup]:
        yield "species", self.default

    def validate(self, catalog: Catalog) -> None:
        self._validate_wish(catalog, self.default)


def parcel_of(game: Readings) -> Parcel:
    if game.atlas.parcel is None:
        raise Impossible(f"the game {game.name} has no parcel to fetch or deliver")
    return game.atlas.parcel


@dataclass
class FetchParcelGoal(Goal):
    """The player has been handed the parcel."""

    def is_met(self, ctx: MissionContext) -> bool:
        parcel = ctx.game.atlas.parcel
        return parcel is not None and parcel.fetched.holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.visit(ctx, "fetch the parcel from", ctx.game.atlas.thing(*parcel_of(ctx.game).giver))

    def shortfall(self, ctx: MissionContext) -> str:
        return parcel_of(ctx.game).fetched.shortfall(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        parcel = parcel_of(ctx.game)
        if not ctx.game.party():
            raise Impossible("the player has no Pokémon yet; run the mission start_game first")
        talk_to(ctx, ctx.game.atlas.thing(*parcel.giver), until=parcel.fetched)


@dataclass
class DeliverParcelGoal(Goal):
    """The parcel is delivered. It is fetched first if need be."""

    def is_met(self, ctx: MissionContext) -> bool:
        parcel = ctx.game.atlas.parcel
        return parcel is not None and parcel.delivered.holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.visit(ctx, "deliver the parcel to", ctx.game.atlas.thing(*parcel_of(ctx.game).recipient))

    def shortfall(self, ctx: MissionContext) -> str:
        return parcel_of(ctx.game).delivered.shortfall(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        fetch = FetchParcelGoal()
        if not fetch.is_met(ctx):
            fetch.run(ctx)
        recipient = ctx.game.atlas.thing(*parcel_of(ctx.game).recipient)
        bring_what_is_wanted(ctx, recipient)
        talk_to(ctx, recipient)
