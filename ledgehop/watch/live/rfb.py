"""The bytes of the remote framebuffer protocol (RFC 6143): pixel formats, encodings and the password."""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
from cryptography.hazmat.primitives.ciphers import Cipher, modes
from numpy.typing import NDArray

RAW, ZLIB, ZRLE = 0, 6, 16

_FORMAT = struct.Struct(">BB??HHHBBB3x")
_TILE = 64


class Malformed(Exception):
    """The client does not speak the protocol."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class PixelFormat(NamedTuple):
    bits: int = 32
    depth: int = 24
    big_endian: bool = False
    true_colour: bool = True
    red_max: int = 255
    green_max: int = 255
    blue_max: int = 255
    red_shift: int = 16
    green_shift: int = 8
    blue_shift: int = 0

    @classmethod
    def unpack(cls, data: bytes) -> PixelFormat:
        asked = cls(*_FORMAT.unpack(data))
        if not asked.true_colour:  # the indices of `colour_map`
            asked = cls(asked.bits, asked.depth, asked.big_endian, False, 7, 7, 3, 0, 3, 6)
        if asked.bits not in (8, 16, 32) or any(most << shift >> asked.bits for most, shift in asked.channels):
            raise Malformed(f"there is no such pixel format: {asked}")
        return asked

    def pack(self) -> bytes:
        return _FORMAT.pack(*self)

    @property
    def channels(self) -> tuple[tuple[int, int], ...]:
        return (self.red_max, self.red_shift), (self.green_max, self.green_shift), (self.blue_max, self.blue_shift)

    def convert(self, picture: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """Rows × columns × the bytes of a pixel."""
        values = np.zeros(picture.shape[:2], np.uint32)
        for channel, (most, shift) in enumerate(self.channels):
            if most:
                values |= (picture[:, :, channel].astype(np.uint32) * most + 127) // 255 << shift
        pixels = values.astype(f"{'>' if self.big_endian else '<'}u{self.bits // 8}")
        return pixels.view(np.uint8).reshape(*values.shape, -1)

    def compact(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """ZRLE leaves out the byte of a 32-bit pixel that holds no colour."""
        used = 0
        for most, shift in self.channels:
            used |= most << shift
        if not self.true_colour or self.bits != 32 or self.depth > 24 or (used >> 24 and used & 0xFF):
            return pixels
        first_is_spare, last_is_spare = (not used >> 24, not used & 0xFF)[:: 1 if self.big_endian else -1]
        return pixels[:, :, :3] if last_is_spare or not first_is_spare else pixels[:, :, 1:]


def colour_map() -> bytes:
    """A SetColourMapEntries message: three bits of red, three of green and two of blue."""
    colours = (((n & 7) * 65535 // 7, (n >> 3 & 7) * 65535 // 7, (n >> 6) * 65535 // 3) for n in range(256))
    return struct.pack(">BxHH", 1, 0, 256) + b"".join(struct.pack(">3H", *colour) for colour in colours)


class Encoder:
    """One client's format and encoding, with the compressed streams that last as long as its connection."""

    def __init__(self, scale: int) -> None:
        self.format = PixelFormat()
        self._scale, self._encoding = scale, RAW
        self._streams = {encoding: zlib.compressobj(1) for encoding in (ZLIB, ZRLE)}

    def choose(self, preferred: Iterable[int]) -> None:
        self._encoding = next((each for each in preferred if each in (RAW, ZLIB, ZRLE)), RAW)

    def update(self, picture: NDArray[np.uint8], box: Box) -> bytes:
        """A FramebufferUpdate message. The box is in the enlarged picture."""
        if not box.width or not box.height:
            return struct.pack(">BxH", 0, 0)
        pixels = self.format.convert(picture)
        if self._encoding == ZRLE:
            pixels = self.format.compact(pixels)
        pixels = pixels.repeat(self._scale, 1).repeat(self._scale, 0)
        pixels = pixels[box.y : box.y + box.height, box.x : box.x + box.width]
        data = _tiles(pixels) if self._encoding == ZRLE else pixels.tobytes()
        if (stream := self._streams.get(self._encoding)) is not None:
            data = stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)
            data = struct.pack(">I", len(data)) + data
        return struct.pack(">BxH4Hi", 0, 1, *box, self._encoding) + data


def _tiles(pixels: NDArray[np.uint8]) -> bytes:
    """Every tile is sent plain, which zlib packs well enough."""
    rows, columns = (range(0, size, _TILE) for size in pixels.shape[:2])
    return b"".join(b"\0" + pixels[y : y + _TILE, x : x + _TILE].tobytes() for y in rows for x in columns)


def changed_box(old: NDArray[np.uint8], new: NDArray[np.uint8], scale: int) -> Box | None:
    differs = old != new
    rows, columns = np.flatnonzero(differs.any(axis=(1, 2))), np.flatnonzero(differs.any(axis=0).any(axis=1))
    if not rows.size:
        return None
    left, top, right, bottom = (int(edge) * scale for edge in (columns[0], rows[0], columns[-1] + 1, rows[-1] + 1))
    return Box(left, top, right - left, bottom - top)


def answer_to(challenge: bytes, password: str) -> bytes:
    """The challenge under DES. The key is the password, padded to eight bytes, each with its bits reversed."""
    key = bytes(int(f"{byte:08b}"[::-1], 2) for byte in password.encode(errors="replace").ljust(8, b"\0"))
    return Cipher(TripleDES(3 * key), modes.ECB()).encryptor().update(challenge)
