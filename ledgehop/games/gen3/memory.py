"""The lowest layer: words, the moving save blocks, flags and variables."""

import struct
from typing import Any

from ledgehop.core.emulator import Emulator
from ledgehop.core.errors import Stuck
from ledgehop.games.gen3 import ram
from ledgehop.games.gen3.world import World


class Gen3Memory:
    def __init__(self, emulator: Emulator, world: World) -> None:
        self._world, self._by_id, self._profile = world, world.by_id, world.profile
        self._routines, self._ram, self._blocks = world.profile.routines, world.profile.ram, world.profile.save
        self._offsets, self._flags, self._ids = world.profile.offsets, world.profile.flags, world.profile.ids
        self._byte, self._read = emulator.byte, emulator.read

    def _half(self, address: int) -> int:
        return int.from_bytes(self._read(address, 2), "little")

    def _word(self, address: int) -> int:
        return int.from_bytes(self._read(address, 4), "little")

    def _unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self._read(address, struct.calcsize(f"<{layout}")))

    def _follow(self, pointer: int) -> int:
        if (address := self._word(pointer)) not in ram.WORK_RAM:
            raise Stuck("the game has not set up what was to be read")
        return address

    def _in_world(self, offset: int) -> int:
        return self._follow(self._ram.world_pointer) + offset

    def _in_profile(self, offset: int) -> int:
        return self._follow(self._ram.profile_pointer) + offset

    def _bit(self, address: int, index: int) -> bool:
        return bool(self._byte(address + (index >> 3)) >> (index & 7) & 1)

    def _flag(self, number: int) -> bool:
        return self._bit(self._in_world(self._blocks.flags), number)

    def _variable(self, number: int) -> int:
        return self._half(self._in_world(self._blocks.variables) + 2 * (number - ram.FIRST_VARIABLE))

    def in_battle(self) -> bool:
        return self._bit(self._ram.main + 0x439, 1)
