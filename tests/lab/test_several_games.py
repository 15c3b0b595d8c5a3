"""`ledgehop batch` with several cartridges. The two builds of the practice game stand for two games."""

import csv
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ledgehop.cartridge import first_practice_cartridge, practice_cartridge
from ledgehop.cli.batch_games import games_of
from ledgehop.watch.live.board import Board

REPLAY = Path(__file__).parents[2] / "benchmarks" / "replay.py"
DUMPS = {"new.gb": practice_cartridge(), "old": first_practice_cartridge()}
NEW, OLD = (f"practice-{dump.sha1[:8]}" for dump in DUMPS.values())
MISHAP = """
import os, signal
from pathlib import Path
from ledgehop.goals import Goal

class Mishap(Goal):
    '''After some play that no checkpoint holds, it sends itself the signal that a file names for its game, once.'''

    def run(self, ctx):
        ctx.game.idle(600)
        if (order := Path(f"{ctx.checkpoints.path.parent.name}.signal")).exists():
            number = signal.Signals[order.read_text()]
            order.unlink()
            os.kill(os.getpid(), number)

MISSION_NAME = "m"
GOALS = [Mishap()]
"""


@pytest.fixture(autouse=True)
def cartridges(scratch):
    for name, dump in DUMPS.items():
        Path(name).write_bytes(dump.data)


def test_each_game_gets_the_other_arguments_and_a_single_one_gets_no_folder():
    new, old = games_of(["do", "new.gb", "--save", "a.zip", "old", "heal"])
    assert (new.name, new.command) == (NEW, ["do", "new.gb", "--save", "a.zip", "heal"])
    assert (old.name, old.command) == (OLD, ["do", "--save", "a.zip", "./old", "heal"])
    for command in (["play"], ["play", "old", "--until", "start_game"]):
        assert games_of(command) == [("", "Practice", command)]


def test_the_games_take_turns_and_are_summed_up_apart(ledgehop):
    options = ["--until", "start_game", "--jobs", "1", "--out", "out"]
    code, out, err = ledgehop("batch", *DUMPS, *options, "--seeds", "2")
    new, old = (f"Practice {dump.sha1[:8]}" for dump in DUMPS.values())
    assert (code, out.count("Finished 2 of 2")) == (0, 2)
    assert [row.split()[:5] for row in out.splitlines()[-2:]] == [
        [*game.split(), "2", "of", "2"] for game in (new, old)
    ]
    ended = [line.partition("] ")[2].partition(":")[0] for line in err.splitlines() if line.startswith("[")]
    assert ended == [f"{game}, seed {seed}" for seed in (0, 1) for game in (new, old)]
    for name, dump in zip((NEW, OLD), DUMPS.values(), strict=True):
        assert json.loads(Path("out/runs", name, "seed1/run.json").read_bytes())["cartridge_sha1"] == dump.sha1
    games = json.loads(Path("out/results.json").read_bytes())["games"]
    assert {name: tally["command"][1] for name, tally in games.items()} == {NEW: "new.gb", OLD: "./old"}

    code, out, err = ledgehop("batch", *reversed(DUMPS), *options, "--seeds", "1", "--csv")
    assert (code, "seed 0" in err) == (0, False)
    assert [(row["game"], row["seed"]) for row in csv.DictReader(out.splitlines())] == [(OLD, "0"), (NEW, "0")]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_runs_that_die_or_freeze_are_restarted_and_leave_the_logs_of_undisturbed_ones(ledgehop):
    Path("m.py").write_text(MISHAP)
    batch = ["batch", *DUMPS, "--mission", "m.py", "--seeds", "1", "--jobs", "1", "--patience", "12", "--json"]
    assert ledgehop(*batch, "--out", "calm")[0] == 0
    for name, number in ((NEW, "SIGKILL"), (OLD, "SIGSTOP")):
        Path(f"{name}.signal").write_text(number)
    code, out, err = ledgehop(*batch, "--out", "rough")
    assert (code, [tally["runs"][0]["restarts"] for tally in json.loads(out)["games"].values()]) == (0, [1, 1])
    assert "seed 0: crashed with signal 9; restarting" in err
    assert "seed 0: wedged: no sign of life for 12 s; restarting" in err
    for name, cartridge in zip((NEW, OLD), DUMPS, strict=True):
        calm, rough = (Path(folder, "runs", name, "seed0/inputs.jsonl") for folder in ("calm", "rough"))
        assert calm.read_bytes() == rough.read_bytes()
        replay = subprocess.run([sys.executable, REPLAY, cartridge, rough], capture_output=True, check=True)
        assert json.loads(replay.stdout)["same_game"] is True


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["new.gb", "olf.gba"], "there is no cartridge at olf.gba"),
        (["new.gb", "old", "./new.gb"], "new.gb and ./new.gb are the same cartridge"),
        (["new.gb", "old", "--until", "beat_wrn", "--jobs", "1"], f"error: Practice {DUMPS['new.gb'].sha1[:8]}: "),
        (["new.gb", "--watch", "--speed=2"], "--speed is for watching one run"),
        (["--watch-port", "70000"], "--watch-port"),
        (["--wait", "--jobs", "1"], "--wait needs --watch"),
    ],
)
def test_bad_input_gets_one_message(ledgehop, arguments, complaint):
    code, out, err = ledgehop("batch", *arguments)
    assert (code, out, err.count("error: ")) == (2, "", 1)
    assert complaint in err


def test_the_board_of_a_long_batch_stays_small(tmp_path):
    board = Board({"red": "Red"}, 500, tmp_path)
    board.end("red", 0, "failed", frames=None, restarts=0, cause="from before the batch was resumed")
    assert board.parts()["tiles"] == []
    for seed in range(1, 301):
        board.begin("red", seed)
        board.glance_path("red", seed).write_text("{}")
        if seed > 1:
            board.end("red", seed, "done", frames=3600, restarts=0, cause=None)
    board.restart("red", 1, "wedged")
    parts = board.parts()
    assert [parts[name]["seed"] for name in parts["tiles"]] == [1, *range(300, 288, -1)]
    assert len(list(tmp_path.glob("red-*"))) == len(parts["tiles"])
    [red] = parts["games"]
    assert [red[key] for key in ("done", "failed", "playing", "restarts", "median")] == [299, 1, 1, 1, "0:01:00"]
    assert len(red["ended"]) == 100
