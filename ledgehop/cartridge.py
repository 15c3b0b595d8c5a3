"""Opens a cartridge file, and picks its game and emulator."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import platformdirs

from ledgehop.core.clock import Clock
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Game
from ledgehop.emulators.gameboy import GameBoy
from ledgehop.games.gen1 import practice, red_blue
from ledgehop.games.gen1 import saves as gen1_saves
from ledgehop.games.gen1.game import Gen1Game
from ledgehop.games.gen1.profile import Profile
from ledgehop.games.gen1.world import World
from ledgehop.games.gen3 import saves as gen3_saves

if TYPE_CHECKING:
    from ledgehop.games.gen3.world import World as Gen3World

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_SAVE_BYTES",
    "Cartridge",
    "Save",
    "cartridge_folder",
    "find_cartridges",
    "load_cartridge",
    "load_save",
    "practice_cartridge",
]

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_SAVE_BYTES = 4 * 1024 * 1024
_MAX_ZIP_MEMBERS = 200
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Only these stop unpacking at the size that is asked for."""


class _FireRed(NamedTuple):
    """Stands for a profile, so that other games' runs do not pay for importing this adapter."""

    revision: int
    name: str = "firered"


_PROFILES: dict[str, Profile | _FireRed] = {
    "ea9bcae617fdf159b045185467ae58b2e4a48b9a": red_blue.RED,
    "d7037c83e1ae5b39bde3c30787637ba1d4c48ce2": red_blue.BLUE,
    "41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc": _FireRed(0),
    "dd5945db9b930750cb39d00c84da8571feebf417": _FireRed(1),
}
_SUPPORTED = "ledgehop plays the English editions of Red, Blue and FireRed"
_FIRERED_CODE, _FIRERED_BYTES = "BPR", 16 * 1024 * 1024
_HEADER_END = 0x150
_COPIER_HEADER_BYTES, _SAVE_BYTES = 512, 0x8000


@dataclass(frozen=True)
class Save:
    path: Path
    battery: bytes = field(repr=False)

    @property
    def sha1(self) -> str:
        return hashlib.sha1(self.battery).hexdigest()


@dataclass(frozen=True)
class Cartridge:
    sha1: str
    data: bytes = field(repr=False)
    _profile: Profile | _FireRed = field(repr=False, compare=False)
    modified: bool = False
    """Recognised by its code, not by its checksum: a randomised cartridge."""

    @property
    def game(self) -> str:
        """The game's folder in `data/` and `missions/`."""
        return self._profile.name

    def boot(self, save: Save | None = None) -> Game:
        """Power on, with a save or a blank battery. Close the game's emulator when done."""
        advance = isinstance(self._profile, _FireRed)
        if save is not None and advance != (len(save.battery) == gen3_saves.SAVE_BYTES):
            console = "Game Boy" if advance else "Game Boy Advance"
            raise BadInput(f"{save.path} is a save of another game, for the {console}")
        battery = () if save is None else (save.battery,)
        if isinstance(self._profile, Profile):
            return Gen1Game(Clock(GameBoy(self.data, *battery)), _world(self))

        from ledgehop.emulators.advance import GameBoyAdvance
        from ledgehop.games.gen3.game import Gen3Game

        return Gen3Game(Clock(GameBoyAdvance(self.data, *battery)), _gen3_world(self.data, self._profile.revision))


@lru_cache(maxsize=4)
def _world(cartridge: Cartridge) -> World:
    assert isinstance(cartridge._profile, Profile)
    return World(cartridge.data, cartridge._profile)


@lru_cache(maxsize=2)
def _gen3_world(data: bytes, revision: int) -> "Gen3World":
    from ledgehop.games.gen3 import firered, world

    return world.World(data, firered.profile(revision))


def load_cartridge(path: str | os.PathLike[str]) -> Cartridge:
    """Read a dump, bare or in a zip. `BadInput` says what is wrong with any other file."""
    path = _expanded(path)
    try:
        dumps = _dumps(path)
    except OSError as error:
        raise BadInput(f"cannot read the cartridge {path}: {error.strerror or error}") from None
    known = {cartridge for data in dumps if (cartridge := _recognise(data)) is not None}
    if len(known) > 1:
        raise BadInput(f"{path} holds several games; unpack the one to play")
    if not known:
        raise BadInput(
            f"{path} {_fault(max(dumps, key=lambda data: (_has_header(data) or _is_advance(data), len(data))))}"
        )
    [cartridge] = known
    if cartridge.modified:
        try:
            _world(cartridge).check()
        except (LookupError, ValueError, BadInput) as error:
            raise BadInput(f"{path} is a modified or damaged dump whose tables cannot be read ({error!r})") from None
    return cartridge


def _recognise(data: bytes) -> Cartridge | None:
    sha1 = hashlib.sha1(data).hexdigest()
    if profile := {**_PROFILES, practice_cartridge().sha1: practice.PRACTICE}.get(sha1):
        return Cartridge(sha1, data, profile)
    profile = red_blue.recognise(data) if _has_header(data) else None
    return None if profile is None else Cartridge(sha1, data, profile, modified=True)


