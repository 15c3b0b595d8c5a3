"""An item whose holder gets half of all experience without fighting, as the Exp. Share's does."""

from typing import Protocol

from ledgehop.core.dex import Item

__all__ = ["ExpShare"]


class ExpShare(Protocol):
    """Both actions begin with a free player, and leave menus open."""

    item: Item

    def hand_to(self, slot: int) -> None:
        """From the bag, to a member who holds nothing."""

    def take_back(self, slot: int) -> None:
        """Into the bag."""
