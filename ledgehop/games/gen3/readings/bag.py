"""The player's items and money."""

import struct
from functools import lru_cache
from types import MappingProxyType

from ledgehop.core.dex import Item
from ledgehop.core.state import Bag
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.world import World

FULL_STACK = 999


class BagReader:
    def __init__(self, memory: Memory, world: World) -> None:
        self._word, self._read, self._unpack = memory.word, memory.read, memory.unpack
        self._by_id, self._limits, self._blocks = world.by_id, world.limits, world.profile.save
        self._memory = memory
        self._decoded_bag = lru_cache(maxsize=1)(self._decode_bag)

    def pocket(self, name: str) -> list[int]:
        """Its item numbers, row by row."""
        offset, rows = self._blocks.pockets[name]
        return [number for number in self._unpack(f"{2 * rows}H", self._memory.in_world(offset))[::2] if number]

    def bag(self) -> Bag:
        rows = sum(rows for _, rows in self._blocks.pockets.values())
        data = self._read(self._memory.in_world(self._blocks.pockets[""][0]), 4 * rows)
        return self._decoded_bag(data, self._memory.secret_key() & 0xFFFF)

    def _decode_bag(self, rows: bytes, key: int) -> Bag:
        first = self._blocks.pockets[""][0]
        bag: dict[Item, int] = {}
        for pocket, (offset, size) in self._blocks.pockets.items():
            for number, count in struct.iter_unpack("<2H", rows[offset - first :][: 4 * size]):
                if number:
                    item = self._by_id.any_item(number, pocket)
                    bag[item] = bag.get(item, 0) + (count ^ key)
        return MappingProxyType(bag)

    def _stored_rows(self) -> bytes:
        return self._read(self._memory.in_world(self._blocks.stored_items), 4 * self._blocks.stored_rows)

    def stored_stacks(self) -> list[tuple[int, int]]:
        """Item numbers with their quantities, row by row."""
        rows = struct.iter_unpack("<2H", self._stored_rows())
        return [(number, count) for number, count in rows if number]

    def stored_items(self) -> Bag:
        return self._decode_bag(self._stored_rows(), 0)

    def bag_room(self) -> int:
        return self._limits.bag - len(self.pocket(""))

    def room_in_bag(self, item: Item) -> int:
        full, stacks = self._blocks.small_stacks.get(item.pocket, FULL_STACK), self.stacks_of(item)
        free_rows = self._blocks.pockets[item.pocket][1] - len(self.pocket(item.pocket))
        if item.move is not None or item.pocket not in self._blocks.small_stacks:
            free_rows = int(free_rows > 0 and not stacks)
        return full * free_rows + sum(max(full - count, 0) for count in stacks)

    def stacks_of(self, item: Item) -> list[int]:
        """The quantity in each of its rows. A menu handles one row at a time."""
        offset, rows = self._blocks.pockets[item.pocket]
        stacks = struct.iter_unpack("<2H", self._read(self._memory.in_world(offset), 4 * rows))
        return [count ^ self._memory.secret_key() & 0xFFFF for number, count in stacks if number == item.id]

    def stored_room(self, item: Item) -> int:
        stored = self.stored_items()
        has_a_row = item in stored or len(self.stored_stacks()) < self._blocks.stored_rows
        return max(FULL_STACK - stored.get(item, 0), 0) if has_a_row and not item.pocket else 0

    def money(self) -> int:
        return self._word(self._memory.in_world(self._blocks.money)) ^ self._memory.secret_key()

    def coins(self) -> int:
        return (self._word(self._memory.in_world(self._blocks.coins)) ^ self._memory.secret_key()) & 0xFFFF
