"""The PC's boxes and items."""

from collections.abc import Sequence

from ledgehop.core.dex import Item
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import Stuck
from ledgehop.core.game import Readings
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.actions.menus import Menus
from ledgehop.games.gen3.actions.pad import Pad
from ledgehop.games.gen3.actions.start_menu import StartMenu
from ledgehop.games.gen3.actions.walking import Walking
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.bag import BagReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.party import PartyReader
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World
from ledgehop.games.guards import check_fetching, check_storing

_POKEMON_STORAGE, _ITEM_STORAGE = 0, 1
_WITHDRAW, _DEPOSIT, _REARRANGE = 0, 1, 2
_IN_BOX, _IN_PARTY, _BOX_TITLE, _ON_BUTTONS = range(4)
"""Where the hand points."""
_BOX_COLUMNS = 6
_GRIPS_A_GROUP = 2
_TRY_A_COLUMN: Buttons = ("up", "up", "up", "up", "a", "down", "a", "down", "a", "down", "a", "down", "a", "right")


class Computer:
    def __init__(
        self,
        memory: Memory,
        world: World,
        party: PartyReader,
        bag: BagReader,
        save_lists: SaveLists,
        watcher: Watcher,
        pad: Pad,
        walking: Walking,
        menus: Menus,
        start_menu: StartMenu,
        game: Readings,
    ) -> None:
        self._byte = memory.byte
        self._limits, self._ram, self._offsets = world.limits, world.profile.ram, world.profile.offsets
        self._memory, self._party, self._bag = memory, party, bag
        self._lists, self._watcher, self._pad = save_lists, watcher, pad
        self._walking, self._menus, self._start_menu = walking, menus, start_menu
        self._game = game

    def _open_computer(self, computer: int, entry: int) -> None:
        if computer == _POKEMON_STORAGE:
            self._lists.require_sound(SaveList.PARTY, SaveList.BOXES)
        self._walking.interact()
        self._menus.pick(Site.SCRIPT_MENU, computer)
        if computer == _ITEM_STORAGE:
            self._menus.pick(Site.MENU, 0)
        self._menus.pick(Site.MENU, entry)

    def store_items(self, items: Sequence[Item]) -> None:
        if kept := [item.name for item in items if item.pocket]:
            raise Stuck(f"this game's PC does not take {kept[0]}")
        for item in items[:1]:
            check_storing(self._game, item)
        self._open_computer(_ITEM_STORAGE, _DEPOSIT)
        for item in items:
            check_storing(self._game, item)
            for quantity in self._bag.stacks_of(item) or [0]:  # picking it from the bag says that there is none
                self._menus.pick_from_bag(item)
                if self._menus.expect(Site.QUANTITY, Site.TEXT).site is Site.QUANTITY:
                    self._menus.set_quantity(quantity)
                self._menus.expect(Site.BAG)

    def fetch_item(self, item: Item, quantity: int = 1) -> None:
        check_fetching(self._game, item, quantity, self._bag.room_in_bag(item))
        self._open_computer(_ITEM_STORAGE, _WITHDRAW)
        self._menus.expect(Site.LIST)
        stacks = self._bag.stored_stacks()
        row = [number for number, _ in stacks].index(item.id)
        self._menus.choose(row)
        if self._menus.expect(Site.MENU, Site.STORED_QUANTITY, Site.TEXT).site is Site.MENU:  # "withdraw, or give?"
            self._menus.choose(0)
        if stacks[row][1] > 1:
            self._menus.set_quantity(quantity)

    def _point_at(self, place: int, columns: int) -> None:
        self._menus.expect(Site.STORAGE)
        self._menus.steer(
            Site.STORAGE,
            lambda _: divmod(self._byte(self._ram.storage_cursor), columns)[::-1],
            divmod(place, columns)[::-1],
        )

    def _point_in_storage(self, place: int, columns: int) -> None:
        self._point_at(place, columns)
        self._pad.answer("a")
        self._menus.pick(Site.MENU, 0)

    def deposit(self, slot: int) -> None:
        self._start_menu.send_mail_to_pc(slot)
        self._open_computer(_POKEMON_STORAGE, _DEPOSIT)
        self._point_in_storage(slot, columns=1)
        self._menus.expect(Site.BOX_PICKER)
        picked = self._memory.follow(self._ram.box_picker_pointer) + self._offsets.picked_box
        self._menus.steer(Site.BOX_PICKER, lambda _: (self._byte(picked), 0), (self._party.box_number(), 0))
        self._pad.answer("a")

    def withdraw(self, index: int) -> None:
        self._open_computer(_POKEMON_STORAGE, _WITHDRAW)
        self._point_in_storage(list(self._party.box_places(self._party.box_number()))[index], _BOX_COLUMNS)

    def change_box(self, number: int) -> None:
        self._open_computer(_POKEMON_STORAGE, _REARRANGE)
        self._menus.expect(Site.STORAGE)
        self._turn_to(number)

    def _hand_is(self, area: int) -> bool:
        return self._byte(self._ram.storage_area) == area

    def _turn_to(self, number: int) -> None:
        self._pad.press_until("start", lambda: self._hand_is(_BOX_TITLE))
        self._menus.steer(Site.STORAGE, lambda _: (self._party.box_number(), 0), (number, 0))

    def cancel(self) -> None:
        """The boxes do not close while a Pokémon is in hand, so that is put down first."""
        if self._watcher.until_waiting().site is not Site.STORAGE or not self._byte(self._ram.holding_pokemon):
            self._menus.cancel()
        elif self._byte(self._memory.follow(self._ram.storage_pointer) + self._offsets.storage_grip) == _GRIPS_A_GROUP:
            self._put_down_group()
        else:
            self._put_down()

    def _put_down(self) -> None:
        """Where it came from, if there is room."""
        self._pad.press_until("b", lambda: not self._hand_is(_IN_PARTY))
        origin, sizes = self._byte(self._ram.held_from_box), [len(box) for box in self._party.boxes()]
        roomy = [number for number, size in enumerate(sizes) if size < self._limits.box]
        if not roomy or (origin == self._limits.boxes and len(self._party.party()) < self._limits.party):
            self._pad.press_until("up", lambda: self._hand_is(_ON_BUTTONS))
            self._point_at(0, columns=2)
            self._pad.press_until("a", lambda: self._hand_is(_IN_PARTY))  # the hand goes to the first free place
        else:
            self._turn_to(origin if origin in roomy else roomy[0])
            self._pad.press_until("down", lambda: self._hand_is(_IN_BOX))
            taken = self._party.box_places(self._party.box_number())
            self._point_at(min(set(range(self._limits.box)) - taken.keys()), _BOX_COLUMNS)
        self._pad.press_until("a", lambda: not self._byte(self._ram.holding_pokemon))

    def _put_down_group(self) -> None:
        """It fits at least where it came from, but the game does not keep that, so each place is tried in turn."""
        for button in _TRY_A_COLUMN * _BOX_COLUMNS * (self._limits.boxes + 1):
            self._watcher.until_waiting()
            if not self._byte(self._ram.holding_pokemon):
                return
            self._pad.press(button)
            self._watcher.idle(1)
        raise Stuck("the Pokémon in hand fit in no box")
