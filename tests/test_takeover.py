"""What a person plays is kept: over a hand-back, a reload, an interruption and a resume."""

import asyncio
import json
import signal
import subprocess
import sys
from dataclasses import dataclass

import pytest
from watching import command, events_of, socket_url, until, watched

from ledgehop.core.errors import Stuck
from ledgehop.core.prompts import Choice, Free
from ledgehop.goals import Goal
from ledgehop.missions import storyline
from ledgehop.probes import open_probe
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.files import Checkpoint
from ledgehop.runner.folder import last_checkpoint

aiohttp = pytest.importorskip("aiohttp", reason="needs the watch extra")

IDLE = """
import os
from ledgehop.goals import Goal

class Idle(Goal):
    def run(self, ctx):
        while "IDLE" in os.environ:
            print("idling", flush=True)
            ctx.game.idle(600)

MISSION_NAME, GOALS = "idle", [Idle()]
"""
FROM_PYTHON = """
from ledgehop.cartridge import practice_cartridge
from ledgehop.missions import load_mission
from ledgehop.runner import open_run, run_mission
from ledgehop.watch import Viewer, ViewerSettings

with Viewer(ViewerSettings(page_port=0, wait=True)) as viewer, open_run(practice_cartridge(), "run") as ctx:
    with viewer.attached(ctx):
        run_mission(load_mission("idle.py").goals, ctx, "idle")
"""
PLAY = ["play", "--mission", "idle.py", "--run-dir", "run"]


async def open_the_menu(url, then):
    """The page stays open, with the pad, until `then` returns."""
    async with aiohttp.ClientSession() as session, session.ws_connect(socket_url(url)) as page:

        async def sees(check):
            async with asyncio.timeout(60):
                while not (isinstance(data := (await page.receive()).data, str) and check(json.loads(data))):
                    pass

        await sees(lambda news: any(goal["state"] == "running" for goal in news.get("goals", ())))
        await page.send_json({"do": "take"})
        for down in (True, False):
            await page.send_json({"do": "press", "button": "start", "down": down})
        await sees(lambda news: news.get("prompt", {}).get("options"))
        await asyncio.to_thread(then)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize(
    "program", [["-m", "ledgehop", *PLAY, "--watch", "--wait"], ["-c", FROM_PYTHON]], ids=["cli", "api"]
)
def test_a_run_that_is_stopped_during_a_takeover_resumes_there(
    practice, scratch, tmp_path, capsys, monkeypatch, program, name
):
    (tmp_path / "idle.py").write_text(IDLE)
    run, number = tmp_path / "run", getattr(signal, name)
    assert command(capsys, "play", "--until", "start_game", "--run-dir", run)[0] == 0
    with monkeypatch.context() as patch:
        patch.setenv("IDLE", "1")
        # A shell's background job would hand SIGINT down as ignored, and nohup SIGHUP.
        process = subprocess.Popen(
            [sys.executable, *program],
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        )
    with process:
        try:
            url = process.stdout.readline().split()[-1]
            asyncio.run(open_the_menu(url, lambda: (process.send_signal(number), process.wait(60))))
        finally:
            process.kill()

    [handback], (checkpoint, _) = events_of(run, "handback"), last_checkpoint(run)
    assert checkpoint.frame == handback["frame"]
    with open_probe(practice, run=run) as ctx:
        assert isinstance(ctx.game.prompt(), Choice)
    for reader in ("status", "report", "replay"):
        assert command(capsys, reader, run)[0] == 0
    played = (run / "inputs.jsonl").read_bytes()[: checkpoint.log_bytes]
    assert command(capsys, *PLAY)[0] == 0
    assert (run / "inputs.jsonl").read_bytes().startswith(played)
    assert "ends in the recorded game" in command(capsys, "replay", run)[1]


@dataclass
class StuckUntilReloaded(Goal):
    max_retries = 2
    frame_budget = 10**9

    def run(self, ctx):
        while "handback" not in ctx.progress.counts:
            ctx.game.idle(10)
        if not ctx.progress.counts["reloads"]:
            raise Stuck("stalled")


def test_a_reload_goes_back_no_further_than_a_hand_back(practice, tmp_path, capsys):
    with open_run(practice, tmp_path, saves=lambda _: False) as ctx:
        run_mission(storyline("practice")[0].goals, ctx, "start_game")
        ctx.sinks.append(lambda event: event["event"] == "handback" and ctx.progress.counts.update(handback=1))
        with watched(ctx, {"wait": [StuckUntilReloaded()]}, page_port=0, wait=True) as run:
            asyncio.run(open_the_menu(run.viewer.url, lambda: None))
            until(lambda: "goal_done" in run.kinds())
        assert isinstance(ctx.game.prompt(), Free)
    [handback], [reload] = events_of(tmp_path, "handback"), events_of(tmp_path, "reload")
    assert reload["frame"] == handback["frame"]
    *_, at_the_hand_back, _ = sorted((tmp_path / "checkpoints").iterdir())
    assert Checkpoint.read(at_the_hand_back)[0].counts["handback"] == 1  # listeners come before the checkpoint
    assert "ends in the recorded game" in command(capsys, "replay", tmp_path)[1]
