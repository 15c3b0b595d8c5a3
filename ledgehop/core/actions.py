"""What can be done in a game, by subject. `game.Game` joins them all."""

from collections.abc import Callable, Sequence
from typing import Protocol

from ledgehop.core.battle import Order
from ledgehop.core.clock import Clock
from ledgehop.core.dex import Item
from ledgehop.core.maps import Direction, Place
from ledgehop.core.prompts import Prompt

__all__ = ["Answers", "ComputerActions", "Controls", "MenuActions", "Movement"]


class Controls(Protocol):
    """Time, and what works at any prompt."""

    clock: Clock
    listeners: list[Callable[[str], None]]
    """Called with each passage that the game prints."""

    def wait(self) -> Prompt:
        """Let time pass until the game asks for something."""

    def idle(self, frames: int) -> None:
        """Stand still. Even after no frames, the next `wait` takes nothing on trust from the last."""

    def listen(self) -> None:
        """Tell the listeners what has been printed. `wait` does so itself; this is for frames that others play."""

    def soft_reset(self) -> None:
        """Restart the game from any prompt, and lose what was not saved."""


class Answers(Protocol):
    """Answers to prompts."""

    def advance(self) -> None:
        """Go past `Text` or `Title`."""

    def choose(self, option: int) -> None: ...

    def cancel(self) -> None:
        """Back out of a menu, a shop, a quantity or an evolution."""

    def set_quantity(self, quantity: int) -> None: ...

    def enter_name(self, name: str) -> None:
        """An empty name leaves the keyboard, and the name as it was."""

    def order(self, order: Order) -> None: ...

    def send_out(self, slot: int) -> None: ...

    def learn(self, forget: int | None) -> None:
        """Answer `LearnMove` with the slot to overwrite, or None to decline."""

    def buy(self, item: Item, quantity: int) -> None:
        """From `Shop` back to `Shop`."""

    def sell(self, item: Item, quantity: int) -> None:
        """From `Shop` back to `Shop`."""

    def start(self, *, new: bool) -> None:
        """At the main menu, begin a new game or continue the saved one."""


class Movement(Protocol):
    """What a free player does on the map."""

    def walk(self, steps: Sequence[Direction]) -> int:
        """Walk until the steps end or anything else happens. Return how many were taken."""

    def face(self, direction: Direction) -> None:
        """Turn on the spot."""

    def interact(self) -> None: ...

    def push(self, direction: Direction) -> None:
        """Push the boulder on that side by one cell."""

    def play_slots(self) -> None:
        """Stake one coin at the slot machine ahead, play the game out, and leave the machine."""


class MenuActions(Protocol):
    """What a free player does from the start menu. Each may also begin at the menu that the one before left open."""

    def use_item(self, item: Item, slot: int | None = None, move_slot: int | None = None) -> None: ...

    def toss(self, item: Item, quantity: int) -> None: ...

    def use_field_move(self, slot: int, move: str, to: Place | None = None) -> None: ...

    def swap(self, slot: int, other: int) -> None: ...

    def save(self) -> None: ...

    def hurry(self, *, shift: bool = False) -> None:
        """Choose the quickest options: fast text, no animations, no offers to switch. At the main menu too.

        With `shift`, a free switch is offered before each further Pokémon of a trainer. `send_out` takes it.
        """

    def options(self) -> int:
        """The text speed and battle settings, as a number for `set_options`."""

    def set_options(self, options: int) -> None: ...


class ComputerActions(Protocol):
    """What a free player does while facing a computer."""

    def deposit(self, slot: int) -> None: ...

    def withdraw(self, index: int) -> None: ...

    def change_box(self, number: int) -> None: ...

    def store_items(self, items: Sequence[Item]) -> None:
        """Deposit the whole stack of each."""

    def fetch_item(self, item: Item, quantity: int = 1) -> None: ...
