"""The console's memory: words, the save blocks, which move, and their flags and variables."""

import struct
from typing import Any

from ledgehop.core.emulator import Emulator
from ledgehop.core.errors import Stuck
from ledgehop.core.names import pair_id
from ledgehop.games.gen3 import ram
from ledgehop.games.gen3.world import World


class Memory:
    def __init__(self, emulator: Emulator, world: World) -> None:
        self._ram, self._blocks, self._flags = world.profile.ram, world.profile.save, world.profile.flags
        self.byte, self.read = emulator.byte, emulator.read

    def half(self, address: int) -> int:
        return int.from_bytes(self.read(address, 2), "little")

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.read(address, struct.calcsize(f"<{layout}")))

    def follow(self, pointer: int) -> int:
        if (address := self.word(pointer)) not in ram.WORK_RAM:
            raise Stuck("the game has not set up what was to be read")
        return address

    def locate(self, spot: ram.Spot, task_data: int = 0) -> int:
        return (task_data if spot.pointer is None else self.follow(spot.pointer)) + spot.offset

    def in_world(self, offset: int) -> int:
        return self.follow(self._ram.world_pointer) + offset

    def in_profile(self, offset: int) -> int:
        return self.follow(self._ram.profile_pointer) + offset

    def bit(self, address: int, index: int) -> bool:
        return bool(self.byte(address + (index >> 3)) >> (index & 7) & 1)

    def flag(self, number: int) -> bool:
        return self.bit(self.in_world(self._blocks.flags), number)

    def variable(self, number: int) -> int:
        return self.half(self.in_world(self._blocks.variables) + 2 * (number - ram.FIRST_VARIABLE))

    def secret_key(self) -> int:
        return self.word(self.in_profile(self._blocks.secret_key))

    def badge_bits(self) -> int:
        at, shift = divmod(self._flags.badges, 8)
        return self.half(self.in_world(self._blocks.flags) + at) >> shift & 0xFF

    def map_at(self, offset: int) -> int:
        return pair_id(*self.read(self.in_world(offset), 2))

    def started(self) -> bool:
        if self.word(self._ram.world_pointer) not in ram.WORK_RAM:
            return False
        return bool(self.map_at(self._blocks.map) or self.word(self.in_world(self._blocks.position)))  # 0 is a map too

    def in_battle(self) -> bool:
        return self.bit(self._ram.main + 0x439, 1)
