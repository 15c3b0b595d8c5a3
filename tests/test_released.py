"""What a user has from the release still works: programs that follow its docs, and all that it stored.

`released/stored.tar.xz` was written by commit 0a54c47 on the practice game. Its runs belong to the first build of
that cartridge, which stays shipped for their sake.
"""

import importlib
import json
import re
import tarfile
from pathlib import Path

import numpy as np
import pytest
from examples import blocks, run_examples, save_files
from owners import changes

from ledgehop.cartridge import practice_cartridge
from ledgehop.goals import BuyGoal, HealGoal
from ledgehop.probes import open_probe
from ledgehop.runner import run_mission
from ledgehop.tools import Locations

RELEASED = Path(__file__).parent / "released"
_GUIDES = dict(re.findall(r"^## (\w+)\n(.*?)(?=^## |\Z)", (RELEASED / "examples.md").read_text("utf-8"), re.M | re.S))
_NAMES = {
    "ledgehop.agents": "Baseline Ending Model Objective Objectives Offer OfferKind Outcome Pilot Presses Question Reply"
    " Rescuer ServedModel Settings Stopped run_agent scripted_choice",
    "ledgehop.cartridge": "Cartridge load_cartridge load_save practice_cartridge",
    "ledgehop.core.clock": "TakenOver",
    "ledgehop.core.errors": "BadInput GoalFailed NavigationError Stuck",
    "ledgehop.core.battle": "BattleState Fight Rules Run Switch UseItem",
    "ledgehop.core.maps": "Role",
    "ledgehop.missions": "Mission any_order check_mission choice load_mission maybe number storyline",
    "ledgehop.probes": "Change Resident Survey draw_image draw_text find_changes open_probe read_catalog read_model"
    " residents rewinding survey_cities write_model",
    "ledgehop.runner": "MissionContext open_run run_mission",
    "ledgehop.tools": "Destination Locations MissionContext NavigationError Policy Strategy buy catch chance_against"
    " decide_action go heal make_room sell settle swap talk_to teach train travel use_field_move use_item",
    "ledgehop.tools.autobattle": "Outlook Strategy Weighed best_lead choose_replacement contenders decide_action"
    " outlook win_chance",
    "ledgehop.tools.knowledge": "Knowledge",
    "ledgehop.watch": "Viewer ViewerSettings",
    "ledgehop.watch.report": "write_report",
}


@pytest.fixture
def stored(scratch):
    with tarfile.open(RELEASED / "stored.tar.xz") as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has no filters
        archive.extractall()
    Path("vale.gb").write_bytes(practice_cartridge().data)


def lines(out, word):
    return [line.split(maxsplit=2)[2] for line in out.splitlines() if f"  {word} " in line]


@pytest.mark.parametrize("guide", ["missions", "mapping", "runs", "watching", "explaining"])
def test_the_examples_print_what_they_showed(shell, guide):
    save_files(_GUIDES[guide])
    run_examples(shell, _GUIDES[guide])


@pytest.mark.parametrize("guide", ["agents", "lab", "rl"])
def test_the_scripts_run(shell, guide):
    if guide == "rl":
        pytest.importorskip("gymnasium", reason="needs the gym extra")
    for source in blocks(_GUIDES[guide], "python"):
        Path("script.py").write_text(source, encoding="utf-8")
        code, output = shell("ledgehop check script.py" if "GOALS" in source else "python script.py")
        assert (code, bool(output)) == (0, True), output


@pytest.mark.parametrize(("module", "names"), _NAMES.items(), ids=list(_NAMES))
def test_the_names_that_the_docs_showed(module, names):
    assert [name for name in names.split() if not hasattr(importlib.import_module(module), name)] == []


def test_a_run_folder_is_read_and_carried_on(stored, ledgehop):
    for command in ("status", "report", "trace", "replay"):
        assert ledgehop(command, "run")[::2] == (0, "Using Practice\n" * (command == "status")), command
    before = Path("run/game.sav").read_bytes()
    code, out, _ = ledgehop("play", "--run-dir", "run")
    assert (code, lines(out, "done")[0].partition(":")[0], "Badges: 2" in out) == (0, "beat_corwin", True)
    assert Path("run/previous.sav").read_bytes() == before
    assert ledgehop("replay", "run")[0] == 0


def test_a_chain_that_it_played_as_one_goal_is_not_played_again(stored, ledgehop):
    code, out, _ = ledgehop("play", "--mission", "chained.py", "--run-dir", "chained")
    assert (code, "Every goal was done already" in out) == (0, True)


def test_chores_are_added_to(stored, ledgehop):
    chores = "buy 9 Tonic", "heal", "sell a Tonic"
    code, out, _ = ledgehop("do", "vale.gb", "--save", "mine.sav", "--run-dir", "chores", *chores)
    assert (code, lines(out, "done")) == (0, ["chores: SellSome(item='Tonic')"])
    assert any(re.fullmatch(r"Bag: Tonic \d → 8", line) for line in changes(out))


def test_a_batch_keeps_its_runs_and_takes_more(stored, ledgehop):
    logs = [path.read_bytes() for path in sorted(Path("batch").glob("runs/*/inputs.jsonl"))]
    code, out, _ = ledgehop("batch", "--until", "start_game", "--seeds", 3, "--jobs", 1, "--out", "batch", "--json")
    assert (code, json.loads(out)["finished"]) == (0, 3)
    assert [path.read_bytes() for path in sorted(Path("batch").glob("runs/*/inputs.jsonl"))][:2] == logs


def test_probe_files_match_the_game_and_are_played_by(stored, ledgehop):
    assert ledgehop("probe", "city", "Fernby", "--data", "my-data", "--check")[0] == 0
    with open_probe(practice_cartridge(), after="start_game") as ctx:
        ctx.locations = Locations.load(ctx.game, Path("my-data"))
        run_mission([BuyGoal("Tonic", 2, "Fernby"), HealGoal("Fernby")], ctx, "errand")
        assert ctx.game.bag()[ctx.game.dex.items["Tonic"]] == 2


def test_a_demonstration_plays_the_same_again(stored):
    gymnasium = pytest.importorskip("gymnasium", reason="needs the gym extra")
    [demo] = map(np.load, Path("demos").glob("*.npz"))
    start = "batch/runs/seed0"  # the opening as that release played it, since the luck depends on the very frame
    with gymnasium.make("ledgehop.rl:Ledgehop-v0", start=start, goal="Post Office") as env:
        observation, _ = env.reset(seed=0)
        for vector, action in zip(demo["vector"], demo["taken"], strict=True):
            assert np.allclose(observation["vector"], vector)
            observation, _, reached, _, _ = env.step(action)
    assert reached
