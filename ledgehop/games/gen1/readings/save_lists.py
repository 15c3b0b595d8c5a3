"""The party, the bag, the PC's items and the boxes as bytes, and whether each is sound."""

from ledgehop.core.state import SaveList
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.lists import LIMITS
from ledgehop.games.gen1.pokemon import BOX_BYTES
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.saves import stored_box
from ledgehop.games.guards import damage_to

_BOXES_IN_USE = 0x80


class SaveLists:
    def __init__(self, memory: Memory) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._memory = memory

    def party_list(self) -> bytes:
        return self._read(self._ram.party_count, lists.PARTY.size)

    def bag_list(self) -> bytes:
        return self._read(self._ram.bag_count, lists.BAG.size)

    def bag_rows(self) -> bytes:
        return lists.BAG.entries(self.bag_list())

    def stored_list(self) -> bytes:
        return self._read(self._ram.stored_item_count, lists.STORED_ITEMS.size)

    def stored_rows(self) -> bytes:
        return lists.STORED_ITEMS.entries(self.stored_list())

    def raw_boxes(self) -> dict[int, bytes]:
        """By number. The others mean nothing until the player has changed boxes once."""
        boxes = {}
        if self._byte(self._ram.box_number) & _BOXES_IN_USE:
            battery = self._memory.battery()
            boxes = {number: stored_box(battery, number) for number in range(LIMITS.boxes)}
        return boxes | {self.box_number(): self._read(self._ram.box_count, BOX_BYTES)}

    def box_number(self) -> int:
        return (self._byte(self._ram.box_number) & ~_BOXES_IN_USE) % LIMITS.boxes

    def is_sound(self, which: SaveList) -> bool:
        if not self._memory.started():
            return True
        match which:
            case SaveList.PARTY:
                return lists.PARTY.is_sound(self.party_list())
            case SaveList.BAG:
                return lists.BAG.is_sound(self.bag_list())
            case SaveList.STORED_ITEMS:
                return lists.STORED_ITEMS.is_sound(self.stored_list())
            case SaveList.BOXES:
                exists = self._byte(self._ram.box_number) & ~_BOXES_IN_USE < LIMITS.boxes
                return exists and all(map(lists.BOX.is_sound, self.raw_boxes().values()))

    def damaged(self) -> tuple[SaveList, ...]:
        return tuple(which for which in SaveList if not self.is_sound(which))

    def require_sound(self, *needed: SaveList) -> None:
        for which in needed:
            if not self.is_sound(which):
                raise damage_to(which)
