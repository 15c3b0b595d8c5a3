"""The practice game, for the registry."""

import hashlib
from functools import partial
from importlib.resources import files

from ledgehop.core.emulator import Console
from ledgehop.games.edition import Edition
from ledgehop.games.gen1.game import Gen1Game
from ledgehop.games.gen1.practice import PRACTICE
from ledgehop.games.gen1.saves import SAVE_FORMAT
from ledgehop.games.gen1.world import World

ROM = files("ledgehop.games.gen1.practice").joinpath("practice.gb").read_bytes()
EDITION = Edition(
    PRACTICE.name,
    None,
    hashlib.sha1(ROM).hexdigest(),
    Console.GAME_BOY,
    SAVE_FORMAT,
    read_world=partial(World, profile=PRACTICE),
    build_game=Gen1Game,
)
