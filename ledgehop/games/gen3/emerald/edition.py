"""Emerald, for the registry."""

from functools import partial

from ledgehop.core.emulator import Console
from ledgehop.games.edition import Edition
from ledgehop.games.gen3.dumps import why_refused
from ledgehop.games.gen3.emerald import PROFILE
from ledgehop.games.gen3.emerald.save_file import SAVE_FORMAT
from ledgehop.games.gen3.game import Gen3Game
from ledgehop.games.gen3.variety import VARIETY
from ledgehop.games.gen3.world import World

EDITION = Edition(
    "emerald",
    "Emerald",
    "f3ae088181bf583e55daf962a92bb46f4f1d07b7",
    Console.GAME_BOY_ADVANCE,
    SAVE_FORMAT,
    read_world=partial(World, profile=PROFILE),
    build_game=Gen3Game,
    variety=VARIETY,
    why_refused=partial(why_refused, "Emerald", "BPE", "(a randomised one is not played)"),
    has_clock=True,
)
