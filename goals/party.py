"""The party: its health, its order and its members."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace

from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import Evolution
from ledgehop.core.errors import Impossible
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup, Origin, require_count
from ledgehop.goals.individuals import is_meant, slot_meant
from ledgehop.goals.objective import Objective, in_place
from ledgehop.tools import Destination, MissionContext, heal, swap, use_item
from ledgehop.tools.activities.evolving import get_stone, one_who_goes, raise_until_evolved
from ledgehop.tools.activities.storage import deposit, withdraw
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.knowledge import Knowledge
from ledgehop.tools.menus.party import owned
from ledgehop.tools.navigation.safe_travel import is_rested

__all__ = ["DepositGoal", "EvolveGoal", "HealGoal", "ReorderGoal", "WithdrawGoal"]


@dataclass
class HealGoal(Goal):
    """The party is rested. With a city, that is also where the player would wake up after a blackout."""

    city: Name | None = None

    preparatory = guides_agents = True

    def is_met(self, ctx: MissionContext) -> bool:
        return is_rested(ctx, self.city)

    def objective(self, ctx: MissionContext) -> Objective:
        healers = Destination.nearest("the Pokémon Center", ctx.locations.healers(self.city))
        return Objective(f"heal at the Pokémon Center{in_place(self.city)}", healers)

    def run(self, ctx: MissionContext) -> None:
        heal(ctx, self.city)

    def is_at_hand(self, ctx: MissionContext) -> bool:
        return False  # a blackout heals

    def lookups(self) -> Iterator[Lookup]:
        yield "center", self.city


@dataclass
class _SpeciesGoal(Goal):
    species: Name
    identity: int | None = field(default=None, kw_only=True)
    """The `Pokemon.identity` of the one that is meant, if not any of the species will do."""

    def _slots(self, ctx: MissionContext) -> list[int]:
        game = ctx.game
        return [slot for slot, each in enumerate(game.party()) if is_meant(game, each, self.species, self.identity)]

    def _in_party(self, ctx: MissionContext) -> bool:
        return bool(self._slots(ctx))

    def _slot(self, ctx: MissionContext) -> int:
        return slot_meant(ctx.game, self.species, self.identity)

    def _withdraw(self, ctx: MissionContext) -> None:
        game = ctx.game
        boxed = owned(game)[len(game.party()) :] if self.identity is not None else []
        meant = (each for each in boxed if is_meant(game, each, self.species, self.identity))
        withdraw(ctx, next(meant, None) or game.dex.species[self.species])

    def lookups(self) -> Iterator[Lookup]:
        yield "species", self.species


@dataclass
class ReorderGoal(_SpeciesGoal):
    """A species stands in a party slot: in front, unless another is given."""

    slot: int = 0

    preparatory = True

    def is_met(self, ctx: MissionContext) -> bool:
        return self.slot in self._slots(ctx)

    def run(self, ctx: MissionContext) -> None:
        if self.slot >= len(ctx.game.party()):
            raise Impossible(f"the party has no slot {self.slot}")
        swap(ctx, self._slot(ctx), self.slot)

    def validate(self, catalog: Catalog) -> None:
        require_count("slot", self.slot, 0, catalog.party_size - 1)


@dataclass
class DepositGoal(_SpeciesGoal):
    """None of a species is in the party."""

    def is_met(self, ctx: MissionContext) -> bool:
        return not self._in_party(ctx)

    def run(self, ctx: MissionContext) -> None:
        for _ in ctx.game.party():
            if self._in_party(ctx):
                deposit(ctx, self._slot(ctx))


@dataclass
class WithdrawGoal(_SpeciesGoal):
    """A species is in the party, from whichever box holds it. A full party's weakest member makes room."""

    def is_met(self, ctx: MissionContext) -> bool:
        return self._in_party(ctx)

    def run(self, ctx: MissionContext) -> None:
        self._withdraw(ctx)


@dataclass
class EvolveGoal(_SpeciesGoal):
    """The player owns what a species evolves into, by training, by Rare Candies or by a stone.

    A stone is bought or picked up if need be.
    """

    into: Name | None = None

    frame_budget = 1200 * MINUTE

    def _ways(self, ctx: MissionContext) -> list[Evolution]:
        dex, ways = ctx.game.dex.species, Knowledge.of(ctx.game).evolutions(self.species)
        return [way for way in ways if self.into is None or dex[way.into] is dex[self.into]]

    def is_met(self, ctx: MissionContext) -> bool:
        return any(ctx.game.owns(ctx.game.dex.species[way.into]) for way in self._ways(ctx))

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        ways = [way for way in self._ways(ctx) if way.level or way.item]
        if not Knowledge.of(game).evolutions(self.species):
            raise Impossible(f"{self.species} does not evolve")
        if not ways:
            into = f" into {self.into}" if self.into else ""
            methods = " or ".join(dict.fromkeys(way.method for way in self._ways(ctx)))
            raise Impossible(
                f"{self.species} " + (f"evolves{into} only by {methods}" if methods else f"does not evolve{into}")
            )
        if not (ways := [way for way in ways if way.needs is None or way.needs.holds(game)]):
            needs = next(way.needs for way in self._ways(ctx) if way.needs is not None)
            raise Impossible(f"{self.species} does not evolve until {needs}")
        if self.origin is not Origin.USER and not ctx.permissions.evolve:
            raise Impossible("evolving cannot be undone, and is not allowed without --allow evolve")
        held = {*game.bag(), *game.stored_items()}
        way = max(ways, key=lambda way: way.item is not None and game.dex.items[way.item] in held)
        if self.into is None or way.only_for is None:
            self._evolve(ctx, way, self)
            return
        candidates = [each for each in owned(game) if is_meant(game, each, self.species, self.identity)]
        meant = replace(self, identity=one_who_goes(candidates, [way])[0].identity) if candidates else self
        with ctx.intending(evolution=way):  # training may yet tip its stats another way
            self._evolve(ctx, way, meant)

    def _evolve(self, ctx: MissionContext, way: Evolution, meant: _SpeciesGoal) -> None:
        game, asked = ctx.game, self.origin is Origin.USER
        if not meant._in_party(ctx):
            meant._withdraw(ctx)
        if way.item is not None:
            get_stone(ctx, game.dex.items[way.item])
        slot = meant._slot(ctx)
        with ctx.allowing(asked_to_evolve=game.party()[slot]) if asked else nullcontext():
            if way.item is not None:
                use_item(ctx, game.dex.items[way.item], slot)
            elif ctx.permissions.is_asked_to_evolve(trainee := game.party()[slot]) or ctx.ask("lets_evolve", trainee):
                raise_until_evolved(ctx, slot, way.level or 0, lambda: self.is_met(ctx))
            else:
                raise Impossible(f"the policy does not let {trainee.species.name} evolve")

    def lookups(self) -> Iterator[Lookup]:
        yield from (("species", self.species), ("species", self.into))
