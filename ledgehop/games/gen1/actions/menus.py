"""Moving through any menu: cursors, lists and quantities."""

from collections.abc import Callable

from ledgehop.core.dex import Item
from ledgehop.core.errors import Stuck
from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.actions.bag_order import better_row
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.bag import BagReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.waiting.prompts import PromptReader
from ledgehop.games.gen1.waiting.watcher import Watcher

PARTY, BAG, SAVE, OPTIONS = 6, 5, 3, 2
"""Start menu entries, counted from its end: the Pokédex comes later and goes on top."""
YES, NO = 0, 1
MOST_PRESSES = 140
_UNDER_THE_START_MENU = (Site.LIST, Site.PARTY, Site.MENU, Site.MOVES)
_DEEPEST_MENU, _START_PRESSES = 4, 3


class Menus:
    def __init__(
        self,
        memory: Memory,
        save_lists: SaveLists,
        bag: BagReader,
        watcher: Watcher,
        prompts: PromptReader,
        pad: Pad,
        may_sort_bag: Callable[[], bool],
    ) -> None:
        self._byte, self._ram = memory.byte, memory.ram
        self._lists, self._bag, self._watcher, self._prompts = save_lists, bag, watcher, prompts
        self._pad, self._may_sort_bag = pad, may_sort_bag

    def expect(self, *sites: Site, agreeing: bool = False) -> Site:
        """Read on until one of these menus shows."""
        said = ""
        for _ in range(MOST_PRESSES):
            site = self._watcher.next_site()
            if site in sites:
                return site
            if site is Site.TEXT:
                said = self._prompts.message()
                self._pad.advance()
            elif site is Site.YES_NO and agreeing:
                self.choose(YES)
            else:
                break
        expected = " or ".join(site.name.lower() for site in sites)
        raise Stuck(
            f"expected the {expected} menu, but found {self._prompts.prompt()}" + (f" after {said!r}" if said else "")
        )

    def pick(self, site: Site, option: int, *, agreeing: bool = False) -> None:
        self.expect(site, agreeing=agreeing)
        self.choose(option)

    def _cursor(self, site: Site) -> int:
        scroll = self._byte(self._ram.list_scroll) if site is Site.LIST else 0
        return self._byte(self._ram.menu_item) + scroll - (site is Site.MOVES)

    def choose(self, option: int) -> None:
        self._point_at(option)
        self._pad.press("a")

    def choose_move(self, slot: int, known: int) -> None:
        """From a battle's menu of so many moves."""
        self._point_at(slot, known)
        self._pad.press("a")

    def _point_at(self, option: int, ring: int = 0) -> None:
        """`ring` is the length of a menu whose cursor goes round from one end to the other."""
        for _ in range(MOST_PRESSES):
            site = self._watcher.next_site()
            cursor = self._cursor(site)
            if site in (Site.OVERWORLD, Site.TEXT):
                break
            if cursor == option:
                return
            if site in (Site.PARTY, Site.SEND_OUT):
                ring = self._byte(self._ram.party_count)
            goes_round = 0 < ring < 2 * abs(option - cursor) and option < ring
            self._pad.press("down" if (cursor < option) != goes_round else "up")
        raise Stuck(f"could not move the cursor to option {option} of {self._prompts.prompt()}")

    def open_start_menu(self, entry: int) -> None:
        """And choose an entry: from the map, or from a menu that an earlier step has left open."""
        for _ in range(_DEEPEST_MENU + _START_PRESSES):
            if (site := self._watcher.next_site()) is Site.OVERWORLD:
                self._pad.press("start")
            elif site not in _UNDER_THE_START_MENU or self._byte(self._ram.in_battle):
                break
            elif entry == BAG and site is Site.LIST and self._prompts.list_address() == self._ram.bag_count:
                return
            else:
                self._pad.cancel()
        if site is not Site.START_MENU:
            raise Stuck(f"the start menu did not open: {self._prompts.prompt()}")
        self.choose(self._byte(self._ram.menu_last_item) - entry)

    def _bag_row(self, item: Item) -> int:
        self.expect(Site.LIST)  # until then, the rows may still move
        row = self._lists.bag_rows()[::2].find(item.id)
        if row < 0:
            raise Stuck(f"there is no {item.name} in the bag")
        return row

    def pick_from_bag(self, item: Item) -> None:
        self.choose(self._bag_row(item))

    def pick_to_use(self, item: Item) -> None:
        """As `pick_from_bag`, after moving the item up if that pays."""
        row = self._bag_row(item)
        if self._may_sort_bag() and (to := better_row(self._bag.stacks(), row)) is not None:
            for end in (row, to):
                self._point_at(end)
                self._pad.press("select")
        self.pick_from_bag(item)

    def shares_of_bag(self, item: Item, quantity: int) -> list[int]:
        self._lists.require_sound(SaveList.BAG)
        if item not in self._bag.bag():
            raise Stuck(f"there is no {item.name} in the bag")
        return lists.shares(self._lists.bag_rows(), item.id, quantity)

    def pick_target(self, slot: int | None, move_slot: int | None) -> None:
        if slot is not None:
            self.pick(Site.PARTY, slot, agreeing=True)
        if move_slot is not None:
            self.pick(Site.MOVES, move_slot)

    def set_quantity(self, quantity: int) -> None:
        self.expect(Site.QUANTITY)
        most = self._byte(self._ram.most_quantity)
        for _ in range(MOST_PRESSES):
            ahead = (min(quantity, most) - self._byte(self._ram.quantity)) % most
            if not ahead:
                self._pad.press("a")
                return
            self._pad.press("up" if ahead <= most // 2 else "down")
        raise Stuck(f"could not set the quantity to {quantity}")
