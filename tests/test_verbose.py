"""`--verbose`, and what else reaches the standard error."""

import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from watching import events_of

pytestmark = pytest.mark.usefixtures("scratch")
PLAY = [sys.executable, "-m", "ledgehop", "play", "--until", "start_game", "--run-dir", "run"]
NOISY = """
from ledgehop.goals import Goal

class Noisy(Goal):
    def run(self, ctx):
        ctx.note("odd\\x1b[2J", **{"said\\r": "a\\x1b]0;b\\nc", "png": "PICTURE", "level": 3, "long": "x" * 9999})

MISSION_NAME, GOALS = "noisy", [Noisy()]
"""


def test_events_go_to_the_standard_error_as_text_and_change_nothing(ledgehop):
    Path("m.py").write_text(NOISY)
    code, out, shown = ledgehop("play", "--mission", "m.py", "--run-dir", "run", "--verbose")
    log, events = Path("run/inputs.jsonl").read_bytes(), events_of(Path("run"))
    assert ledgehop("play", "--mission", "m.py", "--run-dir", "run", "--fresh") == (code, out, "")
    assert Path("run/inputs.jsonl").read_bytes() == log

    lines = shown.removesuffix("\n").split("\n")
    kinds = [event["event"].partition("\x1b")[0] for event in events[1:]]
    assert [line.split()[2] for line in lines] == kinds[: len(lines)]
    assert re.search(r"goal_done +mission=noisy goal=Noisy\(\)$", lines[-1])
    assert all(line.isprintable() and len(line) < 1000 for line in lines)
    assert ("level=3" in shown, "PICTURE" in shown) == (True, False)


def test_a_model_s_decisions_are_shown_without_its_prompt(ledgehop):
    _, _, shown = ledgehop("agent", "--model", "scripted", "--max-decisions", 2, "--verbose")
    assert (bool(re.search(r" decision +number=", shown)), "instructions=" in shown) == (True, False)


def on_a_terminal(*, errors):
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "200", "PYTHONUTF8": "1"}
    with subprocess.Popen([*PLAY, "--verbose"], stdout=terminal, stderr=errors or terminal, env=environment):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    return shown.decode()


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_the_status_line_is_erased_before_each_event():
    lines = [line.rpartition("\r\x1b[2K")[2] for line in on_a_terminal(errors=None).split("\r\n")]
    events = [re.sub(r"\x1b\[[\d;]*m", "", line) for line in lines if "goal_started" in line]
    assert len(events) == len(events_of(Path("run"), "goal_started")) > 0
    assert all(re.match(r"\d:\d\d:\d\d +\d+ goal_started", line) for line in events)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX terminal")
def test_events_follow_a_redirection_past_the_status_line():
    with Path("errors").open("w") as errors:
        assert "goal_started" not in on_a_terminal(errors=errors)
    assert ("goal_started" in (text := Path("errors").read_text()), "\x1b" in text) == (True, False)


def test_a_plain_run_prints_no_warning_and_loads_no_statistics():
    ended = subprocess.run([PLAY[0], "-X", "importtime", *PLAY[1:]], capture_output=True, text=True)
    assert [line for line in ended.stderr.splitlines() if not line.startswith("import time:")] == []
    assert (ended.returncode, " sdl2.dll" in ended.stderr, " scipy" in ended.stderr) == (0, False, False)
