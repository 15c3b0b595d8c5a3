"""Tuning a whole storyline: on a made-up landscape, and once on the practice game."""

import json
import random
import sys
from concurrent.futures import Future
from contextlib import nullcontext
from pathlib import Path

import pytest

pytest.importorskip("optuna", reason="needs the tune extra")

from examples import save_files

from ledgehop.cli import benches
from ledgehop.core.errors import Cancelled
from ledgehop.goals.base import Origin
from ledgehop.lab.jobs import Result
from ledgehop.lab.marked_storyline import MarkedStoryline
from ledgehop.lab.stats import is_clear_gain
from ledgehop.lab.tuned_output import write_storyline
from ledgehop.missions import practice, storyline

HEAD = "from ledgehop.goals import *\nfrom ledgehop.missions import any_order, choice, maybe, number\n"
SEARCH, CONFIRM, RECHECK = range(1, 5), range(5, 11), range(11, 15)
EFFORT = ("--first-seed=1", "--seeds=4", "--confirm=6", "--recheck=4", "--trials=8", "--out=out")
TONICS = 'BuyGoal("Tonic", number("tonics", 4, 2, 4))'


def write(sequence, more="", encoding="utf-8", **missions):
    (folder := Path("tale")).mkdir(exist_ok=True)
    (folder / "__init__.py").write_text(f"{HEAD}{more}\nMISSION_SEQUENCE = [{sequence}]\n", encoding, newline="\r\n")
    for name, goals in missions.items():
        source = f"{HEAD}MISSION_NAME = {name!r}  # Pokémon\nGOALS = [{goals}]\n"
        (folder / f"{name}.py").write_text(source, encoding, newline="\r\n")


def outline(name):
    return [
        (each.name, [(goal.key(), goal.origin) for goal in each.goals]) for each in storyline("practice", name=name)
    ]


def tonics(missions):
    return sum(goal.quantity for each in missions for goal in each.goals if getattr(goal, "item", "") == "Tonic")


class Landscape:
    """A crew that plays no game. `more` gives the frames that some missions add on a seed, or a whole result."""

    def __init__(self, more, limit=None):
        self.more, self.limit, self.jobs = more, limit, []

    def room(self):
        return 1

    def submit(self, job):
        if len(self.jobs) == self.limit:
            raise Cancelled("interrupted")
        self.jobs.append(job)
        words = " ".join(job.command).replace("=", " ").split()
        options = dict(zip(words[1::2], words[2::2], strict=True))
        missions = storyline("practice", options.get("--until"), name=options["--storyline"])
        frames, more = 2000 * len(missions) + random.Random(job.seed).randrange(900), self.more(missions, job.seed)
        (job.folder / "trace.jsonl").write_text('{"frame":0}')
        fields = {"outcome": "done", "frames": frames} | (more if isinstance(more, dict) else {"frames": frames + more})
        (future := Future()).set_result(Result(seed=job.seed, **fields))
        return future

    def collect(self, job, future):
        return future.result()


@pytest.fixture
def tune(ledgehop, monkeypatch):
    """The command on a landscape. Returns what it printed, its results and its jobs."""

    def tune(more, *arguments, limit=None, name="tale"):
        crew = Landscape(more, limit)
        monkeypatch.setattr(benches, "hire", lambda *_: nullcontext(crew))
        code, out, err = ledgehop("tune", "--storyline", name, *EFFORT, *arguments)
        assert code == (0 if limit is None else 130), err
        return out, None if code else json.loads(Path("out/results.json").read_bytes()), crew.jobs

    return tune


