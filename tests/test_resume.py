"""Run folders: whatever stops a run, it ends as the same game as an unbroken one."""

import io
import json
import shutil
import subprocess
import sys
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import pytest

from ledgehop.core.errors import BadInput, Cancelled, Stuck
from ledgehop.goals import FetchParcelGoal, Goal, GoalFailed
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.files import Checkpoint

SEED = 5


@dataclass
class Stalls(Goal):
    """Fails until so many reloads have happened."""

    reloads: int

    def run(self, ctx):
        ctx.game.clock.tick(20, ("left",))
        if ctx.progress.counts["reloads"] < self.reloads:
            raise Stuck("stalled")


def run(cartridge, folder, *goals, stop_at=None, **options):
    """Play the first mission and some goals. Returns the work RAM at the end, once the game is saved."""
    with open_run(cartridge, folder, **{"seed": SEED} | options) as ctx:
        clock = ctx.game.clock
        if stop_at is not None:
            emulate = clock.emulator.run
            clock.emulator.run = lambda *hold: (emulate(*hold), clock.frame >= stop_at and clock.cancel())
        first = storyline(cartridge.game)[0]
        run_mission(first.goals, ctx, first.name)
        run_mission(goals or (Stalls(1), FetchParcelGoal()), ctx, "errand")
    return clock.emulator.read(0xC000, 0x2000)


