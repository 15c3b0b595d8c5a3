"""The PC: its items and its boxes."""

from collections.abc import Sequence

from ledgehop.core.dex import Item
from ledgehop.core.emulator import Buttons
from ledgehop.core.errors import Stuck
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.menus import Gen3Menus
from ledgehop.games.gen3.profile import Site
from ledgehop.games.guards import check_fetching, check_storing

_POKEMON_STORAGE, _ITEM_STORAGE = 0, 1
_WITHDRAW, _DEPOSIT, _REARRANGE = 0, 1, 2
_IN_BOX, _IN_PARTY, _BOX_TITLE, _ON_BUTTONS = range(4)
"""Where the hand points."""
_BOX_COLUMNS = 6
_GRIPS_A_GROUP = 2
_TRY_A_COLUMN: Buttons = ("up", "up", "up", "up", "a", "down", "a", "down", "a", "down", "a", "down", "a", "right")


class Gen3Computer(Gen3Menus):
    def _computer(self, computer: int, entry: int) -> None:
        if computer == _POKEMON_STORAGE:
            self._keep_off(SaveList.PARTY, SaveList.BOXES)
        self.interact()
        self._pick(Site.SCRIPT_MENU, computer)
        if computer == _ITEM_STORAGE:
            self._pick(Site.MENU, 0)
        self._pick(Site.MENU, entry)

    def store_items(self, items: Sequence[Item]) -> None:
        if kept := [item.name for item in items if item.pocket]:
            raise Stuck(f"this game's PC does not take {kept[0]}")
        for item in items[:1]:
            check_storing(self, item)
        self._computer(_ITEM_STORAGE, _DEPOSIT)
        for item in items:
            check_storing(self, item)
            self._pick_from_bag(item)
            if self._expect(Site.QUANTITY, Site.TEXT).site is Site.QUANTITY:
                self.set_quantity(self.bag()[item])
            self._expect(Site.BAG)

    def fetch_item(self, item: Item, quantity: int = 1) -> None:
        check_fetching(self, item, quantity, self._room_in_bag(item))
        self._computer(_ITEM_STORAGE, _WITHDRAW)
        self._expect(Site.LIST)
        stacks = self._stored_stacks()
        row = [number for number, _ in stacks].index(item.id)
        self.choose(row)
        self._pick(Site.MENU, 0)
        if stacks[row][1] > 1:
            self.set_quantity(quantity)

    def _point_at(self, place: int, columns: int) -> None:
        self._expect(Site.STORAGE)
        self._steer(
            Site.STORAGE,
            lambda _: divmod(self._byte(self._ram.storage_cursor), columns)[::-1],
            divmod(place, columns)[::-1],
        )

    def _point_in_storage(self, place: int, columns: int) -> None:
        self._point_at(place, columns)
        self._answer("a")
        self._pick(Site.MENU, 0)

    def deposit(self, slot: int) -> None:
        self._computer(_POKEMON_STORAGE, _DEPOSIT)
        self._point_in_storage(slot, columns=1)
        self._expect(Site.BOX_PICKER)
        picked = self._follow(self._ram.box_picker_pointer) + self._offsets.picked_box
        self._steer(Site.BOX_PICKER, lambda _: (self._byte(picked), 0), (self.box_number(), 0))
        self._answer("a")

    def withdraw(self, index: int) -> None:
        self._computer(_POKEMON_STORAGE, _WITHDRAW)
        self._point_in_storage(list(self._box_places(self.box_number()))[index], _BOX_COLUMNS)

    def change_box(self, number: int) -> None:
        self._computer(_POKEMON_STORAGE, _REARRANGE)
        self._expect(Site.STORAGE)
        self._turn_to(number)

    def _hand_is(self, area: int) -> bool:
        return self._byte(self._ram.storage_area) == area

    def _turn_to(self, number: int) -> None:
        self._press_until("start", lambda: self._hand_is(_BOX_TITLE))
        self._steer(Site.STORAGE, lambda _: (self.box_number(), 0), (number, 0))

    def cancel(self) -> None:
        """The boxes do not close while a Pokémon is in hand, so that is put down first."""
        if self._await().site is not Site.STORAGE or not self._byte(self._ram.holding_pokemon):
            super().cancel()
        elif self._byte(self._follow(self._ram.storage_pointer) + self._offsets.storage_grip) == _GRIPS_A_GROUP:
            self._put_down_group()
        else:
            self._put_down()

    def _put_down(self) -> None:
        """Where it came from, if there is room."""
        self._press_until("b", lambda: not self._hand_is(_IN_PARTY))
        origin, sizes = self._byte(self._ram.held_from_box), [len(box) for box in self.boxes()]
        roomy = [number for number, size in enumerate(sizes) if size < self.limits.box]
        if not roomy or (origin == self.limits.boxes and len(self.party()) < self.limits.party):
            self._press_until("up", lambda: self._hand_is(_ON_BUTTONS))
            self._point_at(0, columns=2)
            self._press_until("a", lambda: self._hand_is(_IN_PARTY))  # the hand goes to the first free place
        else:
            self._turn_to(origin if origin in roomy else roomy[0])
            self._press_until("down", lambda: self._hand_is(_IN_BOX))
            self._point_at(min(set(range(self.limits.box)) - self._box_places(self.box_number()).keys()), _BOX_COLUMNS)
        self._press_until("a", lambda: not self._byte(self._ram.holding_pokemon))

    def _put_down_group(self) -> None:
        """It fits at least where it came from, but the game does not keep that, so each place is tried in turn."""
        for button in _TRY_A_COLUMN * _BOX_COLUMNS * (self.limits.boxes + 1):
            self._await()
            if not self._byte(self._ram.holding_pokemon):
                return
            self._press(button)
            self.idle(1)
        raise Stuck("the Pokémon in hand fit in no box")
