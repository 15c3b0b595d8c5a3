"""The menus of a battle, and learning a move."""

from ledgehop.core.battle import BattleKind, Fight, Lure, Order, Run, Switch, Throw, UseItem
from ledgehop.core.errors import Stuck
from ledgehop.core.state import SaveList
from ledgehop.games.gen1.actions.menus import NO, YES, Menus
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Site
from ledgehop.games.gen1.readings.battle import BattleReader
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.waiting.watcher import Watcher


class BattleOrders:
    def __init__(
        self, memory: Memory, save_lists: SaveLists, battle: BattleReader, watcher: Watcher, pad: Pad, menus: Menus
    ) -> None:
        self._byte, self._ram = memory.byte, memory.ram
        self._lists, self._battle, self._watcher, self._pad = save_lists, battle, watcher, pad
        self._menus = menus

    def order(self, order: Order) -> None:
        match order:
            case Fight(slot):
                self._battle_menu(Site.BATTLE_LEFT, 0)
                if self._watcher.next_site() is Site.MOVES:  # not when asleep, trapped or out of PP
                    self._menus.choose_move(slot, self._battle.moves_known())
            case Switch(slot):
                self._battle_menu(Site.BATTLE_RIGHT, 0)
                self._menus.pick(Site.PARTY, slot)
                self._menus.pick(Site.MENU, 0)
            case UseItem() if self._battle.kind(self._byte(self._ram.in_battle)) is BattleKind.SAFARI:
                self._battle_menu(Site.BATTLE_LEFT, 0)
            case UseItem(item, slot, move_slot):
                self._lists.require_sound(SaveList.BAG)
                self._battle_menu(Site.BATTLE_LEFT, 1)
                self._menus.pick_to_use(item)
                self._menus.pick_target(slot, move_slot)
            case Throw(Lure.BAIT):
                self._battle_menu(Site.BATTLE_RIGHT, 0)
            case Throw(Lure.ROCK):
                self._battle_menu(Site.BATTLE_LEFT, 1)
            case Run():
                self._battle_menu(Site.BATTLE_RIGHT, 1)

    def _battle_menu(self, column: Site, row: int) -> None:
        for _ in range(4):
            if self._menus.expect(Site.BATTLE_LEFT, Site.BATTLE_RIGHT) is column:
                self._menus.choose(row)
                return
            self._pad.press("left" if column is Site.BATTLE_LEFT else "right")
        raise Stuck("the battle menu did not respond")

    def send_out(self, slot: int) -> None:
        if offered := self._watcher.next_site() is Site.ASK_SHIFT:
            self._menus.choose(YES)
        self._menus.pick(Site.PARTY if offered else Site.SEND_OUT, slot)

    def learn(self, forget: int | None) -> None:
        if self._watcher.next_site() is Site.ASK_LEARN:
            self._menus.choose(NO if forget is None else YES)
        elif forget is None:
            self._pad.cancel()
        self._menus.pick(*((Site.YES_NO, YES) if forget is None else (Site.FORGET_MOVE, forget)))
