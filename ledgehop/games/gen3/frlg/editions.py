"""FireRed and LeafGreen, each in two revisions, for the registry."""

from dataclasses import astuple
from functools import partial

from ledgehop.core.emulator import Console
from ledgehop.core.names import title
from ledgehop.games import headers
from ledgehop.games.edition import Edition, Modified
from ledgehop.games.gen3 import saves
from ledgehop.games.gen3.dumps import CARTRIDGE_BYTES, ENGLISH, why_refused
from ledgehop.games.gen3.frlg import profile
from ledgehop.games.gen3.frlg.memory import SAVE_FILE
from ledgehop.games.gen3.frlg.symbols import Build
from ledgehop.games.gen3.game import Gen3Game
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.variety import VARIETY
from ledgehop.games.gen3.world import World

CHECKSUMS = {
    Build.FIRERED_1_0: "41cb23d8dccc8ebd7c649cd8fbb58eeace6e2fdc",
    Build.FIRERED_1_1: "dd5945db9b930750cb39d00c84da8571feebf417",
    Build.LEAFGREEN_1_0: "574fa542ffebb14be69902d1d36f1ec0a4afd71e",
    Build.LEAFGREEN_1_1: "7862c67bdecbe21d1d69ce082ce34327e1c6ed5e",
}
_GAME_CODES = {"firered": "BPR", "leafgreen": "BPG"}
_IF_MODIFIED = "(its code or its tables have moved), or a later revision than 1.1"


def _read_world(build: Build, data: bytes) -> World:
    return World(data, profile(build))


def _has_its_code(build: Build, data: bytes) -> bool:
    """A randomiser rewrites the tables, and leaves them and the code where they are.

    The game reaches each through a pointer, so one that nothing points at any more has been moved.
    """
    if len(data) != CARTRIDGE_BYTES or headers.game_code(data) != _GAME_CODES[build.game] + ENGLISH:
        return False
    known = profile(build)
    return Rom(data).points_at_all([*filter(None, (*astuple(known.tables), *astuple(known.routines))), *known.sites])


EDITIONS = tuple(
    Edition(
        build.game,
        title(build.game),
        sha1,
        Console.GAME_BOY_ADVANCE,
        saves.save_format(SAVE_FILE),
        read_world=partial(_read_world, build),
        build_game=Gen3Game,
        variety=VARIETY,
        modified=Modified(partial(_has_its_code, build), World.check),
        why_refused=partial(why_refused, title(build.game), _GAME_CODES[build.game], _IF_MODIFIED),
    )
    for build, sha1 in CHECKSUMS.items()
)
