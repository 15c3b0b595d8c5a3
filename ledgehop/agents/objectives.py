"""A storyline's goals as objectives: said in words, with a place to head for, and left to somebody else to reach."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from ledgehop import goals
from ledgehop.core.dex import Item, Species
from ledgehop.core.maps import Area, Habitat, Thing
from ledgehop.core.names import Name, title
from ledgehop.core.prompts import Free
from ledgehop.goals import Goal
from ledgehop.goals.story import parcel_of, starters
from ledgehop.missions import Mission
from ledgehop.runner.steps import steps_of
from ledgehop.tools import Destination, MissionContext
from ledgehop.tools.activities.catching import HuntingGround
from ledgehop.tools.activities.shopping import affordable

__all__ = ["Objective", "Objectives", "objective_of", "wild_places"]

_REACHED_BY_OFFERS = (goals.BuyGoal, goals.SuppliesGoal, goals.HealGoal, goals.TrainGoal)
"""The preparatory goals that make objectives. The others need a PC, or are a matter of taste."""


@dataclass(frozen=True)
class Objective:
    words: str
    destination: Destination | None = None
    opponent: Thing | None = None
    wares: Mapping[Item, int] = field(default_factory=dict)
    to_catch: Species | None = None
    training: bool = False


class Step(NamedTuple):
    key: str
    goal: Goal

    @property
    def names(self) -> dict[str, str]:
        """As the trace has them."""
        mission, _, goal = self.key.partition("/")
        return {"mission": mission, "goal": goal}

    @property
    def milestone(self) -> bool:
        return self.goal.is_milestone and type(self.goal).is_met is not Goal.is_met

    @property
    def guides(self) -> bool:
        return self.milestone or (isinstance(self.goal, _REACHED_BY_OFFERS) and not self.goal.optional)


class Objectives:
    """Follows a game along some missions. Met goals go into `done`, which by default is the run's own record."""

    def __init__(self, ctx: MissionContext, missions: Sequence[Mission], done: dict[str, int] | None = None) -> None:
        self._ctx, self._own_done = ctx, done
        self._steps = [Step(step.key, step.goal) for each in missions for step in steps_of(each.goals, each.name)]

    @property
    def done(self) -> dict[str, int]:
        return self._ctx.progress.done if self._own_done is None else self._own_done

    def ahead(self) -> list[Step]:
        """All that is not done, from the last milestone that is."""
        passed = [at for at, step in enumerate(self._steps) if step.milestone and step.key in self.done]
        return [step for step in self._steps[max(passed, default=0) :] if step.key not in self.done]

    def update(self) -> list[Step]:
        """Record and return the goals that have just been met. They are judged while the player is free.

        The game's ending is judged too, since it never hands control back.
        """
        game, met = self._ctx.game, []
        if game.started() and (isinstance(game.prompt(), Free) or game.champion()):
            ahead = self.ahead()
            for at, step in enumerate(ahead):
                if step.guides:
                    if not self._is_met(step) and (step.milestone or not self._overtaken(ahead[at:])):
                        break
                    self.done[step.key] = game.clock.frame
                    met.append(step)
        return met

    def _is_met(self, step: Step) -> bool:
        if isinstance(step.goal, goals.BuyGoal):  # as far as the money goes
            return not affordable(self._ctx, objective_of(self._ctx, step.goal).wares)
        return bool(step.goal.is_met(self._ctx))

    def _overtaken(self, steps: Iterable[Step]) -> bool:
        """Whether what the first step prepares for has been done without it."""
        milestone = next((step for step in steps if step.milestone), None)
        return milestone is not None and self._is_met(milestone)

    def next_step(self) -> Step | None:
        return next((step for step in self.ahead() if step.guides), None)

    def upcoming(self) -> Objective | None:
        step = self.next_step()
        return None if step is None else objective_of(self._ctx, step.goal)

    def current(self) -> Objective | None:
        """The next objective, after an `update`. None when the missions are done."""
        self.update()
        return self.upcoming()


