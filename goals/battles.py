"""Trainers to beat. Each of these goals shops, trains and heals first, as far as the fight calls for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ledgehop.core.clock import MINUTE
from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.maps import Atlas, Thing
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup
from ledgehop.goals.objective import Objective
from ledgehop.tools import Destination, MissionContext, go, heal, make_room, talk_to
from ledgehop.tools.activities.readiness import get_ready
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.medicine import patch_up, restore_pp
from ledgehop.tools.menus.party import lead_for, leading, put_in_front, restore_order

__all__ = ["BeatTrainerGoal", "EliteFourGoal", "GymGoal", "LeagueRunGoal", "has_no_way_back"]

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
    with leading(ctx, lead_for(ctx, trainer)):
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

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.beat(ctx.locations.leader(self.gym_id))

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

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (ctx.game.league_wins(),) if _in_league(ctx.game, self._trainer(ctx).place.map) else ()

    def _trainer(self, ctx: MissionContext) -> Thing:
        return ctx.game.atlas.trainer(self.trainer, self.target_map)

    def is_met(self, ctx: MissionContext) -> bool:
        """The Hall of Fame resets the league, so a new entry there counts for each of its members."""
        won_since = bool(self.pinned) and ctx.game.league_wins() > self.pinned[0]
        return won_since or _beaten(self._trainer(ctx)).holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.beat(self._trainer(ctx))

    def run(self, ctx: MissionContext) -> None:
        trainer = self._trainer(ctx)
        if has_no_way_back(ctx.game.atlas, trainer.place.map):
            _fight_league(ctx, self.chance, as_far_as=trainer)
        else:
            _challenge(ctx, trainer, self.chance)

    def lookups(self) -> Iterator[Lookup]:
        yield ("trainer", self.trainer) if self.target_map is None else ("map", self.target_map)

    def validate(self, catalog: Catalog) -> None:
        if self.target_map is not None:
            catalog.find_thing(self.target_map, self.trainer)


def _in_league(game: Readings, map_name: str) -> bool:
    return any(map_name == room for room, _ in game.atlas.league)


def has_no_way_back(atlas: Atlas, map_name: str) -> bool:
    """Whether a map is one of the league's rooms or lies behind them, and no door leads from there to the outside."""
    rooms = [room for room, _ in atlas.league[:1]]
    for room in rooms:
        beyond = [atlas.areas[exit.to.map] for exit in atlas.areas[room].exits]
        if any(area.outdoors for area in beyond):
            return False
        rooms += dict.fromkeys(area.name for area in beyond if area.name not in rooms)
    return map_name in rooms


@dataclass(frozen=True)
class _MoreWinsThan(Condition):
    wins: int

    def holds(self, game: Readings) -> bool:
        return game.league_wins() > self.wins


def _fight_league(ctx: MissionContext, chance: float, as_far_as: Thing | None = None) -> None:
    """There is no way back, so the party is made ready for all of it."""
    game = ctx.game
    league = [game.atlas.thing(*member) for member in game.atlas.league]
    if not league:
        raise GoalFailed("this game has no Elite Four")
    if not _in_league(game, game.position().map):
        lobby = game.atlas.areas[league[0].place.map].outside
        go(ctx, Destination.nearest("the league's healer", ctx.locations.healers(lobby)))
        get_ready(ctx, league, chance, lobby)
        heal(ctx, lobby)
    won = _MoreWinsThan(game.league_wins())
    for member in league[: league.index(as_far_as) + 1] if as_far_as in league else league:
        if not _beaten(member).holds(game) and not won.holds(game):
            patch_up(ctx, 0.8)
            restore_pp(ctx)
            restore_order(ctx)
            put_in_front(ctx, lead_for(ctx, member))  # after the last fight, no menu opens to undo it
            with ctx.intending(stop=won, lead_chosen=True):
                talk_to(ctx, member, until=_beaten(member) | won)


@dataclass
class EliteFourGoal(Goal):
    """The team is recorded in the Hall of Fame. A lost run is followed by more training, in the same game."""

    chance: float = 0.4
    """The estimated chance of winning all the fights that is trained for."""

    max_retries = 6
    frame_budget = 600 * MINUTE

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.champion()

    def objective(self, ctx: MissionContext) -> Objective:
        if not (league := [ctx.game.atlas.thing(*member) for member in ctx.game.atlas.league]):
            return super().objective(ctx)
        member = next((each for each in league if not _beaten(each).holds(ctx.game)), league[-1])
        return replace(Objective.beat(member), words=f"beat the league, {member} first")

    def run(self, ctx: MissionContext) -> None:
        _fight_league(ctx, self.chance)


@dataclass
class LeagueRunGoal(EliteFourGoal):
    """The team is recorded in the Hall of Fame once more."""

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (ctx.game.league_wins(),)

    def is_met(self, ctx: MissionContext) -> bool:
        return bool(self.pinned) and ctx.game.league_wins() > self.pinned[0]
