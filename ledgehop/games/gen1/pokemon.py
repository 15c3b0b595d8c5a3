"""A Pokémon, as the party and the boxes hold it."""

import math
import struct

from ledgehop.core.dex import Species, Stats, Status
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.dex_by_id import DexById
from ledgehop.games.gen1.ram import NAME_STRIDE
from ledgehop.games.gen1.stats import decode_ivs, is_shiny, with_one_special
from ledgehop.games.gen1.text import decode_string

BOX_BYTES, STORED_BYTES = 0x462, 33
OWNER, MAX_HP = slice(12, 14), slice(34, 36)

_FIVE_WORDS = struct.Struct(">5H")
_BOX_NICKNAMES = 0x386
_AILMENT_BITS = (
    (0x07, Status.ASLEEP),
    (0x08, Status.POISONED),
    (0x10, Status.BURNED),
    (0x20, Status.FROZEN),
    (0x40, Status.PARALYZED),
)


def status(byte: int) -> Status:
    return next((status for bits, status in _AILMENT_BITS if byte & bits), Status.OK)


def stats_at(row: bytes, offset: int) -> Stats:
    """A glitch can leave a stat at zero, and the rules divide by them."""
    return with_one_special(*[stat or 1 for stat in _FIVE_WORDS.unpack_from(row, offset)])


def known_moves(by_id: DexById, numbers: bytes, pps: bytes) -> tuple[KnownMove, ...]:
    """The game's menus end at the first empty slot."""
    listed = zip(numbers.partition(b"\0")[0], pps, strict=False)
    return tuple([KnownMove(by_id.any_move(number), pp & 0x3F) for number, pp in listed])


def decode_pokemon(by_id: DexById, row: bytes, name: bytes) -> Pokemon:
    """A box's row is a party's without the level and the stats."""
    species, stored = by_id.any_species(row[0]), len(row) == STORED_BYTES
    return Pokemon(
        species,
        level=row[3 if stored else 33],
        hp=row[1] << 8 | row[2],
        stats=_stats_on_withdrawal(species, row) if stored else stats_at(row, MAX_HP.start),
        moves=known_moves(by_id, row[8:12], row[29:33]),
        status=status(row[4]),
        exp=int.from_bytes(row[14:17], "big"),
        nickname=decode_string(name),
        identity=int.from_bytes(row[OWNER] + row[27:29], "big"),  # its trainer's number and its IVs
        ivs=decode_ivs(row[27:29]),
        shiny=is_shiny(row[27:29]),
    )


def _stats_on_withdrawal(species: Species, row: bytes) -> Stats:
    level, efforts = row[3], with_one_special(*_FIVE_WORDS.unpack_from(row, 17))
    hp, *others = (
        (2 * (base + iv) + min(math.ceil(math.sqrt(effort)), 255) // 4) * level // 100
        for base, iv, effort in zip(species.base, decode_ivs(row[27:29]), efforts, strict=True)
    )
    return Stats(hp + level + 10, *(value + 5 for value in others))


def decode_box(by_id: DexById, box: bytes) -> tuple[Pokemon, ...]:
    rows, names = box[lists.BOX.size :], box[_BOX_NICKNAMES:]
    return tuple(
        decode_pokemon(by_id, rows[at * STORED_BYTES :][:STORED_BYTES], names[at * NAME_STRIDE :][:NAME_STRIDE])
        for at in range(len(lists.BOX.entries(box)))
    )