def replay(cartridge, folder):
    """The input log on a stock PyBoy, with nothing of ledgehop's."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        from pyboy import PyBoy
    header, *holds = map(json.loads, (folder / "inputs.jsonl").read_bytes().splitlines())
    assert header["cartridge_sha1"] == cartridge.sha1
    battery = io.BytesIO(bytes(0x8000))
    game = PyBoy(io.BytesIO(cartridge.data), ram_file=battery, window="null", log_level="ERROR", **header["options"])
    game.set_emulation_speed(0)
    held = set()
    for frames, buttons in holds:
        for button in sorted(held - set(buttons)):
            game.button_release(button)
        for button in sorted(set(buttons) - held):
            game.button_press(button)
        held = set(buttons)
        game.tick(frames, False, False)
    memory = bytes(game.memory[0xC000:0xE000])
    game.stop(save=False)
    return sum(frames for frames, _ in holds), memory


def summary(folder):
    return json.loads((folder / "summary.json").read_bytes())


def events(folder, kind):
    trace = map(json.loads, (folder / "trace.jsonl").read_bytes().splitlines())
    return [event for event in trace if event["event"] == kind]


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def checkpoints(folder):
    return sorted((folder / "checkpoints").glob("*.zip"))


@pytest.fixture(scope="module")
def unbroken(practice, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return folder, run(practice, folder)


@pytest.fixture
def folder(unbroken, tmp_path):
    return shutil.copytree(unbroken[0], tmp_path / "run")


@pytest.fixture
def ends_the_same(practice, unbroken):
    def check(folder):
        assert run(practice, folder) == unbroken[1]
        for name in ("inputs.jsonl", "summary.json"):
            assert (folder / name).read_bytes() == (unbroken[0] / name).read_bytes()

    return check


def test_the_log_holds_the_line_that_survived_a_reload(practice, unbroken):
    folder, memory = unbroken
    assert (summary(folder)["outcome"], summary(folder)["reloads"]) == ("done", 1)
    assert len(events(folder, "attempt_failed")) == 3
    assert replay(practice, folder) == (summary(folder)["frames"], memory)


def test_every_goal_has_a_split_and_a_checkpoint(unbroken):
    folder, _ = unbroken
    splits = summary(folder)["splits"]
    assert splits[-1]["goal"] == "FetchParcelGoal()"
    assert splits[-1]["frame"] == Checkpoint.read(checkpoints(folder)[-1])[0].frame < summary(folder)["frames"]
    assert len(checkpoints(folder)) == 1 + len(splits)


def test_another_seed_plays_another_game(practice, unbroken, tmp_path):
    assert run(practice, tmp_path, seed=SEED + 1) != unbroken[1]


def test_a_finished_run_has_nothing_left_to_play(folder, ends_the_same):
    started = len(events(folder, "goal_started"))
    ends_the_same(folder)
    assert len(events(folder, "goal_started")) == started


def test_an_interrupted_run_resumes(practice, unbroken, tmp_path, ends_the_same):
    for share in (0.1, 0.4, 0.7):
        with pytest.raises(Cancelled):
            run(practice, tmp_path, stop_at=share * summary(unbroken[0])["frames"])
        assert summary(tmp_path)["outcome"] == "interrupted"
    assert replay(practice, tmp_path)[0] == summary(tmp_path)["frames"]
    ends_the_same(tmp_path)


def test_a_kill_between_any_two_writes_loses_nothing(practice, tmp_path, monkeypatch, ends_the_same):
    """Each life dies at its second rename, with the log ahead of the checkpoints and half a line in both files."""

    class Killed(BaseException):
        pass

    replace, lives, renames = Path.replace, 0, 0

    def dying(draft, target):
        nonlocal renames
        renames += target.suffix == ".zip"
        if renames == 2:
            raise Killed
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", dying)
        while not (tmp_path / "summary.json").exists():
            renames, lives = 0, lives + 1
            try:
                run(practice, tmp_path)
            except Killed:
                for name in ("inputs.jsonl", "trace.jsonl"):
                    with (tmp_path / name).open("ab") as file:
                        file.write(b'[3,["')
    assert lives == len(checkpoints(tmp_path))
    assert len(events(tmp_path, "resumed")) == lives - 1
    ends_the_same(tmp_path)


def test_kill_9_and_the_same_command(practice, tmp_path):
    (tmp_path / "game.gb").write_bytes(practice.data)
    until = storyline(practice.game)[1].name
    command = [sys.executable, "-m", "ledgehop", "play", "game.gb", "--until", until, "--run-dir"]
    subprocess.run([*command, "whole"], cwd=tmp_path, check=True, capture_output=True)
    for wanted in (1, 4):
        with subprocess.Popen([*command, "killed"], cwd=tmp_path, stdout=subprocess.DEVNULL) as process:
            while len(checkpoints(tmp_path / "killed")) < wanted and process.poll() is None:
                time.sleep(0.002)
            process.kill()
        assert process.returncode != 0
    subprocess.run([*command, "killed"], cwd=tmp_path, check=True, capture_output=True)
    for name in ("inputs.jsonl", "summary.json"):
        assert (tmp_path / "killed" / name).read_bytes() == (tmp_path / "whole" / name).read_bytes()


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-30], lambda data: flip(data, len(data) // 2), lambda data: flip(data, 60)],
    ids=["empty", "truncated", "state", "progress"],
)
def test_a_damaged_checkpoint_falls_back_to_the_one_before(folder, ends_the_same, damage):
    *_, before, last = checkpoints(folder)
    last.write_bytes(damage(last.read_bytes()))
    ends_the_same(folder)
    assert [event["checkpoint"] for event in events(folder, "checkpoint_damaged")] == [last.name]
    assert [event["checkpoint"] for event in events(folder, "resumed")] == [before.name]


def test_a_damaged_log_is_played_again_from_before_the_damage(folder, ends_the_same):
    log = folder / "inputs.jsonl"
    log.write_bytes(flip(log.read_bytes(), 20))
    ends_the_same(folder)
    assert "inputs.jsonl" in events(folder, "checkpoint_damaged")[0]["cause"]


@pytest.mark.parametrize("lost", [1, 7, 500])
def test_a_log_that_was_cut_off_loses_no_goal(folder, ends_the_same, lost):
    log, started = folder / "inputs.jsonl", events(folder, "goal_started")
    log.write_bytes(log.read_bytes()[: Checkpoint.read(checkpoints(folder)[-1])[0].log_bytes - lost])
    ends_the_same(folder)
    assert (events(folder, "checkpoint_damaged"), events(folder, "goal_started")) == ([], started)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("name", ["checkpoints/0003.zip.tmp", "game.sav.tmp", "summary.json.tmp"])
def test_a_full_disk_is_named_and_loses_no_goal(practice, tmp_path, name):
    run_folder = tmp_path / "run"
    with open_run(practice, run_folder, seed=SEED):
        pass
    (run_folder / name).symlink_to("/dev/full")
    with pytest.raises(BadInput, match=r"cannot write .*No space left"):
        run(practice, run_folder)
    (run_folder / name).unlink(missing_ok=True)
    kept = checkpoints(run_folder)[-1].name
    assert kept >= "0002.zip"
    run(practice, run_folder)
    assert events(run_folder, "resumed")[-1]["checkpoint"] == kept
    assert summary(run_folder)["splits"][-1]["goal"] == "FetchParcelGoal()"


@pytest.mark.parametrize("name", ["run.json", "summary.json", "trace.jsonl", "inputs.jsonl"])
def test_any_one_file_may_be_lost(folder, ends_the_same, name):
    (folder / name).write_bytes(b"")
    ends_the_same(folder)


def test_going_back_over_a_failure_counts_as_a_reload(practice, folder):
    goal = Stalls(3, max_retries=0)
    for reloads in (1, 2):
        with pytest.raises(GoalFailed, match=f"failures.00{reloads}$"):
            run(practice, folder, goal)
        assert (summary(folder)["outcome"], summary(folder)["reloads"]) == ("failed", reloads)
        assert "stalled" in summary(folder)["message"]
    memory = run(practice, folder, goal)
    assert summary(folder)["reloads"] == 3
    assert replay(practice, folder)[1] == memory


def test_a_second_user_of_a_folder_is_refused(practice, folder):
    with open_run(practice, folder):
        before = contents(folder)
        with pytest.raises(BadInput, match="in use by another process"):
            run(practice, folder, fresh=True)
        assert contents(folder) == before


@pytest.mark.parametrize(
    ("field", "value", "noun"),
    [("cartridge_sha1", "0" * 40, "cartridge"), ("emulator", "pyboy 1.0", "emulator"), ("seed", 9, "seed")],
)
def test_another_run_is_refused_unless_fresh(practice, folder, unbroken, field, value, noun):
    header = folder / "run.json"
    header.write_text(json.dumps(json.loads(header.read_bytes()) | {field: value}))
    before = contents(folder)
    with pytest.raises(BadInput, match=f"another {noun} .*--fresh"):
        run(practice, folder)
    assert contents(folder) == before
    (folder / "notes.txt").write_text("mine")
    assert run(practice, folder, fresh=True) == unbroken[1]
    assert not events(folder, "resumed")
    assert (folder / "notes.txt").exists()


def test_a_seed_left_out_is_the_folders_own(practice, folder):
    with open_run(practice, folder) as ctx:
        assert ctx.seed == SEED


@pytest.mark.parametrize("name", ["run.json", "summary.json", "checkpoints/model.zip"])
def test_a_strangers_folder_is_left_alone_even_with_fresh(practice, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"learning_rate": 0.1}')
    with pytest.raises(BadInput, match="not a run folder"):
        run(practice, tmp_path, fresh=True)
    assert list(contents(tmp_path)) == [Path(name)]


def test_a_file_is_no_run_folder(practice, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(BadInput, match="cannot use"):
        run(practice, tmp_path / "file")


def test_a_folder_that_cannot_be_written_is_no_fault_of_the_goal(practice, folder):
    class Blocks(Goal):
        def run(self, ctx):
            (folder / "checkpoints" / f"{len(checkpoints(folder)):04}.zip.tmp").mkdir()

    with pytest.raises(BadInput, match="cannot write"):
        run(practice, folder, Blocks())
    assert not (folder / "failures").exists()


def test_a_run_needs_no_folder(practice, folder):
    with open_run(practice, folder) as ctx:  # at the last checkpoint, since without a folder nothing is saved
        assert run(practice, None) == ctx.game.clock.emulator.read(0xC000, 0x2000)
