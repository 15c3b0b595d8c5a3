"""Getting stronger."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledgehop.core.clock import MINUTE
from ledgehop.core.conditions import Condition
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.names import Name
from ledgehop.goals.base import Goal, Lookup
from ledgehop.goals.conditions import FullPartyHPCondition, MinLevelCondition
from ledgehop.tools import MissionContext, heal, train
from ledgehop.tools.catalog import Catalog
from ledgehop.tools.party import leading, strongest

__all__ = ["TrainGoal"]

_LONGEST_TRAINING = 600 * MINUTE


@dataclass
class TrainGoal(Goal):
    """Battle until a condition holds. A weak trainee leads, then leaves the fighting to a stronger member."""

    condition: Condition
    grinding_map: Name | None = None
    heal_threshold: float = 0.4
    heal_city: Name | None = None

    frame_budget = 6 * _LONGEST_TRAINING

    def is_met(self, ctx: MissionContext) -> bool:
        return self.condition.holds(ctx.game)

    def run(self, ctx: MissionContext) -> None:
        game = ctx.game
        leaves = list(self.condition.leaves())
        for level in (leaf for leaf in leaves if isinstance(leaf, MinLevelCondition)):
            if not self.is_met(ctx) and not level.holds(game):
                if level.slot >= len(game.party()):
                    raise GoalFailed(f"the party has no slot {level.slot}")
                in_front = MinLevelCondition(0, level.level)
                self._train(ctx, level.slot, in_front if level.slot else in_front | self.condition)
        for leaf in leaves:
            if not self.is_met(ctx) and not leaf.holds(game) and not isinstance(leaf, FullPartyHPCondition):
                self._train(ctx, strongest(ctx), leaf)
        if not self.is_met(ctx):
            heal(ctx, self.heal_city)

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
        if not isinstance(self.heal_threshold, float | int) or not 0 <= self.heal_threshold <= 1:
            raise BadInput(f"heal_threshold is a share of full HP from 0 to 1, not {self.heal_threshold!r}")
        if self.grinding_map is not None and (area := catalog.find("map", self.grinding_map)) not in catalog.wild:
            raise BadInput(f"no wild Pokémon live in {area}")
