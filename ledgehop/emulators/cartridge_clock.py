"""The clock in a cartridge such as Emerald's. Its times are Unix times whose date in UTC is the one that it shows."""

import calendar
import struct
import time
from datetime import datetime
from functools import lru_cache

NEW_GAME = calendar.timegm((2026, 1, 1, 10, 0, 0))
"""In the past, so that the save of such a game goes forwards in another emulator."""
TIMES = range(calendar.timegm((2000, 1, 1, 0, 0, 0)), calendar.timegm((2100, 1, 1, 0, 0, 0)))
"""Those that the chip can show."""

_CYCLES_A_FRAME, _CYCLES_A_SECOND = 280896, 1 << 24
_DAY = 24 * 60 * 60
_FOOTER = struct.Struct("<7sxq")
"""After a save of mGBA's or FlashGBX's: what the clock showed, in decimal digits, and the Unix time of that look."""


def lead_in_footer(footer: bytes) -> int:
    """The seconds by which a save's clock is ahead of the host's. A real cartridge's is years behind."""
    try:
        digits, looked_at = _FOOTER.unpack(footer)
        year, month, day, _weekday, hour, minute, second = (int(f"{each:x}") for each in digits)
        shown = datetime(2000 + year, month, day, hour % 80, minute, second)  # the hour's top bit says "afternoon"
        lead: int = int(shown.timestamp()) - looked_at
    except (struct.error, ValueError):
        return 0
    return lead if looked_at in TIMES and int(time.time()) + lead in TIMES else 0


def present(lead: int = 0) -> int:
    """What the owner's emulator would show the game now, which is their local time."""
    return calendar.timegm(time.localtime(time.time() + lead))


def host_epoch(start: int, frame: int) -> int:
    """What mGBA must count from, to show `start` plus so many frames. It makes a date by the host's time zone."""
    shown = start + frame * _CYCLES_A_FRAME // _CYCLES_A_SECOND
    return start + _host_time(shown, time.tzname) - shown


@lru_cache(maxsize=1)
def _host_time(shown: int, _zone: tuple[str, str]) -> int:
    """No local time reads as the hour that summer time skips. That hour is taken from a century later.

    The chip has two digits for the year, so only its day of the week is wrong then, and no game uses that.
    """
    year, *rest = time.gmtime(shown)[:6]
    for wanted in (shown, calendar.timegm((year + 100, *rest))):
        for near in (wanted - _DAY, wanted + _DAY):
            candidate = wanted - time.localtime(near).tm_gmtoff
            if calendar.timegm(time.localtime(candidate)) == wanted:
                return candidate
    return shown - time.localtime(shown).tm_gmtoff
