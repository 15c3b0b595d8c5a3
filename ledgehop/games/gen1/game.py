"""The Gen 1 adapter: what the player can do, as paths through the game's menus."""

from collections.abc import Sequence

from ledgehop.core.battle import BattleKind, Fight, Order, Run, Switch, UseItem
from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Place
from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists, menus, ram
from ledgehop.games.gen1.menus import NO, YES, Gen1Menus
from ledgehop.games.gen1.profile import Site
from ledgehop.games.guards import check_fetching, check_storing

_FIELD_MOVES = (15, 19, 57, 70, 148, 91, 100, 135, 180)
"""The moves that the party menu lists, above STATS, SWITCH and CANCEL. The last is a glitch move."""
_BUY, _SELL = 0, 1
_USE, _TOSS = 0, 1
_POKEMON_STORAGE, _ITEM_STORAGE = 0, 1
_WITHDRAW, _DEPOSIT, _CHANGE_BOX = 0, 1, 3


class Gen1Game(Gen1Menus):
    def order(self, order: Order) -> None:
        match order:
            case Fight(slot):
                self._battle_menu(Site.BATTLE_LEFT, 0)
                if self._await() is Site.MOVES:  # not when asleep, trapped or out of PP
                    self.choose(slot)
            case Switch(slot):
                self._battle_menu(Site.BATTLE_RIGHT, 0)
                self._pick(Site.PARTY, slot)
                self._pick(Site.MENU, 0)
            case UseItem() if self._battle_kind(self._byte(ram.IN_BATTLE)) is BattleKind.SAFARI:
                self._battle_menu(Site.BATTLE_LEFT, 0)
            case UseItem(item, slot, move_slot):
                self._keep_off(SaveList.BAG)
                self._battle_menu(Site.BATTLE_LEFT, 1)
                self._pick_from_bag(item)
                self._aim(slot, move_slot)
            case Run():
                self._battle_menu(Site.BATTLE_RIGHT, 1)

    def _battle_menu(self, column: Site, row: int) -> None:
        for _ in range(4):
            if self._expect(Site.BATTLE_LEFT, Site.BATTLE_RIGHT) is column:
                self.choose(row)
                return
            self._press("left" if column is Site.BATTLE_LEFT else "right")
        raise Stuck("the battle menu did not respond")

    def _aim(self, slot: int | None, move_slot: int | None) -> None:
        if slot is not None:
            self._pick(Site.PARTY, slot, agreeing=True)
        if move_slot is not None:
            self._pick(Site.MOVES, move_slot)

    def send_out(self, slot: int) -> None:
        self._pick(Site.SEND_OUT, slot)

    def learn(self, forget: int | None) -> None:
        if self._await() is Site.ASK_LEARN:
            self.choose(NO if forget is None else YES)
        elif forget is None:
            self.cancel()
        self._pick(*((Site.YES_NO, YES) if forget is None else (Site.FORGET_MOVE, forget)))

    def buy(self, item: Item, quantity: int) -> None:
        self._keep_off(SaveList.BAG)
        self._pick(Site.SHOP, _BUY)
        self._pick(Site.LIST, self._stock().index(item))
        self._close_deal(quantity)

    def sell(self, item: Item, quantity: int) -> None:
        for share in self._shares_of_bag(item, quantity):
            self._pick(Site.SHOP, _SELL)
            self._pick_from_bag(item)
            self._close_deal(share)

    def _shares_of_bag(self, item: Item, quantity: int) -> list[int]:
        self._keep_off(SaveList.BAG)
        if item not in self.bag():
            raise Stuck(f"there is no {item.name} in the bag")
        return lists.shares(self._bag_rows(), item.id, quantity)

    def _close_deal(self, quantity: int) -> None:
        self.set_quantity(quantity)
        self._pick(Site.YES_NO, YES)
        if self._expect(Site.LIST, Site.SHOP) is Site.LIST:
            self.cancel()
            self._expect(Site.SHOP)

    def use_item(self, item: Item, slot: int | None = None, move_slot: int | None = None) -> None:
        self._keep_off(SaveList.BAG, SaveList.PARTY)
        self._open(menus.BAG)
        self._pick_from_bag(item)
        if item.kind is not ItemKind.BICYCLE:
            self._pick(Site.MENU, _USE)
        self._aim(slot, move_slot)

    def toss(self, item: Item, quantity: int) -> None:
        shares = self._shares_of_bag(item, quantity)
        self._open(menus.BAG)
        for share in shares:
            self._pick_from_bag(item)
            self._pick(Site.MENU, _TOSS)
            self.set_quantity(share)
            self._pick(Site.YES_NO, YES)

    def _field_moves(self, slot: int) -> list[str]:
        """Open a party member's menu, and name the moves at its top."""
        self._keep_off(SaveList.PARTY)
        self._open(menus.PARTY)
        self._pick(Site.PARTY, slot)
        return [move.name for move, _ in self.party()[slot].moves if move.id in _FIELD_MOVES]

    def use_field_move(self, slot: int, move: str, to: Place | None = None) -> None:
        self._pick(Site.MENU, self._field_moves(slot).index(move))
        if to is not None:
            self._expect(Site.FLY)
            for _ in range(self.fly_targets().index(to)):
                self._press("up")
                self._expect(Site.FLY)
            self._press("a")

    def swap(self, slot: int, other: int) -> None:
        self._pick(Site.MENU, len(self._field_moves(slot)) + 1)
        self._pick(Site.PARTY, other)

    def save(self) -> None:
        self._open(menus.SAVE)
        self._expect(Site.OVERWORLD, Site.START_MENU, agreeing=True)

    def _storage(self, entry: int, computer: int = _POKEMON_STORAGE) -> None:
        if computer == _POKEMON_STORAGE:
            self._keep_off(SaveList.PARTY, SaveList.BOXES)
        self.interact()
        self._pick(Site.MENU, computer)
        self._pick(Site.MENU, entry)

    def store_items(self, items: Sequence[Item]) -> None:
        for item in items[:1]:
            check_storing(self, item)
        self._storage(_DEPOSIT, _ITEM_STORAGE)
        for item in items:
            check_storing(self, item)
            for share in self._shares_of_bag(item, self.bag().get(item, 0)):
                self._pick_from_bag(item)
                self._count_out(share)
                self._expect(Site.LIST, Site.MENU)

    def _count_out(self, quantity: int) -> None:
        """The game asks for no quantity of a key item, and a glitch item may be one."""
        if self._expect(Site.QUANTITY, Site.TEXT) is Site.QUANTITY:
            self.set_quantity(quantity)

    def fetch_item(self, item: Item, quantity: int = 1) -> None:
        check_fetching(self, item, quantity, lists.BAG.room_for(self._bag_list(), item.id))
        self._storage(_WITHDRAW, _ITEM_STORAGE)
        for share in lists.shares(self._stored_rows(), item.id, quantity):
            self._expect(Site.LIST)
            self.choose(self._stored_rows()[::2].index(item.id))
            self._count_out(share)

    def deposit(self, slot: int) -> None:
        self._storage(_DEPOSIT)
        self._pick(Site.LIST, slot)
        self._pick(Site.MENU, 0)

    def withdraw(self, index: int) -> None:
        self._storage(_WITHDRAW)
        self._pick(Site.LIST, index)
        self._pick(Site.MENU, 0)

    def change_box(self, number: int) -> None:
        self._storage(_CHANGE_BOX)
        self._pick(Site.MENU, number, agreeing=True)
