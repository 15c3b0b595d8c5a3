"""FireRed's two revisions, for the registry."""

from functools import partial

from ledgehop.core.emulator import Console
from ledgehop.games import headers
from ledgehop.games.edition import Edition, SaveFormat
from ledgehop.games.gen3 import saves
from ledgehop.games.gen3.firered import profile
from ledgehop.games.gen3.firered.memory import SAVE_FILE
from ledgehop.games.gen3.game import Gen3Game
from ledgehop.games.gen3.world import World

_CHECKSUMS = ("41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc", "dd5945db9b930750cb39d00c84da8571feebf417")
"""By revision."""
_GAME_CODE, _ENGLISH = "BPR", "E"
_CARTRIDGE_BYTES = 16 * 1024 * 1024


def _read_world(revision: int, data: bytes) -> World:
    return World(data, profile(revision))


def _why_refused(data: bytes) -> str | None:
    code = headers.game_code(data)
    if not code.startswith(_GAME_CODE):
        return None
    if not code.endswith(_ENGLISH):
        return "is FireRed in another language"
    if len(data) != _CARTRIDGE_BYTES:
        fault = "truncated or trimmed" if len(data) < _CARTRIDGE_BYTES else "oversized (an overdump, or a hack)"
        return f"is {fault}: it has {len(data):,} bytes, and FireRed has {_CARTRIDGE_BYTES:,}"
    return "is a modified or damaged dump of FireRed, or a later revision than 1.0 and 1.1"


EDITIONS = tuple(
    Edition(
        "firered",
        "FireRed",
        sha1,
        Console.GAME_BOY_ADVANCE,
        SaveFormat(saves.SAVE_BYTES, saves.is_battery, partial(saves.read_battery, SAVE_FILE)),
        read_world=partial(_read_world, revision),
        build_game=Gen3Game,
        why_refused=_why_refused,
    )
    for revision, sha1 in enumerate(_CHECKSUMS)
)
