"""What the start menu leads to: the bag, the party and saving."""

from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.maps import Place
from ledgehop.core.state import SaveList
from ledgehop.games.gen1.actions.menus import BAG, PARTY, SAVE, YES, Menus
from ledgehop.games.gen1.actions.pad import Pad
from ledgehop.games.gen1.profile import Profile, Site
from ledgehop.games.gen1.readings.field import FieldReader
from ledgehop.games.gen1.readings.party import PartyReader
from ledgehop.games.gen1.readings.save_lists import SaveLists

_FIELD_MOVES = (15, 19, 57, 70, 148, 91, 100, 135, 180)
"""The moves that the party menu lists, above STATS, SWITCH and CANCEL. The last is a glitch move."""
_USE, _TOSS = 0, 1


class StartMenu:
    def __init__(
        self, save_lists: SaveLists, party: PartyReader, field: FieldReader, pad: Pad, menus: Menus, profile: Profile
    ) -> None:
        self._lists, self._party, self._field, self._pad = save_lists, party, field, pad
        self._menus, self._profile = menus, profile

    def use_item(self, item: Item, slot: int | None = None, move_slot: int | None = None) -> None:
        self._lists.require_sound(SaveList.BAG, SaveList.PARTY)
        self._menus.open_start_menu(BAG)
        self._menus.pick_to_use(item)
        if item.kind is not ItemKind.BICYCLE:
            self._menus.pick(Site.MENU, _USE)
        self._menus.pick_target(slot, move_slot)

    def toss(self, item: Item, quantity: int) -> None:
        shares = self._menus.shares_of_bag(item, quantity)
        self._menus.open_start_menu(BAG)
        for share in shares:
            self._menus.pick_from_bag(item)
            self._menus.pick(Site.MENU, _TOSS)
            self._menus.set_quantity(share)
            self._menus.pick(Site.YES_NO, YES)

    def _field_moves(self, slot: int) -> list[str]:
        """Open a party member's menu, and name the moves at its top."""
        self._lists.require_sound(SaveList.PARTY)
        self._menus.open_start_menu(PARTY)
        self._menus.pick(Site.PARTY, slot)
        return [move.name for move, _ in self._party.party()[slot].moves if move.id in _FIELD_MOVES]

    def use_field_move(self, slot: int, move: str, to: Place | None = None) -> None:
        self._menus.pick(Site.MENU, self._field_moves(slot).index(move))
        if to is not None:
            self._menus.expect(Site.FLY)
            towns = self._field.fly_targets()
            onward = towns.index(to)
            goes_back = self._profile.fly_map_goes_back and 2 * onward > len(towns)
            for _ in range(len(towns) - onward if goes_back else onward):
                self._pad.press("down" if goes_back else "up")
                self._menus.expect(Site.FLY)
            self._pad.press("a")

    def swap(self, slot: int, other: int) -> None:
        self._menus.pick(Site.MENU, len(self._field_moves(slot)) + 1)
        self._menus.pick(Site.PARTY, other)

    def save(self) -> None:
        self._menus.open_start_menu(SAVE)
        self._menus.expect(Site.OVERWORLD, Site.START_MENU, agreeing=True)
