"""Moving through any menu: cursors, the bag's pockets and quantities."""

from collections.abc import Callable

from ledgehop.core.dex import Item
from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Cell
from ledgehop.games.gen3.actions.pad import MOST_PRESSES, Pad
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.bag import BagReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.readings.sites import Waiting
from ledgehop.games.gen3.waiting.prompts import PromptReader
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

YES, NO = 0, 1
_BATTLE_QUESTIONS = (Site.BATTLE_YES_NO, Site.ASK_NICKNAME, Site.ASK_SHIFT, Site.ASK_FIGHT_ON)
_COLUMNS: dict[Site | None, int] = {Site.ACTIONS: 2, Site.MOVES: 2, Site.GRID: 2, Site.STARTERS: 3}
_PICKING_A_SECOND = (8, 10)
_IGNORES_B = 8
_DEEPEST_MENU = 4
USE, GIVE, REGISTER = 0, 1, 1
_MOST_ENTRANTS = 3


class Menus:
    def __init__(
        self,
        memory: Memory,
        world: World,
        party: PartyReader,
        bag: BagReader,
        watcher: Watcher,
        prompts: PromptReader,
        pad: Pad,
    ) -> None:
        self._byte, self._half, self._unpack = memory.byte, memory.half, memory.unpack
        self._by_id, self._profile, self._ram = world.by_id, world.profile, world.profile.ram
        self._memory, self._party, self._bag, self._watcher = memory, party, bag, watcher
        self._prompts, self._pad = prompts, pad

    def expect(self, *sites: Site, agreeing: bool = False) -> Waiting:
        """Read on until one of these menus shows."""
        said = ""
        for _ in range(MOST_PRESSES):
            seen = self._watcher.until_waiting()
            if seen.site in sites:
                return seen
            if seen.site is Site.TEXT:
                said = self._watcher.message(seen)
                self._pad.advance()
            elif seen.site is Site.YES_NO and agreeing:
                self.choose(YES)
            else:
                break
        expected = " or ".join(site.name.lower() for site in sites)
        after = f" after {said!r}" if said else ""
        raise Stuck(f"expected the {expected} menu, but found {self._prompts.prompt()}{after}")

    def pick(self, site: Site, option: int, *, agreeing: bool = False) -> None:
        self.expect(site, agreeing=agreeing)
        self.choose(option)

    def steer(self, site: Site | None, cursor: Callable[[Waiting], Cell], to: Cell) -> None:
        """Move a cursor, given as its column and row."""
        for _ in range(MOST_PRESSES):
            if (seen := self._watcher.until_waiting()).site is not site:
                break
            x, y = cursor(seen)
            if (x, y) == to:
                return
            self._pad.press("left" if x > to[0] else "up" if y > to[1] else "down" if y < to[1] else "right")
        raise Stuck(f"could not move the cursor to {to} in {self._prompts.prompt()}")

    def _cursor(self, seen: Waiting) -> int:
        site = seen.site
        if site in _BATTLE_QUESTIONS or (site is Site.ASK_LEARN and self._profile.sites.get(seen.mark) is not site):
            return self._byte(self._ram.battle_dialogue + 1)
        match site:
            case Site.ACTIONS:
                return self._byte(self._ram.action_cursors + seen.at)
            case Site.MOVES:
                return self._byte(self._ram.move_cursors + seen.at)
            case Site.LIST | Site.BAG:
                return self._prompts.list_row()
            case Site.PARTY | Site.SEND_OUT | Site.ENTRANTS:
                second = self._byte(self._ram.party_menu + 11) in _PICKING_A_SECOND
                return self._byte(self._ram.party_menu + 9 + second)
            case Site.FORGET_MOVE:
                return self._byte(self._memory.locate(self._profile.cursors.move_to_forget))
            case Site.STARTERS:
                return self._half(seen.at)
            case Site.MAIN_MENU:
                return self._half(seen.at + 2)
        return self._byte(self._ram.menu + 2)

    def point_at(self, option: int) -> None:
        site = self._watcher.until_waiting().site
        if site in (Site.OVERWORLD, Site.TEXT):
            raise Stuck(f"there is no option {option} in {self._prompts.prompt()}")
        if site in (Site.PARTY, Site.SEND_OUT):
            option = self._party.menu_order().index(option)
        columns = _COLUMNS.get(site, 1)
        self.steer(site, lambda seen: divmod(self._cursor(seen), columns)[::-1], divmod(option, columns)[::-1])

    def choose(self, option: int) -> None:
        if self._watcher.until_waiting().site is Site.ENTRANTS:
            self._enter(option)
        else:
            self.point_at(option)
            self._pad.answer("a")

    def _enter(self, slot: int) -> None:
        """The row after the party's confirms. A member who is in already, or finds no place, is passed over."""
        entered = self._unpack(f"{_MOST_ENTRANTS}B", self._ram.entrants or 0)
        if slot == len(self._party.party()):
            self._pad.press("start")
            self._pad.answer("a")
        elif slot + 1 not in entered and not all(entered):
            self.point_at(slot)
            self._pad.answer("a")
            self.pick(Site.MENU, 0)

    def cancel(self) -> None:
        seen = self._watcher.until_waiting()
        match seen.site:
            case Site.EVOLUTION | Site.OVERWORLD | Site.KEYBOARD:
                self._pad.press("b")
            case Site.ASK_LEAVE:
                self.choose(YES)
            case Site.PAYOUTS:
                self._pad.answer("left")
            case Site.SCRIPT_MENU if self._half(seen.at + _IGNORES_B):
                self.choose(self._byte(self._ram.menu + 4))
            case _:
                self._pad.answer("b")

    def open_from_start(self, label: str) -> None:
        """Choose an entry of the start menu: from the map, or from a menu that an earlier step has left open."""
        entry = self._profile.menus.start_menu.index(label)
        for _ in range(_DEEPEST_MENU):
            if (site := self._watcher.until_waiting().site) is Site.BAG and label == "BAG":
                return
            if site not in (Site.BAG, Site.LIST, Site.PARTY):
                break
            self._pad.answer("b")
        if site is Site.OVERWORLD:
            self._pad.answer("start")
        self.expect(Site.START_MENU)
        if entry not in self._prompts.start_menu():
            raise Stuck(f"the start menu lacks what is wanted here: {self._prompts.prompt()}")
        self.choose(self._prompts.start_menu().index(entry))

    def pick_from_bag(self, item: Item) -> None:
        if item not in self._bag.bag():
            raise Stuck(f"there is no {item.name} in the bag")
        if item.pocket in self._profile.menus.cases:
            self.pick_from_bag(self._by_id.items[self._profile.menus.cases[item.pocket]])
            if self.expect(Site.MENU, Site.LIST).site is Site.MENU:  # a shop opens the case unasked
                self.choose(0)
            self.expect(Site.LIST)
        else:
            self.expect(Site.BAG)
            self.steer(
                Site.BAG,
                lambda _: (self._byte(self._ram.bag_pocket), 0),
                (self._profile.menus.pocket_order.index(item.pocket), 0),
            )
        self.choose(self._bag.pocket(item.pocket).index(item.id))  # a case is sorted as it opens

    def act_on(self, item: Item, action: int) -> None:
        """Pick an item from the bag, and an action from its menu, counted from Use."""
        self.pick_from_bag(item)
        in_grid = self.expect(Site.MENU, Site.GRID).site is Site.GRID
        self.choose(action + (self._profile.menus.first_use.get(item.pocket, 0) if in_grid else 0))

    def use_from_bag(self, item: Item, slot: int | None, move_slot: int | None) -> None:
        self.act_on(item, USE)
        if slot is not None:
            self.pick(Site.PARTY, slot, agreeing=True)
        if move_slot is not None:
            self.pick(Site.MENU, move_slot)

    def set_quantity(self, quantity: int) -> None:
        for _ in range(MOST_PRESSES):
            shown, most = self._prompts.quantities(self.expect(Site.PURCHASE, Site.QUANTITY, Site.STORED_QUANTITY))
            wanted = max(min(quantity, most), 1)
            if shown == wanted:
                self._pad.answer("a")
                return
            wraps = shown == 1 and wanted > most - 5
            self._pad.press("down" if shown > wanted or wraps else "right" if wanted - shown > 5 else "up")
        raise Stuck(f"could not set the quantity to {quantity}")

    def portions(self, item: Item, quantity: int) -> list[int]:
        """How many to take from each of an item's rows in turn."""
        stacks = self._bag.stacks_of(item) or [quantity]  # picking it from the bag says that there is none
        return [min(count, left) for row, count in enumerate(stacks) if (left := quantity - sum(stacks[:row])) > 0]

    def count_out(self, item: Item, quantity: int) -> None:
        """From its first row."""
        if self._bag.stacks_of(item)[0] > 1:
            self.set_quantity(quantity)
