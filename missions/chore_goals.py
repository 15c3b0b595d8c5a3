"""The goals of chores that mean something else to a player than the goal of the same name does in a mission."""

from collections import Counter
from dataclasses import dataclass

from ledgehop import goals
from ledgehop.core.dex import Species
from ledgehop.core.errors import Impossible
from ledgehop.core.game import Readings
from ledgehop.core.names import Name
from ledgehop.goals.base import require_count
from ledgehop.tools import MissionContext
from ledgehop.tools.activities.storage import deposit, fetch_item
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import owned

__all__ = ["Catch", "CatchStanding", "DepositOne", "Evolve", "Fish", "SellAll", "SellSome", "count_owned"]

_STACK = 99


def _count_held(game: Readings, name: Name) -> int:
    item = game.dex.items[name]
    return game.bag().get(item, 0) + game.stored_items().get(item, 0)


def count_owned(game: Readings) -> Counter[Species]:
    return Counter(pokemon.species for pokemon in owned(game))


class Catch(goals.CatchGoal):
    """The player has one now. In a long game, the Pokédex also lists those that evolved or were traded away."""

    def is_met(self, ctx: MissionContext) -> bool:
        return ctx.game.dex.species[self.species] in count_owned(ctx.game)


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


class SellAll(goals.SellGoal):
    """None is left, in the bag or the PC."""

    def key(self) -> str:
        """Stored runs know this chore by that name, and have to resume."""
        return goals.SellGoal(self.item).key()

    def is_met(self, ctx: MissionContext) -> bool:
        return not _count_held(ctx.game, self.item)

    def run(self, ctx: MissionContext) -> None:
        item, from_the_bag = ctx.game.dex.items[self.item], goals.SellGoal(self.item, city=self.city)
        while not self.is_met(ctx):
            if from_the_bag.is_met(ctx):
                fetch_item(ctx, item, min(ctx.game.stored_items()[item], _STACK))
            from_the_bag.run(ctx)


@dataclass
class SellSome(goals.SellGoal):
    """So many are sold, from the bag or else from the PC."""

    count: int = 1

    def _owned(self, game: Readings) -> int:
        return _count_held(game, self.item)

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (self._owned(ctx.game),)

    def _spare(self, ctx: MissionContext) -> int:
        """Never more than were asked for, whatever has been found or used since."""
        [before] = self.pinned or self.pin(ctx)
        return min(self._owned(ctx.game) - (before - self.count), self.count)

    def run(self, ctx: MissionContext) -> None:
        item = ctx.game.dex.items[self.item]
        if self._owned(ctx.game) < self._spare(ctx):
            raise Impossible(f"the player has only {self._owned(ctx.game)} of {item.name}")
        if (lacking := self._spare(ctx) - ctx.game.bag().get(item, 0)) > 0:
            fetch_item(ctx, item, lacking)
        super().run(ctx)

    def validate(self, catalog: Catalog) -> None:
        require_count("the number to sell", self.count, 1, _STACK)


@dataclass
class DepositOne(goals.DepositGoal):
    """One of a species has gone from the party to the PC: the last of them."""

    def _slots(self, ctx: MissionContext) -> list[int]:
        species = ctx.game.dex.species[self.species]
        return [slot for slot, pokemon in enumerate(ctx.game.party()) if pokemon.species is species]

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (len(self._slots(ctx)),)

    def is_met(self, ctx: MissionContext) -> bool:
        [before] = self.pinned or self.pin(ctx)
        return len(self._slots(ctx)) < max(before, 1)

    def run(self, ctx: MissionContext) -> None:
        deposit(ctx, self._slots(ctx)[-1])
