"""Whole commands on Emerald: a save's clock through a resume and a replay, and the one-button agent."""

import json
import time
from pathlib import Path

import pytest

from ledgehop.emulators.cartridge_clock import present
from ledgehop.runner.folder import read_header
from ledgehop.runner.saves import save_game

pytestmark = pytest.mark.usefixtures("scratch")


def test_a_run_from_a_save_keeps_its_own_clock(ledgehop, play, emerald, monkeypatch):
    Path("game.gba").write_bytes(emerald.data)
    Path("my.sav").write_bytes(save_game(play(emerald), None))
    command, earliest = ("do", "game.gba", "--save", "my.sav", "--run-dir", "run", "go to Littleroot Town"), present()
    assert ledgehop(*command)[0] == 0
    assert earliest <= (began := read_header(Path("run")).clock) <= present()

    tomorrow = time.time() + 24 * 60 * 60
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert ledgehop(*command, "go to Route 101")[0] == 0
    code, said, _ = ledgehop("replay", "run", "--cartridge", "game.gba")
    assert (code, "ends in the recorded game" in said, read_header(Path("run")).clock) == (0, True, began)


@pytest.mark.parametrize("game", ["firered", "emerald"])
def test_single_presses_and_their_advisers_win_the_starter(ledgehop, request, game):
    Path("game.gba").write_bytes(request.getfixturevalue(game).data)
    options = ("--mode", "buttons", "--model", "scripted", "--until", "start_game", "--max-decisions", 700)
    assert ledgehop("agent", "game.gba", *options, "--run-dir", "run")[0] == 0
    assert list(json.loads(Path("run/summary.json").read_bytes())["presses"]) == ["model"]
    trace = Path("run/trace.jsonl").read_text(encoding="utf-8")
    assert "The way to the objective" in trace and "Against " in trace
