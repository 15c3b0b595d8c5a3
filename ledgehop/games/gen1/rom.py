"""Reading a cartridge's tables. An offset is a position in the file; a pointer needs a bank."""

from collections.abc import Iterator

from ledgehop.games.capitals import tidy
from ledgehop.games.gen1.text import END, decode

BANK = 0x4000


class Rom:
    def __init__(self, data: bytes) -> None:
        self.data = data

    def __getitem__(self, offset: int) -> int:
        return self.data[offset]

    def read(self, offset: int, length: int) -> bytes:
        return self.data[offset : offset + length]

    def word(self, offset: int) -> int:
        return self.data[offset] | self.data[offset + 1] << 8

    def follow(self, offset: int, bank: int | None = None) -> int:
        """The offset that a pointer leads to, in the pointer's own bank unless another is given."""
        pointer = self.word(offset)
        bank = offset // BANK if bank is None else bank
        return pointer if pointer < BANK else (max(bank, 1) - 1) * BANK + pointer

    def until(self, offset: int, end: int = 0xFF) -> bytes:
        return self.data[offset : self.data.index(end, offset)]

    def offsets(self, offset: int, size: int, end: int = 0xFF) -> Iterator[int]:
        """Where each row of a table begins, up to the row that begins with `end`."""
        while self.data[offset] != end:
            yield offset
            offset += size

    def rows(self, offset: int, size: int, end: int = 0xFF) -> list[bytes]:
        return [self.read(row, size) for row in self.offsets(offset, size, end)]

    def names(self, offset: int, count: int) -> list[str]:
        names = []
        for _ in range(count):
            raw = self.until(offset, END)
            names.append(tidy(decode(raw)))
            offset += len(raw) + 1
        return names


def bcd(raw: bytes) -> int:
    digits = raw.hex()
    return int(digits) if digits.isdigit() else 0
