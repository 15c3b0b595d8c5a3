"""Which items are worth moving to the top of the bag, since every row of scrolling takes ten frames."""

from collections.abc import Sequence

from ledgehop.core.dex import Item, ItemKind

_VISITS_AN_ITEM = {ItemKind.REPEL: 1.0, ItemKind.BOOST: 0.5}
"""Boosts are often used in a row, and the cursor then stays on them. Of other kinds, too many are never needed."""
_STAYING = (*_VISITS_AN_ITEM, ItemKind.BICYCLE, ItemKind.POTION, ItemKind.BALL)
_RIDES = 10
_SWAP_ROWS = 6
"""The two presses of Select take as long as scrolling so many rows."""


def better_row(stacks: Sequence[tuple[Item, int]], row: int) -> int | None:
    """Where to move the stack that is about to be used, if its later uses repay the way there.

    It takes the place of the first item that is seldom used, so two items never take turns at the top.
    """
    item, quantity = stacks[row]
    to = next((at for at, (other, _) in enumerate(stacks[:row]) if other.kind not in _STAYING), row)
    later_uses = _RIDES if item.kind is ItemKind.BICYCLE else (quantity - 1) * _VISITS_AN_ITEM.get(item.kind, 0)
    return to if later_uses * (row - to) > row - to + _SWAP_ROWS else None
