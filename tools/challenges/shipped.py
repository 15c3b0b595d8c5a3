"""The challenges that `--challenge` knows by name."""

from ledgehop.core.names import NameIndex
from ledgehop.tools.challenges.challenge import Challenge
from ledgehop.tools.challenges.level_cap import LevelCap
from ledgehop.tools.challenges.no_items import NoItems
from ledgehop.tools.challenges.nuzlocke import Nuzlocke
from ledgehop.tools.challenges.solo import Solo

__all__ = ["SHIPPED", "challenge_named"]

SHIPPED: tuple[type[Challenge], ...] = (NoItems, LevelCap, Solo, Nuzlocke)


def challenge_named(name: str) -> Challenge:
    """A new one, with nothing on its record."""
    return NameIndex("challenge", {(challenge := kind()).name: challenge for kind in SHIPPED})[name]
