"""Goals about trades and coins that only chores have."""

from dataclasses import dataclass

from ledgehop import goals
from ledgehop.core.names import Name
from ledgehop.goals.owning import OwnGoal
from ledgehop.tools import MissionContext
from ledgehop.tools.menus.party import owned

__all__ = ["CatchAndTrade", "MoreCoins"]


@dataclass
class CatchAndTrade(OwnGoal, goals.PlannerGoal):
    """A species has come in a trade, for a `wanted` that was caught for the purpose."""

    wanted: Name

    def _to_give(self, ctx: MissionContext) -> list[int]:
        species = ctx.game.dex.species[self.wanted]
        return [pokemon.identity for pokemon in owned(ctx.game) if pokemon.species is species and not pokemon.shiny]

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        """What `OwnGoal` counts, and then who is to be kept."""
        return self._held(ctx), *self._to_give(ctx)

    def next_goal(self, ctx: MissionContext) -> goals.Goal | None:
        _, *kept = self.pinned or self.pin(ctx)
        if (identity := next((each for each in self._to_give(ctx) if each not in kept), None)) is None:
            return goals.CatchGoal(self.wanted, another=True)
        return goals.TradeGoal(self.species, identity, another=self.another)

    def run(self, ctx: MissionContext) -> None:
        """The trade is the last goal of the plan."""


@dataclass
class MoreCoins(goals.PlannerGoal):
    """The player has `amount` more coins than when the goal began."""

    amount: int

    def pin(self, ctx: MissionContext) -> tuple[int, ...]:
        return (ctx.game.coins(),)

    def next_goal(self, ctx: MissionContext) -> goals.Goal:
        [before] = self.pinned or self.pin(ctx)
        return goals.CoinsGoal(before + self.amount)

    def is_met(self, ctx: MissionContext) -> bool:
        return bool(self.next_goal(ctx).is_met(ctx))
