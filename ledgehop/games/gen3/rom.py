"""A Game Boy Advance cartridge, read by the addresses that its own pointers use."""

import struct
from collections.abc import Collection, Iterator, Mapping
from itertools import count
from typing import Any

import numpy as np

from ledgehop.games.capitals import tidy
from ledgehop.games.gen3.text import decode

ROM = 0x08000000


class Rom:
    def __init__(self, data: bytes, opcode_lengths: Mapping[int, int] | None = None) -> None:
        self.data, self.opcode_lengths = data, opcode_lengths or {}

    def __getitem__(self, address: int) -> int:
        return self.data[address - ROM]

    def __contains__(self, address: int) -> bool:
        return 0 <= address - ROM < len(self.data)

    def read(self, address: int, length: int) -> bytes:
        return self.data[address - ROM : address - ROM + length]

    def unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.data, address - ROM)

    def half(self, address: int) -> int:
        return int.from_bytes(self.read(address, 2), "little")

    def word(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def rows(self, layout: str, address: int, length: int) -> list[tuple[Any, ...]]:
        row = struct.Struct(f"<{layout}")
        return list(row.iter_unpack(self.read(address, length * row.size))) if length else []

    def halves_until(self, address: int, end: int) -> Iterator[int]:
        for at in count(address, 2):
            if (value := self.half(at)) == end:
                return
            yield value

    def points_at_all(self, addresses: Collection[int]) -> bool:
        """Whether each stands somewhere as a pointer."""
        words = np.frombuffer(self.data, "<u4")
        pointers = words[(words >= min(addresses)) & (words <= max(addresses))]
        return set(addresses) <= set(pointers.tolist())

    def name(self, address: int, longest: int) -> str:
        return tidy(decode(self.read(address, longest)))
