"""The registry of games, and the tables that let a new one differ."""

import hashlib
import pickle
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from staging import Stage

from ledgehop.cartridge import Save, load_cartridge, practice_cartridge
from ledgehop.core.clock import Clock
from ledgehop.core.dex import EvolutionMethod
from ledgehop.core.errors import BadInput, Impossible
from ledgehop.games import registry
from ledgehop.games.gen1.game import Gen1Game
from ledgehop.games.gen1.practice import PRACTICE, edition
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.games.gen1.world import World
from ledgehop.goals import DeliverParcelGoal, FetchParcelGoal


def with_profile(ctx, **changes):
    """The game under way, through an adapter with another profile."""
    return Gen1Game(Clock(ctx.game.clock.emulator), World(edition.ROM, replace(PRACTICE, **changes)))


def test_a_new_game_takes_only_an_entry(tmp_path, monkeypatch):
    path = tmp_path / "new.gb"
    path.write_bytes(edition.ROM[:-1] + bytes([edition.ROM[-1] ^ 1]))
    with pytest.raises(BadInput, match=r"unsupported game.*Red, Blue, Yellow, FireRed, LeafGreen and Emerald$"):
        load_cartridge(path)
    sha1 = hashlib.sha1(path.read_bytes()).hexdigest()
    monkeypatch.setattr(registry, "EDITIONS", (*registry.EDITIONS, replace(edition.EDITION, name="new", sha1=sha1)))
    assert load_cartridge(path).game == "new"


def test_a_cartridge_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(practice_cartridge())).game == "practice"


@pytest.mark.parametrize("save", [None, Save(Path("game.sav"), bytes(0x8000))])
def test_a_game_knows_whether_it_was_booted_with_a_save(save):
    game = practice_cartridge().boot(save)
    game.clock.emulator.close()
    assert game.from_save == (save is not None)


def test_memory_is_read_where_the_profile_says(early):
    Stage(early).write(RAM.money - 1, bytes.fromhex("12345678"))
    assert early.game.money() == 345678
    assert with_profile(early, ram=replace(RAM, money=RAM.money - 1)).money() == 123456


@pytest.mark.parametrize("goal", [FetchParcelGoal(), DeliverParcelGoal()])
def test_the_parcel_goals_say_when_a_game_has_no_parcel(early, goal):
    ctx = SimpleNamespace(game=with_profile(early, parcel=None))
    assert not goal.is_met(ctx)
    with pytest.raises(Impossible, match="has no parcel"):
        goal.run(ctx)


def test_ivs_are_read_in_the_party_and_in_a_box(early):
    stage = Stage(early).party(("Nibbet", 5)).box(("Nibbet", 5))
    for row in (RAM.party, RAM.box_count + 22):
        stage.write(row + 27, [0x12, 0x3F])
    assert early.game.party()[0].ivs == early.game.boxes()[0][0].ivs == (0b1011, 1, 2, 3, 15, 15)


def test_red_tells_its_ways_to_evolve_apart(play, red):
    species = play(red, None).game.dex.species
    methods = [species[name].evolutions[0].method for name in ("Abra", "Kadabra", "Pikachu")]
    assert methods == [EvolutionMethod.LEVEL, EvolutionMethod.TRADE, EvolutionMethod.ITEM]
