"""How long the game is sure to ask for nothing, told from its stack.

A look costs CPU time, and a late look costs game time. The game counts its pauses down in a register and prints one
letter a frame, and its long routines show on the stack. So most looks can be timed to the frame on which a press is
first taken.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from ledgehop.games.gen1.profile import Pauses
from ledgehop.games.gen1.ram import RamAddresses
from ledgehop.games.gen1.text import END

_BANK_BYTES = 0x4000
_LETTERS = re.compile(rb"[\x4e\x4f\x54\x60-\xff]*")
"""With the line breaks, which take no time, and "POKé", which makes up for them."""
_LINE_BREAKS, _DONE = b"\x4e\x4f", 0x57
_LONGEST_PAGE = 40
_LEAD_IN = 3
"""Texts and menus show for so many frames before they read the pad. Odd, or slow frames could hide the player."""
_LONGEST_NAME = 13


def _bytes(*words: int) -> bytes:
    return b"".join(word.to_bytes(2, "little") for word in words)


class BusyTime:
    def __init__(self, pauses: Pauses, ram: RamAddresses, rom: bytes, byte: Callable[[int], int]) -> None:
        self._pauses, self._ram, self._rom, self._byte = pauses, ram, rom, byte
        self._counting, self._printing = _bytes(*pauses.counting), _bytes(pauses.printing)
        self._slow_frames = lru_cache(maxsize=1024)(
            lambda addresses: max([pauses.slow_routines.get(at, 0) for at in addresses], default=0)
        )

    def quiet_frames(self, stack: bytes, addresses: frozenset[int], _waited: int) -> int:
        """The frames to let pass before the next look. `addresses` are the known return addresses on the stack."""
        if (at := stack.find(self._printing)) >= 4:  # above it lie the saved HL, and DE, which points at the letter
            return self._printing_frames(stack[at - 4] | stack[at - 3] << 8, stack[:at])
        lead_in = _LEAD_IN
        if (at := stack.find(self._counting)) >= 4:  # above it, VBlank has saved AF, and BC with the count
            lead_in += stack[at - 4] - 1
        return max(lead_in, self._slow_frames(addresses))

    def _text_bank(self, above: bytes) -> int:
        # VBlank notes the text's bank before it loads another, but the frame may have ended ahead of that.
        if (bank := self._byte(self._ram.loaded_bank)) not in self._pauses.text_banks:
            bank = self._byte(self._ram.interrupted_bank)
        if self._pauses.pad_swaps_bank and bank not in self._pauses.text_banks and len(above) >= 10:
            return above[-9]  # beyond the saved HL, DE and BC, and the return from reading the pad
        return bank

    def _printing_frames(self, address: int, above: bytes) -> int:
        if address >= 2 * _BANK_BYTES:  # a name, in RAM
            ends = (letters for letters in range(_LONGEST_NAME) if self._byte(address + 1 + letters) == END)
            return next(ends, 0) + _LEAD_IN
        if address >= _BANK_BYTES:
            address += (self._text_bank(above) - 1) * _BANK_BYTES
        rest = _LETTERS.match(self._rom, address + 1, address + _LONGEST_PAGE)
        assert rest is not None
        closes = self._rom[rest.end() : rest.end() + 1] == bytes([_DONE])  # such a text reads the pad at once
        return len(rest[0].translate(None, _LINE_BREAKS)) + (1 if closes else _LEAD_IN)
