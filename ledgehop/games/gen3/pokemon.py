"""A Pokémon: how its stats follow from its ivs and nature, and how memory holds it."""

import struct
from collections.abc import Sequence

from ledgehop.core.dex import NO_STATS, Item, Move, Species, Stats, Status
from ledgehop.core.state import KnownMove, Pokemon, Traits
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.stats import stats_of
from ledgehop.games.gen3.text import decode
from ledgehop.games.stand_ins import unplayable

PARTY_BYTES, BOX_BYTES = 100, 80
FLAGS, EXISTS, EGG, HP = 19, 0x02, 0x05, 86
"""In the part that is not encrypted. A bad egg counts as an egg."""
NATURES = (
    "Hardy", "Lonely", "Brave", "Adamant", "Naughty", "Bold", "Docile", "Relaxed", "Impish", "Lax", "Timid", "Hasty",
    "Serious", "Jolly", "Naive", "Modest", "Mild", "Quiet", "Bashful", "Rash", "Calm", "Gentle", "Sassy", "Careful",
    "Quirky",
)  # fmt: skip

SHINY_BELOW = 8

_PART_BYTES, _BAD_EGG = 12, 0x01
_USUAL_FRIENDSHIP = 70
_AILMENT_BITS = (
    (0x07, Status.ASLEEP),
    (0x88, Status.POISONED),
    (0x10, Status.BURNED),
    (0x20, Status.FROZEN),
    (0x40, Status.PARALYZED),
)


def status(bits: int) -> Status:
    return next((status for mask, status in _AILMENT_BITS if bits & mask), Status.OK)


def ivs(packed: int) -> Stats:
    return Stats(*[packed >> shift & 31 for shift in range(0, 30, 5)])


def is_shiny(personality: int, trainer: int) -> bool:
    mixed = personality ^ trainer
    return (mixed >> 16) ^ (mixed & 0xFFFF) < SHINY_BELOW


def known_moves(by_id: DexById, numbers: Sequence[int], pps: Sequence[int]) -> tuple[KnownMove, ...]:
    return tuple([KnownMove(by_id.any_move(number), pp) for number, pp in zip(numbers, pps, strict=True) if number])


def new_pokemon(
    species: Species, level: int, iv: int, personality: int = 0, moves: Sequence[Move] = (), held: Item | None = None
) -> Pokemon:
    """One that has never fought, with the same value for every IV."""
    nature = personality % len(NATURES)
    hp, *stats = stats_of(species, level, nature, (iv,) * 6, (0,) * 6)
    ability = species.abilities[personality % 2 % len(species.abilities)]
    return Pokemon(
        species,
        level,
        hp,
        Stats(hp, *stats),
        tuple(KnownMove(move, move.pp) for move in moves or _latest_moves(species, level)),
        traits=Traits(ability, NATURES[nature], held, _USUAL_FRIENDSHIP),
        ivs=Stats(*[iv] * 6),
    )


def _latest_moves(species: Species, level: int) -> list[Move]:
    moves: list[Move] = []
    for learnt_at, move in species.learnset:
        if learnt_at <= level and move not in moves:
            moves = [*moves[-3:], move]
    return moves


def part_order(personality: int) -> list[int]:
    """Which of growth, attacks, training and origin each quarter of the encrypted data holds."""
    left, rank = [0, 1, 2, 3], personality % 24
    return [left.pop(index) for index in (rank // 6, rank % 6 // 2, rank % 2, 0)]


def cipher(row: bytes) -> bytes:
    """The encrypted data of a row, decrypted; or the other way round."""
    personality, trainer = struct.unpack_from("<2I", row)
    return struct.pack("<12I", *(word ^ personality ^ trainer for word in struct.unpack_from("<12I", row, 32)))


def checksum(plain: bytes) -> int:
    total: int = sum(struct.unpack("<24H", plain))
    return total & 0xFFFF


def unscramble(row: bytes) -> bytes | None:
    """Its four parts in order. The game decrypts in place, so a frame may end with them plain, or half so: None."""
    [wanted] = struct.unpack_from("<H", row, 28)
    plain = next((data for data in (cipher(row), row[32:BOX_BYTES]) if checksum(data) == wanted), None)
    if plain is None:
        return None
    order = part_order(int.from_bytes(row[:4], "little"))
    return b"".join(plain[_PART_BYTES * order.index(part) :][:_PART_BYTES] for part in range(4))


def decode_pokemon(by_id: DexById, row: bytes) -> Pokemon:
    """A box's row is a party's without the level, the HP and the stats."""
    personality, data = int.from_bytes(row[:4], "little"), unscramble(row)
    if data is None or row[FLAGS] & EGG:
        name = "Bad Egg" if data is None or row[FLAGS] & _BAD_EGG else "Egg"
        return Pokemon(unplayable(name), 0, 0, NO_STATS, (), nickname=name, identity=personality)
    index, held, exp, friendship = struct.unpack_from("<HHIxB", data)
    species, packed = by_id.any_species(index), int.from_bytes(data[40:44], "little")
    nature = personality % len(NATURES)
    if len(row) == BOX_BYTES:
        ailments, level = 0, by_id.level(index, exp)
        stats = stats_of(species, level, nature, ivs(packed), data[24:30])
        hp = stats[0]
    else:
        ailments, level, hp, *stats = struct.unpack_from("<IBx7H", row, BOX_BYTES)
    abilities = species.abilities or ("",)
    return Pokemon(
        species,
        level,
        hp,
        Stats(*[stat or 1 for stat in stats]),  # a glitch can leave one at zero, and the rules divide by them
        known_moves(by_id, struct.unpack_from("<4H", data, 12), data[20:24]),
        status(ailments),
        exp,
        decode(row[8:18]),
        identity=personality,
        traits=Traits(
            abilities[(packed >> 31) % len(abilities)],
            NATURES[nature],
            by_id.any_item(held) if held else None,
            friendship,
        ),
        ivs=ivs(packed),
        shiny=is_shiny(*struct.unpack_from("<2I", row)),
    )
