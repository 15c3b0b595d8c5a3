"""Reads a save of Red or Blue from its bytes, so that a run is not judged by the readings that played it."""

from collections import Counter
from typing import NamedTuple

_SUMMED, _CHECKSUM = slice(0x2598, 0x3523), 0x3523
_BAG, _OPTIONS, _MAP, _STORED_ITEMS, _BOX_NUMBER = 0x25C9, 0x2601, 0x260A, 0x27E6, 0x284C
_PARTY, _CURRENT_BOX = 0x2F2C, 0x30C0
_BOXES = [bank + 0x462 * number for bank in (0x4000, 0x6000) for number in range(6)]
_BOXES_IN_USE = 0x80
_POKEDEX_ORDER = 0x41024
"""In the cartridge: the Pokédex number of each of the game's own species numbers."""


class Member(NamedTuple):
    species: int
    identity: bytes
    """The trainer's id and the individual values, which never change."""
    level: int
    moves: dict[int, int]
    """Each with its PP."""
    fit: bool
    """At full HP, with no ailment. Known only in the party."""


class SaveFile:
    def __init__(self, data: bytes, cartridge: bytes) -> None:
        self._data, self._cartridge = data, cartridge
        self.sound = ~sum(data[_SUMMED]) & 0xFF == data[_CHECKSUM]
        self.options, self.map = data[_OPTIONS], data[_MAP]
        self.bag = self._items(_BAG)
        self.items = self.bag + self._items(_STORED_ITEMS)
        self.party = self._members(_PARTY, room=6, size=44)
        current = data[_BOX_NUMBER] & ~_BOXES_IN_USE
        others = [at for number, at in enumerate(_BOXES) if number != current and data[_BOX_NUMBER] & _BOXES_IN_USE]
        self.boxed = [member for at in (_CURRENT_BOX, *others) for member in self._members(at, room=20, size=33)]
        self.everyone = self.party + self.boxed

    def _items(self, at: int) -> Counter[int]:
        stacks = self._data[at + 1 : at + 1 + 2 * self._data[at]]
        return Counter(item for item, count in zip(stacks[::2], stacks[1::2], strict=True) for _ in range(count))

    def _members(self, at: int, *, room: int, size: int) -> list[Member]:
        first = at + 2 + room
        return [self._member(self._data[first + size * slot :][:size]) for slot in range(self._data[at])]

    def _member(self, record: bytes) -> Member:
        return Member(
            species=self._cartridge[_POKEDEX_ORDER + record[0] - 1],
            identity=record[12:14] + record[27:29],
            level=record[33] if len(record) > 33 else record[3],
            moves={move: pp & 0x3F for move, pp in zip(record[8:12], record[29:33], strict=True) if move},
            fit=record[1:3] == record[34:36] and not record[4],
        )
