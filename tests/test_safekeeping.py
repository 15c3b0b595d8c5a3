"""No command deletes or overwrites a save, wherever it lies and whatever it is called."""

import shutil
import zipfile
from pathlib import Path

import pytest
from owners import Owner, files_in, ledgehop
from watching import events_of

from ledgehop.agents.mission_file import write_mission, written
from ledgehop.cartridge import load_save
from ledgehop.core.safekeeping import may_be_save
from ledgehop.goals import HealGoal
from ledgehop.lab.parcels import replace_folder
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.saves import save_game


@pytest.fixture(scope="module")
def battery(practice):
    with open_run(practice) as ctx:
        run_mission(storyline("practice")[0].goals, ctx, "start_game")
        return save_game(ctx, None)


@pytest.fixture
def owner(practice, battery, tmp_path):
    owner = Owner(practice, tmp_path)
    owner.save.write_bytes(battery)
    return owner


@pytest.fixture
def plant(battery):
    """Puts a save like no other at a path, and returns its bytes."""

    def plant(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data := battery[:-200] + str(path)[-200:].encode().ljust(200))
        return data

    return plant


def saves_in(folder):
    return sorted(path.name for path in folder.rglob("*.sav"))


def kept_in(run):
    return [Path(event["path"]) for event in events_of(run, "save_kept")]


@pytest.mark.parametrize("options", [[], ["--fresh"]])
@pytest.mark.parametrize(
    "name", ["game.sav", "start.sav", "trace.jsonl", "summary.json", "checkpoints/0001.zip", "checkpoints/0099.zip"]
)
def test_a_save_that_is_in_the_way_moves_and_the_run_says_where(owner, plant, battery, name, options):
    owner.succeeds("do", "heal")
    mine = plant(owner.run / name)
    owner.succeeds("do", "heal", *options)
    [kept] = kept_in(owner.run)
    for _ in range(2):
        owner.succeeds("do", "heal", *options)
    assert kept.read_bytes() == mine
    assert list(files_in(owner.run).values()).count(mine) == 1
    assert (owner.run / "start.sav").read_bytes() == battery


def test_saves_that_are_not_in_the_way_stay_where_they_are(owner, plant):
    planted = {owner.run / "previous.sav": plant(owner.run / "previous.sav")}  # before the folder is a run's
    owner.succeeds("do", "heal")
    names = ["checkpoints/mine.sav", "checkpoints/0001.zip.tmp", "checkpoints/0002.damaged", "game.sav.tmp"]
    names += ["failures/001/game.state", "failures/old/red.srm"]
    planted |= {owner.run / name: plant(owner.run / name) for name in names}
    (owner.run / "checkpoints/notes.txt").write_text("mine")
    (owner.run / "checkpoints/0002.zip").write_bytes(b"")
    for options in ([], [], ["--fresh"], ["--fresh"]):
        owner.succeeds("do", "heal", *options)
    assert {path: path.read_bytes() for path in planted} == planted
    assert (owner.run / "checkpoints/notes.txt").read_text() == "mine"


def test_a_save_that_appears_while_the_run_plays_is_kept(owner, plant):
    with open_run(owner.cartridge, owner.run, save=load_save(owner.save)):
        mine = plant(owner.run / "game.sav")
    assert [path.read_bytes() for path in kept_in(owner.run)] == [mine]


def test_untouched_saves_do_not_pile_up(owner):
    for options in ([], [], [], ["--fresh"], ["--fresh", "--seed", "1"], ["--fresh", "--seed", "2"]):
        owner.succeeds("do", "heal", *options)
        assert kept_in(owner.run) == []
    assert saves_in(owner.run) == ["game.sav", "previous.sav", "start.sav"]


def test_with_no_record_every_save_is_the_users(owner):
    for _ in range(2):
        owner.succeeds("do", "go to Route 1")
    (owner.run / "own-saves.json").unlink()
    before = [path.read_bytes() for path in owner.run.glob("*.sav")]
    for _ in range(3):
        owner.succeeds("do", "heal", "--fresh")
    names = ("previous.sav", "previous-2.sav", "start-kept.sav")
    assert sorted((owner.run / name).read_bytes() for name in names) == sorted(before)
    assert len(saves_in(owner.run)) == 6


