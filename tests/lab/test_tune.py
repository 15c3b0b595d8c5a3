"""Marks, the plain missions made from them, and the search: on a made-up landscape, and once on the practice game."""

import json
import random
from concurrent.futures import Future
from pathlib import Path

import pytest

pytest.importorskip("optuna", reason="needs the tune extra")

from ledgehop.lab.bench import Bench
from ledgehop.lab.jobs import Result
from ledgehop.lab.marked_mission import MarkedMission
from ledgehop.lab.racing import Effort
from ledgehop.lab.tuning import Tuner
from ledgehop.missions import load_mission

HEAD = """from ledgehop.goals import *
from ledgehop.missions import any_order, choice, maybe, number

MISSION_NAME = "m"
"""
EVERY_MARK = """
GOALS = [
    HealGoal("Fernby"),  # Pokémon first
    *any_order(
        "errands",
        BuyGoal(choice("ware", "Poké Ball", "Tonic"), number("many", 2, 1, 9)),
        *maybe("gym", GymGoal("Fernby", chance=number("odds", 0.5, 0.1, 0.9))),
        CatchGoal("Pipwing"),
    ),
    *maybe("rest", HealGoal(), default=False),
]
"""


def mission(body, encoding="utf-8", newline="\n"):
    Path("m.py").write_text(HEAD + body, encoding=encoding, newline=newline)
    return MarkedMission(Path("m.py"), ["play"])


def keys(source):
    Path("plain.py").write_text(source, encoding="utf-8")
    return [goal.key() for goal in load_mission("plain.py").goals]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_setting_makes_a_plain_mission_and_the_defaults_make_the_untuned_one(encoding, newline):
    marked = mission(EVERY_MARK, encoding, newline).space
    assert keys(marked.plain(marked.defaults)) == [goal.key() for goal in load_mission("m.py").goals]
    changes = {"ware": "'Tonic'", "many": 7, "gym": False, "rest": True, "errands[3]": 0.0}
    assert marked.plain({**marked.defaults, **changes}) == (
        'from ledgehop.goals import *\n\nMISSION_NAME = "m"\n\nGOALS = [\n    HealGoal("Fernby"),  # Pokémon first\n'
        '    CatchGoal("Pipwing"),\n    BuyGoal("Tonic", 7),\n    HealGoal(),\n]\n'
    )


@pytest.mark.parametrize(
    ("body", "shared"),
    [
        (EVERY_MARK, 1),
        ('GOALS = [HealGoal(), HealGoal(), *maybe("a", HealGoal()), HealGoal()]', 2),
        ('N = number("n", 1, 1, 3)\nGOALS = [HealGoal(), BuyGoal("Tonic", N)]', 0),
        ('GOALS = [HealGoal(), *maybe("a", HealGoal())]\nGOALS.reverse()', 0),
    ],
)
def test_only_what_no_mark_can_change_is_shared(body, shared):
    assert len(keys(mission(body).space.opening())) == shared


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("GOALS = []", "marks nothing as open"),
        ('GOALS = [*maybe("a"), *maybe("a")]', "two marks named 'a'"),
        ('GOALS = [maybe("a", HealGoal())]', "put a * before it"),
        ('GOALS = [BuyGoal("Tonic", number("n", 5, 1, 3))]', "line 5: the default of 'n' is 5"),
        ('GOALS = [BuyGoal("Tonic", number(2, 1, 3, 4))]', "begins with its name"),
        ('GOALS = [BuyGoal("Tonic", number("n", 2, 1, 5, step=2))]', "steps of 2"),
        ('GOALS = [BuyGoal("Tonic", number("n", n, 1, 5)) for n in (1, 2)]', "must be constants"),
        ('GOALS = [*any_order("o", *[HealGoal(), HealGoal()])]', "two or more goals or missions"),
    ],
)
def test_a_bad_mark_is_refused_before_play(ledgehop, body, complaint):
    Path("m.py").write_text(HEAD + body)
    code, _, err = ledgehop("tune", "m.py")
    assert (code, complaint in err) == (2, True), err


@pytest.mark.parametrize(
    ("body", "others"),
    [
        ('*any_order("o", HealGoal(), BuyGoal("Tonic"), BuyGoal("Snare")), *maybe("m", FetchParcelGoal())', 11),
        ('BuyGoal(choice("c", "Tonic", "Snare"), number("n", 3, 1, 5, step=2))', 5),
        ('GymGoal("Fernby", chance=number("n", 0.3, 0.1, 0.7, step=0.1))', 6),
    ],
)
def test_a_small_space_is_listed_whole(body, others):
    marked = mission(f"GOALS = [{body}]").space
    sources = [marked.plain(setting) for setting in (marked.defaults, *marked.alternatives(marked.defaults, others))]
    assert (len(sources), len(set(sources))) == (others + 1, others + 1)
    assert marked.alternatives(marked.defaults, others - 1) is None


def test_a_number_with_no_step_is_not_listed():
    assert (
        mission('GOALS = [GymGoal("Fernby", chance=number("n", 0.3, 0.1, 0.7))]').space.alternatives(["n"], 99) is None
    )


class Landscape:
    """A crew for which fewer Tonics are quicker, but under four fail on every third seed."""

    def __init__(self, width=1, luck=0):
        self.width, self.luck, self.played = width, luck, []

    def room(self):
        return self.width

    def submit(self, job):
        job.folder.mkdir(parents=True, exist_ok=True)
        tonics = sum(goal.quantity for goal in load_mission(job.command[-1]).goals)
        self.played.append((tonics, job.seed))
        frames = (
            9000 + 100 * tonics * (-1 if job.seed >= 100 and self.luck else 1) + random.Random(job.seed).randrange(500)
        )
        fails = 0 < tonics < 4 and job.seed % 3 == 0
        future = Future()
        future.set_result(
            Result(seed=job.seed, outcome="failed" if fails else "done", frames=None if fails else frames)
        )
        return future

    def collect(self, job, future):
        return future.result()


