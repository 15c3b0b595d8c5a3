"""Gen 3's character set."""

import string

__all__ = ["END", "decode", "pages"]

END = 0xFF

_CLEAR, _CONTROL = 0xFB, 0xFC
_TAKE_A_BYTE = (0xF7, 0xF8, 0xF9, 0xFD)
"""Icons, symbols and placeholders."""
_CONTROL_ARGUMENTS = (0, 1, 1, 1, 3, 1, 1, 0, 1, 0, 0, 2, 1, 1, 1, 0, 2, 1, 1, 1, 1)
_TABS = (0x11, 0x12, 0x13)
_CHARACTERS = {
    0x06: "É",
    0x1B: "é",
    0x2D: "&",
    0x2E: "+",
    0x34: "Lv",
    0x35: "=",
    0x36: ";",
    0x53: "PK",
    0x54: "MN",
    0xF0: ":",
    **dict(enumerate(("PO", "Ké", "BL", "OC", "K"), 0x55)),
    **dict(enumerate("%()", 0x5B)),
    **dict(enumerate(string.digits + "!?.-·…“”‘'♂♀¥,×/" + string.ascii_uppercase + string.ascii_lowercase, 0xA1)),
}


def _spell(raw: bytes) -> str:
    """Up to the end mark, with a form feed between pages and a tab between columns."""
    letters, codes = [], iter(raw)
    for code in codes:
        if code == END:
            break
        if code == _CONTROL:
            kind = next(codes, 0)
            for _ in range(_CONTROL_ARGUMENTS[kind] if kind < len(_CONTROL_ARGUMENTS) else 0):
                next(codes, 0)
            letters.append("\t" * (kind in _TABS))
        elif code in _TAKE_A_BYTE:
            next(codes, 0)
        else:
            letters.append("\f" if code == _CLEAR else _CHARACTERS.get(code, " "))
    return "".join(letters)


def decode(raw: bytes) -> str:
    """A name or a label: its first column, on one line."""
    return " ".join(_spell(raw).strip().partition("\t")[0].split())


def pages(raw: bytes) -> list[str]:
    """A message, as the passages that its box shows in turn."""
    return [passage for page in _spell(raw).split("\f") if (passage := " ".join(page.split()))]