def shopping(missions, seed):
    """Each Tonic takes time, but the fight is far slower with fewer than three."""
    fights = any(each.name == "fight" for each in missions)
    return 100 * tonics(missions) + 500 * fights * max(3 - tonics(missions), 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_marks_leave_play_as_it_is(encoding):
    write('"start_game", "a", "b", "beat_wren"', a='BuyGoal("Tonic", 4)', b="")
    plain = outline("tale")
    sequence = '"start_game", *any_order("o", "a", *maybe("m", "b")), choice("c", "beat_wren", "beat_corwin")'
    write(sequence, encoding=encoding, a=TONICS, b="")
    marked = MarkedStoryline("practice", "tale", None, ["play"], 1)
    assert [stage.name for stage in marked.stages(Path("out"))] == ["storyline/o, m", "a", "storyline/c"]
    write_storyline(Path("copy"), marked.files(tuned=True))
    assert outline("tale") == outline("copy") == plain
    assert "any_order" not in Path("copy/__init__.py").read_text()


def test_the_order_and_each_mission_are_settled_in_turn_from_shared_checkpoints(tune):
    def more(missions, seed):
        return shopping(missions, seed) + 700 * ([each.name for each in missions][1:3] == ["walk", "shop"])

    sequence = '"start_game", *any_order("first", "walk", "shop"), "fight", *maybe("trip", "trip"), "end", "after"'
    write(sequence, walk="", shop=TONICS, fight="", trip='*maybe("rest", HealGoal())', end="", after="")
    before = {path: path.read_bytes() for path in Path("tale").iterdir()}
    out, results, jobs = tune(more, "--look-ahead=2")
    tuned = storyline("practice", name="tale_tuned")
    assert ([each.name for each in tuned], tonics(tuned)) == (
        ["start_game", "shop", "walk", "fight", "end", "after"],
        3,
    )
    assert [stage["name"] for stage in results["stages"]] == ["storyline/first", "shop", "storyline/trip"]
    assert "The winner is confirmed, and written to tale_tuned" in out
    assert {path: path.read_bytes() for path in Path("tale").glob("*.py")} == before

    starts = [job for job in jobs if job.folder.parent.name.startswith("start")]
    assert sorted((job.command[-1], job.seed) for job in starts) == [
        (f"--until={last}", seed) for last in ("fight", "start_game") for seed in (*SEARCH, *RECHECK)
    ]
    assert all(job.start == Path(*job.start.parts[:3], job.folder.name) for job in jobs if job.start)
    assert {job.seed for job in jobs if job.start is None and job not in starts} == set(CONFIRM)
    assert [job.seed for job in jobs if job.seed in CONFIRM] == [job.seed for job in jobs[-12:]]
    assert {path.name for path in Path("out/runs").glob("trial-*/*/*")} == {"result.json"}


@pytest.mark.parametrize(("look_ahead", "bought", "verdict"), [(1, 4, "not recommended"), (2, 3, "is confirmed")])
def test_a_saving_that_only_moves_the_cost_later_does_not_win(tune, look_ahead, bought, verdict):
    write('"start_game", "shop", "walk", "fight"', shop=TONICS, walk="", fight="")
    out, _, _ = tune(shopping, f"--look-ahead={look_ahead}")
    assert (tonics(storyline("practice", name="tale_tuned")), verdict in out) == (bought, True)
    assert ("B less A, where both finished (n = 6): +5.0 s" in out) == (look_ahead == 1)


def test_a_winner_that_was_only_lucky_is_dropped(tune):
    write('"start_game", "shop"', shop=TONICS)
    out, results, jobs = tune(lambda missions, seed: tonics(missions) * (100 if seed in (*SEARCH, RECHECK[0]) else 0))
    assert ([stage["kept"] for stage in results["stages"]], results["confirmation"]) == ([False], None)
    assert "no clear gain, so it is dropped" in out
    assert outline("tale_tuned") == outline("tale")
    assert not {job.seed for job in jobs} & set(CONFIRM)


@pytest.mark.parametrize(
    ("gains", "clear"), [([5], True), ([0, 0], False), ([7, 0, 0], False), ([9, -6, 2], False), ([9, -1, 5], True)]
)
def test_a_clear_gain(gains, clear):
    assert is_clear_gain(gains) is clear


@pytest.mark.parametrize("mishap", [{"outcome": "failed", "frames": None}, {"reloads": 1}])
def test_failures_and_reloads_count_against_a_setting(tune, mishap):
    write('"start_game", "shop"', shop=TONICS)
    tune(lambda missions, seed: mishap if 0 < tonics(missions) < 3 and seed == 2 else 100 * tonics(missions))
    assert tonics(storyline("practice", name="tale_tuned")) == 3


def test_a_seed_that_fails_before_a_stage_is_not_played_in_it(tune):
    write('"start_game", "shop"', shop=TONICS)
    _, results, jobs = tune(
        lambda some, seed: {"outcome": "failed", "frames": None} if seed == 2 else 99 * tonics(some)
    )
    assert ([job.seed for job in jobs].count(2), results["adopted"]) == (1, True)


def test_it_resumes_where_it_was_stopped(tune):
    write('*maybe("early", "shop"), "start_game", "fight"', shop=TONICS, fight="")
    *_, first = tune(shopping, limit=5)
    _, resumed, second = tune(shopping)
    _, unbroken, jobs = tune(shopping, "--fresh")
    assert (first + second, resumed) == (jobs, unbroken)
    assert tune(shopping)[2] == []


def test_the_search_ends_at_until(tune):
    write('"start_game", "shop", "fight"', shop=TONICS, fight='*maybe("rest", HealGoal())')
    _, results, jobs = tune(shopping, "--until", "shop")
    assert [stage["name"] for stage in results["stages"]] == ["shop"]
    assert {job.command[-1] for job in jobs} == {"--until=start_game", "--until=shop"}
    assert [name for name, _ in outline("tale_tuned")] == ["start_game", "shop", "fight"]


def test_a_mark_that_reaches_back_to_power_on_shares_no_checkpoint():
    write('"start_game", "walk", "shop"', walk="", shop=TONICS)
    with Path("tale/shop.py").open("a") as file:
        file.write('from ledgehop.tools import Policy\nPOLICY = Policy(wild=choice("wild", "flee", "smart"))\n')
    stage = next(MarkedStoryline("practice", "tale", None, ["play"], 1).stages(Path("out")))
    assert [stage.leg({"tonics": 2, "wild": wild}).start is None for wild in ("'flee'", "'smart'")] == [False, True]


def test_a_mark_outside_the_sequence_is_judged_on_the_whole_storyline():
    write(
        '"start_game", *BOTH, "fight", "end"',
        'BOTH = any_order("o", "walk", "shop")',
        shop=TONICS,
        walk="",
        fight="",
        end="",
    )
    stages = MarkedStoryline("practice", "tale", None, ["play"], 1).stages(Path("out"))
    order, swapped = next(stages), {"o[1]": 1.5, "o[2]": 0.5}
    assert (order.leg(swapped).start, order.leg(swapped).command[-1]) == (None, "--until=end")
    order.keep(swapped)
    leg = next(stages).leg({"tonics": 2})
    assert (leg.start.command[-1], leg.command[-1]) == ("--until=start_game", "--until=walk")


@pytest.mark.parametrize("name", ["practice", "tale"])
def test_a_shipped_mission_is_still_played_as_one_once_it_is_tuned(tune, monkeypatch, name):
    write("...", shop=f"ChainGoal({TONICS}, HealGoal())")
    Path("shipped").mkdir()
    Path("tale/shop.py").rename("shipped/shop.py")
    monkeypatch.setattr(practice, "__path__", [*practice.__path__, str(Path("shipped").absolute())])
    monkeypatch.setattr(practice, "MISSION_SEQUENCE", ["start_game", "shop"])
    index = Path(practice.__file__)  # the tuner reads the sequence from the source
    monkeypatch.setattr(Path, "read_bytes", _reading(index, b'MISSION_SEQUENCE = ["start_game", "shop"]'))
    try:
        tune(shopping, name=name)
    finally:
        sys.modules.pop(f"{practice.__name__}.shop", None)
    assert outline(f"{name}_tuned") == [
        outline("practice")[0],
        ("shop", [("BuyGoal(item='Tonic', quantity=2)", Origin.STORYLINE), ("HealGoal()", Origin.STORYLINE)]),
    ]


def _reading(path, data, read=Path.read_bytes):
    return lambda file: data if file.resolve() == path.resolve() else read(file)


def test_an_earlier_output_is_replaced_unless_it_was_edited():
    output = Path("tuned")
    assert write_storyline(output, {"__init__.py": b"a", "old.py": b"b", "parts/x.py": b"c"}) is None
    (output / "__pycache__").mkdir()
    (output / "__pycache__/old.cpython-313.pyc").write_bytes(b"\0")
    assert write_storyline(output, {"__init__.py": b"d"}) is None
    assert sorted(path.name for path in output.iterdir()) == ["__init__.py", "tuned.json"]
    for name in ("__init__.py", "notes.txt"):
        (output / name).write_text("mine")
        assert (write_storyline(output, {"__init__.py": b"e"}) / name).read_text() == "mine"


@pytest.mark.parametrize(
    ("sequence", "arguments", "complaint"),
    [
        ('"start_game"', (), "the storyline tale marks nothing as open"),
        ('"start_game", "shop"', ("--until", "start_game"), "up to start_game marks nothing"),
        ('"start_game", choice("c", "shop", "shpo")', (), "there is no mission 'shpo'"),
        ('"start_game", any_order("o", "shop", "beat_wren")', (), "put a * before"),
        ('"start_game", *any_order("o", "shop", "beat_wren")', ("--until=Shop",), "may move or drop Shop"),
        ('"start_game", "shop", *maybe("m", "twice", default=False)', (), "two marks named 'tonics'"),
        ('"start_game", "shop"', ("--output", "mine"), "would overwrite mine"),
        ('"start_game", "shop"', ("--output", "tale/inner"), "a folder apart from tale"),
        ('"start_game", "shop"', ("--output", "out"), "a folder apart from out"),
        ('"start_game", "shop"', ("--strater", "x"), "--strater"),
        ('"start_game", "shop"', ("tale/shop.py", "--look-ahead=2"), "--look-ahead goes with a storyline"),
    ],
)
def test_bad_input_is_refused_before_play(ledgehop, sequence, arguments, complaint):
    write(sequence, shop=TONICS, twice=f"{TONICS}, {TONICS}")
    Path("mine").mkdir()
    Path("mine/__init__.py").write_text("# mine")
    code, _, err = ledgehop("tune", "--storyline", "tale", "--out", "out", *arguments)
    assert (code, complaint in err, Path("out").exists()) == (2, True, False), err


def test_the_guides_storyline_can_be_tuned(ledgehop):
    save_files((Path(__file__).parents[2] / "docs/tuning.md").read_text("utf-8"))
    assert ledgehop("check", "--storyline", "circuit")[0] == 0
    stages = MarkedStoryline("practice", "circuit", None, ["play"], 1).stages(Path("out"))
    assert [stage.name for stage in stages] == ["storyline/errands", "stock_up", "beat_wren"]


def test_a_detour_is_tuned_away_and_the_folder_plays_as_it_was_measured(ledgehop):
    write('"start_game", "trip", "rest"', trip='*maybe("detour", NavigateGoal("Route 1"))', rest="HealGoal()")
    effort = ("--first-seed=1", "--seeds=1", "--confirm=1", "--recheck=1", "--trials=4", "--jobs=1", "--out=out")
    code, out, err = ledgehop("tune", "--storyline=tale", *effort, "--json")
    assert code == 0, err
    results = json.loads(out)
    assert (results["adopted"], dict(outline("tale_tuned"))["trip"]) == (True, [])
    assert {path.name for path in Path("out/runs").glob("trial-*/*/*")} == {"result.json"}
    assert ledgehop("play", "--storyline", "tale_tuned", "--seed", "1", "--run-dir", "whole")[0] == 0
    [stage] = results["stages"]
    played = json.loads(Path("whole/summary.json").read_bytes())["splits"][-1]["frame"]
    assert stage["trials"][stage["winner"]]["cost_frames"] == played
