"""The trainer table."""

import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ledgehop.core.dex import Item
from ledgehop.core.state import Pokemon
from ledgehop.games.capitals import tidy
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.pokemon import new_pokemon
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.text import END, decode

_CLASS_NAME_BYTES, _SPECIES_NAME_BYTES = 13, 11
_OWN_MOVES, _HELD_ITEMS = 1, 2
_ANY_OTHER_CLASS = 0xFF
_FEMALE, _WEIGHS_MOVES = 0x80, 0x06


class _Row(NamedTuple):
    party_kind: int
    trainer_class: int
    gender: int
    name: bytes
    items: bytes
    double: int
    ai_flags: int
    size: int
    party: int


def items_at_hand(items: Sequence[Item | None], standing: int) -> tuple[Item, ...]:
    """A trainer keeps the later items back until few Pokémon are left standing. A used one is None."""
    return tuple([item for at, item in enumerate(items) if item and (not at or standing <= len(items) - at + 1)])


def with_items(team: Sequence[Pokemon], items: Sequence[Item | None]) -> tuple[Pokemon, ...]:
    """Each with the items that will be at hand for it, if they come out in this order."""
    return tuple(
        replace(member, traits=member.traits._replace(trainer_items=items_at_hand(items, len(team) - at)))
        for at, member in enumerate(team)
    )


class Trainers:
    def __init__(self, rom: Rom, profile: Profile, by_id: DexById) -> None:
        self._rom, self._tables, self._ids, self._by_id = rom, profile.tables, profile.ids, by_id
        self._profile = profile
        self._rows = [
            _Row(*row) for row in rom.rows("BBBx12s8sB3xIB3xI", profile.tables.trainers, profile.sizes.trainers)
        ]
        smart = Counter(row.trainer_class for row in self._rows if row.ai_flags & _WEIGHS_MOVES)
        casual = Counter(row.trainer_class for row in self._rows if not row.ai_flags & _WEIGHS_MOVES)
        self.smart_classes = frozenset(smart - casual)
        """The classes in which most trainers go for their hardest hit."""
        self.team = lru_cache(maxsize=None)(self._read_team)

    def trainer_class(self, number: int) -> int:
        return self._rows[number].trainer_class if number < len(self._rows) else 0

    def is_pair(self, number: int) -> bool:
        return bool(self._rows[number].double)

    def pay_a_level(self, trainer_class: int) -> int:
        """A prize is this for each level of the team's last member."""
        at = self._tables.prize_money
        while self._rom[at] not in (trainer_class, _ANY_OTHER_CLASS):
            at += 4
        return 4 * self._rom[at + 1]

    def names(self, number: int) -> tuple[str, str | None]:
        """Its retail name, and any other that the cartridge shows: its class's, but for leaders and the like."""
        row, kind = self._rows[number], self._rows[number].trainer_class
        if kind in self._ids.named_classes:
            shown = tidy(decode(row.name))
            retail = self._profile.retail_trainers.get(number, shown)
        else:
            shown = self._rom.name(self._tables.trainer_classes + _CLASS_NAME_BYTES * kind, _CLASS_NAME_BYTES)
            retail = self._profile.retail_classes.get(kind, shown)
        return self._ids.class_names.get(kind, retail), None if shown == retail else shown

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
            team.append(new_pokemon(by_id.species[index], level, quality * 31 // 255, personality, known, held))
        return with_items(team, [by_id.items.get(item) for item in struct.unpack("<4H", row.items) if item])
