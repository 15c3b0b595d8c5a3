"""Edits a battery save in its bytes, and sets the checksums that the game wants. Nothing here comes from ledgehop.

A Pokémon is handled as an entry: its bytes in the party's form, which a box cuts down to its own.
"""

import struct
from itertools import accumulate, chain
from random import Random
from typing import NamedTuple

from savefile import EmeraldSave, FireRedSave, Gen1Save, SaveFile, Stacks, experience_table

POISONED = 0x08


class Blueprint(NamedTuple):
    species: int
    level: int
    moves: dict[int, int]
    """Each with its PP."""
    nearly: bool = False
    """One point of experience short of the next level."""
    nicknamed: bool = False
    held: int = 0

    def exp(self, growth: int) -> int:
        table = experience_table(growth)
        return table[self.level + 1] - 1 if self.nearly else table[self.level]

    def move_columns(self) -> tuple[list[int], list[int]]:
        blanks = [0] * (4 - len(self.moves))
        return [*self.moves, *blanks], [*self.moves.values(), *blanks]


def _put(block: bytearray, at: int, value: bytes) -> None:
    block[at : at + len(value)] = value


def _set_bit(block: bytearray, at: int, number: int) -> None:
    block[at + number // 8] |= 1 << number % 8


def _nickname(dice: Random, letter_a: int) -> bytes:
    return bytes(letter_a + dice.randrange(26) for _ in range(dice.randint(2, 10)))


class Gen1Editor(Gen1Save):
    _BASE_STATS, _MISSINGNO = 0x383DE, 0x1F

    def make(self, plan: Blueprint, dice: Random) -> bytes:
        index = self.cartridge.index(plan.species, self.POKEDEX_ORDER) - self.POKEDEX_ORDER + 1
        info = self.cartridge[self._BASE_STATS + 28 * (plan.species - 1) :][:28]
        for seen_or_owned in (self.POKEDEX, self.POKEDEX + 19):
            _set_bit(self.data, seen_or_owned, plan.species - 1)
        return self._entry(index, info, plan, dice)

    def missingno(self, dice: Random) -> bytes:
        water_gun, sky_attack = 55, 143
        info = bytes([0, 33, 136, 0, 29, 6, 6, 0, 29]).ljust(28, b"\0")
        return self._entry(self._MISSINGNO, info, Blueprint(0, 12, {water_gun: 25, sky_attack: 5}), dice)

    def _entry(self, index: int, info: bytes, plan: Blueprint, dice: Random) -> bytes:
        ivs = [dice.randrange(16) for _ in range(4)]
        hp_gene = sum((gene & 1) << 3 - place for place, gene in enumerate(ivs))
        stats = [(b + gene) * 2 * plan.level // 100 + 5 for b, gene in zip(info[1:6], [hp_gene, *ivs], strict=True)]
        stats[0] += plan.level + 5
        moves, pp = plan.move_columns()
        record = struct.pack(">BHBB3s4B", index, stats[0], plan.level, 0, info[6:9], *moves)
        record += self.data[self.TRAINER_ID : self.TRAINER_ID + 2] + plan.exp(info[19]).to_bytes(3) + bytes(10)
        record += struct.pack(">7B5H", ivs[0] << 4 | ivs[1], ivs[2] << 4 | ivs[3], *pp, plan.level, *stats)
        name = _nickname(dice, 0x80) if plan.nicknamed else self.species_name(index)
        return bytes(record + self.data[self.NAME : self.NAME + 11] + name.ljust(11, b"\x50"))

    def hurt(self, entry: bytes, share: float, status: int) -> bytes:
        hp = max(round(int.from_bytes(entry[34:36]) * share), share > 0)
        return entry[:1] + struct.pack(">HBB", hp, entry[3], status) + entry[5:]

    def set_party(self, entries: list[bytes]) -> None:
        self._set_list(self.PARTY_AT, entries, room=6, size=44)

    def set_box(self, number: int, entries: list[bytes]) -> None:
        if number != self.box_number and not self.data[self.BOX_NUMBER] & self.BOXES_IN_USE:
            self.data[self.BOX_NUMBER] |= self.BOXES_IN_USE
            for each in range(self.BOX_COUNT):
                _put(self.data, self.box_address(each), b"\0\xff")
        boxed = [e[:3] + e[33:34] + e[4:] if len(e) == 44 + 22 else e for e in entries]  # a box keeps the level there
        at = self.CURRENT_BOX if number == self.box_number else self.box_address(number)
        self._set_list(at, boxed, room=self.BOX_ROOM, size=33)

    def _set_list(self, at: int, entries: list[bytes], *, room: int, size: int) -> None:
        _put(self.data, at, bytes([len(entries), *(entry[0] for entry in entries), 0xFF]))
        at += 2 + room
        for column, width in ((slice(size), size), (slice(-22, -11), 11), (slice(-11, None), 11)):
            _put(self.data, at, b"".join(entry[column] for entry in entries))
            at += room * width

    def set_stacks(self, name: str, stacks: Stacks) -> None:
        _put(self.data, self.ITEM_LISTS[name].at, bytes([len(stacks), *chain(*stacks), 0xFF]))

    def set_money(self, money: int) -> None:
        _put(self.data, self.MONEY, bytes.fromhex(f"{money:06}"))

    def underflow_pc(self) -> None:
        """As the item duplication trick leaves the count."""
        self.data[self.ITEM_LISTS["pc"].at] = 255

    def battery(self) -> bytes:
        def checksum(start: int, length: int) -> int:
            return ~sum(self.data[start : start + length]) & 0xFF

        self.data[self.CHECKSUM] = checksum(self.SUMMED.start, self.SUMMED.stop - self.SUMMED.start)
        for bank in self.BANKS if self.data[self.BOX_NUMBER] & self.BOXES_IN_USE else ():
            boxes = [checksum(bank + self.BOX_BYTES * number, self.BOX_BYTES) for number in range(6)]
            _put(self.data, bank + 6 * self.BOX_BYTES, bytes([checksum(bank, 6 * self.BOX_BYTES), *boxes]))
        return bytes(self.data)


class FireRedEditor(FireRedSave):
    _EGG_NAME, _EGG_STEPS = b"\x60\x6f\x8b", 0x309A
    _JAPANESE, _ENGLISH = 1, 2
    _SEEN, _GAME, _HOME_TOWN = (0x5F8, 0x3A18), 4, 0x58

    def make(self, plan: Blueprint, dice: Random) -> bytes:
        for block, at in ((self.trainer, 0x28), (self.trainer, 0x5C), *((self.world, at) for at in self._SEEN)):
            _set_bit(block, at, plan.species - 1)
        return self._entry(plan, dice, None)

    def egg(self, plan: Blueprint, dice: Random, *, hatching: bool) -> bytes:
        """One that is hatching does so within 20 steps."""
        if hatching:
            self.world[self._EGG_STEPS] = 255 - dice.randint(3, 20)
        return self._entry(plan, dice, 0 if hatching else 20)

    def _entry(self, plan: Blueprint, dice: Random, egg_cycles: int | None) -> bytes:
        info, egg = self.species_info(plan.species), egg_cycles is not None
        personality, ivs = dice.getrandbits(32), [dice.randrange(32) for _ in range(6)]
        stats = [(2 * base + gene) * plan.level // 100 + 5 for base, gene in zip(info[:6], ivs, strict=True)]
        stats[0] += plan.level + 5
        raised, lowered = divmod(personality % 25, 5)
        if raised != lowered:
            stats[1 + raised], stats[1 + lowered] = stats[1 + raised] * 11 // 10, stats[1 + lowered] * 9 // 10
        met = plan.level | self._GAME << 7 | 4 << 11
        packed_ivs = sum(gene << 5 * place for place, gene in enumerate(ivs)) | egg << 30
        parts = (
            struct.pack(
                "<2HI2B2x",
                self.index_of(plan.species),
                plan.held,
                plan.exp(info[19]),
                0,
                egg_cycles if egg else info[18],
            ),
            struct.pack("<4H4B", *chain(*plan.move_columns())),
            bytes(12),
            struct.pack("<2BHI4x", 0, self._HOME_TOWN, met, packed_ivs),
        )
        plain = b"".join(parts[part] for part in self.ORDERS[personality % 24])
        name = self._EGG_NAME if egg else _nickname(dice, 0xBB) if plan.nicknamed else self.species_name(plan.species)
        head = struct.pack("<I4s10s", personality, self.trainer[10:14], name.ljust(10, b"\xff"))
        head += struct.pack("<2B7sx", self._JAPANESE if egg else self._ENGLISH, 2 | egg << 2, self.trainer[:7])
        head += struct.pack("<H2x", sum(struct.unpack("<24H", plain)) & 0xFFFF)
        return head + self.cipher(head, plain) + struct.pack("<I2B7H", 0, plan.level, 0xFF, stats[0], *stats)

    def hurt(self, entry: bytes, share: float, status: int) -> bytes:
        hp = max(round(int.from_bytes(entry[88:90], "little") * share), share > 0)
        return entry[:80] + struct.pack("<I2sH", status, entry[84:86], hp) + entry[88:]

    def set_party(self, entries: list[bytes]) -> None:
        self.world[self.PARTY_COUNT] = len(entries)
        _put(self.world, self.PARTY_AT, b"".join(entries))

    def set_box(self, number: int, entries: list[bytes]) -> None:
        _put(self.storage, 4 + 2400 * number, b"".join(entry[:80] for entry in entries).ljust(2400, b"\0"))

    def set_stacks(self, name: str, stacks: Stacks) -> None:
        at, room = self.ITEM_LISTS[name]
        for slot, (item, count) in enumerate([*stacks, *[(0, 0)] * (room - len(stacks))]):
            struct.pack_into("<2H", self.world, at + 4 * slot, item, count ^ self.quantity_key(name))

    def set_money(self, money: int) -> None:
        struct.pack_into("<I", self.world, self.MONEY, money ^ self.key)

    def battery(self) -> bytes:
        whole = self.trainer + self.world + self.storage
        for number, end in enumerate(accumulate(self.SECTION_BYTES)):
            section = whole[end - self.SECTION_BYTES[number] : end]
            _put(self.data, self.sectors[number], bytes(section))
            struct.pack_into("<H", self.data, self.sectors[number] + self.FOOTER + 2, self.checksum(section))
        return bytes(self.data)


class EmeraldEditor(EmeraldSave, FireRedEditor):
    _EGG_STEPS, _SEEN, _GAME, _HOME_TOWN = 0x314C, (0x988, 0x3B24), 3, 0


Editor = Gen1Editor | FireRedEditor


def editor_of(data: bytes, cartridge: bytes) -> Editor:
    """Its readings are those of the last call to `read`."""
    editors = {Gen1Save: Gen1Editor, FireRedSave: FireRedEditor, EmeraldSave: EmeraldEditor}
    return editors[type(SaveFile(data, cartridge))](data, cartridge)
