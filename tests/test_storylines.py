"""A user's own storyline, and the policy that a run is played under."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from owners import Owner, ledgehop

from ledgehop.core.errors import BadInput
from ledgehop.goals.base import Origin
from ledgehop.lab.inputs import Inputs, fingerprint
from ledgehop.lab.jobs import Job
from ledgehop.lab.parcels import pack, play_parcel
from ledgehop.missions import practice as practice_missions
from ledgehop.missions import storyline
from ledgehop.missions.adapting import catch_up

pytestmark = pytest.mark.usefixtures("scratch")

ROOT = Path(__file__).parent.parent
TELL = """
from dataclasses import dataclass
from ledgehop.goals import Goal
from ledgehop.tools import Policy

class Bold(Policy): ...
class Meek(Policy): ...

@dataclass
class Tell(Goal):
    def run(self, ctx):
        print(f"<{ctx.progress.mission} {type(ctx.policy).__name__}>")
"""


def write(sequence, policy="", **missions):
    """Each mission is its goals, or a pair of those and its policy."""
    (folder := Path("tale")).mkdir(exist_ok=True)
    head = "from ledgehop.goals import *\nfrom .parts import *\n"
    (folder / "parts.py").write_text(TELL)
    (folder / "__init__.py").write_text(f"{head}MISSION_SEQUENCE = {sequence!r}\nPOLICY = {policy or None}")
    for name, mission in missions.items():
        goals, own = (mission, None) if isinstance(mission, str) else mission
        (folder / f"{name}.py").write_text(f"{head}MISSION_NAME = {name!r}\nGOALS = [{goals}]\nPOLICY = {own}")
    return folder


def test_a_sequence_mixes_shipped_missions_with_the_users_and_the_users_come_first():
    write(["start_game", "shop", "beat_wren"], shop="BuyGoal('Tonic')", beat_wren="HealGoal()")
    origins = {each.name: {goal.origin for goal in each.goals} for each in storyline("practice", name="tale")}
    assert origins == {"start_game": {Origin.STORYLINE}, "shop": {Origin.USER}, "beat_wren": {Origin.USER}}


def test_a_bare_word_is_the_shipped_storyline_and_a_path_is_a_folder():
    write(["start_game"]).rename("practice")
    assert (len(storyline("practice", name="practice")), len(storyline("practice", name="./practice"))) == (4, 1)


def test_it_is_played_and_carried_on_and_status_follows_it():
    write(["start_game", "shop", "walk"], shop="BuyGoal('Tonic')", walk="NavigateGoal('Route 1')")
    run = "checkpoints/practice-tale-seed0"
    for until, ahead in (("start_game", "shop"), ("shop", "walk"), ("walk", None)):
        assert ledgehop("play", "--storyline", "tale", "--until", until, "--run-dir", run).code == 0
        assert json.loads(ledgehop("status", run, "--storyline", "tale", "--json").out)["next_mission"] == ahead


def test_a_save_needs_no_opening_and_a_new_game_does(midway, practice, tmp_path):
    write(["beat_wren", "shop"], shop="BuyGoal('Aloe')")
    assert "none of these missions begins a game" in ledgehop("play", "--storyline", "tale").err
    out = Owner(practice, tmp_path).saves(midway).succeeds("play", "--storyline", "tale")
    assert ("done     shop: BuyGoal" in out, "done     beat_wren" in out) == (True, False)


def test_a_champion_plays_only_the_users_missions(early, monkeypatch):
    write(["start_game", "beat_wren", "shop"], shop="BuyGoal('Aloe')")
    monkeypatch.setattr(early.game, "champion", lambda: True)
    assert [len(each.goals) for each in catch_up(storyline("practice", name="tale"), early)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("policy", "played_under"), [("", ["Meek", "Meek", "Meek"]), ("Bold()", ["Bold", "Meek", "Bold"])]
)
def test_the_runs_policy_governs_but_for_a_mission_with_its_own(policy, played_under):
    write(["start_game", "a", "b", "c"], policy, a="Tell()", b=("Tell()", "Meek()"), c="Tell()")
    code, out, _ = ledgehop("play", "--storyline", "tale", "--run-dir", "run", "--no-reload")
    assert code == 0
    assert [line for line in out.splitlines() if line.startswith("<")] == [
        f"<{name} {policy}>" for name, policy in zip("abc", played_under, strict=True)
    ]
    header = json.loads(Path("run/run.json").read_bytes())
    assert (header["policy"], header["reloads"]) == (f"{played_under[0]}()", False)


@pytest.mark.parametrize("command", ["play", "check"])
@pytest.mark.parametrize(
    ("sequence", "policy", "shop", "message"),
    [
        (["start_game", "shopp"], "", "", "MISSION_SEQUENCE: there is no mission 'shopp'; did you mean 'shop'?"),
        (["start_game", "beat_wern"], "", "", "did you mean 'beat_wren'"),
        ("start_game", "", "", "must define MISSION_SEQUENCE as a list"),
        (["start_game", "shop", "shop"], "", "", "two of the missions to play are named 'shop'"),
        (["start_game"], "Bold", "", "Bold is a class; write POLICY = Bold()"),
        (["start_game", "shop"], "", ("", "'smart'"), "shop.py: POLICY must be an instance of ledgehop.tools.Policy"),
        (["start_game", "beat_wren", "shop"], "", "BuyGaol()", "shop.py, line 4: NameError"),
        (["start_game", "beat_wren", "shop"], "", "BuyGoal('Tonik')", "did you mean 'Tonic'"),
    ],
)
def test_a_faulty_storyline_gets_one_message(command, sequence, policy, shop, message):
    code, _, err = ledgehop(command, "--storyline", write(sequence, policy, shop=shop))
    assert (code, message in err, Path("checkpoints").exists()) == (2, True, False), err


def test_what_is_no_storyline():
    assert (
        "or one of emerald, firered, kanto, pokedex, practice, speedrun"
        in ledgehop("play", "--storyline", "kantoo").err
    )
    assert "needs an __init__.py" in ledgehop("play", "--storyline", ".").err


def test_a_slip_in_a_shipped_sequence(monkeypatch):
    monkeypatch.setattr(practice_missions, "MISSION_SEQUENCE", ["start_game", "beat_wern"])
    code, _, err = ledgehop("play")
    assert (code, "practice/__init__.py, MISSION_SEQUENCE" in err, "did you mean 'beat_wren'" in err) == (2, True, True)


def with_a_landmark():
    write(["start_game", "walk"], walk="NavigateGoal('my spot')")
    Path("spots").mkdir()
    spot = {"name": "my spot", "map": "fernby_town", "stand": [2, 12]}
    Path("spots/landmarks.json").write_text(json.dumps({"cities": {"fernby": [spot]}}))
    return "play", "--storyline", "tale", "--data=spots"


@pytest.mark.parametrize("file", ["tale/walk.py", "tale/parts.py", "spots/landmarks.json"])
def test_the_files_in_its_folders_count_in_a_batchs_identity(file):
    command = with_a_landmark()
    before, inputs = fingerprint(command), Inputs(command)
    Path(file).write_text(Path(file).read_text() + "\n")
    assert fingerprint(command) != before
    with pytest.raises(BadInput, match=f"{file} changed"):
        inputs.require_unchanged()


def test_its_folders_travel_to_a_cluster(tmp_path, monkeypatch):
    parcel = pack(Job(with_a_landmark(), 0, tmp_path / "run"), "storyline")
    (elsewhere := tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(elsewhere)
    monkeypatch.setattr("tempfile.tempdir", str(elsewhere))
    for folder in ("tale", "spots"):
        (tmp_path / folder).rename(tmp_path / f"{folder} is gone")
    result, _ = play_parcel(parcel, lambda: False)
    assert (result.outcome, list(result.splits)) == ("done", ["start_game", "walk"])


@pytest.mark.parametrize("module", ["goals.base", "tools.gamedata", "missions.kanto", "probes.city"])
def test_a_top_folder_is_imported_by_its_full_name_only(module):
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    ended = subprocess.run([sys.executable, "-c", f"import {module}"], env=environment, capture_output=True, text=True)
    assert ended.stderr.strip().endswith(f"import it as ledgehop.{module.partition('.')[0]}")
