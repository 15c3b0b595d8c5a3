"""Lazy statements about a game, which goals wait for and barriers ask of the player."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ledgehop.core.names import Name, title

if TYPE_CHECKING:
    from ledgehop.core.game import Readings
    from ledgehop.core.maps import Place

__all__ = [
    "AllOf",
    "AnyOf",
    "BadgeCondition",
    "Cleared",
    "Condition",
    "EventCondition",
    "FieldMoveCondition",
    "Gone",
    "ItemCondition",
    "Mention",
    "MoneyCondition",
    "Not",
]

Mention = tuple[Literal["species", "item", "move", "map", "badge", "event", "trainer"], Name]
"""A name that `ledgehop check` can look up, with its kind."""


class Condition(ABC):
    """Nothing is read until `holds` is called. Combine conditions with `&`, `|` and `~`."""

    @abstractmethod
    def holds(self, game: Readings) -> bool: ...

    def mentions(self) -> Iterator[Mention]:
        return iter(())

    def leaves(self) -> Iterator[Condition]:
        """The plain conditions that have to become true for this one."""
        yield self

    def unmet(self, game: Readings) -> Iterator[Condition]:
        """Those of its leaves that still stand in its way."""
        if not self.holds(game):
            yield self

    def __and__(self, other: Condition) -> Condition:
        return AllOf((self, other))

    def __or__(self, other: Condition) -> Condition:
        return AnyOf((self, other))

    def __invert__(self) -> Condition:
        return Not(self)

    def __bool__(self) -> bool:
        raise TypeError("combine conditions with &, | and ~ (not and, or, not), and read one with holds(game)")


@dataclass(frozen=True)
class _Combined(Condition):
    parts: tuple[Condition, ...]

    def mentions(self) -> Iterator[Mention]:
        for part in self.parts:
            yield from part.mentions()

    def leaves(self) -> Iterator[Condition]:
        for part in self.parts:
            yield from part.leaves()

    def unmet(self, game: Readings) -> Iterator[Condition]:
        for part in () if self.holds(game) else self.parts:
            yield from part.unmet(game)

    def _joined(self, word: str) -> str:
        mixed = [isinstance(part, _Combined) and type(part) is not type(self) for part in self.parts]
        return word.join(f"({part})" if wrap else str(part) for part, wrap in zip(self.parts, mixed, strict=True))


class AllOf(_Combined):
    def holds(self, game: Readings) -> bool:
        return all(part.holds(game) for part in self.parts)

    def __str__(self) -> str:
        return self._joined(" and ")


class AnyOf(_Combined):
    def holds(self, game: Readings) -> bool:
        return any(part.holds(game) for part in self.parts)

    def __str__(self) -> str:
        return self._joined(" or ")


@dataclass(frozen=True)
class Not(Condition):
    part: Condition

    def holds(self, game: Readings) -> bool:
        return not self.part.holds(game)

    def mentions(self) -> Iterator[Mention]:
        return self.part.mentions()

    def __str__(self) -> str:
        return f"not ({self.part})"


@dataclass(frozen=True)
class BadgeCondition(Condition):
    """The player has a badge, given by its name, its city, its leader or its number."""

    badge: Name

    def holds(self, game: Readings) -> bool:
        return game.dex.badges[self.badge] in game.badges()

    def mentions(self) -> Iterator[Mention]:
        yield "badge", self.badge

    def __str__(self) -> str:
        return f"the {str(self.badge).removesuffix(' Badge')} Badge"


@dataclass(frozen=True)
class ItemCondition(Condition):
    """The bag holds at least so many of an item."""

    item: Name
    quantity: int = 1

    def holds(self, game: Readings) -> bool:
        return game.bag().get(game.dex.items[self.item], 0) >= self.quantity

    def mentions(self) -> Iterator[Mention]:
        yield "item", self.item

    def __str__(self) -> str:
        return str(self.item) if self.quantity == 1 else f"{self.quantity} × {self.item}"


@dataclass(frozen=True)
class EventCondition(Condition):
    """A story flag is set."""

    event: Name

    def holds(self, game: Readings) -> bool:
        return game.event(self.event)

    def mentions(self) -> Iterator[Mention]:
        yield "event", self.event

    def __str__(self) -> str:
        return f"event {self.event}"


@dataclass(frozen=True)
class MoneyCondition(Condition):
    amount: int

    def holds(self, game: Readings) -> bool:
        return game.money() >= self.amount

    def __str__(self) -> str:
        return f"¥{self.amount}"


@dataclass(frozen=True)
class FieldMoveCondition(Condition):
    """A party member may use a move outside battle: it knows the move, or can learn it from an HM in the bag."""

    move: str

    def holds(self, game: Readings) -> bool:
        if not game.may_use(self.move):
            return False
        move = game.dex.moves[self.move]
        teachable = move.permanent and any(item.move is move for item in game.bag())
        return any(mon.knows(move) or (teachable and move in mon.species.machines) for mon in game.party())

    def mentions(self) -> Iterator[Mention]:
        yield "move", self.move

    def __str__(self) -> str:
        return self.move


@dataclass(frozen=True)
class Gone(Condition):
    """Someone or something has left its map."""

    map: str
    name: str

    def holds(self, game: Readings) -> bool:
        return not game.present(game.atlas.thing(self.map, self.name))

    def __str__(self) -> str:
        return f"{self.name} out of the way"


@dataclass(frozen=True)
class Cleared(Condition):
    """A tree is cut down. It grows back when its map is entered again."""

    place: Place

    def holds(self, game: Readings) -> bool:
        return game.cleared(self.place)

    def __str__(self) -> str:
        return f"a tree in {title(self.place.map)} cut down"
