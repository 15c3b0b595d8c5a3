"""A policy's orders through one battle, kept within the run's permissions and out of stalemates."""

from dataclasses import replace

from ledgehop.core.battle import BattleKind, BattleState, Order
from ledgehop.tools.autobattle import Stalemate, Weighed, facing_loss
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.policy import Policy
from ledgehop.tools.dialogue.spending import spendable

__all__ = ["BattleOrders"]


class BattleOrders:
    def __init__(self, ctx: MissionContext, policy: Policy) -> None:
        self._ctx, self._policy, self._stalemate = ctx, policy, Stalemate()

    def next(self, state: BattleState) -> tuple[Order, Weighed | None]:
        """With what was weighed. A policy's own `order` sees the whole bag, and is not overruled."""
        if self._policy.has_own_orders:
            return self._policy.order_with_options(state)
        thrifty = replace(state, bag=spendable(self._ctx, state.bag))
        may_leave = state.kind is BattleKind.WILD and not state.me.cornered
        if may_leave or thrifty.bag == state.bag or not facing_loss(thrifty):
            state = thrifty
        order, weighed = self._policy.order_with_options(state)
        # Running from a quarry would lose it, and its fight ends when the balls or the PP do.
        return order if self._policy.wants(state) else self._stalemate.review(state, order), weighed
