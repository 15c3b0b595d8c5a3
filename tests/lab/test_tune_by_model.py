"""`tune --model`, with a mock server. Most runs are made up, and one search plays the practice game."""

import json
import shutil
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path

import pytest

pytest.importorskip("optuna", reason="needs the tune extra")

import model_server
from model_server import prompt_of

from ledgehop.cli import benches
from ledgehop.core.errors import BadInput, Cancelled
from ledgehop.goals import BuyGoal, HealGoal
from ledgehop.lab.jobs import Result
from ledgehop.lab.tuned_output import write_mission
from ledgehop.missions import load_mission, storyline
from ledgehop.runner import open_run, run_mission

serve = model_server.serve

HEAD = 'from ledgehop.goals import *\nMISSION_NAME = "m"\n'
SHOPPING = 'GOALS = [BuyGoal("Tonic", 6, "Fernby"), HealGoal(), FetchParcelGoal()]\n'
EFFORT = ("--seeds=4", "--confirm=6", "--recheck=4", "--out=out")
RECHECK = range(10, 14)


def says(do, reason="why", **blanks):
    return {"reason": reason, "edit": {"do": do, **blanks}}


@pytest.fixture(scope="module")
def some_run(practice, tmp_path_factory):
    with open_run(practice, folder := tmp_path_factory.mktemp("run")) as ctx:
        [opening] = storyline("practice", "start_game")
        run_mission(opening.goals, ctx, opening.name)
    return folder


class Landscape:
    """Each Tonic takes time, and with one alone, odd seeds fail. A rest pays only on the seeds of the recheck."""

    def __init__(self, some_run, limit):
        self.some_run, self.limit, self.jobs = some_run, limit, []

    def room(self):
        return 1

    def submit(self, job):
        if len(self.jobs) == self.limit:
            raise Cancelled("interrupted")
        self.jobs.append(job)
        options = dict(word.split("=") for word in job.command if "=" in word)
        if "--storyline" in options:
            missions = storyline("practice", options.get("--until"), name=options["--storyline"])
        else:
            missions = [load_mission(job.command[-1])]
        goals = [goal for mission in missions for goal in mission.goals]
        tonics = sum(goal.quantity for goal in goals if isinstance(goal, BuyGoal))
        rests = sum(isinstance(goal, HealGoal) for goal in goals)
        if tonics == 20:
            raise BadInput("the bag is too small")
        shutil.copytree(self.some_run, job.folder, dirs_exist_ok=True)
        done = {"outcome": "done", "frames": 6000 + 600 * tonics + rests * (-60 if job.seed in RECHECK else 60)}
        failed = {"outcome": "failed", "cause": "out of Tonics"}
        (future := Future()).set_result(Result(seed=job.seed, **failed if tonics == 1 and job.seed % 2 else done))
        return future

    def collect(self, job, future):
        return future.result()


@pytest.fixture
def tune(ledgehop, monkeypatch, some_run):
    def tune(server, *arguments, limit=None, code=0):
        crew = Landscape(some_run, limit)
        monkeypatch.setattr(benches, "hire", lambda *_: nullcontext(crew))
        ended, _, err = ledgehop("tune", "--model=tiny", "--url", server.url, *EFFORT, *arguments)
        assert ended == code, err
        return err if code else json.loads(Path("out/results.json").read_bytes()), crew.jobs

    Path("m.py").write_text(HEAD + SHOPPING)
    return tune


def fates(results):
    return [[each["fate"] for each in mission["proposals"]] for mission in results["missions"]]


def test_each_proposal_is_checked_raced_and_rechecked(tune, serve):
    code = "'); import os; os.mkdir('owned') #"
    server = serve(
        "ollama",
        says("goal 3: drop"),
        says("goal 1: change city", to=code),
        says("goal 2: move", before="goal 3"),
        says("goal 1: lower quantity", to=1),
        says("goal 2: drop"),
        says("goal 1: raise quantity", to=20),
        says("goal 1: lower quantity", to=1),
        says("goal 1: lower quantity", code, to=3),
    )
    results, _ = tune(server, "m.py", "--trials=5")
    assert fates(results) == [["refused", "lost", "unconfirmed", "refused", "kept"]]
    first, _, _, by_play, last = results["missions"][0]["proposals"]
    assert (len(first["complaints"]), first["complaints"][-1]) == (3, "it changes nothing")
    assert (by_play["complaints"], last["complaints"]) == (["the bag is too small"], ["that mission was tried already"])
    assert "that mission was tried already" in prompt_of(server.chats[-1])
    assert "drop HealGoal(): gains 1.0 s on 4 seeds, and loses 1.0 s on others" in prompt_of(server.chats[-1])
    assert (results["adopted"], results["confirmation"]["better"]) == (True, "B")
    assert [run["seed"] for run in results["confirmation"]["b"]["runs"]] == list(range(4, 10))
    assert load_mission("m_tuned.py").goals[0] == BuyGoal("Tonic", 3, "Fernby")
    assert (last["reason"], "owned" in Path("m_tuned.py").read_text(), Path("owned").exists()) == (code, False, False)


def test_the_complaints_of_check_go_back_to_the_model_with_the_failed_runs(tune, serve):
    Path("m.py").write_text(HEAD + SHOPPING.replace('"Tonic", 6, "Fernby"', '"Big Tonic", 1, "Saltmere"'))
    server = serve("openai", says("goal 1: change city", to="Fernby"), says("goal 1: raise quantity", to=2))
    results, _ = tune(server, "m.py", "--trials=1")
    assert fates(results) == [["kept"]]
    asked, again = map(prompt_of, server.chats)
    assert ("2 of 4 runs finished" in asked, "out of Tonics" in asked, "does not sell" in asked) == (True, True, False)
    assert "does not sell Big Tonic" in again


