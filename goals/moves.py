"""What the party knows."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field

from ledgehop.core.battle import Fighter, Purpose
from ledgehop.core.dex import Move
from ledgehop.core.errors import Impossible
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup, Origin
from ledgehop.goals.individuals import is_meant, slot_meant
from ledgehop.goals.objective import Objective
from ledgehop.tools import MissionContext, teach
from ledgehop.tools.activities.hm_carriers import recruit
from ledgehop.tools.activities.lessons import next_lesson, teach_best_moves
from ledgehop.tools.activities.storage import take_out
from ledgehop.tools.menus.party import has_room_for, main_fighter

__all__ = ["BestMovesGoal", "CarrierGoal", "TeachGoal"]

_EASY_CATCH_RATE = 120


@dataclass
class TeachGoal(Goal):
    """A species, or else anyone in the party, knows a move from a TM or HM in the bag or the PC."""

    move: Name
    species: Name | None = None
    forget: Name | None = None
    identity: int | None = field(default=None, kw_only=True)
    """The `Pokemon.identity` of the one that is meant, if not any of the species will do."""

    def is_met(self, ctx: MissionContext) -> bool:
        game, species = ctx.game, self.species
        pupils = (mon for mon in game.party() if species is None or is_meant(game, mon, species, self.identity))
        return any(pupil.knows(game.dex.moves[self.move]) for pupil in pupils)

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        move, party = game.dex.moves[self.move], game.party()
        able = [slot for slot, pokemon in enumerate(party) if move in pokemon.species.machines]
        if self.species is None and not able:
            raise Impossible(f"nobody in the party can learn {move.name}")
        fighters, shipped = ctx.fighters(), self.origin is Origin.STORYLINE
        if shipped and self.species is None and set(able).isdisjoint(fighters):
            raise Impossible(f"no fighter can learn {move.name}")
        if (machine := game.dex.machine(move)) is not None and not (
            shipped and ctx.permissions.lacking_to_spend(machine)
        ):
            take_out(ctx, machine)
        best = max(able, key=lambda slot: (slot in fighters, party[slot].level), default=0)
        slot = best if self.species is None else slot_meant(game, self.species, self.identity)
        forget = None if self.forget is None else game.dex.moves[self.forget]
        if forget is not None and shipped and not party[slot].knows(forget):
            forget = None  # the game has gone otherwise than the storyline expects
        with ctx.allowing(machines=True, forget=True) if self.origin is Origin.USER else nullcontext():
            teach(ctx, slot, move, forget)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("move", self.move), ("move", self.forget), ("species", self.species))


@dataclass
class BestMovesGoal(Goal):
    """No TM or HM in the bag would give one of the party's fighters a clearly better set of moves."""

    preparatory = True

    def is_met(self, ctx: MissionContext) -> bool:
        return next_lesson(ctx, ctx.team()) is None

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective("teach the bag's best TMs")

    def run(self, ctx: MissionContext) -> None:
        teach_best_moves(ctx, ctx.team())


@dataclass
class CarrierGoal(Goal):
    """Someone besides the strongest Pokémon can learn an HM move, so that it costs the fighter no slot."""

    move: Name
    also: Sequence[Name] = field(default=(), kw_only=True)
    """More moves. One hunt serves them all, and takes whichever carrier shows first."""
    target_map: Name | None = field(default=None, kw_only=True)
    """Where to hunt, if a carrier lives there."""

    preparatory = True

    def _lacking(self, ctx: MissionContext) -> list[Move]:
        party, fighter = list(enumerate(ctx.game.party())), main_fighter(ctx)
        return [
            move
            for move in (ctx.game.dex.moves[name] for name in (self.move, *self.also))
            if not any(mon.knows(move) or (slot != fighter and has_room_for(ctx, mon, move)) for slot, mon in party)
        ]

    def is_met(self, ctx: MissionContext) -> bool:
        return not self._lacking(ctx)

    def use_for(self, ctx: MissionContext, wild: Fighter) -> Purpose | None:
        is_easy = wild.species.catch_rate >= _EASY_CATCH_RATE and len(ctx.game.party()) < ctx.game.limits.party
        return Purpose.CATCHING if is_easy and not wild.species.machines.isdisjoint(self._lacking(ctx)) else None

    def objective(self, ctx: MissionContext) -> Objective:
        return Objective(f"get a Pokémon that can learn {self.move}")

    def run(self, ctx: MissionContext) -> None:
        area = None if self.target_map is None else ctx.game.atlas.areas[self.target_map]
        for _ in (self.move, *self.also):
            if lacking := self._lacking(ctx):
                recruit(ctx, *lacking, area=area)

    def lookups(self) -> Iterator[Lookup]:
        yield from (("move", name) for name in (self.move, *self.also))
        yield "map", self.target_map
