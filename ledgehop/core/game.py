"""The seam: everything above it sees a game through this protocol, in names and typed values."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Protocol

from ledgehop.core.battle import BattleState, Fighter, Order, Rules
from ledgehop.core.clock import Clock
from ledgehop.core.dex import Dex, Item, Species
from ledgehop.core.maps import Atlas, Cell, Direction, Place, Thing
from ledgehop.core.names import Name
from ledgehop.core.prompts import Prompt
from ledgehop.core.state import Bag, Limits, Pokemon, SaveList, TravelMode

__all__ = ["Game", "Readings"]


class Readings(Protocol):
    """Reading never lets time pass."""

    name: str
    """The game's folder in `data/` and `missions/`: "red", "blue" or "practice"."""
    dex: Dex
    atlas: Atlas
    rules: Rules
    limits: Limits
    work_ram: range

    def prompt(self) -> Prompt: ...

    def started(self) -> bool:
        """Whether a new or saved game has begun. Until then, other readings mean nothing."""

    def character_names(self) -> tuple[str, ...]:
        """The player's name and then, in a game that has one, the rival's."""

    def position(self) -> Place: ...

    def facing(self) -> Direction: ...

    def travel_mode(self) -> TravelMode: ...

    def party(self) -> tuple[Pokemon, ...]:
        """Eggs and glitch Pokémon keep their slots, here and in every other reading. See `Pokemon.playable`."""

    def fighters(self) -> tuple[Fighter, ...]:
        """The party as it would enter a battle."""

    def boxes(self) -> tuple[tuple[Pokemon, ...], ...]:
        """Every box. Each Pokémon is at the index that `withdraw` takes, with the stats that it would then have."""

    def box_number(self) -> int: ...

    def bag(self) -> Bag: ...

    def stored_items(self) -> Bag: ...

    def bag_room(self) -> int:
        """How many more kinds of item fit."""

    def stored_room(self, item: Item) -> int:
        """How many more of an item the PC can safely take."""

    def damaged(self) -> tuple[SaveList, ...]:
        """The lists whose count or end is impossible. An action that would touch one raises `GoalFailed`."""

    def money(self) -> int: ...

    def badges(self) -> tuple[str, ...]: ...

    def owns(self, species: Species) -> bool:
        """Whether the Pokédex lists it as caught."""

    def event(self, event: Name) -> bool: ...

    def champion(self) -> bool:
        """Whether a team is recorded in the Hall of Fame."""

    def league_wins(self) -> int:
        """How often a team has been recorded there."""

    def may_use(self, field_move: str) -> bool:
        """Whether the player's badges allow a move outside battle."""

    def present(self, thing: Thing) -> bool: ...

    def actors(self) -> Mapping[Thing, Cell]:
        """Where the figures of the current map stand now."""

    def cleared(self, tree: Place) -> bool: ...

    def strong(self) -> bool:
        """Whether Strength is in effect."""

    def repel_steps(self) -> int: ...

    def home(self) -> Place:
        """Where Dig, an Escape Rope and a blackout lead."""

    def fly_targets(self) -> tuple[Place, ...]: ...

    def team(self, trainer: Thing) -> tuple[Pokemon, ...]: ...

    def in_battle(self) -> bool:
        """Much quicker than `battle`, which is also None until both sides have been sent out."""

    def battle(self) -> BattleState | None: ...

    def wiped_out(self) -> bool:
        """Whether the whole party has fainted."""

    def milestone(self) -> Hashable:
        """A value that changes whenever the story, the bag or the party's experience moves."""


class Game(Readings, Protocol):
    """Every action answers a prompt, and raises `Stuck` if the game does not take it.

    An action returns once its last press is taken; whatever follows is a new prompt.
    """

    clock: Clock
    listeners: list[Callable[[str], None]]
    """Called with each passage that the game prints."""

    def wait(self) -> Prompt:
        """Let time pass until the game asks for something."""

    def idle(self, frames: int) -> None:
        """Stand still."""

    def soft_reset(self) -> None:
        """Restart the game from any prompt, and lose what was not saved."""

    # Answers to prompts.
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

    # Actions of a free player.
    def hurry(self) -> None:
        """Choose the quickest options: fast text, no animations, no offers to switch. At the main menu too."""

    def options(self) -> int:
        """The text speed and battle settings, as a number for `set_options`."""

    def set_options(self, options: int) -> None: ...

    def walk(self, steps: Sequence[Direction]) -> int:
        """Walk until the steps end or anything else happens. Return how many were taken."""

    def face(self, direction: Direction) -> None:
        """Turn on the spot."""

    def interact(self) -> None: ...

    def push(self, direction: Direction) -> None:
        """Push the boulder on that side by one cell."""

    def use_item(self, item: Item, slot: int | None = None, move_slot: int | None = None) -> None: ...

    def toss(self, item: Item, quantity: int) -> None: ...

    def use_field_move(self, slot: int, move: str, to: Place | None = None) -> None: ...

    def swap(self, slot: int, other: int) -> None: ...

    def save(self) -> None: ...

    # Actions of a free player who faces a computer.
    def deposit(self, slot: int) -> None: ...

    def withdraw(self, index: int) -> None: ...

    def change_box(self, number: int) -> None: ...

    def store_items(self, items: Sequence[Item]) -> None:
        """Deposit the whole stack of each."""

    def fetch_item(self, item: Item, quantity: int = 1) -> None: ...
