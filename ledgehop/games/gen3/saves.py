"""Battery saves, as emulators and flash carts write them."""

import struct
from typing import NamedTuple

from ledgehop.core.errors import BadInput

SAVE_BYTES = 0x20000

_SECTOR_BYTES, _FOOTER, _SIGNATURE = 0x1000, 0xFF4, 0x08012025
_SECTIONS = 14
"""A save has two slots, each with so many sections in any order."""
_SLOT_BYTES = _SECTIONS * _SECTOR_BYTES
_MARK_AT = 0xAC


class SaveFile(NamedTuple):
    """What tells one game's save from another's."""

    section_bytes: tuple[int, ...]
    """How much of each section its checksum covers."""
    mark: int
    other_games: str
    """Those whose saves have another mark, as a sentence lists them."""


def is_battery(data: bytes) -> bool:
    """Whether a file is save memory of a Gen 3 game at all. A save state holds one too, but not at its start."""
    signature = _SIGNATURE.to_bytes(4, "little")
    return any(data[at + 4 : at + 8] == signature for at in range(_FOOTER, 2 * _SLOT_BYTES, _SECTOR_BYTES))


def read_battery(game: SaveFile, data: bytes) -> bytes:
    """The save memory in a file's contents, without padding or a clock. `BadInput` ends a sentence about the file."""
    battery = data[:SAVE_BYTES].ljust(SAVE_BYTES, b"\xff")  # an emulator set to 64 KiB keeps the first slot
    slots = [_sections(battery[start : start + _SLOT_BYTES]) for start in (0, _SLOT_BYTES)]
    marks = {int.from_bytes(slot[0][_MARK_AT : _MARK_AT + 4], "little") for slot in slots if 0 in slot}
    if marks and game.mark not in marks:
        raise BadInput(f"is a save of another game for the Game Boy Advance: {game.other_games}")
    if any(len(slot) == _SECTIONS and all(_is_sound(game, each) for each in slot.values()) for slot in slots):
        return battery
    if len(data) < SAVE_BYTES:
        raise BadInput(f"is a truncated save for the Game Boy Advance: it has {len(data):,} bytes, not {SAVE_BYTES:,}")
    raise BadInput(
        "is a save of another game for the Game Boy Advance, or is damaged: both its slots have a bad checksum"
    )


def _sections(slot: bytes) -> dict[int, bytes]:
    sections = {}
    for at in range(0, _SLOT_BYTES, _SECTOR_BYTES):
        number, signature = struct.unpack_from("<H2xI", slot, at + _FOOTER)
        if signature == _SIGNATURE and number < _SECTIONS:
            sections[number] = slot[at : at + _SECTOR_BYTES]
    return sections


def _is_sound(game: SaveFile, sector: bytes) -> bool:
    number, wanted = struct.unpack_from("<2H", sector, _FOOTER)
    total = sum(struct.unpack_from(f"<{game.section_bytes[number] // 4}I", sector)) & 0xFFFFFFFF
    return bool((total + (total >> 16)) & 0xFFFF == wanted)
