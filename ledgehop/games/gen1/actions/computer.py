"""The PC's boxes and items."""

from collections.abc import Sequence

from ledgehop.core.dex import Item
from ledgehop.core.game import Readings
from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.actions.menus import Menus
from ledgehop.games.gen1.actions.walking import Walking
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.bag import BagReader
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.guards import check_fetching, check_storing

_POKEMON_STORAGE, _ITEM_STORAGE = 0, 1
_WITHDRAW, _DEPOSIT, _CHANGE_BOX = 0, 1, 3


class Computer:
    def __init__(self, save_lists: SaveLists, bag: BagReader, walking: Walking, menus: Menus, game: Readings) -> None:
        self._lists, self._bag, self._walking, self._menus = save_lists, bag, walking, menus
        self._game = game

    def _storage(self, entry: int, computer: int = _POKEMON_STORAGE) -> None:
        if computer == _POKEMON_STORAGE:
            self._lists.require_sound(SaveList.PARTY, SaveList.BOXES)
        self._walking.interact()
        self._menus.pick(Site.MENU, computer)
        self._menus.pick(Site.MENU, entry)

    def store_items(self, items: Sequence[Item]) -> None:
        for item in items[:1]:
            check_storing(self._game, item)
        self._storage(_DEPOSIT, _ITEM_STORAGE)
        for item in items:
            check_storing(self._game, item)
            for share in self._menus.shares_of_bag(item, self._bag.bag().get(item, 0)):
                self._menus.pick_from_bag(item)
                self._count_out(share)
                self._menus.expect(Site.LIST, Site.MENU)

    def _count_out(self, quantity: int) -> None:
        """The game asks for no quantity of a key item, and a glitch item may be one."""
        if self._menus.expect(Site.QUANTITY, Site.TEXT) is Site.QUANTITY:
            self._menus.set_quantity(quantity)

    def fetch_item(self, item: Item, quantity: int = 1) -> None:
        check_fetching(self._game, item, quantity, lists.BAG.room_for(self._lists.bag_list(), item.id))
        self._storage(_WITHDRAW, _ITEM_STORAGE)
        for share in lists.shares(self._lists.stored_rows(), item.id, quantity):
            self._menus.expect(Site.LIST)
            self._menus.choose(self._lists.stored_rows()[::2].index(item.id))
            self._count_out(share)

    def deposit(self, slot: int) -> None:
        self._storage(_DEPOSIT)
        self._menus.pick(Site.LIST, slot)
        self._menus.pick(Site.MENU, 0)

    def withdraw(self, index: int) -> None:
        self._storage(_WITHDRAW)
        self._menus.pick(Site.LIST, index)
        self._menus.pick(Site.MENU, 0)

    def change_box(self, number: int) -> None:
        self._storage(_CHANGE_BOX)
        self._menus.pick(Site.MENU, number, agreeing=True)
