"""Every cartridge that ledgehop plays. A new game is a folder that describes its editions, and a line here."""

from typing import Any

from ledgehop.core.emulator import Console
from ledgehop.games import headers
from ledgehop.games.edition import Edition
from ledgehop.games.gen1.practice import edition as practice
from ledgehop.games.gen1.red_blue import editions as red_blue
from ledgehop.games.gen1.yellow import edition as yellow
from ledgehop.games.gen3.emerald import edition as emerald
from ledgehop.games.gen3.frlg import editions as firered

__all__ = ["EDITIONS", "by_checksum", "by_code", "console_of_save", "read_battery", "why_refused"]

EDITIONS: tuple[Edition[Any], ...] = (
    *red_blue.EDITIONS,
    yellow.EDITION,
    *firered.EDITIONS,
    emerald.EDITION,
    practice.EDITION,
    practice.FIRST_EDITION,
)


def by_checksum(sha1: str) -> Edition[Any] | None:
    return next((edition for edition in EDITIONS if edition.sha1 == sha1), None)


def by_code(data: bytes) -> Edition[Any] | None:
    """The edition that a randomised dump was made from."""
    console = headers.console_of(data)
    candidates = (edition for edition in EDITIONS if edition.console is console)
    return next((edition for edition in candidates if edition.modified and edition.modified.recognise(data)), None)


def why_refused(data: bytes) -> str:
    """Why a file is not a supported cartridge, as the end of a sentence."""
    if (fault := headers.why_no_dump(data)) is not None:
        return fault
    console = headers.console_of(data)
    reasons = (edition.why_refused(data) for edition in EDITIONS if edition.console is console and edition.why_refused)
    kind = "game" if console is Console.GAME_BOY else f"{console} game"
    reason = next(filter(None, reasons), f"is an unsupported {kind} ({headers.title_of(data) or 'untitled'})")
    *titles, last = dict.fromkeys(edition.title for edition in EDITIONS if edition.title)
    return f"{reason}; ledgehop plays the English editions of {', '.join(titles)} and {last}"


def read_battery(data: bytes) -> bytes:
    """The save memory in a file's contents. The first format also says what is wrong with a file that none claims."""
    formats = [edition.save_format for edition in EDITIONS]
    return next((each for each in formats if each.claims(data)), formats[0]).read_battery(data)


def console_of_save(battery: bytes) -> Console | None:
    return next((edition.console for edition in EDITIONS if edition.save_format.size == len(battery)), None)
