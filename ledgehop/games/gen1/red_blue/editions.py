"""Red and Blue, for the registry."""

from functools import partial

from ledgehop.core.emulator import Console
from ledgehop.games import headers
from ledgehop.games.edition import Edition, Modified
from ledgehop.games.gen1.game import Gen1Game
from ledgehop.games.gen1.profile import Profile
from ledgehop.games.gen1.red_blue import BLUE, RED, addresses
from ledgehop.games.gen1.saves import SAVE_FORMAT
from ledgehop.games.gen1.world import World

_CALL = 0xCD
_CARTRIDGE_BYTES = 0x100000


def _is_titled(title: str, data: bytes) -> bool:
    return headers.title_of(data).startswith(f"POKEMON {title.upper()}")


def _has_its_code(title: str, shift: int, data: bytes) -> bool:
    """A randomiser changes the tables, and leaves the code where it is."""
    if len(data) != _CARTRIDGE_BYTES or headers.is_japanese(data) or not _is_titled(title, data):
        return False
    calls = addresses.calls(shift).items()
    return all(data[at - 3 : at] == bytes([_CALL, *routine.to_bytes(2, "little")]) for at, routine in calls)


def _why_refused(title: str, data: bytes) -> str | None:
    if not _is_titled(title, data):
        return None
    if headers.is_japanese(data):
        return "is the Japanese edition, another language"
    return f"is {headers.title_of(data)} in another language, or a modified or damaged dump (its code has moved)"


def _edition(title: str, sha1: str, profile: Profile, shift: int) -> Edition[World]:
    return Edition(
        profile.name,
        title,
        sha1,
        Console.GAME_BOY,
        SAVE_FORMAT,
        read_world=partial(World, profile=profile),
        build_game=Gen1Game,
        variety=profile.variety,
        modified=Modified(partial(_has_its_code, title, shift), World.check),
        why_refused=partial(_why_refused, title),
    )


EDITIONS = (
    _edition("Red", "ea9bcae617fdf159b045185467ae58b2e4a48b9a", RED, shift=0),
    _edition("Blue", "d7037c83e1ae5b39bde3c30787637ba1d4c48ce2", BLUE, shift=1),
)