def objective_of(ctx: MissionContext, goal: Goal) -> Objective:
    game, atlas = ctx.game, ctx.game.atlas

    def visit(words: str, thing: Thing) -> Objective:
        namesakes = [each for each in atlas.areas[thing.place.map].things if each.name == thing.name]
        return Objective(f"{words} {thing}", Destination.nearest(str(thing), namesakes or [thing]))

    def beat(trainer: Thing) -> Objective:
        return Objective(f"beat {trainer}", Destination.thing(trainer), opponent=trainer)

    def shop(wanted: Mapping[Name, int], city: Name | None) -> Objective:
        wares = {game.dex.items[name]: count for name, count in wanted.items()}
        clerks = [clerk for clerk in ctx.locations.clerks(city) if any(item in clerk.stock for item in wares)]
        listed = ", ".join(f"{count} {item.name}" for item, count in wares.items())
        return Objective(f"buy {listed}{_in(city)}", Destination.nearest("the shop", clerks), wares=wares)

    match goal:
        case goals.ChainGoal():
            left = (step for step in goal.deciding if not step.is_met(ctx))
            return objective_of(ctx, next(left, goal.steps[-1]))
        case goals.NewGameGoal():
            return Objective("start a new game")
        case goals.NavigateGoal():
            where = goal.but(position=None).destination(ctx)
            return Objective(f"go to {where.label}", where)
        case goals.StarterGoal(default=name):
            offered = starters(game)
            return visit("choose", offered.get(ctx.starter or name) or next(iter(offered)))
        case goals.FetchParcelGoal():
            return visit("fetch the parcel from", atlas.thing(*parcel_of(game).giver))
        case goals.DeliverParcelGoal():
            return visit("deliver the parcel to", atlas.thing(*parcel_of(game).recipient))
        case goals.InteractGoal():
            return visit("talk to", goal.thing(ctx))
        case goals.GiftGoal():
            return visit(f"get the {goal.item} from", atlas.thing(goal.target_map, goal.giver))
        case goals.PickUpGoal():
            area, item = atlas.areas[goal.target_map], game.dex.items[goal.item]
            lying = Destination.nearest(item.name, (t for t in area.things if t.item is item and game.present(t)))
            return Objective(f"pick up the {item.name} in {title(area.name)}", lying)
        case goals.GymGoal():
            return beat(ctx.locations.leader(goal.gym_id))
        case goals.BeatTrainerGoal():
            return beat(atlas.trainer(goal.trainer, goal.target_map))
        case goals.EliteFourGoal() if atlas.league:
            league = [atlas.thing(*member) for member in atlas.league]
            member = next((t for t in league if t.beaten is not None and not t.beaten.holds(game)), league[-1])
            return replace(beat(member), words=f"beat the league, {member} first")
        case goals.BestMovesGoal():
            return Objective("teach the bag's best TMs")
        case goals.CarrierGoal():
            return Objective(f"get a Pokémon that can learn {goal.move}")
        case goals.BuyGoal():
            return shop({goal.item or goal.item_id or "": goal.quantity}, goal.city)
        case goals.SuppliesGoal():
            return shop(goal.items, goal.city)
        case goals.HealGoal(city=city):
            healers = Destination.nearest("the Pokémon Center", ctx.locations.healers(city))
            return Objective(f"heal at the Pokémon Center{_in(city)}", healers)
        case goals.TrainGoal(condition=until, grinding_map=name):
            by_level = (
                isinstance(until, goals.MinLevelCondition) and f"party member {until.slot + 1} to level {until.level}"
            )
            return Objective(f"train {by_level or f'for {until}'}{_in(name)}", wild_places(ctx, name), training=True)
        case goals.CatchGoal(target_map=name):
            species = game.dex.species[goal.species]
            return Objective(f"catch {species.name}{_in(name)}", wild_places(ctx, name, species), to_catch=species)
    return Objective(goal.key())


def _in(place: Name | None) -> str:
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