def load_save(path: str | os.PathLike[str]) -> Save:
    """Read a battery save, padded or with a clock. `BadInput` says what is wrong with any other file."""
    path = _expanded(path)
    try:
        if not path.is_file():
            raise BadInput("is a folder, not a save" if path.is_dir() else "is missing: there is no such file")
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise BadInput(f"is too large for a save (the limit is {MAX_SAVE_BYTES >> 20} MiB)")
        data = path.read_bytes()
        return Save(path, (gen3_saves if gen3_saves.is_battery(data) else gen1_saves).read_battery(data))
    except OSError as error:
        raise BadInput(f"cannot read the save {path}: {error.strerror or error}") from None
    except BadInput as error:
        raise BadInput(f"{path} {error}") from None


@cache
def practice_cartridge() -> Cartridge:
    """The small original game that comes with ledgehop."""
    data = files(practice).joinpath("practice.gb").read_bytes()
    return Cartridge(hashlib.sha1(data).hexdigest(), data, practice.PRACTICE)


def cartridge_folder() -> Path:
    return _expanded(os.environ.get("LEDGEHOP_CARTRIDGES") or platformdirs.user_data_dir("ledgehop"))


def find_cartridges() -> dict[str, Path]:
    """The unmodified games in `cartridge_folder()`, by game."""
    found: dict[str, Path] = {}
    for path in sorted(cartridge_folder().glob("*")):
        try:
            cartridge = load_cartridge(path)
        except BadInput:
            continue
        if not cartridge.modified:
            found.setdefault(cartridge.game, path)
    return found


def _expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises for a name such as "~red.gb")


def _dumps(path: Path) -> list[bytes]:
    if not path.exists():
        raise BadInput(f"there is no cartridge at {path}: no such file")
    if not path.is_file():
        raise BadInput(f"{path} is {'a folder' if path.is_dir() else 'not a regular file'}, not a cartridge")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise BadInput(f"{path} is too large for a cartridge (the limit is {MAX_FILE_BYTES >> 20} MiB)")
    data = path.read_bytes()
    if not data.startswith(b"PK") or _has_header(data):
        return [data]
    try:
        dumps = list(_unzip(path))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadInput(f"{path} is a zip that is damaged, truncated or encrypted: {error}") from None
    if not any(_has_header(data) or _is_advance(data) for data in dumps):
        raise BadInput(f"{path} is a zip with no Game Boy cartridge in it")
    return dumps


def _unzip(path: Path) -> Iterator[bytes]:
    with zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        if len(members) > _MAX_ZIP_MEMBERS or sum(member.file_size for member in members) > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES >> 20} MiB in {_MAX_ZIP_MEMBERS} files"
            raise BadInput(f"{path} is too large once unpacked (the limit is {limit})")
        if any(member.compress_type not in _ZIP_METHODS for member in members):
            raise BadInput(f"{path} is a zip with an unsupported kind of compression; unpack it first")
        for member in members:
            with archive.open(member) as stream:
                yield stream.read(member.file_size)


def _has_header(data: bytes) -> bool:
    return len(data) >= _HEADER_END and -sum(byte + 1 for byte in data[0x134:0x14D]) % 256 == data[0x14D]


def _is_advance(data: bytes) -> bool:
    return len(data) > 0xC0 and data[0xB2] == 0x96 and data[3] == 0xEA


def _fault(data: bytes) -> str:
    """Why a file is not a supported cartridge, as the end of a sentence."""
    if not data:
        return "is empty"
    if _is_advance(data):
        return _advance_fault(data)
    if data.startswith((b"7z\xbc\xaf", b"Rar!", b"\x1f\x8b")):
        return "is an archive of an unsupported kind; unpack it first"
    if not _has_header(data):
        if _has_header(data[_COPIER_HEADER_BYTES:]):
            return (
                f"is oversized: it has a copier's {_COPIER_HEADER_BYTES}-byte header in front, which has to be cut off"
            )
        if len(data) == _SAVE_BYTES:
            return "has no valid header and the size of a save file, so it is not a Game Boy cartridge"
        cause = "is too short: truncated, or" if len(data) < _HEADER_END else "has no valid header, so it is"
        return f"{cause} not a Game Boy cartridge"
    size = 0x8000 << min(data[0x148], 8)
    if len(data) != size:
        fault = "truncated" if len(data) < size else "oversized (an overdump, or padded)"
        return f"is {fault}: it has {len(data):,} bytes, and its header says {size:,}"
    name = "".join(chr(byte) for byte in data[0x134:0x143] if 32 <= byte < 127).strip()
    if not name.startswith(("POKEMON RED", "POKEMON BLUE")):
        return f"is an unsupported game ({name or 'untitled'}); {_SUPPORTED}"
    if data[0x14A] == 0:
        return f"is the Japanese edition, another language; {_SUPPORTED}"
    return f"is {name} in another language, or a modified or damaged dump (its code has moved); {_SUPPORTED}"


def _advance_fault(data: bytes) -> str:
    name, code = (
        "".join(chr(byte) for byte in part if 32 <= byte < 127) for part in (data[0xA0:0xAC], data[0xAC:0xB0])
    )
    if not code.startswith(_FIRERED_CODE):
        return f"is an unsupported Game Boy Advance game ({name.strip() or 'untitled'}); {_SUPPORTED}"
    if not code.endswith("E"):
        return f"is FireRed in another language; {_SUPPORTED}"
    if len(data) != _FIRERED_BYTES:
        fault = "truncated or trimmed" if len(data) < _FIRERED_BYTES else "oversized (an overdump, or a hack)"
        return f"is {fault}: it has {len(data):,} bytes, and FireRed has {_FIRERED_BYTES:,}"
    return "is a modified or damaged dump of FireRed, or a later revision; ledgehop plays revisions 1.0 and 1.1 as sold"
