"""Battery saves, as emulators and flash carts write them."""

import struct

from ledgehop.core.errors import BadInput
from ledgehop.games.gen3.firered.memory import GAME_MARK, SECTION_BYTES

SAVE_BYTES = 0x20000

_SECTOR_BYTES, _FOOTER, _SIGNATURE = 0x1000, 0xFF4, 0x08012025
_SLOT_BYTES = len(SECTION_BYTES) * _SECTOR_BYTES
_MARK_AT = 0xAC


def is_battery(data: bytes) -> bool:
    """Whether a file is save memory of a Gen 3 game at all. A save state holds one too, but not at its start."""
    signature = _SIGNATURE.to_bytes(4, "little")
    return any(data[at + 4 : at + 8] == signature for at in range(_FOOTER, 2 * _SLOT_BYTES, _SECTOR_BYTES))


def read_battery(data: bytes) -> bytes:
    """The save memory in a file's contents, without padding or a clock. `BadInput` ends a sentence about the file."""
    battery = data[:SAVE_BYTES].ljust(SAVE_BYTES, b"\xff")  # an emulator set to 64 KiB keeps the first slot
    slots = [_sections(battery[start : start + _SLOT_BYTES]) for start in (0, _SLOT_BYTES)]
    marks = {int.from_bytes(slot[0][_MARK_AT : _MARK_AT + 4], "little") for slot in slots if 0 in slot}
    if marks and GAME_MARK not in marks:
        raise BadInput("is a save of another game for the Game Boy Advance: Ruby, Sapphire or Emerald")
    if any(len(slot) == len(SECTION_BYTES) and all(map(_is_sound, slot.values())) for slot in slots):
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
        if signature == _SIGNATURE and number < len(SECTION_BYTES):
            sections[number] = slot[at : at + _SECTOR_BYTES]
    return sections


def _is_sound(sector: bytes) -> bool:
    number, wanted = struct.unpack_from("<2H", sector, _FOOTER)
    total = sum(struct.unpack_from(f"<{SECTION_BYTES[number] // 4}I", sector)) & 0xFFFFFFFF
    return bool((total + (total >> 16)) & 0xFFFF == wanted)