def tune(crew, folder="study", trials=16, failure_cost=3, most=8):
    Path(folder).mkdir(exist_ok=True)
    marked = mission(f'GOALS = [BuyGoal("Tonic", number("tonics", 6, 1, {most}))]')
    effort = Effort(trials, 4, range(6), (), range(100, 112))
    result = Tuner(Bench(Path(folder), crew), effort, failure_cost, lambda line: None).tune(marked)
    return result, marked.source(tuned=result.adopted)


def test_the_search_trades_time_against_failures_prunes_and_confirms():
    result, source = tune(crew := Landscape())
    assert keys(source) == ["BuyGoal(item='Tonic', quantity=4)"]
    assert (result.adopted, result.confirmation.better) == (True, "B")
    assert {seed for tonics, seed in crew.played if tonics == 8} == {0, 1}
    assert {tonics for tonics, seed in crew.played if seed >= 100} == {4, 6}
    assert "quantity=4" not in tune(Landscape(), "reckless", failure_cost=1)[1]


def test_a_study_resumes_and_does_not_depend_on_the_workers():
    tune(first := Landscape(), trials=6, most=30)
    resumed, _ = tune(second := Landscape(), most=30)
    assert not set(first.played) & set(second.played)
    assert resumed.stages == tune(Landscape(width=5), "unbroken", most=30)[0].stages


def test_a_winner_that_loses_on_other_seeds_is_not_adopted():
    result, source = tune(Landscape(luck=1))
    assert (result.adopted, keys(source)) == (False, ["BuyGoal(item='Tonic', quantity=6)"])


@pytest.mark.parametrize(
    ("body", "shares"),
    [
        ('GOALS = [HealGoal(), *maybe("a", HealGoal())]', True),
        ('GOALS = [*maybe("a", HealGoal()), StarterGoal("Sprigget")]', False),
        ('from ledgehop.tools import Policy\nGOALS = []\nPOLICY = Policy(evolve=bool(maybe("a", HealGoal())))', False),
    ],
)
def test_a_setting_that_changes_the_opening_is_played_from_power_on(body, shares):
    [stage] = mission(body).stages(Path("study"))
    assert (stage.leg({"a": False}).start is not None) == shares


def test_a_folder_of_version_1_is_carried_on_with_the_runs_that_it_has(ledgehop):
    """The names and the fingerprint are those that version 1 gave. The times are made up, to tell them from play."""
    head = "from ledgehop.goals import NavigateGoal\nfrom ledgehop.missions import maybe\n\n"
    body = 'MISSION_NAME = "m"\n\nGOALS = [*maybe("detour", NavigateGoal("Route 1"))]\n'
    Path("m.py").write_text(head + body, newline="\n")
    for group, frames in {"opening": 60, "60c052a69c9c": 100, "a3aa68d870ed": 600}.items():
        for seed in (1, 2):
            (run := Path("old/runs", group, f"seed{seed}")).mkdir(parents=True)
            (run / "result.json").write_text(
                json.dumps({"version": 1, "seed": seed, "outcome": "done", "frames": frames})
            )
    Path("old/lab.json").write_text('{"version": 1, "fingerprint": "a91c88d9088e", "code": "c78eb9455bb5"}')
    Path("old/results.json").write_text('{"version": 1, "trials": [], "winner": 0}')
    code, _, err = ledgehop("tune", "m.py", "--seeds=1", "--confirm=1", "--first-seed=1", "--trials=4", "--out=old")
    assert code == 0, err
    results = json.loads(Path("old/results.json").read_bytes())
    assert (results["version"], results["confirmation"]["mean_difference_frames"]) == (2, -500)


def test_a_detour_is_tuned_away_and_trials_start_from_a_checkpoint(ledgehop):
    Path("m.py").write_text(HEAD + 'GOALS = [*maybe("detour", NavigateGoal("Route 1"))]\n')
    Path("mine.py").write_text("# mine")
    assert ledgehop("tune", "m.py", "--output", "mine.py")[0] == 2
    code, out, err = ledgehop("tune", "m.py", "--trials", "4", "--seeds", "1", "--confirm", "1", "--out", "out")
    assert code == 0, err
    assert "written to m_tuned.py" in out
    assert load_mission("m_tuned.py").goals == []
    for trace in Path("out/runs").glob("*/seed0/trace.jsonl"):
        assert ('"resumed"' in trace.read_text()) == (trace.parts[-3] != "opening")
    [run] = json.loads(Path("out/results.json").read_bytes())["confirmation"]["a"]["runs"]
    assert ledgehop("play", "--mission", "m.py", "--seed", "1", "--run-dir", "whole")[0] == 0
    assert json.loads(Path("whole/summary.json").read_bytes())["splits"][-1]["frame"] == run["frames"]


def test_the_guides_and_the_benchmarks_missions_can_be_tuned(ledgehop):
    root = Path(__file__).parents[2]
    Path("errands.py").write_text((root / "docs/tuning.md").read_text("utf-8").split("```python")[1].split("```")[0])
    for path in (Path("errands.py"), *root.glob("benchmarks/missions/*.py")):
        marked = MarkedMission(path, ["play"]).space
        assert keys(marked.plain(marked.defaults)) == [goal.key() for goal in load_mission(path).goals]
        assert ledgehop("check", str(path))[0] == 0
