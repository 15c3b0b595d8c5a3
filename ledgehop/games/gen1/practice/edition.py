"""The practice game, for the registry."""

import hashlib
from functools import partial
from importlib.resources import files

from ledgehop.core.emulator import Console
from ledgehop.games.edition import Edition
from ledgehop.games.gen1.game import Gen1Game
from ledgehop.games.gen1.practice import FIRST_BUILD, PRACTICE
from ledgehop.games.gen1.profile import Profile
from ledgehop.games.gen1.saves import SAVE_FORMAT
from ledgehop.games.gen1.world import World


def _edition(rom: bytes, profile: Profile) -> Edition[World]:
    return Edition(
        profile.name,
        None,
        hashlib.sha1(rom).hexdigest(),
        Console.GAME_BOY,
        SAVE_FORMAT,
        read_world=partial(World, profile=profile),
        build_game=Gen1Game,
        variety=profile.variety,
    )


ROM = files("ledgehop.games.gen1.practice").joinpath("practice.gb").read_bytes()
EDITION = _edition(ROM, PRACTICE)
FIRST_ROM = files("ledgehop.games.gen1.practice.first_build").joinpath("practice.gb").read_bytes()
FIRST_EDITION = _edition(FIRST_ROM, FIRST_BUILD)
