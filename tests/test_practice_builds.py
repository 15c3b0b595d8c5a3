"""The practice game's first build stays shipped for what was stored with it, and its saves go on in the latest."""

import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from staging import achieve

from ledgehop.cartridge import first_practice_cartridge, load_cartridge, load_save
from ledgehop.games.gen1.practice import built
from ledgehop.games.gen1.practice.first_build import built as first
from ledgehop.goals.offers import ReceiveGoal
from ledgehop.missions import storyline
from ledgehop.probes import open_probe
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.folder import read_header

FIRST = first_practice_cartridge()


@pytest.fixture
def stored(scratch):
    with tarfile.open(Path(__file__).parent / "released" / "stored.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has no filters
        archive.extractall()


def test_a_copy_of_the_first_build_is_recognised(stored):
    Path("vale.gb").write_bytes(FIRST.data)
    assert load_cartridge("vale.gb").sha1 == read_header(Path("run")).cartridge_sha1


def test_a_chores_default_folder_has_one_name_on_both_builds(practice, stored, ledgehop):
    for build in (FIRST, practice):
        Path("vale.gb").write_bytes(build.data)
        assert ledgehop("do", "vale.gb", "--save", "run/game.sav", "heal")[0] == 0
    assert len(list(Path("checkpoints").iterdir())) == 1


def test_the_numbers_that_a_save_holds_are_the_same_in_both(practice):
    assert first.MAPS.items() <= built.MAPS.items()
    assert first.EVENTS.items() <= built.EVENTS.items()
    with open_probe(FIRST) as old, open_probe(practice) as new:
        assert [each.name for each in new.game.dex.species][:16] == [each.name for each in old.game.dex.species]
        for area in old.game.atlas.areas:
            flags = [(thing.name, thing.place, thing.flag) for thing in new.game.atlas.areas[area.name].things]
            assert flags == [(thing.name, thing.place, thing.flag) for thing in area.things]


def test_an_old_save_goes_on_to_the_loft(practice, stored):
    with open_run(practice, save=load_save("run/game.sav")) as ctx:
        assert ctx.game.badges() == ("Feather",)
        achieve(ctx, ReceiveGoal("Tuftle"))


def test_an_old_run_keeps_its_build_until_it_is_begun_afresh(practice, stored):
    with open_probe(practice, run="run") as ctx:
        assert (ctx.game.badges(), ctx.game.atlas.gift_pokemon) == (("Feather",), ())
    with open_run(practice, "run") as ctx:
        assert ctx.game.badges() == ("Feather",)
    assert read_header(Path("run")).cartridge_sha1 == FIRST.sha1
    with open_run(practice, "run", fresh=True):
        assert read_header(Path("run")).cartridge_sha1 == practice.sha1


def test_play_resumes_an_interrupted_old_run_in_its_default_folder(stored, ledgehop):
    Path("checkpoints").mkdir()
    folder = Path("run").rename("checkpoints/practice-seed0")
    (folder / "summary.json").unlink()
    assert "resumed" in ledgehop("play", "--until", "beat_wren")[1]
    assert read_header(folder).cartridge_sha1 == FIRST.sha1


def test_the_environment_and_a_training_folder_follow_their_start(practice, stored):
    pytest.importorskip("gymnasium", reason="needs the gym extra")
    from ledgehop.rl.folder import revised
    from ledgehop.rl.settings import Settings

    with open_run(practice, "new") as ctx:
        run_mission(storyline("practice")[0].goals, ctx, "start_game")
    for changes, build in (({}, FIRST), ({"start": "run"}, FIRST), ({"archive": ["new"]}, practice)):
        with closing(revised(Settings(), changes).environment()) as env:
            assert env.unwrapped.cartridge == build
