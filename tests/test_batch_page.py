"""The page of a real batch, in headless Chromium."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from test_pages import browser, expect, page  # noqa: F401
from watching import MARKUP

from ledgehop.cartridge import first_practice_cartridge, practice_cartridge

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")

HELD = f"""
import os, time
from pathlib import Path
from ledgehop.goals import Goal, GoalFailed

class Held(Goal):
    '''Waits for the test. The first run to get here dies, and with seed 1 it fails.'''
    max_retries, frame_budget = 0, 10**9

    def run(self, ctx):
        if ctx.seed == 1:
            raise GoalFailed({MARKUP!r})
        try:
            Path("died").touch(exist_ok=False)
            os.kill(os.getpid(), 9)
        except FileExistsError:
            while not Path("go").exists():
                ctx.game.idle(10)
                time.sleep(0.02)

MISSION_NAME = "m"
GOALS = [Held()]
"""


def start_batch(*arguments):
    Path("a.gb").write_bytes(practice_cartridge().data)
    Path("b.gb").write_bytes(first_practice_cartridge().data)
    command = [sys.executable, "-m", "ledgehop", "batch", *arguments, "--watch", "--wait"]
    batch = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    return batch, next(line for line in batch.stderr if line.startswith("Watch at")).split()[-1]


def test_one_page_follows_every_run_through_a_restart_to_its_end(scratch, page):  # noqa: F811
    Path("m.py").write_text(HELD)
    batch, url = start_batch("a.gb", "b.gb", "--mission", "m.py", "--seeds", "2", "--jobs", "2")
    with batch:
        try:
            with pytest.raises(HTTPError, match="403") as refusal:
                build_opener(ProxyHandler({})).open(url.partition("?")[0])
            refusal.value.close()
            page.goto(url)
            expect(page.locator(".tile .goal")).to_contain_text(["Held", "Held"])
            expect(page.locator(".tile .note")).to_have_text("1 restart, last: crashed with signal 9")
            expect(page.locator(".game > p")).to_contain_text(["1 playing · 1 waiting"] * 2)
            expect(page.locator(".tile .party li")).to_have_count(2)
            page.wait_for_selector(".tile img")
            assert (
                page.locator(".tile img").first.evaluate("image => image.decode().then(() => image.naturalWidth)")
                == 160
            )

            Path("go").touch()
            expect(page.locator("#status")).to_have_text("Batch over")
            assert batch.wait(60) == 1
        finally:
            batch.kill()
    assert sorted(page.locator(".tile .pill").all_inner_texts()) == ["done", "done", "failed", "failed"]
    expect(page.locator(".tile .note.bad")).to_contain_text([MARKUP] * 2)
    expect(page.locator(".game header b")).to_have_text(["1 of 2 done"] * 2)
    expect(page.locator("#count")).to_have_text("4 of 4 runs ended")


def test_watching_changes_no_input_log_and_makes_no_other_batch(scratch, page, ledgehop):  # noqa: F811
    arguments = ["--until", "start_game", "--seeds", "1"]
    batch, url = start_batch(*arguments, "--out", "watched")
    with batch:
        try:
            page.goto(url)
            expect(page.locator(".tile .pill")).to_have_text("done")
            assert batch.wait(60) == 0
        finally:
            batch.kill()
    assert [ledgehop("batch", *arguments, "--out", folder)[0] for folder in ("watched", "plain")] == [0, 0]
    watched, plain = (Path(folder, "runs/seed0/inputs.jsonl").read_bytes() for folder in ("watched", "plain"))
    assert watched == plain
