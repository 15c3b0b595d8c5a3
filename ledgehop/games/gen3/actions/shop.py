"""Buying and selling."""

from ledgehop.core.dex import Item
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.actions.menus import YES, Menus
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.waiting.prompts import PromptReader

_BUY, _SELL = 0, 1


class ShopCounter:
    def __init__(self, save_lists: SaveLists, prompts: PromptReader, menus: Menus) -> None:
        self._lists, self._prompts, self._menus = save_lists, prompts, menus

    def buy(self, item: Item, quantity: int) -> None:
        self._lists.require_sound(SaveList.BAG)
        self._menus.pick(Site.SHOP, _BUY)
        self._menus.pick(Site.LIST, self._prompts.stock().index(item))
        self._menus.set_quantity(quantity)
        self._close_deal()

    def sell(self, item: Item, quantity: int) -> None:
        self._lists.require_sound(SaveList.BAG)
        for portion in self._menus.portions(item, quantity):
            self._menus.pick(Site.SHOP, _SELL)
            self._menus.pick_from_bag(item)
            self._menus.count_out(item, portion)
            self._close_deal()

    def _close_deal(self) -> None:
        self._menus.pick(Site.YES_NO, YES)
        while self._menus.expect(Site.LIST, Site.BAG, Site.SHOP).site is not Site.SHOP:
            self._menus.cancel()
