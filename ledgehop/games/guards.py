"""The refusals that every adapter makes before it presses anything."""

from ledgehop.core.dex import Item
from ledgehop.core.errors import GoalFailed
from ledgehop.core.game import Readings
from ledgehop.core.state import SaveList


def keep_off(game: Readings, *lists: SaveList) -> None:
    """The game trusts its lists, and writes all over memory when it changes a damaged one."""
    for damaged in game.damaged():
        if damaged in lists:
            raise damage_to(damaged)


def damage_to(damaged: SaveList) -> GoalFailed:
    return GoalFailed(f"this save has damage to {damaged}, and going on could corrupt the game")


def check_storing(game: Readings, item: Item) -> None:
    keep_off(game, SaveList.BAG, SaveList.STORED_ITEMS)
    if (quantity := game.bag().get(item, 0)) > game.stored_room(item):
        raise GoalFailed(f"the PC has no room for {quantity} {item.name}")


def check_fetching(game: Readings, item: Item, quantity: int, room_in_bag: int) -> None:
    keep_off(game, SaveList.BAG, SaveList.STORED_ITEMS)
    if (stored := game.stored_items().get(item, 0)) < quantity:
        raise GoalFailed(f"the PC holds {stored} {item.name}, not {quantity}")
    if quantity > room_in_bag:
        raise GoalFailed(f"the bag has no room for {quantity} {item.name}")
