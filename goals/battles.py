"""Trainers to beat. Each of these goals shops, trains and heals first, as far as the fight calls for."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ledgehop.core.clock import MINUTE
from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.core.maps import Atlas, Thing
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup
from ledgehop.goals.objective import Objective
from ledgehop.tools import Destination, MissionContext, make_room, talk_to
from ledgehop.tools.activities.hm_carriers import recruit_partner
from ledgehop.tools.activities.league import fight_league, win_league
from ledgehop.tools.activities.readiness import get_ready
from ledgehop.tools.activities.rematches import in_league, league_members
from ledgehop.tools.activities.sitting_out import fetch_back
from ledgehop.tools.activities.training import fight_with_trainee
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import lead_for, leading

__all__ = ["BeatTrainerGoal", "EliteFourGoal", "GymGoal", "LeagueRunGoal", "has_no_way_back", "wins_shortfall"]

_READY = 0.7


def _beaten(trainer: Thing) -> Condition:
    if trainer.beaten is None:
        raise BadInput(f"{trainer} is not a trainer")
    return trainer.beaten


def _challenge(
    ctx: MissionContext, trainer: Thing, chance: float, trainee: Name | None = None, *, takes_gift: bool = True
) -> None:
    if ctx.router.plan(Destination.thing(trainer)) is None:  # before any time goes into training
        raise ctx.router.explain(Destination.thing(trainer))
    if trainer.double:
        recruit_partner(ctx)
    if ctx.rulebook.level_cap(trainer) is not None:
        _clear_the_way(ctx, trainer)
    get_ready(ctx, [trainer], chance)
    if trainer.badge is not None and takes_gift:
        make_room(ctx)
    if trainee is not None:
        fight_with_trainee(ctx, trainer, trainee)
    else:
        with leading(ctx, lead_for(ctx, trainer)):
            talk_to(ctx, trainer, until=_beaten(trainer))
    fetch_back(ctx)


def _clear_the_way(ctx: MissionContext, leader: Thing) -> None:
    """Their experience counts against the cap, so those who stand before a leader are beaten before any training."""
    for trainer in ctx.router.challengers(Destination.thing(leader)):
        if ctx.rulebook.level_cap(trainer) is None and ctx.game.present(trainer):
            talk_to(ctx, trainer, until=trainer.beaten)


@dataclass
class GymGoal(Goal):
    """The player has a gym's badge. `gym_id` is its city, its leader or its badge."""

    gym_id: Name
    chance: float = _READY
    """The estimated chance of winning that is trained for."""
    trainee: Name | None = field(default=None, kw_only=True)
    """A species in the party that is shown to each of the leader's Pokémon, for half of the experience."""
    make_room: bool = field(default=True, kw_only=True)
    """Whether room is made in a full bag for the leader's TM."""

    frame_budget = 300 * MINUTE

    def is_met(self, ctx: MissionContext) -> bool:
        return _beaten(ctx.locations.leader(self.gym_id)).holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.beat(ctx.locations.leader(self.gym_id))

    def run(self, ctx: MissionContext) -> None:
        _challenge(ctx, ctx.locations.leader(self.gym_id), self.chance, self.trainee, takes_gift=self.make_room)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("gym", self.gym_id), ("species", self.trainee))

    def is_pointless(self, ctx: MissionContext) -> bool:
        """An optional gym is an early try, which counts on the bag and on a second chance."""
        return self.optional

    def validate(self, catalog: Catalog) -> None:
        if not isinstance(self.make_room, bool):
            raise BadInput(f"make_room must be True or False, not {self.make_room!r}")


@dataclass
class BeatTrainerGoal(Goal):
    """A trainer is beaten. The second of a class on a map is "Rocket 2", and so on."""

    trainer: str
    target_map: Name | None = None
    chance: float = _READY

    frame_budget = 300 * MINUTE

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (ctx.game.league_wins(),) if in_league(ctx.game, self._trainer(ctx).place.map) else ()

    def _trainer(self, ctx: MissionContext) -> Thing:
        return ctx.game.atlas.trainer(self.trainer, self.target_map)

    def is_met(self, ctx: MissionContext) -> bool:
        """The Hall of Fame resets the league, so a new entry there counts for each of its members."""
        won_since = bool(self.pinned) and ctx.game.league_wins() > self.pinned[0]
        return won_since or _beaten(self._trainer(ctx)).holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective.beat(self._trainer(ctx))

    def shortfall(self, ctx: MissionContext) -> str:
        return f"wanted {self._trainer(ctx)} beaten, and found no such win, with the player at {ctx.game.position()}"

    def run(self, ctx: MissionContext) -> None:
        trainer = self._trainer(ctx)
        if has_no_way_back(ctx.game.atlas, trainer.place.map):
            fight_league(ctx, self.chance, as_far_as=trainer)
        else:
            _challenge(ctx, trainer, self.chance)

    def lookups(self) -> Iterator[Lookup]:
        yield ("trainer", self.trainer) if self.target_map is None else ("map", self.target_map)

    def validate(self, catalog: Catalog) -> None:
        if self.target_map is not None:
            catalog.find_thing(self.target_map, self.trainer)


def has_no_way_back(atlas: Atlas, map_name: str) -> bool:
    """Whether a map is one of the league's rooms or lies behind them, and no door leads from there to the outside."""
    rooms = [room for room, _ in atlas.league[:1]]
    for room in rooms:
        beyond = [atlas.areas[exit.to.map] for exit in atlas.areas[room].exits]
        if any(area.outdoors for area in beyond):
            return False
        rooms += dict.fromkeys(area.name for area in beyond if area.name not in rooms)
    return map_name in rooms


def wins_shortfall(game: Readings, wanted: int) -> str:
    return f"wanted the Hall of Fame's count at {wanted}, and found it at {game.league_wins()}"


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
        if not (league := league_members(ctx.game)):
            return super().objective(ctx)
        member = next((each for each in league if not _beaten(each).holds(ctx.game)), league[-1])
        return replace(Objective.beat(member), words=f"beat the league, {member} first")

    def shortfall(self, ctx: MissionContext) -> str:
        return wins_shortfall(ctx.game, self.pinned[0] + 1 if self.pinned else 1)

    def run(self, ctx: MissionContext) -> None:
        fight_league(ctx, self.chance)


@dataclass
class LeagueRunGoal(EliteFourGoal):
    """The team is recorded in the Hall of Fame once more, and the game is continued after the credits."""

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (ctx.game.league_wins(),)

    def is_met(self, ctx: MissionContext) -> bool:
        return bool(self.pinned) and ctx.game.league_wins() > self.pinned[0]

    def run(self, ctx: MissionContext) -> None:
        win_league(ctx, self.chance)
