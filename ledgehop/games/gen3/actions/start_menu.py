"""What the start menu leads to: the bag, the party and saving."""

from collections.abc import Callable

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.errors import Impossible, Stuck
from ledgehop.core.maps import Cell, Place
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.actions.menus import GIVE, REGISTER, YES, Menus
from ledgehop.games.gen3.actions.pad import Pad
from ledgehop.games.gen3.items import MAIL
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.readings.sites import Waiting
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_TOSS_FROM_THE_END = 1
_SWAP_ACTION, _ITEM_ACTION, _TAKE_ITEM_ACTION, _MAIL_ACTION, _TAKE_MAIL_ACTION = 1, 3, 5, 6, 7


class StartMenu:
    def __init__(
        self,
        memory: Memory,
        world: World,
        party: PartyReader,
        save_lists: SaveLists,
        watcher: Watcher,
        pad: Pad,
        menus: Menus,
        may_register: Callable[[], bool],
    ) -> None:
        self._byte, self._read, self._unpack = memory.byte, memory.read, memory.unpack
        self._world, self._by_id, self._profile = world, world.by_id, world.profile
        self._ram = world.profile.ram
        self._memory, self._party, self._lists = memory, party, save_lists
        self._watcher, self._pad, self._menus, self._may_register = watcher, pad, menus, may_register

    def use_item(self, item: Item, slot: int | None = None, move_slot: int | None = None) -> None:
        self._lists.require_sound(SaveList.BAG, SaveList.PARTY)
        rides = item.kind is ItemKind.BICYCLE and self._watcher.clock.can_press("select")
        if rides and self._registered() == item.id and self._watcher.until_waiting().site is Site.OVERWORLD:
            self._pad.press("select")
            self._watcher.idle(1)
            return
        self._menus.open_from_start("BAG")
        if rides and not self._registered() and self._may_register():
            self._menus.act_on(item, REGISTER)
        self._menus.use_from_bag(item, slot, move_slot)

    def _registered(self) -> int:
        """The item that Select uses, without the bag's long fades."""
        return self._memory.half(self._memory.in_world(self._world.profile.save.registered_item))

    def toss(self, item: Item, quantity: int) -> None:
        if item.essential or item.move is not None:
            raise Stuck(f"this game does not let {item.name} be thrown away")
        self._lists.require_sound(SaveList.BAG)
        self._menus.open_from_start("BAG")
        for portion in self._menus.portions(item, quantity):
            self._menus.pick_from_bag(item)
            self._menus.expect(Site.MENU, Site.GRID)
            self._menus.choose(self._byte(self._ram.menu + 4) - _TOSS_FROM_THE_END)
            self._menus.count_out(item, portion)
            self._menus.pick(Site.YES_NO, YES)

    def _party_actions(self) -> bytes:
        actions, count = self._unpack("8sB", self._memory.follow(self._ram.party_menu_pointer) + 15)
        return bytes(actions[:count])

    def _point_at_action(self, slot: int, action: int) -> None:
        self._lists.require_sound(SaveList.PARTY)
        self._menus.open_from_start("POKéMON")
        self._menus.pick(Site.PARTY, slot)
        self._menus.expect(Site.MENU)
        if action not in self._party_actions():
            raise Stuck(f"the menu of {self._party.party()[slot].species.name} does not offer that")
        self._menus.point_at(self._party_actions().index(action))

    def _party_action(self, slot: int, action: int) -> None:
        self._point_at_action(slot, action)
        self._pad.answer("a")

    def _party_subaction(self, slot: int, action: int, subaction: int) -> None:
        self._point_at_action(slot, action)
        # The next menu waits at the same place in the code, so only its entries show that the press was taken.
        self._pad.press_until("a", lambda: subaction in self._party_actions())
        self._menus.choose(self._party_actions().index(subaction))

    def give_to_hold(self, item: Item, slot: int) -> None:
        self._lists.require_sound(SaveList.BAG, SaveList.PARTY)
        self._menus.open_from_start("BAG")
        self._menus.act_on(item, GIVE)
        self._menus.pick(Site.PARTY, slot)

    def take_held_item(self, slot: int) -> None:
        self._lists.require_sound(SaveList.BAG)
        self._party_subaction(slot, _ITEM_ACTION, _TAKE_ITEM_ACTION)

    def use_field_move(self, slot: int, move: str, to: Place | None = None) -> None:
        self._party_action(slot, self._profile.menus.field_moves[self._by_id.dex.moves[move].id])
        if to is not None:
            self._menus.expect(Site.FLY)
            town = self._world.layouts[self._world.atlas.areas[to.map].id]
            self._menus.steer(Site.FLY, self._town_map_cursor, self._profile.town_squares.get(to, town.on_town_map))
            self._pad.answer("a")

    def _town_map_cursor(self, _seen: Waiting) -> Cell:
        x, y = self._unpack("2h", self._memory.locate(self._profile.cursors.town_map))
        return x, y

    def swap(self, slot: int, other: int) -> None:
        self._party_action(slot, _SWAP_ACTION)
        self._menus.pick(Site.PARTY, other)

    def send_mail_to_pc(self, slot: int) -> None:
        """If the member holds any. The mailbox keeps the message."""
        held = self._party.party()[slot].traits.held
        if held is None or held.id not in MAIL:
            return
        self._party_subaction(slot, _MAIL_ACTION, _TAKE_MAIL_ACTION)
        self._menus.pick(Site.YES_NO, YES)
        for site in (Site.PARTY, Site.START_MENU):
            self._menus.expect(site)
            self._menus.cancel()
        self._menus.expect(Site.OVERWORLD)
        if (holder := self._party.party()[slot]).traits.held is not None:
            raise Impossible(f"{holder.species.name} holds a {held.name}, which no box takes, and the mailbox is full")

    def save(self) -> None:
        self._menus.open_from_start("SAVE")
        self._menus.expect(Site.OVERWORLD, agreeing=True)


class HeldItem:
    """One item that the members of the party take turns to hold."""

    def __init__(self, item: Item, start_menu: StartMenu) -> None:
        self.item, self._start_menu = item, start_menu

    def hand_to(self, slot: int) -> None:
        self._start_menu.give_to_hold(self.item, slot)

    def take_back(self, slot: int) -> None:
        self._start_menu.take_held_item(slot)
