"""What the game is waiting for: a closed set of values."""

from dataclasses import dataclass
from enum import StrEnum, auto

from ledgehop.core.dex import Item, Move

__all__ = [
    "BattleTurn",
    "Busy",
    "Choice",
    "Evolving",
    "Free",
    "LearnMove",
    "Naming",
    "Prompt",
    "Quantity",
    "SendOut",
    "Shop",
    "Text",
    "Title",
    "Topic",
    "Unknown",
]


class Topic(StrEnum):
    """What a choice is about."""

    QUESTION = auto()
    DISCARD = auto()
    """A question whose yes loses something for good, such as a Pokémon, an item, a move, a name or a save."""
    VOYAGE = auto()
    """A question whose yes takes the player far away, with no way back until a part of the story is played."""
    NICKNAME = auto()
    SHIFT = auto()
    """Switch before the trainer's next Pokémon?"""
    FIGHT_ON = auto()
    """Use the next Pokémon in a wild battle?"""
    MIMIC = auto()
    """Which of the foe's moves to copy? It cannot be declined."""
    STARTER = auto()
    """Which first Pokémon, of those that lie in one bag? It cannot be declined."""
    ENTRANTS = auto()
    """Who enters a battle that has no room for all? Each choice of a member adds it, and the last option confirms."""
    MAIN_MENU = auto()
    PRESET_NAME = auto()
    MENU = auto()
    """Any other menu or list."""


@dataclass(frozen=True, slots=True)
class Free:
    """The player can walk."""


@dataclass(frozen=True, slots=True)
class Busy:
    """Nothing is asked; let time pass."""


@dataclass(frozen=True, slots=True)
class Title:
    """The opening or the title screen."""


@dataclass(frozen=True, slots=True)
class Text:
    text: str


@dataclass(frozen=True, slots=True)
class Choice:
    """In a yes-or-no choice, the first option agrees."""

    topic: Topic
    question: str
    options: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Quantity:
    most: int


@dataclass(frozen=True, slots=True)
class BattleTurn:
    pass


@dataclass(frozen=True, slots=True)
class SendOut:
    pass


@dataclass(frozen=True, slots=True)
class LearnMove:
    slot: int
    move: Move


@dataclass(frozen=True, slots=True)
class Evolving:
    slot: int


@dataclass(frozen=True, slots=True)
class Naming:
    longest: int


@dataclass(frozen=True, slots=True)
class Shop:
    stock: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Unknown:
    """The game reads the pad from a place that the adapter does not know."""


Prompt = (
    Free
    | Busy
    | Title
    | Text
    | Choice
    | Quantity
    | BattleTurn
    | SendOut
    | LearnMove
    | Evolving
    | Naming
    | Shop
    | Unknown
)