def test_a_given_save_is_not_replaced_even_if_ledgehop_wrote_it(owner, plant):
    plant(owner.run / "previous.sav")
    for _ in range(2):
        owner.succeeds("do", "heal")
    owner.save, before = owner.run / "previous-2.sav", files_in(owner.run)
    code, _, err = owner.command("do", "heal", "--fresh")
    assert (code, "would overwrite" in err, files_in(owner.run)) == (2, True, before)


def test_a_batch_keeps_the_users_saves_and_no_others(owner, plant):
    out = owner.folder / "b"

    def batch(save, *options):
        return ledgehop("batch", "do", owner.dump, "--save", save, "heal", "--seeds", 1, "--out", out, *options)

    assert batch(owner.save).code == 0
    before = files_in(out)
    for options in ([], ["--fresh"]):
        code, _, err = batch(out / "runs/seed0/game.sav", *options)
        assert (code, "would overwrite" in err, "--fresh" in err, files_in(out)) == (2, True, False, before)

    played_on, beside = plant(out / "runs/seed0/game.sav"), plant(out / "runs/mine.sav")
    code, _, err = batch(owner.save, "--fresh")
    assert (code, str(out / "runs/seed0-kept") in err) == (0, True)
    assert batch(owner.save, "--fresh").code == 0
    assert files_in(out / "runs/seed0-kept") == {Path("game.sav"): played_on}
    assert (out / "runs/mine.sav").read_bytes() == beside
    assert sorted(path.name for path in (out / "runs").iterdir()) == ["mine.sav", "seed0", "seed0-kept"]


def test_a_folder_that_comes_back_from_a_cluster_replaces_only_what_it_may(owner, plant):
    owner.succeeds("do", "heal")
    travelled = plant(owner.run / "travelled.sav")
    archive = Path(shutil.make_archive(owner.folder / "returned", "zip", owner.run)).read_bytes()
    assert replace_folder(owner.run, archive) == []
    played_on = plant(owner.run / "game.sav")
    [kept] = replace_folder(owner.run, archive)
    assert files_in(kept) == {Path("game.sav"): played_on}
    assert (owner.run / "travelled.sav").read_bytes() == travelled


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("mine.png", "probe map Fernby --png {save}"),
        ("catalog.json", "probe catalog --cartridge {dump} --data {save.parent}"),
        ("mine.gif", "replay {run} --to 60 --clip {save}"),
        ("run/replay/60.state", "replay {run} --to 60"),
        ("run/replay/60.png", "replay {run} --to 60"),
        ("run/report.html", "report {run}"),
        ("run/run.lock", "play --run-dir {run} --fresh"),
        ("other.sav", "play --run-dir {save} --fresh"),
        ("other.sav", "batch --out {save} --fresh"),
    ],
)
def test_an_output_that_points_at_a_save_is_refused(owner, plant, name, command):
    owner.succeeds("do", "heal")
    mine = plant(save := owner.folder / name)
    code, _, err = ledgehop(*(word.format(save=save, run=owner.run, dump=owner.dump) for word in command.split()))
    assert (code, str(save) in err, save.read_bytes()) == (2, True, mine)


def test_what_ledgehop_writes_passes_for_no_save_and_is_written_again(owner):
    owner.succeeds("do", "go to Route 1")
    for command in [["report"], ["replay", "--to", 60], ["replay", "--to", 400, "--clip", owner.run / "clip.gif"]] * 2:
        assert ledgehop(command[0], owner.run, *command[1:]).code == 0
    assert sorted(path.name for path in owner.run.rglob("*") if may_be_save(path)) == ["game.sav", "start.sav"]


def test_a_zip_of_saves_counts_as_one(tmp_path, battery):
    with zipfile.ZipFile(tmp_path / "2024.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("Red.SAV", battery)
    assert may_be_save(tmp_path / "2024.zip")


def test_a_written_mission_that_was_edited_is_kept(tmp_path):
    assert write_mission(tmp_path, "", []) is None
    assert write_mission(tmp_path, "", [written(HealGoal())]) is None
    edited = (path := tmp_path / "agent_mission.py").read_text().replace("HealGoal()", 'HealGoal("Fernby")')
    path.write_text(edited)
    assert write_mission(tmp_path, "", []).read_text() == edited
