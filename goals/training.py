"""Getting stronger."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from ledgehop.core.battle import Fighter, Purpose
from ledgehop.core.clock import MINUTE
from ledgehop.core.conditions import BadgeCondition, Condition, EventCondition, ItemCondition, MoneyCondition, Not
from ledgehop.core.dex import Species
from ledgehop.core.errors import BadInput, Impossible
from ledgehop.core.game import Readings
from ledgehop.core.names import Name
from ledgehop.core.state import Pokemon
from ledgehop.goals.base import Goal, Lookup, Origin, require_count
from ledgehop.goals.conditions import FullPartyHPCondition, MinLevelCondition, SpeciesCondition
from ledgehop.goals.objective import Objective, in_place, wild_places
from ledgehop.tools import MissionContext, heal, train
from ledgehop.tools.activities.candies import candies_for, feed_candies
from ledgehop.tools.activities.prize_money import earn
from ledgehop.tools.activities.storage import withdraw
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import leading, main_fighter, owned

__all__ = ["CandyGoal", "RaiseGoal", "TrainGoal"]

_LONGEST_TRAINING = 600 * MINUTE
_NEAR_LEVELS = 2
_EASY_LEVELS, _FRESH_HEALTH = 2, 0.95
"""A foe that is fought in passing is so far below the lead, who has this share of its HP."""


def _beyond_training(condition: Condition) -> bool:
    if isinstance(condition, Not):  # nothing built in is undone by battles; a user's own condition may be
        return all(type(leaf).__module__.startswith("ledgehop.") for leaf in condition.part.leaves())
    return isinstance(condition, BadgeCondition | EventCondition | ItemCondition)


def _line(game: Readings, species: Species) -> list[Species]:
    """A species, and what it becomes by gaining levels."""
    return [species, *game.dex.descendants(species, lambda way: way.level)]


def _will_become(ctx: MissionContext, name: Name) -> int:
    game = ctx.game
    species = game.dex.species[name]
    for slot, pokemon in enumerate(game.party()):
        if species in _line(game, pokemon.species):
            return slot
    raise Impossible(f"nobody in the party evolves into {species.name} by training")


@dataclass
class TrainGoal(Goal):
    """Battle until a condition holds. A weak trainee leads, then leaves the fighting to a stronger member."""

    condition: Condition
    grinding_map: Name | None = None
    heal_threshold: float = 0.4
    heal_city: Name | None = None

    frame_budget = 6 * _LONGEST_TRAINING
    preparatory = guides_agents = True

    def is_met(self, ctx: MissionContext) -> bool:
        return self.condition.holds(ctx.game)

    def objective(self, ctx: MissionContext) -> Objective:
        until, place = self.condition, self.grinding_map
        by_level = isinstance(until, MinLevelCondition) and f"party member {until.slot + 1} to level {until.level}"
        return Objective(f"train {by_level or f'for {until}'}{in_place(place)}", wild_places(ctx, place), training=True)

    def use_for(self, ctx: MissionContext, wild: Fighter) -> Purpose | None:
        """An easy foe for a fresh lead, and only near the level, since trainers on the way may well give more."""
        lead, wanted = ctx.game.party()[0], self.condition
        is_easy = wild.level <= lead.level - _EASY_LEVELS and lead.health > _FRESH_HEALTH
        is_near = (
            isinstance(wanted, MinLevelCondition) and not wanted.slot and 0 < wanted.level - lead.level <= _NEAR_LEVELS
        )
        return Purpose.TRAINING if is_easy and is_near else None

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        for _ in self.condition.leaves():
            unmet = [leaf for leaf in self.condition.unmet(game) if not _beyond_training(leaf)]
            leaf = min(unmet, key=lambda leaf: isinstance(leaf, FullPartyHPCondition), default=None)
            if isinstance(leaf, MinLevelCondition):
                if leaf.slot >= len(game.party()):
                    raise Impossible(f"the party has no slot {leaf.slot}")
                if not (trainee := game.party()[leaf.slot]).playable:
                    raise Impossible(f"slot {leaf.slot} holds {trainee.species.name}, which is not trained")
                self._train(ctx, leaf.slot, MinLevelCondition(0, leaf.level) if leaf.slot else leaf | self.condition)
            elif isinstance(leaf, FullPartyHPCondition):
                heal(ctx, self.heal_city)
            elif isinstance(leaf, MoneyCondition):
                earn(ctx, partial(leaf.holds, game))
            elif isinstance(leaf, SpeciesCondition):
                self._train(ctx, _will_become(ctx, leaf.species), leaf)
            elif leaf is not None:
                self._train(ctx, main_fighter(ctx), leaf)
        if lacking := [leaf for leaf in self.condition.unmet(game) if _beyond_training(leaf)]:
            raise Impossible(f"training cannot bring about {lacking[0]}")

    def _train(self, ctx: MissionContext, slot: int, until: Condition) -> None:
        area = None if self.grinding_map is None else ctx.game.atlas.areas[self.grinding_map]
        with leading(ctx, slot), ctx.game.clock.budget(_LONGEST_TRAINING, f"training for {until}"):
            train(
                ctx, lambda: until.holds(ctx.game), area, heal_threshold=self.heal_threshold, heal_city=self.heal_city
            )

    def lookups(self) -> Iterator[Lookup]:
        yield from (("map", self.grinding_map), ("center", self.heal_city))

    def validate(self, catalog: Catalog) -> None:
        if not isinstance(self.condition, Condition):
            raise BadInput(f"condition must be a condition such as MinLevelCondition, not {self.condition!r}")
        if all(_beyond_training(leaf) for leaf in self.condition.leaves()):
            raise BadInput(f"training cannot bring about {self.condition}")
        if not isinstance(self.heal_threshold, float | int) or not 0 <= self.heal_threshold <= 1:
            raise BadInput(f"heal_threshold is a share of full HP from 0 to 1, not {self.heal_threshold!r}")
        if self.grinding_map is not None and (area := catalog.find("map", self.grinding_map)) not in catalog.wild:
            raise BadInput(f"no wild Pokémon live in {area}")


@dataclass
class CandyGoal(Goal):
    """The bag holds no Rare Candy, since the main fighter has had them, as far as a level cap allows."""

    preparatory = True

    def is_met(self, ctx: MissionContext) -> bool:
        return not ctx.game.party() or not candies_for(ctx, main_fighter(ctx))

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective("give the bag's Rare Candies to the main fighter")

    def run(self, ctx: MissionContext) -> None:
        if self.origin is not Origin.USER and not ctx.permissions.toss:
            raise Impossible("using Rare Candies is not allowed without --allow toss")
        feed_candies(ctx, main_fighter(ctx))


@dataclass
class RaiseGoal(Goal):
    """One Pokémon of a species has a level, whatever it evolves into. It is fetched from the PC if need be."""

    species: Name
    level: int
    grinding_map: Name | None = None
    identity: int | None = field(default=None, kw_only=True)
    """The `Pokemon.identity` of the one that is meant, if not any of the species will do."""

    frame_budget = 2 * _LONGEST_TRAINING

    def trainee(self, game: Readings) -> Pokemon | None:
        """The one that would be trained if the goal began now."""
        species, *evolved = _line(game, game.dex.species[self.species])
        if self.identity is not None:
            choices = self._lookalikes(game, self.identity)
        else:
            choices = (
                [pokemon for pokemon in game.party() if pokemon.species is species]
                or [pokemon for pokemon in owned(game) if pokemon.species is species]
                or [pokemon for pokemon in game.party() if pokemon.species in evolved]
            )
        return max(choices, key=lambda pokemon: pokemon.level, default=None)

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        """The identity of the one to follow, and how many others with that identity have the level already."""
        game = ctx.game
        if (chosen := self.trainee(game)) is None:
            return ()
        ahead = sum(pokemon.level >= self.level for pokemon in self._lookalikes(game, chosen.identity))
        return chosen.identity, ahead - (chosen.level >= self.level)

    def _lookalikes(self, game: Readings, identity: int) -> list[Pokemon]:
        """Only a clone, or one in thousands by chance, shares an identity."""
        line = _line(game, game.dex.species[self.species])
        return [pokemon for pokemon in owned(game) if pokemon.identity == identity and pokemon.species in line]

    def is_met(self, ctx: MissionContext) -> bool:
        if not (pinned := self.pinned or self.pin(ctx)):
            return False
        identity, ahead = pinned
        return sum(pokemon.level >= self.level for pokemon in self._lookalikes(ctx.game, identity)) > ahead

    def run(self, ctx: MissionContext) -> None:
        game, pinned = ctx.game, self.pinned or self.pin(ctx)
        species = game.dex.species[self.species]
        left = [each for each in self._lookalikes(game, pinned[0]) if each.level < self.level] if pinned else []
        if not left:
            raise Impossible(f"there is no {species.name} in the party, and no storage box holds a {species.name}")
        trainee = max(left, key=lambda each: (each in game.party(), each.species is species, each.level))
        if trainee in game.party():
            slot = game.party().index(trainee)
        else:
            withdraw(ctx, trainee)
            slot = len(game.party()) - 1
        TrainGoal(MinLevelCondition(slot, self.level), self.grinding_map).run(ctx)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("species", self.species), ("map", self.grinding_map))

    def validate(self, catalog: Catalog) -> None:
        require_count("level", self.level, 1, 100)
        TrainGoal(MinLevelCondition(0, self.level), self.grinding_map).validate(catalog)
