"""Battery saves, as emulators and flash carts write them."""

import struct
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from ledgehop.core.errors import BadInput
from ledgehop.games.edition import SaveFormat

SAVE_BYTES = 0x20000

_SECTOR_BYTES, _FOOTER, _SIGNATURE = 0x1000, 0xFF4, 0x08012025
_SECTIONS = 14
"""A save has two slots, each with so many sections in any order."""
_SLOT_BYTES = _SECTIONS * _SECTOR_BYTES
_COUNTER_AT = 0xFFC
_MARK_AT, _FIRERED_MARK = 0xAC, 1
_RUBY_FIRST_SECTION, _LONGEST_FIRST_SECTION = 0x890, 0xF2C


class Family(StrEnum):
    """Games that load each other's saves."""

    RUBY = "Ruby or Sapphire"
    EMERALD = "Emerald"
    FIRERED = "FireRed or LeafGreen"


class SaveFile(NamedTuple):
    family: Family
    section_bytes: tuple[int, ...]
    """How much of each section its checksum covers."""


def save_format(game: SaveFile) -> SaveFormat:
    return SaveFormat(SAVE_BYTES, partial(_claims, game), partial(read_battery, game), partial(_other_game, game))


def family_of(data: bytes) -> Family | None:
    """By the newest slot whose first section is sound. A game leaves the rest of that section's sector zero."""
    firsts = [slot[0] for slot in _slots(data) if 0 in slot and _is_sound(slot[0], _LONGEST_FIRST_SECTION)]
    if not firsts:
        return None
    newest = max(firsts, key=lambda sector: struct.unpack_from("<I", sector, _COUNTER_AT))
    if struct.unpack_from("<I", newest, _MARK_AT) == (_FIRERED_MARK,):
        return Family.FIRERED
    return Family.EMERALD if any(newest[_RUBY_FIRST_SECTION:_LONGEST_FIRST_SECTION]) else Family.RUBY


def _claims(game: SaveFile, data: bytes) -> bool:
    """Also a Gen 3 save that no game here loads, to say why. A save state holds one too, but not at its start."""
    signature = _SIGNATURE.to_bytes(4, "little")
    signed = any(data[at + 4 : at + 8] == signature for at in range(_FOOTER, 2 * _SLOT_BYTES, _SECTOR_BYTES))
    return signed and family_of(data) in (game.family, Family.RUBY, None)


def _other_game(game: SaveFile, battery: bytes) -> str | None:
    return None if (family := family_of(battery)) is game.family else family


def read_battery(game: SaveFile, data: bytes) -> bytes:
    """The save memory in a file's contents, without padding or a clock. `BadInput` ends a sentence about the file."""
    if other := _other_game(game, data):
        raise BadInput(f"is a save of another game for the Game Boy Advance: {other}")
    for slot in _slots(data):
        if len(slot) == _SECTIONS and all(_is_sound(slot[at], size) for at, size in enumerate(game.section_bytes)):
            return _whole(data)
    if len(data) < SAVE_BYTES:
        raise BadInput(f"is a truncated save for the Game Boy Advance: it has {len(data):,} bytes, not {SAVE_BYTES:,}")
    raise BadInput(
        "is a save of another game for the Game Boy Advance, or is damaged: both its slots have a bad checksum"
    )


def _whole(data: bytes) -> bytes:
    return data[:SAVE_BYTES].ljust(SAVE_BYTES, b"\xff")  # an emulator set to 64 KiB keeps the first slot


def _slots(data: bytes) -> list[dict[int, bytes]]:
    return [_sections(_whole(data)[start : start + _SLOT_BYTES]) for start in (0, _SLOT_BYTES)]


def _sections(slot: bytes) -> dict[int, bytes]:
    sections = {}
    for at in range(0, _SLOT_BYTES, _SECTOR_BYTES):
        number, signature = struct.unpack_from("<H2xI", slot, at + _FOOTER)
        if signature == _SIGNATURE and number < _SECTIONS:
            sections[number] = slot[at : at + _SECTOR_BYTES]
    return sections


def _is_sound(sector: bytes, length: int) -> bool:
    (wanted,) = struct.unpack_from("<H", sector, _FOOTER + 2)
    total = sum(struct.unpack_from(f"<{length // 4}I", sector)) & 0xFFFFFFFF
    return bool((total + (total >> 16)) & 0xFFFF == wanted)
