"""`ledgehop batch` and `compare` with real processes: failures, crashes, wedges, kills and a Dask cluster."""

import csv
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from filelock import FileLock

from ledgehop.runner.saves import save_game

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

TROUBLE = """
import os, time
from pathlib import Path
from ledgehop.goals import Goal, GoalFailed

class Trouble(Goal):
    '''Seed 1 fails, 2 crashes once, 3 crashes always, and 4 hangs once.'''
    max_retries = 0

    def run(self, ctx):
        mark = Path(os.environ["MARKS"], str(ctx.seed))
        if first := not mark.exists():
            mark.with_suffix(".tmp").write_text(str(os.getppid()))
            mark.with_suffix(".tmp").replace(mark)
        if ctx.seed == 1:
            raise GoalFailed("no luck")
        if ctx.seed == 3 or (ctx.seed == 2 and first):
            os.kill(os.getpid(), 9)
        if ctx.seed == 4 and first:
            time.sleep(600)
"""
PLAY = ["--mission", "m.py", "--out", "out"]
MACHINE = ("cpu_seconds", "peak_memory_mb", "restarts")


@pytest.fixture(autouse=True)
def mission(scratch, tmp_path, monkeypatch):
    monkeypatch.setenv("MARKS", str(tmp_path))
    Path("trouble.py").write_text(TROUBLE)
    Path("m.py").write_text("from trouble import Trouble\nMISSION_NAME = '=m'\nGOALS = [Trouble()]\n")


def eventually(check):
    deadline = time.monotonic() + 120
    while not (found := check()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found


def runs(folder="out"):
    return json.loads(Path(folder, "results.json").read_bytes())["runs"]


def test_failures_are_grouped_crashes_restarted_and_results_kept(ledgehop):
    code, out, err = ledgehop("batch", *PLAY, "--seeds", "4", "--jobs", "2")
    assert code == 1
    assert "Finished 2 of 4 (50%; 95% interval 15% to 85%)" in out
    assert "1 × GoalFailed in =m: Trouble() (seeds: 1)" in out
    assert "1 × crashed with signal 9 (seeds: 3)" in out
    assert "[4/4]" in err
    assert [(run["outcome"], run["restarts"], run["frames"] is None) for run in runs()] == [
        ("done", 0, False),
        ("failed", 0, True),
        ("done", 1, False),
        ("crashed", 2, True),
    ]
    assert '"resumed"' in Path("out/runs/seed2/trace.jsonl").read_text()

    before = runs()[:3]
    code, out, err = ledgehop("batch", *PLAY, "--seeds", "3", "--csv")
    assert (runs(), "seed 0" in err) == (before, False)
    rows = list(csv.DictReader(out.splitlines()))
    assert [row["outcome"] for row in rows] == ["done", "failed", "done"]
    assert rows[1]["message"].startswith("'=m: wanted")
    assert int(rows[0]["split:start_game"]) < int(rows[0]["frames"])

    Path("trouble.py").write_text(TROUBLE + "# changed")
    code, _, err = ledgehop("batch", *PLAY)
    assert (code, "other arguments or files" in err) == (2, True)
    assert Path("out/runs/seed0/result.json").exists()


def test_a_wedged_run_is_restarted(ledgehop):
    code, out, _ = ledgehop("batch", *PLAY, "--first-seed", "4", "--seeds", "1", "--patience", "12", "--json")
    assert (code, json.loads(out)["runs"][0]["restarts"]) == (0, 1)


def test_a_killed_batch_leaves_no_process_and_resumes(ledgehop):
    arguments = ["batch", *PLAY, "--first-seed", "4", "--seeds", "1"]
    with subprocess.Popen([sys.executable, "-m", "ledgehop", *arguments], stderr=subprocess.DEVNULL) as batch:
        try:
            eventually(Path("4").exists)
            code, _, err = ledgehop(*arguments)
            assert (code, "in use" in err) == (2, True)
        finally:
            batch.kill()
    with FileLock("out/runs/seed4/run.lock", timeout=60):
        pass
    assert ledgehop(*arguments)[0] == 0
    assert '"resumed"' in Path("out/runs/seed4/trace.jsonl").read_text()


def test_compare_pairs_two_settings_and_believes_the_referee(ledgehop):
    verdict = {"frames": 1, "badge_frames": [], "hall_of_fame_frame": None, "replay_cpu_seconds": 1}
    Path("referee.py").write_text(f"print({json.dumps(verdict)!r})")
    sides = ["m.py", "--starter Cinderpup", "--until", "start_game"]
    code, out, _ = ledgehop("compare", *sides, "--seeds", "1", "--referee", "referee.py", "--out", "out")
    assert code == 0
    assert "A: ledgehop play --until start_game --mission m.py" in out
    assert out.count("1 × the referee saw another run") == 2
    assert json.loads(Path("out/runs/B/seed0/run.json").read_bytes())["starter"] == "Cinderpup"


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["batch", "--until", "beat_wrn", "--jobs", "1"], "did you mean 'beat_wren'"),
        (["batch", "--seed", "3"], "use --seeds and --first-seed"),
        (["batch", "--out", "."], "holds other files"),
        (["batch", "--out", "m.py"], "cannot use m.py"),
        (["batch", "--referee", "nobody.py"], "no referee script"),
        (["batch", "--json", "--csv"], "choose --json or --csv"),
        (["compare", "--starter", "Puddlet", "m.py"], "stands in quotes"),
        (["compare", "starter=Puddlet", "m.py"], "neither a mission file"),
        (["compare", "m.py", "--starter 'Puddlet"], "No closing quotation"),
    ],
)
def test_bad_input_gets_one_message(ledgehop, arguments, complaint):
    code, out, err = ledgehop(*arguments)
    assert (code, out, err.count("error: ")) == (2, "", 1)
    assert complaint in err


