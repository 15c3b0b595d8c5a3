"""Battery saves, as emulators and flash carts write them."""

from ledgehop.core.errors import BadInput
from ledgehop.games.edition import SaveFormat
from ledgehop.games.gen1 import lists
from ledgehop.games.gen1.pokemon import BOX_BYTES
from ledgehop.games.gen1.text import END

SAVE_BYTES = 0x8000

_NAME, _MAIN_DATA, _PARTY, _BOX, _CHECKSUM = 0x2598, 0x25A3, 0x2F2C, 0x30C0, 0x3523
_BAG, _MAP, _STORED_ITEMS = 0x25C9, 0x260A, 0x27E6
_JAPANESE_CHECKSUM = 0x3594
_EMPTY_MAPS = {*range(0x69, 0x6C), *range(0x6D, 0x71), *range(0x72, 0x76), *range(0xF8, 0x100)}
"""Numbers with no map behind them. The game runs wild on these, and the emulator may never finish the frame."""
_BOXES_A_BANK = 6
_PIKACHU_FEELINGS, _STARTER, _PIKACHU = slice(0x271C, 0x271E), 0x29C3, 0x54
_YELLOWS_OWN_MAP = 0xF8
_GEN_2_CHECKSUMS = ((0x2009, 0x2D69, 0x2D69), (0x2009, 0x2B83, 0x2D0D))
_GEN_3_MARK = bytes.fromhex("25200108")
_STATE_MARKS = (b"RASTATE", b"\x89PNG", b"\x1f\x8b", b"SAME", b"BESS", b"MSS")


def is_battery(data: bytes) -> bool:
    battery = data[:SAVE_BYTES]
    return len(battery) == SAVE_BYTES and _sums_to(battery, _CHECKSUM) and _holds_a_game(battery)


def read_battery(data: bytes) -> bytes:
    """The save memory in a file's contents, without padding or a clock. `BadInput` ends a sentence about the file."""
    if not data:
        raise BadInput("is empty")
    if is_battery(data):
        battery = data[:SAVE_BYTES]
        if (number := battery[_MAP]) in _EMPTY_MAPS and not (number == _YELLOWS_OWN_MAP and _is_yellows(battery)):
            raise BadInput(f"is damaged: the player is on map {number}, which does not exist")
        return battery
    raise BadInput(_fault(data))


def _is_yellows(battery: bytes) -> bool:
    """Yellow keeps Pikachu's friendship and mood from the first step on, in bytes that Red and Blue leave empty."""
    return battery[_STARTER] in (0, _PIKACHU) and any(battery[_PIKACHU_FEELINGS])


def _unless_red_or_blue(battery: bytes) -> str | None:
    return "Yellow" if _is_yellows(battery) else None


def _unless_yellow(battery: bytes) -> str | None:
    return None if _is_yellows(battery) else "Red or Blue"


SAVE_FORMAT = SaveFormat(SAVE_BYTES, is_battery, read_battery, _unless_red_or_blue)
YELLOW_SAVE_FORMAT = SAVE_FORMAT._replace(other_game=_unless_yellow)


def stored_box(battery: bytes, number: int) -> bytes:
    """A box other than the current one."""
    at = 0x4000 + 0x2000 * (number // _BOXES_A_BANK) + BOX_BYTES * (number % _BOXES_A_BANK)
    return battery[at : at + BOX_BYTES]


def _sums_to(battery: bytes, checksum_at: int) -> bool:
    return ~sum(battery[_NAME:checksum_at]) & 0xFF == battery[checksum_at]


def _holds_a_game(battery: bytes) -> bool:
    """One file in 256 passes the checksum by chance, so two of its name and its four lists have to be sound too."""
    places = (
        (lists.PARTY, _PARTY),
        (lists.BAG, _BAG),
        (lists.STORED_ITEMS, _STORED_ITEMS),
        (lists.BOX, _BOX),
    )
    return (END in battery[_NAME:_MAIN_DATA]) + sum(kind.is_sound(battery[at:]) for kind, at in places) >= 2


def _fault(data: bytes) -> str:
    if data.startswith(b"#RZIP"):
        return "was compressed by RetroArch, or is a save state; turn off its SaveRAM compression, and save in the game"
    if data.startswith((b"PK\x03\x04", b"7z\xbc\xaf", b"Rar!")):
        return "is an archive; unpack it first"
    if _is_state(data):
        return "is a save state, not a battery save; save in the game, and use the emulator's .sav or .srm file"
    if _GEN_3_MARK in (data[at : at + 4] for at in range(0xFF8, len(data), 0x1000)):
        return "is a save of another game, for the Game Boy Advance"
    if len(data) > 0x150 and data[0x100:0x102] == b"\x00\xc3" and data[0x104:0x106] == b"\xce\xed":
        return "is a cartridge, not a save"
    if len(data) < SAVE_BYTES:
        return f"is truncated, or a save of another game: it has {len(data):,} bytes, not {SAVE_BYTES:,}"
    if set(data[_NAME : _CHECKSUM + 1]) <= {0x00, 0xFF}:
        return "is blank: no game was ever saved in it"
    if any(
        sum(data[start:end]) & 0xFFFF == int.from_bytes(data[at : at + 2], "little")
        for start, end, at in _GEN_2_CHECKSUMS
    ):
        return "is a save of another game: Gold, Silver or Crystal"
    if _holds_a_game(data):
        return "has a bad checksum: it is damaged, and the game itself would refuse it"
    if _sums_to(data, _JAPANESE_CHECKSUM) and END in data[_NAME : _NAME + 6]:
        return "is a save of another game: a Japanese edition"
    return "is a save of another game, or is damaged: it has a bad checksum, and no party where this game keeps one"


def _is_state(data: bytes) -> bool:
    if data.startswith(_STATE_MARKS) or data.endswith(b"BESS"):
        return True
    # Others have no mark, but are far from any size of save memory, even with a clock.
    size = len(data)
    return size > 2 * SAVE_BYTES and size - (1 << size.bit_length() - 1) > 0x200
