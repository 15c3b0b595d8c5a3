"""What a game's folder hands to the registry."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from ledgehop.core.clock import Clock
from ledgehop.core.emulator import Console
from ledgehop.core.game import Game
from ledgehop.core.variety import Variety

__all__ = ["Edition", "Modified", "SaveFormat"]

World = TypeVar("World")


class SaveFormat(NamedTuple):
    size: int
    claims: Callable[[bytes], bool]
    """Whether a file is this format's to judge."""
    read_battery: Callable[[bytes], bytes]
    """The save memory in a file's contents. Its `BadInput` ends a sentence about the file."""
    other_game: Callable[[bytes], str | None] | None = None
    """Where games have saves of one layout and cannot load each other's: the one that a save is from, if another."""


@dataclass(frozen=True)
class Modified(Generic[World]):
    """How to accept a dump whose checksum is unknown, such as a randomised one."""

    recognise: Callable[[bytes], bool]
    check: Callable[[World], None]
    """Reads every table, so that a broken one shows before play."""


@dataclass(frozen=True)
class Edition(Generic[World]):
    """One cartridge as it was sold, and how to play it."""

    name: str
    """The game's folder in `data/` and `missions/`. Revisions of a game share it."""
    title: str | None
    """As messages list it among the games that can be played. None leaves it out."""
    sha1: str
    console: Console
    save_format: SaveFormat
    read_world: Callable[[bytes], World]
    build_game: Callable[[Clock, World], Game]
    variety: Variety
    """That of its rules, for checking a hunt with no cartridge."""
    modified: Modified[World] | None = None
    why_refused: Callable[[bytes], str | None] | None = None
    """For an unknown dump whose header names this game: what is wrong with it, as the end of a sentence."""
    has_clock: bool = False
    """Whether the cartridge keeps the time of day."""