def test_a_cluster_that_loses_a_worker_gives_the_same_results(ledgehop, tmp_path):
    pytest.importorskip("distributed", reason="needs the cluster extra")
    arguments = ["batch", "--mission", "m.py", "--first-seed", "4", "--seeds", "2"]
    (elsewhere := tmp_path / "elsewhere").mkdir()
    with ExitStack() as stack:

        def start(*words):
            command = [sys.executable, "-m", *words]
            folder, environment = (".", None) if words[0] == "ledgehop" else (elsewhere, {"TMPDIR": str(elsewhere)})
            process = subprocess.Popen(
                command, cwd=folder, env=os.environ | (environment or {}), stderr=subprocess.DEVNULL
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        start("distributed.cli.dask_scheduler", *local, "--port", "0", "--scheduler-file", "scheduler.json")
        eventually(lambda: (file := elsewhere / "scheduler.json").exists() and file.read_text().endswith("}"))
        address = json.loads((elsewhere / "scheduler.json").read_text())["address"]
        workers = [start("distributed.cli.dask_worker", address, *local, "--no-nanny", "--nthreads", "1") for _ in "ab"]
        batch = start("ledgehop", *arguments, "--scheduler", address, "--out", "cluster")
        eventually(Path("4").exists)
        [busy] = [worker for worker in workers if worker.pid == int(Path("4").read_text())]
        busy.kill()
        assert batch.wait(120) == 0

    assert '"resumed"' in Path("cluster/runs/seed4/trace.jsonl").read_text()
    assert not list(elsewhere.glob("ledgehop-*"))
    assert ledgehop(*arguments, "--out", "local")[0] == 0
    here, there = ([run | dict.fromkeys(MACHINE) for run in runs(folder)] for folder in ("local", "cluster"))
    assert here == there
    for log in ("runs/seed4/inputs.jsonl", "runs/seed5/inputs.jsonl"):
        assert Path("local", log).read_bytes() == Path("cluster", log).read_bytes()


EDITOR = """
import os
from pathlib import Path
from ledgehop.goals import Goal

class Edit(Goal):
    '''While seed 1 plays, somebody appends to a file, once.'''

    def run(self, ctx):
        if ctx.seed == 1 and (order := Path("edit")).exists():
            name, _, text = order.read_text().partition(" ")
            order.unlink()
            Path(name).write_bytes(Path(name).read_bytes() + text.encode())
"""


@pytest.mark.parametrize("name", ["m.py", "editor.py", "mine"])
def test_a_file_edited_meanwhile_stops_the_batch_and_taints_no_result(ledgehop, early, name):
    Path("editor.py").write_text(EDITOR)
    Path("m.py").write_text("from editor import Edit\nMISSION_NAME = 'm'\nGOALS = [Edit()]\n")
    Path("mine").write_bytes(save_game(early, None))
    Path("edit").write_text(f"{name} # edited")
    original, batch = Path(name).read_bytes(), ["batch", *PLAY, "--save", "mine", "--seeds", "3", "--jobs", "1"]
    code, out, err = ledgehop(*batch)
    assert (code, out, f"{name} changed while" in err) == (2, "", True)
    assert [path.parent.name for path in Path("out").rglob("result*")] == ["seed0"]

    Path(name).write_bytes(original)
    code, _, err = ledgehop(*batch)
    assert (code, "seed 0" in err, "seed 1" in err) == (0, False, True)
    assert Path("out/runs/seed1/trace.jsonl").stat().st_mtime_ns > Path(name).stat().st_mtime_ns
    assert '"resumed"' not in Path("out/runs/seed1/trace.jsonl").read_text()


def test_a_file_that_is_saved_unchanged_costs_only_the_runs_in_play(ledgehop):
    Path("editor.py").write_text(EDITOR)
    Path("m.py").write_text("from editor import Edit\nMISSION_NAME = 'm'\nGOALS = [Edit()]\n")
    Path("edit").write_text("m.py")
    assert ledgehop("batch", *PLAY, "--first-seed", "1", "--seeds", "1")[0] == 0
    assert [run["outcome"] for run in runs()] == ["done"]
