"""The Gen 3 adapter: what the player can do, as paths through the game's menus."""

from ledgehop.core.battle import BattleKind, Fight, Order, Run, Switch, UseItem
from ledgehop.core.dex import Item
from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Cell, Place
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.battles import FOES
from ledgehop.games.gen3.computer import Gen3Computer
from ledgehop.games.gen3.menus import NO, YES
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.sites import Waiting

_FIGHT, _ITEM, _SWITCH, _RUN = range(4)
_BUY, _SELL = 0, 1
_USE, _TOSS_FROM_THE_END = 0, 1
_SWAP_ACTION = 1


class Gen3Game(Gen3Computer):
    def order(self, order: Order) -> None:
        self._expect(Site.ACTIONS)
        match order:
            case Fight(slot, target):
                self.choose(_FIGHT)
                if self._await().site is Site.MOVES:  # not in an encore, or out of PP
                    self.choose(slot)
                    foes = self._standing(FOES)
                    self._aim_at(foes[min(target, len(foes) - 1)])
            case Switch(slot):
                self.choose(_SWITCH)
                self._pick(Site.PARTY, slot)
                self._pick(Site.MENU, 0)
            case UseItem() if self._battle_kind() is BattleKind.SAFARI:
                self.choose(_FIGHT)
            case UseItem(item, slot, move_slot):
                self._keep_off(SaveList.BAG)
                self.choose(_ITEM)
                self._use(item, slot, move_slot)
            case Run():
                self.choose(_RUN)

    def _aim_at(self, battler: int) -> None:
        if self._look().site is Site.TARGET:
            if self._byte(self._ram.target_cursor) in FOES:
                self._press_until("left", lambda: self._byte(self._ram.target_cursor) == battler)
            self._answer("a")

    def _use(self, item: Item, slot: int | None, move_slot: int | None) -> None:
        self._pick_from_bag(item)
        self._pick(Site.MENU, _USE)
        if slot is not None:
            self._pick(Site.PARTY, slot, agreeing=True)
        if move_slot is not None:
            self._pick(Site.MENU, move_slot)

    def send_out(self, slot: int) -> None:
        self._pick(Site.SEND_OUT, slot)
        self._pick(Site.MENU, 0)

    def learn(self, forget: int | None) -> None:
        self._pick(Site.ASK_LEARN, NO if forget is None else YES)
        self._expect(*((Site.YES_NO, Site.BATTLE_YES_NO) if forget is None else (Site.FORGET_MOVE,)))
        self.choose(YES if forget is None else forget)

    def buy(self, item: Item, quantity: int) -> None:
        self._keep_off(SaveList.BAG)
        self._pick(Site.SHOP, _BUY)
        self._pick(Site.LIST, self._stock().index(item))
        self.set_quantity(quantity)
        self._close_deal()

    def sell(self, item: Item, quantity: int) -> None:
        self._keep_off(SaveList.BAG)
        self._pick(Site.SHOP, _SELL)
        self._pick_from_bag(item)
        self._count_out(item, quantity)
        self._close_deal()

    def _count_out(self, item: Item, quantity: int) -> None:
        if self.bag()[item] > 1:
            self.set_quantity(quantity)

    def _close_deal(self) -> None:
        self._pick(Site.YES_NO, YES)
        while self._expect(Site.LIST, Site.BAG, Site.SHOP).site is not Site.SHOP:
            self.cancel()

    def use_item(self, item: Item, slot: int | None = None, move_slot: int | None = None) -> None:
        self._keep_off(SaveList.BAG, SaveList.PARTY)
        self._open("BAG")
        self._use(item, slot, move_slot)

    def toss(self, item: Item, quantity: int) -> None:
        if item.essential or item.move is not None:
            raise Stuck(f"this game does not let {item.name} be thrown away")
        self._keep_off(SaveList.BAG)
        self._open("BAG")
        self._pick_from_bag(item)
        self._expect(Site.MENU)
        self.choose(self._byte(self._ram.menu + 4) - _TOSS_FROM_THE_END)
        self._count_out(item, quantity)
        self._pick(Site.YES_NO, YES)

    def _party_action(self, slot: int, action: int) -> None:
        self._keep_off(SaveList.PARTY)
        self._open("POKéMON")
        self._pick(Site.PARTY, slot)
        self._expect(Site.MENU)
        actions, count = self._unpack("8sB", self._follow(self._ram.party_menu_pointer) + 15)
        if action not in actions[:count]:
            raise Stuck(f"the menu of {self.party()[slot].species.name} does not offer that")
        self.choose(actions.index(action))

    def use_field_move(self, slot: int, move: str, to: Place | None = None) -> None:
        self._party_action(slot, self._profile.menus.field_moves[self.dex.moves[move].id])
        if to is not None:
            self._expect(Site.FLY)
            width, height = self._profile.menus.town_map_size
            sections = self._read(self._profile.tables.town_map, width * height)
            at = sections.index(self._world.layouts[self.atlas.areas[to.map].id].section)
            self._steer(Site.FLY, self._town_map_cursor, divmod(at, width)[::-1])
            self._answer("a")

    def _town_map_cursor(self, _seen: Waiting) -> Cell:
        x, y = self._unpack("2h", self._follow(self._ram.map_cursor_pointer))
        return x, y

    def swap(self, slot: int, other: int) -> None:
        self._party_action(slot, _SWAP_ACTION)
        self._pick(Site.PARTY, other)

    def save(self) -> None:
        self._open("SAVE")
        self._expect(Site.OVERWORLD, agreeing=True)