def test_a_search_resumes_with_the_answers_and_the_runs_that_it_has(tune, serve):
    answers = says("goal 1: lower quantity", to=4), says("goal 1: lower quantity", to=2)
    server = serve("ollama", answers[0], *[(500, {}, {})] * 4, answers[1])
    _, first = tune(server, "m.py", "--trials=2", limit=10, code=130)
    err, second = tune(server, "m.py", "--trials=2", code=1)
    assert "the same command carries on" in err
    results, third = tune(server, "m.py", "--trials=2")
    assert (fates(results), len(server.chats)) == ([["kept", "kept"]], 6)
    server.answers.extend(answers)
    unbroken, jobs = tune(server, "m.py", "--trials=2", "--fresh")
    assert (unbroken, jobs, len(server.chats)) == (results, [*first, *second, *third], 8)


def test_a_storyline_is_revised_mission_by_mission(tune, serve):
    Path("tale").mkdir()
    Path("tale/__init__.py").write_text('MISSION_SEQUENCE = ["start_game", "m", "odd", "beat_wren", "beat_corwin"]')
    Path("tale/m.py").write_text(HEAD + SHOPPING)
    Path("tale/odd.py").write_text(HEAD.replace('"m"', '"odd"') + "GOALS = [HealGoal()] * 2")
    server = serve("ollama", says("goal 1: lower quantity", to=2), says("goal 1: drop"))
    results, jobs = tune(server, "--storyline=tale", "--until=beat_wren", "--trials=1")
    assert ([each["name"] for each in results["missions"]], fates(results)) == (["m", "beat_wren"], [["kept"]] * 2)
    assert all(job.start is not None for job in jobs if job.group.startswith("trial"))
    before, after = (storyline("practice", name=name) for name in ("tale", "tale_tuned"))
    assert (after[1].goals[0].quantity, after[3].goals) == (2, before[3].goals[1:])
    assert {goal.origin for goal in after[3].goals} == {before[3].goals[0].origin}


@pytest.mark.parametrize(
    ("goals", "arguments", "complaint"),
    [
        ("GOALS = [HealGoal() for _ in 'ab']", ["--model=random"], "one list, written out"),
        ("GOALS = [HealGoal()]\nGOALS += GOALS", ["--model=random"], "one list, written out"),
        (f"GOALS = [{'HealGoal(), ' * 101}]", ["--model=random"], "the limit is 100"),
        (SHOPPING, ["--url=http://127.0.0.1:1"], "go with --model"),
        (SHOPPING, ["--rescue", "--model=random"], "marks nothing as open"),
    ],
    ids=range(5),
)
def test_bad_input_is_refused_before_play(ledgehop, goals, arguments, complaint):
    Path("m.py").write_text(HEAD + goals)
    code, _, err = ledgehop("tune", "m.py", "--out=out", *arguments)
    assert (code, complaint in err, Path("out").exists()) == (2, True, False), err


@pytest.mark.parametrize(
    "aim",
    ['NavigateGoal("Route 1")', 'NavigateGoal("Route 1", only_if=ItemCondition("Parcel")),  # keep\nHealGoal()'],
    ids=["ends elsewhere", "is skipped"],
)
def test_a_quicker_mission_that_misses_an_aim_is_not_kept(ledgehop, serve, aim):
    Path("m.py").write_text(f"{HEAD}GOALS = [FetchParcelGoal(),\n{aim}]")
    server = serve("ollama", says("goal 2: move", before="goal 1"))
    effort = ("--trials=1", "--seeds=1", "--jobs=1", "--json")
    code, out, err = ledgehop("tune", "m.py", "--model=tiny", "--url", server.url, *effort)
    assert code == 0, err
    [proposal] = json.loads(out)["missions"][0]["proposals"]
    assert (proposal["fate"], proposal["missed"]) == ("incomplete", [load_mission("m.py").goals[1].key()])
    assert proposal["gain_frames"] > 0
    assert "- goal 1 took" in prompt_of(server.chats[0])
    assert load_mission("m_tuned.py").goals == load_mission("m.py").goals


def test_a_mission_that_begins_the_game_itself_can_be_changed(tune, serve):
    Path("m.py").write_text(HEAD + 'GOALS = [NewGameGoal(), StarterGoal("Puddlet"), GymGoal("Fernby", chance=0.99)]')
    results, _ = tune(serve("ollama", says("goal 3: lower chance", to=50)), "m.py", "--trials=1")
    assert fates(results) == [["lost"]]


def test_with_rescue_the_model_stays_where_it_was_typed(ledgehop, monkeypatch, some_run):
    marked = SHOPPING.replace("6", 'number("n", 6, 5, 6)')
    Path("m.py").write_text(f"from ledgehop.missions import number\n{HEAD}{marked}")
    crew = Landscape(some_run, 1)
    monkeypatch.setattr(benches, "hire", lambda *_: nullcontext(crew))
    ledgehop("tune", "m.py", "--model", "random", "--rescue")
    assert list(crew.jobs[0].command[:4]) == ["play", "--model", "random", "--rescue"]


def test_a_tuned_mission_that_is_tuned_again_has_one_heading_and_one_checksum():
    write_mission(first := Path("first.py"), HEAD + SHOPPING)
    write_mission(second := Path("second.py"), first.read_text())
    assert second.read_bytes() == first.read_bytes()
