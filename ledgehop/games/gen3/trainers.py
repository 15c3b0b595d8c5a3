"""The trainer table."""

import struct
from functools import lru_cache
from typing import NamedTuple

from ledgehop.core.state import Pokemon
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.pokemon import hatch
from ledgehop.games.gen3.profile import Tables
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.text import END, decode, tidy

LEADER = 84

_COUNT, _CLASS_NAME_BYTES, _SPECIES_NAME_BYTES = 743, 13, 11
_KNOWN_BY_NAME = (83, LEADER, 87)
_USUAL_NAMES = {81: "Rival", 85: "Rocket", 89: "Rival", 90: "Rival"}
_OWN_MOVES, _HELD_ITEMS = 1, 2
_FEMALE, _TRIES_TO_FAINT = 0x80, 0x04


class _Row(NamedTuple):
    party_kind: int
    trainer_class: int
    gender: int
    name: bytes
    double: int
    habits: int
    size: int
    party: int


class Trainers:
    def __init__(self, rom: Rom, tables: Tables, by_id: DexById) -> None:
        self._rom, self._tables, self._by_id = rom, tables, by_id
        self._rows = [_Row(*row) for row in rom.rows("BBBx12s8xB3xIB3xI", tables.trainers, _COUNT)]
        casual = {row.trainer_class for row in self._rows if not row.habits & _TRIES_TO_FAINT}
        self.ruthless = frozenset(row.trainer_class for row in self._rows) - casual
        """The classes that go for their hardest hit."""
        self.team = lru_cache(maxsize=None)(self._read_team)

    def trainer_class(self, number: int) -> int:
        return self._rows[number].trainer_class if number < _COUNT else 0

    def name(self, number: int) -> str:
        """As a mission calls it: by its class, but for leaders and the like."""
        row = self._rows[number]
        if row.trainer_class in _KNOWN_BY_NAME:
            return tidy(decode(row.name))
        at = self._tables.trainer_classes + _CLASS_NAME_BYTES * row.trainer_class
        return _USUAL_NAMES.get(row.trainer_class) or self._rom.name(at, _CLASS_NAME_BYTES)

    def _read_team(self, number: int) -> tuple[Pokemon, ...]:
        row, by_id = self._rows[number], self._by_id
        holds, taught = row.party_kind & _HELD_ITEMS, row.party_kind & _OWN_MOVES
        team, names = [], 0
        for [member] in self._rom.rows("16s" if taught else "8s", row.party, row.size):
            quality, level, index, item = struct.unpack_from("<HBxHH", member)
            moves = struct.unpack_from("<4H", member, 8 if holds else 6) if taught else ()
            # A trainer's Pokémon gets its nature from the letters of the names so far.
            species_name = self._rom.read(self._tables.species_names + _SPECIES_NAME_BYTES * index, _SPECIES_NAME_BYTES)
            names += sum(sum(name.partition(bytes([END]))[0]) for name in (row.name, species_name))
            personality = (names << 8) + (0x80 if row.double else 0x78 if row.gender & _FEMALE else 0x88)
            known = [by_id.moves[move] for move in moves if move]
            held = by_id.items.get(item) if holds else None
            team.append(hatch(by_id.species[index], level, quality * 31 // 255, personality, known, held))
        return tuple(team)
