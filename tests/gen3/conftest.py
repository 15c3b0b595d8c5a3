"""The Gen 3 adapter on a made-up cartridge, with no emulator."""

import pytest
from toy_cartridge import toy_world
from toy_console import Console

from ledgehop.core.clock import Clock
from ledgehop.games.gen3.game import Gen3Game


@pytest.fixture
def console():
    return Console()


@pytest.fixture
def game(console):
    return Gen3Game(Clock(console), toy_world())
