"""What the header of a dump says, on each console."""

from ledgehop.core.emulator import Console

_HEADER_END = 0x150
_COPIER_HEADER_BYTES, _SAVE_BYTES = 512, 0x8000


def console_of(data: bytes) -> Console | None:
    """None for a file without a valid header."""
    if len(data) > 0xC0 and data[0xB2] == 0x96 and data[3] == 0xEA:
        return Console.GAME_BOY_ADVANCE
    if len(data) >= _HEADER_END and -sum(byte + 1 for byte in data[0x134:0x14D]) % 256 == data[0x14D]:
        return Console.GAME_BOY
    return None


def title_of(data: bytes) -> str:
    return _printable(data[0xA0:0xAC] if console_of(data) is Console.GAME_BOY_ADVANCE else data[0x134:0x143])


def game_code(data: bytes) -> str:
    """On the Game Boy Advance: three letters for the game, and one for the language."""
    return _printable(data[0xAC:0xB0])


def is_japanese(data: bytes) -> bool:
    """On the Game Boy."""
    return not data[0x14A]


def why_no_dump(data: bytes) -> str | None:
    """What keeps a file from being a whole dump of any game, as the end of a sentence."""
    if not data:
        return "is empty"
    if (console := console_of(data)) is Console.GAME_BOY_ADVANCE:  # its header gives no size
        return None
    if data.startswith((b"7z\xbc\xaf", b"Rar!", b"\x1f\x8b")):
        return "is an archive of an unsupported kind; unpack it first"
    if console is None:
        return _why_no_header(data)
    if len(data) != (size := 0x8000 << min(data[0x148], 8)):
        fault = "truncated" if len(data) < size else "oversized (an overdump, or padded)"
        return f"is {fault}: it has {len(data):,} bytes, and its header says {size:,}"
    return None


def _why_no_header(data: bytes) -> str:
    if console_of(data[_COPIER_HEADER_BYTES:]) is Console.GAME_BOY:
        return f"is oversized: it has a copier's {_COPIER_HEADER_BYTES}-byte header in front, which has to be cut off"
    if len(data) == _SAVE_BYTES:
        return "has no valid header and the size of a save file, so it is not a Game Boy cartridge"
    cause = "is too short: truncated, or" if len(data) < _HEADER_END else "has no valid header, so it is"
    return f"{cause} not a Game Boy cartridge"


def _printable(text: bytes) -> str:
    return "".join(chr(byte) for byte in text if 32 <= byte < 127).strip()
