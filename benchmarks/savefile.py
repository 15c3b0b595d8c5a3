"""Reads a battery save from its bytes, so that a run is not judged by the code that played it.

Nothing here comes from ledgehop. The offsets are those of pret's disassemblies. The cartridge gives only the order of
the species, their names and their growth rates.
"""

import struct
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import permutations
from typing import ClassVar, NamedTuple

GLITCH = 0
"""The species of a Pokémon that has no Pokédex number."""
PARTY, BOXES, DAY_CARE = "party", "boxes", "day care"
Stacks = list[tuple[int, int]]


class Member(NamedTuple):
    species: int
    """Its Pokédex number."""
    identity: bytes
    """The trainer's id and the hidden values, which never change. Clones share them."""
    nickname: bytes
    """Empty if it goes by the name of its species."""
    level: int
    exp: int
    moves: dict[int, int]
    """Each with its PP."""
    where: str
    fit: bool
    """At full HP, with no ailment. Known only in the party."""
    held: int = 0
    egg: bool = False


class ItemList(NamedTuple):
    at: int
    room: int


class Standing(NamedTuple):
    """A Pokémon that can be met once."""

    species: int
    flag: int


@cache
def experience_table(growth: int) -> list[int]:
    """By level, for each of the six growth rates."""
    formula = {
        1: _erratic,
        2: lambda n: n**3 * ((n + 1) // 3 + 24 if n <= 15 else min(n + 14, n // 2 + 32)) // 50,
        3: lambda n: 6 * n**3 // 5 - 15 * n**2 + 100 * n - 140,
        4: lambda n: 4 * n**3 // 5,
        5: lambda n: 5 * n**3 // 4,
    }.get(growth, lambda n: n**3)
    return [0, 0, *map(formula, range(2, 101))]


def _erratic(n: int) -> int:
    if 68 < n <= 98:
        return n**3 * ((1911 - 10 * n) // 3) // 500
    return n**3 * (200 - 2 * n if n <= 50 else 150 - n if n <= 68 else 160 - n) // 100


def _bit(data: bytearray, at: int, number: int) -> bool:
    return bool(data[at + number // 8] >> number % 8 & 1)


class SaveFile:
    """`SaveFile(data, cartridge)` is a `Gen1Save`, a `FireRedSave` or an `EmeraldSave`, as the cartridge says."""

    ITEM_LISTS: ClassVar[dict[str, ItemList]]
    """The one named "pc" is the PC's, and the others are the bag's."""
    LEAGUE: ClassVar[tuple[int, ...]]
    """The maps with no way back."""
    BOX_COUNT: ClassVar[int]
    BOX_ROOM: ClassVar[int]
    LETTER_A: ClassVar[int]
    """The capitals follow it in order."""

    sound: bool
    options: int
    map: int
    cell: tuple[int, int]
    money: int
    badges: int
    """One bit each."""
    champion: bool
    """Whether a team is in the Hall of Fame."""
    box_number: int
    party: list[Member]
    boxes: list[list[Member]]
    day_care: list[Member]
    stacks: dict[str, Stacks]
    standing: set[Standing]
    damaged: dict[str, bytes]
    """The bytes of each list whose count is more than it has room for. Such a list reads as empty."""

    def __new__(cls, data: bytes, cartridge: bytes) -> "SaveFile":
        kind = {b"BPR": FireRedSave, b"BPG": FireRedSave, b"BPE": EmeraldSave}.get(cartridge[0xAC:0xAF], Gen1Save)
        return super().__new__(kind if cls is SaveFile else cls)

    def flag(self, number: int) -> bool:
        raise NotImplementedError

    @property
    def boxed(self) -> list[Member]:
        return [member for box in self.boxes for member in box]

    @property
    def everyone(self) -> list[Member]:
        return self.party + self.boxed + self.day_care

    @property
    def bag(self) -> Counter[int]:
        return self.items - self.stored

    @property
    def stored(self) -> Counter[int]:
        return sum((Counter({item: count}) for item, count in self.stacks["pc"]), Counter())

    @property
    def items(self) -> Counter[int]:
        """The bag and the PC together."""
        return sum((Counter({item: count}) for each in self.stacks.values() for item, count in each), Counter())


class Gen1Save(SaveFile):
    ITEM_LISTS: ClassVar = {"items": ItemList(0x25C9, 20), "pc": ItemList(0x27E6, 50)}
    LEAGUE = (0xF5, 0xF6, 0xF7, 0x71, 0x78)
    BOX_COUNT, BOX_ROOM = 12, 20
    LETTER_A = 0x80

    SUMMED, CHECKSUM = slice(0x2598, 0x3523), 0x3523
    NAME, POKEDEX, MONEY, OPTIONS, BADGES, TRAINER_ID, MAP = 0x2598, 0x25A3, 0x25F3, 0x2601, 0x2602, 0x2605, 0x260A
    BOX_NUMBER, HALL_OF_FAME, HIDDEN, EVENTS, DAY_CARE_AT = 0x284C, 0x284E, 0x2852, 0x29F3, 0x2CF4
    PARTY_AT, CURRENT_BOX, BANKS, BOX_BYTES = 0x2F2C, 0x30C0, (0x4000, 0x6000), 0x462
    BOXES_IN_USE = 0x80
    """Until the first change of box sets this bit, the other boxes hold noise."""
    POKEDEX_ORDER, SPECIES_NAMES, INDEXES = 0x41024, 0x1C21E, 190
    STANDING = (
        *(Standing(143, 0x1D), Standing(143, 0x21), Standing(145, 0x55), Standing(146, 0x5B)),
        *(Standing(150, 0xD1), Standing(144, 0xE3), Standing(101, 0x50), Standing(101, 0x53)),
        *(Standing(100, flag) for flag in (0x4D, 0x4E, 0x4F, 0x51, 0x52, 0x54)),
    )
    IN_YELLOW: ClassVar = {
        "POKEDEX_ORDER": 0x410B1,
        "SPECIES_NAMES": 0xE8000,
        "STANDING": (
            *(Standing(143, 0x1E), Standing(143, 0x22), Standing(145, 0x55), Standing(146, 0x5B)),
            *(Standing(150, 0xD7), Standing(144, 0xEB), Standing(101, 0x50), Standing(101, 0x53)),
            *(Standing(100, flag) for flag in (0x4D, 0x4E, 0x4F, 0x51, 0x52, 0x54)),
        ),
    }

    def __init__(self, data: bytes, cartridge: bytes) -> None:
        self.data, self.cartridge = bytearray(data), cartridge
        if cartridge[0x134:0x142] == b"POKEMON YELLOW":
            vars(self).update(self.IN_YELLOW)
        self.read()

    def read(self) -> None:
        data, self.damaged = self.data, {}
        self.sound = ~sum(data[self.SUMMED]) & 0xFF == data[self.CHECKSUM]
        self.options, self.badges, self.champion = data[self.OPTIONS], data[self.BADGES], data[self.HALL_OF_FAME] > 0
        self.map, self.cell = data[self.MAP], (data[self.MAP + 4], data[self.MAP + 3])
        self.money, self.box_number = int(data[self.MONEY : self.MONEY + 3].hex()), data[self.BOX_NUMBER] & 0x7F
        self.stacks = {name: self._stacks(name, *where) for name, where in self.ITEM_LISTS.items()}
        self.party = [self._member(entry, PARTY) for entry in self.party_entries()]
        self.boxes = [[self._member(entry, BOXES) for entry in self.box_entries(n)] for n in range(self.BOX_COUNT)]
        lodger = bytes(data[self.DAY_CARE_AT + 1 : self.DAY_CARE_AT + 56])
        entry = lodger[22:] + lodger[11:22] + lodger[:11]
        self.day_care = [self._member(entry, DAY_CARE)] if data[self.DAY_CARE_AT] else []
        self.standing = {each for each in self.STANDING if not _bit(data, self.HIDDEN, each.flag)}

    def flag(self, number: int) -> bool:
        return _bit(self.data, self.EVENTS, number)

    def party_entries(self) -> list[bytes]:
        """Each is a record, the trainer's name and the nickname."""
        return self._entries(PARTY, self.PARTY_AT, room=6, size=44)

    def box_entries(self, number: int) -> list[bytes]:
        if number != self.box_number and not self.data[self.BOX_NUMBER] & self.BOXES_IN_USE:
            return []
        at = self.CURRENT_BOX if number == self.box_number else self.box_address(number)
        return self._entries(f"box {number + 1}", at, room=self.BOX_ROOM, size=33)

    def box_address(self, number: int) -> int:
        return self.BANKS[number // 6] + self.BOX_BYTES * (number % 6)

    def species_name(self, index: int) -> bytes:
        return self.cartridge[self.SPECIES_NAMES + 10 * (index - 1) :][:10].partition(b"\x50")[0]

    def _count(self, name: str, at: int, room: int, length: int) -> int:
        if self.data[at] > room:
            self.damaged[name] = bytes(self.data[at : at + length])
        return 0 if name in self.damaged else self.data[at]

    def _stacks(self, name: str, at: int, room: int) -> Stacks:
        count = self._count(name, at, room, 2 + 2 * room)
        return list(struct.iter_unpack("2B", self.data[at + 1 : at + 1 + 2 * count]))

    def _entries(self, name: str, at: int, *, room: int, size: int) -> list[bytes]:
        records = at + 2 + room
        columns = ((records, size), (records + room * size, 11), (records + room * (size + 11), 11))
        return [
            b"".join(self.data[start + width * slot : start + width * (slot + 1)] for start, width in columns)
            for slot in range(self._count(name, at, room, 2 + room * (size + 23)))
        ]

    def _member(self, entry: bytes, where: str) -> Member:
        index, nickname = entry[0], entry[-11:].partition(b"\x50")[0]
        return Member(
            species=self.cartridge[self.POKEDEX_ORDER + index - 1] if 0 < index <= self.INDEXES else GLITCH,
            identity=entry[12:14] + entry[27:29],
            nickname=b"" if nickname == self.species_name(index) else nickname,
            level=entry[33 if where == PARTY else 3],
            exp=int.from_bytes(entry[14:17]),
            moves={move: pp & 0x3F for move, pp in zip(entry[8:12], entry[29:33], strict=True) if move},
            where=where,
            fit=where == PARTY and entry[1:3] == entry[34:36] and not entry[4],
        )


class FireRedSave(SaveFile):
    ITEM_LISTS: ClassVar = {
        "pc": ItemList(0x298, 30),
        "items": ItemList(0x310, 42),
        "key items": ItemList(0x3B8, 30),
        "balls": ItemList(0x430, 13),
        "machines": ItemList(0x464, 58),
        "berries": ItemList(0x54C, 43),
    }
    LEAGUE = tuple(1 << 8 | number for number in range(75, 80))
    BOX_COUNT, BOX_ROOM = 14, 30
    LETTER_A = 0xBB

    SECTION_BYTES = (0xF24, 0xF80, 0xF80, 0xF80, 0xEE8, *[0xF80] * 8, 0x7D0)
    FOOTER, SIGNATURE = 0xFF4, 0x08012025
    PARTY_COUNT, PARTY_AT, MONEY, FLAGS, DAY_CARES = 0x34, 0x38, 0x290, 0xEE0, (0x2F80, 0x300C, 0x3C98)
    FIRST_BADGE, GAME_CLEAR = 0x820, 0x82C
    KEY, SPECIES_NAMES, SPECIES_INFO = 0xF20, 0x245EE0, 0x254784
    ORDERS = tuple(permutations(range(4)))
    """Which of a Pokémon's four encrypted parts comes where, by its personality."""
    STANDING = (
        *(Standing(143, 0x54), Standing(143, 0x80), Standing(150, 0x2BC), Standing(146, 0x2BD)),
        *(Standing(144, 0x2BE), Standing(145, 0x2BF), Standing(101, 0x2D0), Standing(101, 0x2D1)),
    )

    def __init__(self, data: bytes, cartridge: bytes) -> None:
        self.data, self.cartridge = bytearray(data), cartridge
        slots = sorted((dict(self._sound_sectors(start)) for start in (0, 0xE000)), key=self._recency)
        self.sound = len(slots[-1]) == len(self.SECTION_BYTES)
        self.sectors = slots[-1]
        """Where each section of the newest whole slot lies."""
        sections = [
            self.data[self.sectors[number] :][:size] if self.sound else bytes(size)
            for number, size in enumerate(self.SECTION_BYTES)
        ]
        self.trainer, self.world, self.storage = (
            bytearray().join(part) for part in (sections[:1], sections[1:5], sections[5:])
        )
        self.key = int.from_bytes(self.trainer[self.KEY : self.KEY + 4], "little")
        self.read()

    def read(self) -> None:
        world, self.damaged = self.world, {}
        self.options = int.from_bytes(self.trainer[0x13:0x16], "little") & 0x7FFFF
        self.map, self.cell = world[4] << 8 | world[5], struct.unpack_from("<2h", world)
        self.money = struct.unpack_from("<I", world, self.MONEY)[0] ^ self.key
        self.badges = sum(self.flag(self.FIRST_BADGE + bit) << bit for bit in range(8))
        self.champion = self.flag(self.GAME_CLEAR)
        self.box_number = self.storage[0]
        self.stacks = {name: self._stacks(name, *where) for name, where in self.ITEM_LISTS.items()}
        self.party = [self._member(entry, PARTY) for entry in self.party_entries()]
        self.boxes = [[self._member(entry, BOXES) for entry in self.box_entries(n)] for n in range(self.BOX_COUNT)]
        self.day_care = [self._member(entry, DAY_CARE) for entry in self._occupied(world, self.DAY_CARES, 80)]
        self.standing = {each for each in self.STANDING if not self.flag(each.flag)}

    def flag(self, number: int) -> bool:
        return _bit(self.world, self.FLAGS, number)

    def party_entries(self) -> list[bytes]:
        return self._occupied(self.world, range(self.PARTY_AT, self.MONEY, 100), 100)

    def box_entries(self, number: int) -> list[bytes]:
        return self._occupied(self.storage, range(4 + 2400 * number, 4 + 2400 * (number + 1), 80), 80)

    def index_of(self, species: int) -> int:
        """The game's own number for one of the Pokédex. They agree up to the third generation."""
        return species

    def number_of(self, index: int) -> int:
        return index

    def species_name(self, species: int) -> bytes:
        at = self.SPECIES_NAMES + 0x70 * self.cartridge[0xBC] + 11 * self.index_of(species)
        return self.cartridge[at : at + 11].partition(b"\xff")[0]

    def species_info(self, species: int) -> bytes:
        at = self.SPECIES_INFO + 0x70 * self.cartridge[0xBC] + 28 * self.index_of(species)
        return self.cartridge[at : at + 28].ljust(28, b"\0")

    def quantity_key(self, name: str) -> int:
        return 0 if name == "pc" else self.key & 0xFFFF

    @staticmethod
    def checksum(section: bytes | bytearray) -> int:
        total = sum(struct.unpack(f"<{len(section) // 4}I", section)) & 0xFFFFFFFF
        return (total + (total >> 16)) & 0xFFFF

    @staticmethod
    def cipher(entry: bytes, parts: bytes) -> bytes:
        """Encrypts and decrypts alike."""
        personality, trainer = struct.unpack_from("<2I", entry)
        return struct.pack("<12I", *(word ^ personality ^ trainer for word in struct.unpack("<12I", parts)))

    def _sound_sectors(self, start: int) -> Iterator[tuple[int, int]]:
        for at in range(start, min(start + 0xE000, len(self.data) - 0xFFF), 0x1000):
            number, checksum, signature = struct.unpack_from("<2HI", self.data, at + self.FOOTER)
            known = signature == self.SIGNATURE and number < len(self.SECTION_BYTES)
            if known and checksum == self.checksum(self.data[at : at + self.SECTION_BYTES[number]]):
                yield number, at

    def _recency(self, sectors: dict[int, int]) -> tuple[int, int]:
        return len(sectors), struct.unpack_from("<I", self.data, sectors[0] + 0xFFC)[0] if 0 in sectors else 0

    def _stacks(self, name: str, at: int, room: int) -> Stacks:
        slots = struct.iter_unpack("<2H", self.world[at : at + 4 * room])
        return [(item, count ^ self.quantity_key(name)) for item, count in slots if item]

    @staticmethod
    def _occupied(block: bytearray, starts: range | tuple[int, ...], size: int) -> list[bytes]:
        return [bytes(block[at : at + size]) for at in starts if block[at + 19] & 3]

    def _member(self, entry: bytes, where: str) -> Member:
        plain, order = self.cipher(entry, entry[32:80]), self.ORDERS[int.from_bytes(entry[:4], "little") % 24]
        growth, attacks, _, origin = (plain[12 * order.index(part) :][:12] for part in range(4))
        index, held, exp = struct.unpack_from("<2HI", growth)
        species = self.number_of(index)
        if entry[19] & 1 or sum(struct.unpack("<24H", plain)) & 0xFFFF != int.from_bytes(entry[28:30], "little"):
            species = GLITCH  # a Bad Egg
        nickname, moves = entry[8:18].partition(b"\xff")[0], struct.unpack_from("<4H", attacks)
        return Member(
            species=species,
            identity=entry[:8],
            nickname=b"" if nickname == self.species_name(species) else nickname,
            level=bisect_right(experience_table(self.species_info(species)[19]), exp) - 1,
            exp=exp,
            moves={move: pp for move, pp in zip(moves, attacks[8:], strict=True) if move},
            where=where,
            fit=where == PARTY and entry[86:88] == entry[88:90] and not any(entry[80:84]),
            held=held,
            egg=bool(origin[7] & 0x40),
        )


class EmeraldSave(FireRedSave):
    ITEM_LISTS: ClassVar = {
        "pc": ItemList(0x498, 50),
        "items": ItemList(0x560, 30),
        "key items": ItemList(0x5D8, 30),
        "balls": ItemList(0x650, 16),
        "machines": ItemList(0x690, 64),
        "berries": ItemList(0x790, 46),
    }
    LEAGUE = tuple(16 << 8 | number for number in range(9))

    SECTION_BYTES = (0xF2C, 0xF80, 0xF80, 0xF80, 0xF08, *[0xF80] * 8, 0x7D0)
    PARTY_COUNT, PARTY_AT, MONEY, FLAGS, DAY_CARES = 0x234, 0x238, 0x490, 0x1270, (0x3030, 0x30BC)
    FIRST_BADGE, GAME_CLEAR = 0x867, 0x864
    KEY, SPECIES_NAMES, SPECIES_INFO, POKEDEX_ORDER, INDEXES = 0xAC, 0x3185C8, 0x3203CC, 0x31DC82, 411
    STANDING = (
        *(Standing(377, 0x1BB), Standing(378, 0x1BC), Standing(379, 0x1BD), Standing(382, 0x1BE)),
        *(Standing(383, 0x1BF), Standing(384, 0x1C0), Standing(185, 0x1C6)),
        *(Standing(100, flag) for flag in (0x1C1, 0x1C2, 0x1C3)),
        *(Standing(101, flag) for flag in (0x1C4, 0x1C5)),
        *(Standing(352, flag) for flag in (0x3D6, *range(0x3D9, 0x3DF))),
    )

    @cached_property
    def _numbers(self) -> tuple[int, ...]:
        return GLITCH, *struct.unpack_from(f"<{self.INDEXES}H", self.cartridge, self.POKEDEX_ORDER)

    def index_of(self, species: int) -> int:
        return self._numbers.index(species)

    def number_of(self, index: int) -> int:
        return self._numbers[index] if index <= self.INDEXES else GLITCH
