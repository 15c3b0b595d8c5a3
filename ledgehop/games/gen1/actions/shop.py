"""Buying and selling."""

from ledgehop.core.dex import Item
from ledgehop.core.prompts import Shop
from ledgehop.core.state import SaveList
from ledgehop.games.gen1.actions.menus import YES, Menus
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.waiting.prompts import PromptReader

_BUY, _SELL = 0, 1


class ShopCounter:
    def __init__(self, save_lists: SaveLists, prompts: PromptReader, pad: Pad, menus: Menus) -> None:
        self._lists, self._prompts, self._pad, self._menus = save_lists, prompts, pad, menus

    def buy(self, item: Item, quantity: int) -> None:
        """The list of goods stays open for the next purchase, and counts as `Shop` too."""
        self._lists.require_sound(SaveList.BAG)
        if self._menus.expect(Site.SHOP, Site.LIST) is Site.SHOP:
            self._menus.choose(_BUY)
        self._menus.pick(Site.LIST, self._prompts.stock().index(item))
        self._close_deal(quantity)

    def sell(self, item: Item, quantity: int) -> None:
        for share in self._menus.shares_of_bag(item, quantity):
            self._close_list()
            self._menus.choose(_SELL)
            self._menus.pick_from_bag(item)
            self._close_deal(share)
        self._close_list()

    def cancel(self) -> None:
        """At any prompt. From the list of goods, that leaves the shop as it does from the shop's menu."""
        if isinstance(self._prompts.prompt(), Shop):
            self._close_list()
        self._pad.cancel()

    def _close_deal(self, quantity: int) -> None:
        self._menus.set_quantity(quantity)
        self._menus.pick(Site.YES_NO, YES)
        self._menus.expect(Site.LIST, Site.SHOP)

    def _close_list(self) -> None:
        if self._menus.expect(Site.LIST, Site.SHOP) is Site.LIST:
            self._pad.cancel()
            self._menus.expect(Site.SHOP)
