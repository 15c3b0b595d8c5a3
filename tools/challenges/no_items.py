from ledgehop.core.battle import BattleKind
from ledgehop.core.dex import Item
from ledgehop.tools.challenges.challenge import Challenge

__all__ = ["NoItems"]


class NoItems(Challenge):
    """No item from the bag in a trainer battle."""

    name = "no-items"

    def allows_item(self, item: Item, battle: BattleKind) -> bool:
        return battle is not BattleKind.TRAINER
