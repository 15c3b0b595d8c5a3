"""Opens a cartridge file, and picks its game and emulator."""

import hashlib
import os
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import platformdirs

from ledgehop.core.clock import Clock
from ledgehop.core.emulator import Console, Emulator
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Game
from ledgehop.core.user_files import expanded
from ledgehop.core.variety import Variety
from ledgehop.emulators import cartridge_clock
from ledgehop.emulators.advance import GameBoyAdvance
from ledgehop.emulators.gameboy import GameBoy
from ledgehop.games import registry
from ledgehop.games.edition import Edition
from ledgehop.games.gen1.practice import edition as practice
from ledgehop.games.headers import console_of

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_SAVE_BYTES",
    "Cartridge",
    "Save",
    "cartridge_folder",
    "find_cartridges",
    "first_practice_cartridge",
    "load_cartridge",
    "load_save",
    "practice_cartridge",
    "variety_of",
]

MAX_FILE_BYTES = 32 * 1024 * 1024
MAX_SAVE_BYTES = 4 * 1024 * 1024
_MAX_ZIP_MEMBERS = 200
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Only these stop unpacking at the size that is asked for."""
_EMULATORS: dict[Console, Callable[..., Emulator]] = {
    Console.GAME_BOY: GameBoy,
    Console.GAME_BOY_ADVANCE: GameBoyAdvance,
}
"""Each takes a dump, a battery unless that is to be blank, and a `clock` if the cartridge has one."""


@dataclass(frozen=True)
class Save:
    path: Path
    battery: bytes = field(repr=False)
    clock_footer: bytes = field(default=b"", repr=False)
    """The end of the file, where that sets the cartridge's clock apart from this machine's."""

    @property
    def clock_lead(self) -> int:
        """The seconds by which that clock is ahead."""
        return cartridge_clock.lead_in_footer(self.clock_footer)

    @property
    def sha1(self) -> str:
        return hashlib.sha1(self.battery).hexdigest()


@dataclass(frozen=True)
class Cartridge:
    sha1: str
    data: bytes = field(repr=False)
    _edition: Edition[Any] = field(repr=False, compare=False)
    modified: bool = False
    """Recognised by its code, not by its checksum: a randomised cartridge."""

    @property
    def game(self) -> str:
        """The game's folder in `data/` and `missions/`."""
        return self._edition.name

    def in_build(self, sha1: str | None) -> "Cartridge":
        """The build of the practice game that has this checksum. Any other game or checksum leaves it as it is."""
        builds = {build.sha1: build for build in (practice_cartridge(), first_practice_cartridge())}
        return builds[sha1] if self.sha1 in builds and sha1 in builds else self

    @property
    def lasting_sha1(self) -> str:
        """The same for every build of the practice game, so that a default run folder keeps its name."""
        return self.in_build(first_practice_cartridge().sha1).sha1

    def boot(self, save: Save | None = None, clock: int | None = None) -> Game:
        """Power on, with a save or a blank battery. Close the game's emulator when done.

        A cartridge's clock starts from the Unix time `clock`. By default that is fixed, or with a save the present.
        """
        edition = self._edition
        if save is not None and len(save.battery) != edition.save_format.size:
            console = registry.console_of_save(save.battery)
            raise BadInput(f"{save.path} is a save of another game" + (f", for the {console}" if console else ""))
        if save is not None and (judge := edition.save_format.other_game) and (other := judge(save.battery)):
            raise BadInput(f"{save.path} is a save of another game: {other}")
        battery = () if save is None else (save.battery,)
        timed = {"clock": _clock_at_power_on(save, clock)} if edition.has_clock else {}
        emulator = _EMULATORS[edition.console](self.data, *battery, **timed)
        game = edition.build_game(Clock(emulator), _world(self))
        game.from_save = save is not None
        return game


def _clock_at_power_on(save: Save | None, asked: int | None) -> int:
    if asked is None:
        return cartridge_clock.NEW_GAME if save is None else cartridge_clock.present(save.clock_lead)
    if asked not in cartridge_clock.TIMES:
        raise BadInput(f"the cartridge's clock cannot be set to {asked}: it needs a Unix time from 2000 to 2099")
    return asked


