"""How to answer whatever the game asks."""

from collections.abc import Callable
from dataclasses import dataclass

from ledgehop.core.battle import BattleKind, BattleState, Order, Rules
from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Item, Move, Species
from ledgehop.core.state import Pokemon
from ledgehop.tools.autobattle import Strategy, Weighed, decide_action
from ledgehop.tools.autobattle.movesets import slot_to_forget

__all__ = ["PASSING", "Answer", "Policy"]

Answer = bool | int | str
"""Yes or no, an option's position from 0, or its label."""


@dataclass(frozen=True)
class Policy:
    """Subclass it and override `order` for battle decisions of your own."""

    wild: Strategy = "flee"
    trainer: Strategy = "smart"
    quarry: tuple[Species, ...] = ()
    """Caught on sight, whatever `wild` says."""
    ball: Item | None = None
    """The ball to throw. By default any that a shop sells, so never a Master Ball."""
    answers: tuple[Answer, ...] = ()
    """For the next questions and menus, in order. After them, questions get yes and menus are closed."""
    names: tuple[str, ...] = ()
    """For the next keyboards, in order. With none left, a nickname is declined."""
    evolve: bool = True
    stop: Condition | None = None
    """Ends a scene early. The game's ending never hands control back."""
    forget: Callable[[Rules, Pokemon, Move], int | None] = slot_to_forget
    single_chance: bool = False
    """The quarry will not come again, so nobody runs from it while a ball is left."""

    def order(self, state: BattleState) -> Order:
        return self._decide(state, None)

    def order_with_options(self, state: BattleState) -> tuple[Order, Weighed | None]:
        """An `order` of your own does not say what it weighed."""
        if self.has_own_orders:
            return self.order(state), None
        weighed: list[Weighed] = []
        return self._decide(state, weighed), weighed[-1] if weighed else None

    def _decide(self, state: BattleState, weighed: list[Weighed] | None) -> Order:
        if state.kind in (BattleKind.TRAINER, BattleKind.GUARDIAN):
            return decide_action(state, self.trainer, weighed)
        if not self.wants(state):
            return decide_action(state, self.wild, weighed)
        return decide_action(state, "catch", weighed, ball=self.ball, single_chance=self.single_chance)

    def wants(self, state: BattleState) -> bool:
        """Whether the foe is one to catch."""
        return state.kind is not BattleKind.TRAINER and (state.foe.species in self.quarry or self.wild == "catch")

    @property
    def has_own_orders(self) -> bool:
        return type(self).order is not Policy.order

    @property
    def avoids_wild(self) -> bool:
        return self.wild == "flee" and not self.quarry


PASSING = Policy()
"""Run from wild Pokémon, beat trainers, agree to everything."""
