"""Trainers to beat. Each of these goals shops, trains and heals first, as far as the fight calls for."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledgehop.core.clock import MINUTE
from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup
from ledgehop.tools import Destination, MissionContext, Policy, go, heal, make_room, swap, talk_to
from ledgehop.tools.catalog import Catalog
from ledgehop.tools.medicine import patch_up, restore_pp
from ledgehop.tools.party import leading
from ledgehop.tools.readiness import get_ready, lead_against

__all__ = ["BeatTrainerGoal", "EliteFourGoal", "GymGoal"]

_READY = 0.7


def _beaten(trainer: Thing) -> Condition:
    if trainer.beaten is None:
        raise BadInput(f"{trainer} is not a trainer")
    return trainer.beaten


def _challenge(ctx: MissionContext, trainer: Thing, chance: float) -> None:
    if ctx.router.plan(Destination.thing(trainer)) is None:  # before any time goes into training
        raise ctx.router.explain(Destination.thing(trainer))
    get_ready(ctx, [trainer], chance)
    if trainer.badge is not None:
        make_room(ctx)  # for the leader's gift
    with leading(ctx, lead_against(ctx.game, trainer)):
        talk_to(ctx, trainer, until=_beaten(trainer))


@dataclass
class GymGoal(Goal):
    """The player has a gym's badge. `gym_id` is its city, its leader or its badge."""

    gym_id: Name
    chance: float = _READY
    """The estimated chance of winning that is trained for."""

    frame_budget = 300 * MINUTE

    def is_met(self, ctx: MissionContext) -> bool:
        return _beaten(ctx.locations.leader(self.gym_id)).holds(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        _challenge(ctx, ctx.locations.leader(self.gym_id), self.chance)

    def lookups(self) -> Iterator[Lookup]:
        yield "gym", self.gym_id


@dataclass
class BeatTrainerGoal(Goal):
    """A trainer is beaten. The second of a class on a map is "Rocket 2", and so on."""

    trainer: str
    target_map: Name | None = None
    chance: float = _READY

    frame_budget = 300 * MINUTE

    def is_met(self, ctx: MissionContext) -> bool:
        return _beaten(ctx.game.atlas.trainer(self.trainer, self.target_map)).holds(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        _challenge(ctx, ctx.game.atlas.trainer(self.trainer, self.target_map), self.chance)

    def lookups(self) -> Iterator[Lookup]:
        yield ("trainer", self.trainer) if self.target_map is None else ("map", self.target_map)

    def validate(self, catalog: Catalog) -> None:
        if self.target_map is not None:
            catalog.find_thing(self.target_map, self.trainer)


class _Champion(Condition):
    def holds(self, game: Readings) -> bool:
        return game.champion()


@dataclass
class EliteFourGoal(Goal):
    """The team is recorded in the Hall of Fame. A lost run is followed by more training, in the same game."""

    chance: float = 0.4
    """The estimated chance of winning all the fights that is trained for."""

    max_retries = 6
    frame_budget = 600 * MINUTE

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.champion()

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        league = [game.atlas.thing(*member) for member in game.atlas.league]
        if not league:
            raise GoalFailed("this game has no Elite Four")
        if game.position().map not in {member.place.map for member in league}:
            lobby = game.atlas.areas[league[0].place.map].outside
            go(ctx, Destination.nearest("the league's healer", ctx.locations.healers(lobby)))
            get_ready(ctx, league, self.chance, lobby)
            heal(ctx, lobby)
        for member in league:
            if not _beaten(member).holds(game) and not game.champion():
                patch_up(ctx, 0.8)
                restore_pp(ctx)
                swap(ctx, 0, lead_against(game, member))
                talk_to(ctx, member, policy=Policy(stop=_Champion()), until=_beaten(member) | _Champion())
