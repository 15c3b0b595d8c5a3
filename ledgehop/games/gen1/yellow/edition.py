"""Yellow, for the registry."""

from functools import partial

from ledgehop.core.emulator import Console
from ledgehop.games import headers
from ledgehop.games.edition import Edition
from ledgehop.games.gen1.game import Gen1Game
from ledgehop.games.gen1.saves import YELLOW_SAVE_FORMAT
from ledgehop.games.gen1.world import World
from ledgehop.games.gen1.yellow import YELLOW


def _why_refused(data: bytes) -> str | None:
    if not headers.title_of(data).startswith("POKEMON YEL"):  # other languages end the title with a code
        return None
    if headers.is_japanese(data):
        return "is the Japanese edition, another language"
    return "is Yellow in another language, or a randomised, modified or damaged dump (Yellow is played only as sold)"


EDITION = Edition(
    YELLOW.name,
    "Yellow",
    "cc7d03262ebfaf2f06772c1a480c7d9d5f4a38e1",
    Console.GAME_BOY,
    YELLOW_SAVE_FORMAT,
    read_world=partial(World, profile=YELLOW),
    build_game=Gen1Game,
    variety=YELLOW.variety,
    why_refused=_why_refused,
)
