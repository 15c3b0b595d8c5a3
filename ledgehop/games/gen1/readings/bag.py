"""The player's items and money."""

from functools import lru_cache
from types import MappingProxyType

from ledgehop.core.dex import Item
from ledgehop.core.state import Bag, SaveList
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.lists import LIMITS
from ledgehop.games.gen1.readings.memory import Memory
from ledgehop.games.gen1.readings.save_lists import SaveLists
from ledgehop.games.gen1.rom import bcd
from ledgehop.games.gen1.world import World


class BagReader:
    def __init__(self, memory: Memory, world: World, save_lists: SaveLists) -> None:
        self._byte, self._read, self._ram = memory.byte, memory.read, memory.ram
        self._world, self._lists = world, save_lists
        self._decoded_bag = lru_cache(maxsize=1)(self._decode_bag)

    def bag(self) -> Bag:
        return self._decoded_bag(self._lists.bag_rows())

    def _decode_bag(self, rows: bytes) -> Bag:
        return MappingProxyType(
            {self._world.by_id.any_item(item): sum(lists.stacks_of(rows, item)) for item in rows[::2]}
        )

    def stacks(self) -> list[tuple[Item, int]]:
        """The bag row by row."""
        rows = self._lists.bag_rows()
        return list(zip(map(self._world.by_id.any_item, rows[::2]), rows[1::2], strict=True))

    def stored_items(self) -> Bag:
        return self._decode_bag(self._lists.stored_rows())

    def bag_room(self) -> int:
        return LIMITS.bag - self._byte(self._ram.bag_count) if self._lists.is_sound(SaveList.BAG) else 0

    def stored_room(self, item: Item) -> int:
        return lists.STORED_ITEMS.room_for(self._lists.stored_list(), item.id)

    def money(self) -> int:
        return bcd(self._read(self._ram.money, 3))

    def coins(self) -> int:
        return bcd(self._read(self._ram.coins, 2))