@lru_cache(maxsize=6)
def _world(cartridge: Cartridge) -> Any:
    return cartridge._edition.read_world(cartridge.data)


def load_cartridge(path: str | os.PathLike[str]) -> Cartridge:
    """Read a dump, bare or in a zip. `BadInput` says what is wrong with any other file."""
    path = expanded(path)
    try:
        dumps = _dumps(path)
    except OSError as error:
        raise BadInput(f"cannot read the cartridge {path}: {error.strerror or error}") from None
    known = {cartridge for data in dumps if (cartridge := _recognise(data)) is not None}
    if len(known) > 1:
        raise BadInput(f"{path} holds several games; unpack the one to play")
    if not known:
        likeliest = max(dumps, key=lambda data: (console_of(data) is not None, len(data)))
        raise BadInput(f"{path} {registry.why_refused(likeliest)}")
    [cartridge] = known
    if cartridge.modified and (modified := cartridge._edition.modified):
        try:
            modified.check(_world(cartridge))
        except (LookupError, ValueError, struct.error, BadInput) as error:
            raise BadInput(f"{path} is a modified or damaged dump whose tables cannot be read ({error!r})") from None
    return cartridge


def _recognise(data: bytes) -> Cartridge | None:
    sha1 = hashlib.sha1(data).hexdigest()
    if edition := registry.by_checksum(sha1):
        return Cartridge(sha1, data, edition)
    edition = registry.by_code(data)
    return None if edition is None else Cartridge(sha1, data, edition, modified=True)


def load_save(path: str | os.PathLike[str]) -> Save:
    """Read a battery save, padded or with a clock. `BadInput` says what is wrong with any other file."""
    path = expanded(path)
    try:
        if not path.is_file():
            raise BadInput("is a folder, not a save" if path.is_dir() else "is missing: there is no such file")
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise BadInput(f"is too large for a save (the limit is {MAX_SAVE_BYTES >> 20} MiB)")
        battery = registry.read_battery(data := path.read_bytes())
        footer = data[len(battery) :]
        return Save(path, battery, footer if cartridge_clock.lead_in_footer(footer) else b"")
    except OSError as error:
        raise BadInput(f"cannot read the save {path}: {error.strerror or error}") from None
    except BadInput as error:
        raise BadInput(f"{path} {error}") from None


@cache
def practice_cartridge() -> Cartridge:
    """The small original game that comes with ledgehop."""
    return Cartridge(practice.EDITION.sha1, practice.ROM, practice.EDITION)


@cache
def first_practice_cartridge() -> Cartridge:
    """The practice game as release 0.1.0 had it."""
    return Cartridge(practice.FIRST_EDITION.sha1, practice.FIRST_ROM, practice.FIRST_EDITION)


def variety_of(game: str) -> Variety | None:
    """What a game's dice can make of a Pokémon, which takes no cartridge."""
    return next((edition.variety for edition in registry.EDITIONS if edition.name == game), None)


def cartridge_folder() -> Path:
    return expanded(os.environ.get("LEDGEHOP_CARTRIDGES") or platformdirs.user_data_dir("ledgehop"))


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


def _dumps(path: Path) -> list[bytes]:
    if not path.exists():
        raise BadInput(f"there is no cartridge at {path}: no such file")
    if not path.is_file():
        raise BadInput(f"{path} is {'a folder' if path.is_dir() else 'not a regular file'}, not a cartridge")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise BadInput(f"{path} is too large for a cartridge (the limit is {MAX_FILE_BYTES >> 20} MiB)")
    data = path.read_bytes()
    if not data.startswith(b"PK") or console_of(data):
        return [data]
    try:
        dumps = list(_unzip(path))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise BadInput(f"{path} is a zip that is damaged, truncated or encrypted: {error}") from None
    if not any(map(console_of, dumps)):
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
