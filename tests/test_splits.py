"""`report --against` and `report --splits`."""

import json
import re
import shutil
from math import ceil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from watching import MARKUP, Pace, Rounds, command, play_into

from ledgehop.core.clock import FRAMES_PER_SECOND, game_time
from ledgehop.goals import FetchParcelGoal
from ledgehop.lab.jobs import Result
from ledgehop.runner.files import RunHeader, Split, Summary
from ledgehop.runner.folder import checkpoint_paths


def made_up(folder, seconds, outcome="done", reloads=0, **header):
    """A run whose goals ended at these seconds. A bare name is a mission of one goal."""
    folder.mkdir(parents=True)
    keys = {  # each is a little further into its second, so that no length falls just short of a whole one
        name if "/" in name else f"{name}/Goal()": ceil(end * FRAMES_PER_SECOND) + at
        for at, (name, end) in enumerate(seconds.items())
    }
    usual = {"cartridge_sha1": "0" * 40, "emulator": "", "options": {}, "game": "red", "seed": 1, "starter": None}
    summary = Summary(
        outcome=outcome,
        message=None,
        frames=max(keys.values(), default=0),
        game_time="",
        reloads=reloads,
        retries=0,
        blackouts=0,
        battles=0,
        badges=[],
        splits=[Split.at(frame, key) for key, frame in keys.items()],
    )
    (folder / "run.json").write_text(RunHeader(**usual | header).model_dump_json(), encoding="utf-8")
    (folder / "summary.json").write_text(summary.model_dump_json(), encoding="utf-8")
    return folder


def made_up_batch(folder, runs, group=""):
    """Each run is its outcome and its seconds. The lab stores no result for a disputed one."""
    for seed, (outcome, seconds) in enumerate(runs):
        run = made_up(folder / "runs" / group / f"seed{seed}", seconds, outcome.replace("disputed", "done"))
        if outcome != "disputed":
            (run / "result.json").write_text(Result(seed=seed, outcome=outcome).model_dump_json(), encoding="utf-8")
    (folder / "lab.json").write_text("{}", encoding="utf-8")
    return folder


@pytest.fixture(autouse=True)
def no_cartridges(tmp_path, monkeypatch):
    monkeypatch.setenv("LEDGEHOP_CARTRIDGES", str(tmp_path / "none"))


@pytest.fixture
def ledgehop(capsys):
    return lambda *arguments: command(capsys, *arguments)


@pytest.fixture
def run(tmp_path):
    return made_up(tmp_path / "run", {"brock": 600, "misty": 2000, "surge": 4000})


@pytest.fixture
def batch(tmp_path):
    done = [("done", {"brock": brock, "misty": misty}) for brock, misty in ((500, 2500), (700, 1900), (900, 2200))]
    return made_up_batch(tmp_path / "lot", [*done, ("failed", {"brock": 1, "misty": 2}), ("disputed", {"brock": 1})])


@pytest.fixture
def compare(ledgehop):
    def compare(run, other):
        code, _, error = ledgehop("report", run, "--against", other)
        assert code == 0, error
        html = (run / "report.html").read_text(encoding="utf-8")
        return json.loads(re.search(r'id="data">(.*?)</script>', html)[1])["comparison"]

    return compare


@pytest.fixture
def export(ledgehop, tmp_path):
    def export(run, *options):
        code, _, error = ledgehop("report", run, "--splits", tmp_path / "out.lss", *options)
        assert code == 0, error
        return ElementTree.parse(tmp_path / "out.lss").getroot()

    return export


def cells(rows):
    return {row["name"]: " ".join(cell or "." for cell in row["cells"]) for row in rows}


def times(document, path):
    """To the second, for each segment."""
    found = [segment.findtext(f"{path}/GameTime") for segment in document.iter("Segment")]
    assert found == [segment.findtext(f"{path}/RealTime") for segment in document.iter("Segment")]
    return [text and re.fullmatch(r"(.*)\.\d{7}", text)[1] for text in found]


def splits(document, name):
    return times(document, f"SplitTimes/SplitTime[@name='{name}']")


def test_a_run_gains_and_loses_against_another(compare, ledgehop, run, tmp_path):
    other = made_up(tmp_path / "other", {"brock": 675, "misty": 2000, "surge": 2100})
    found = compare(run, other)
    assert cells(found["missions"]) == {
        "brock": "0:10:00 0:11:15 -1:15 0:10:00 0:11:15 -1:15",
        "misty": "0:33:20 0:33:20 0:00 0:23:20 0:22:05 +1:15",
        "surge": "1:06:40 0:35:00 +31:40 0:33:20 0:01:40 +31:40",
    }
    assert found["notes"] == []
    assert "brock 0:10:00 0:11:15 -1:15" in " ".join(ledgehop("report", run, "--against", other)[1].split())


def test_a_batch_counts_only_the_runs_that_finished(compare, run, batch):
    found = compare(run, batch)
    assert found["title"] == "Against lot (3 of 5 runs finished)"
    assert cells(found["missions"]) == {
        "brock": "0:10:00 0:11:40 -1:40 0:08:20 0:10:00 0:11:40 -1:40 0:08:20",
        "misty": "0:33:20 0:36:40 -3:20 0:31:40 0:23:20 0:21:40 +1:40 0:20:00",
        "surge": "1:06:40 . . . 0:33:20 . . .",
    }
    assert compare(run, batch / "runs" / "seed0")["title"] == "Against seed0"
    (batch / "runs" / "seed0" / "summary.json").write_bytes(b"spoilt")
    assert "2 of 5" in compare(run, batch)["title"]


def test_one_side_of_a_comparison_is_named(compare, ledgehop, run, tmp_path):
    for side, end in (("A", 500), ("B", 700)):
        both = made_up_batch(tmp_path / "both", [("done", {"brock": end})], side)
    code, _, error = ledgehop("report", run, "--against", both)
    assert (code, str(both / "runs" / "A") in error) == (2, True)
    assert compare(run, both / "runs" / "B")["missions"][0]["cells"][2] == "-1:40"


def test_other_missions_and_another_order(compare, export, tmp_path):
    run = made_up(tmp_path / "run", {"erika": 10, "koga": 30, "blaine": 60, "detour": 70})
    other = made_up(tmp_path / "other", {"koga": 25, "blaine": 50, "erika": 55, "league": 5000})
    found = compare(run, other)
    assert cells(found["missions"]) == {
        "erika": "0:00:10 0:00:55 -0:45 0:00:10 0:00:05 +0:05",
        "koga": "0:00:30 0:00:25 +0:05 0:00:20 0:00:25 -0:05",
        "blaine": "0:01:00 0:00:50 +0:10 0:00:30 0:00:25 +0:05",
        "detour": "0:01:10 . . 0:00:10 . .",
        "league": ". 1:23:20 . . 1:22:25 .",
    }
    assert "another order (erika)" in found["notes"][0]
    assert splits(export(run, "--against", other), "Run other") == [None, "00:00:25", "00:00:50", None]


def test_a_goals_length_is_compared_only_after_the_same_goal(compare, tmp_path):
    run = made_up(tmp_path / "run", {"m/A()": 10, "m/B()": 20, "m/C()": 30, "m/P() » 1. X()": 35, "m/P()": 40})
    other = made_up(tmp_path / "other", {"m/A()": 11, "m/C()": 25, "m/P() » 1. Y()": 26, "m/P()": 45})
    assert cells(compare(run, other)["missions"][0]["goals"]) == {
        "A()": "0:00:10 0:00:11 -0:01 0:00:10 0:00:11 -0:01",
        "B()": "0:00:20 . . 0:00:10 . .",
        "C()": "0:00:30 0:00:25 +0:05 0:00:10 . .",
        "P()": "0:00:40 0:00:45 -0:05 0:00:10 0:00:20 -0:10",
    }


def test_a_mission_that_was_come_back_to_ends_with_its_last_goal(export, tmp_path):
    document = export(made_up(tmp_path / "run", {"first/A()": 10, "second": 20, "first/B()": 50}))
    assert [name.text for name in document.iter("Name")] == ["second", "first"]
    assert splits(document, "Personal Best") == ["00:00:20", "00:00:50"]


@pytest.mark.parametrize("outcome", ["interrupted", "failed"])
def test_half_a_mission_is_no_gain(compare, export, run, tmp_path, outcome):
    stopped = made_up(tmp_path / "stopped", {"brock": 500, "misty": 510}, outcome)
    found = compare(stopped, run)
    assert cells(found["missions"])["misty"] == ". 0:33:20 . . 0:23:20 ."
    assert found["notes"] == ["This run is not done, so its last mission, misty, has no split."]
    assert cells(compare(run, stopped)["missions"])["misty"] == "0:33:20 . . 0:23:20 . ."
    assert splits(export(stopped), "Personal Best") == ["00:08:20", None]


def test_what_makes_two_runs_unlike_is_noted(compare, run, tmp_path):
    settings = {"game": "firered", "cartridge_sha1": "1" * 40, "save_sha1": "2" * 40, "challenges": ["solo"]}
    assert compare(run, made_up(tmp_path / "other", {"brock": 5}, reloads=2, **settings))["notes"] == [
        "The game differs: Red here, and FireRed in other.",
        "The start differs: a new game here, and the save 22222222 in other.",
        "The set of challenges differs: none here, and solo in other.",
        "The time that reloads took back in other is not counted.",
    ]
    [note] = compare(run, made_up(tmp_path / "random", {"brock": 5}, cartridge_sha1="1" * 40))["notes"]
    assert note.startswith("The cartridge differs")


def test_played_runs_that_were_resumed_killed_or_reloaded(compare, practice, tmp_path):
    goals = [FetchParcelGoal(), Rounds()]
    whole = play_into(tmp_path / "whole", practice, then=goals, name="errand")
    resumed, killed, failed = (shutil.copytree(whole, tmp_path / name) for name in ("resumed", "killed", "failed"))
    for path in checkpoint_paths(resumed)[-3:]:
        path.write_bytes(b"spoilt")
    play_into(resumed, practice, then=goals, name="errand")
    assert [row["cells"][2::3] for row in compare(resumed, whole)["missions"]] == [["0:00", "0:00"]] * 2
    (killed / "summary.json").unlink()
    play_into(failed, practice, then=[*goals, Pace()], name="errand")
    for folder in (killed, failed):
        found = compare(folder, whole)
        assert [row["cells"][2] for row in found["missions"]] == ["0:00", ""]
        assert [(goal["name"], goal["cells"][5]) for goal in found["missions"][1]["goals"]] == [
            ("FetchParcelGoal()", "0:00"),
            ("Rounds()", "0:00"),
        ]
    assert "reloads took back in this run" in found["notes"][-1]


def test_a_released_run_and_batch_agree_with_the_batchs_own_table(compare, export, tmp_path):
    shutil.unpack_archive(Path(__file__).parent / "released" / "stored.tar.xz", tmp_path)
    run, batch = tmp_path / "batch" / "runs" / "seed1", tmp_path / "batch"
    medians = json.loads((batch / "results.json").read_bytes())["median_splits"]
    found = {row["name"]: row["cells"][1] for row in compare(run, batch)["missions"]}
    assert found == {name: game_time(round(frame)) for name, frame in medians.items()}
    assert all(splits(export(tmp_path / "chained"), "Personal Best"))


def test_what_cannot_be_compared_is_refused(ledgehop, run, tmp_path):
    cases = {
        "is missing": tmp_path / "nowhere",
        "a file, not a run folder": run / "run.json",
        "is not a run folder": tmp_path,
        "no mission in common": made_up(tmp_path / "other", {"chores": 5}),
        "has finished": made_up_batch(tmp_path / "lot", [("failed", {"brock": 5})]),
    }
    for words, other in cases.items():
        code, _, error = ledgehop("report", run, "--against", other, "--splits", tmp_path / "out.lss")
        assert (code, words in error) == (2, True), error
    assert not (run / "report.html").exists() and not (tmp_path / "out.lss").exists()


def test_the_livesplit_file_has_the_run_and_the_batch(export, run, batch):
    document = export(run, "--against", batch)
    required = {"GameIcon", "GameName", "CategoryName", "Offset", "AttemptCount", "Segments"}  # by LiveSplit's parser
    assert required <= {child.tag for child in document}
    assert splits(document, "Personal Best") == ["00:10:00", "00:33:20", "01:06:40"]
    assert splits(document, "Median of lot") == ["00:11:40", "00:36:40", None]
    assert splits(document, "Best of lot") == ["00:08:20", "00:31:40", None]
    assert times(document, "BestSegmentTime") == ["00:10:00", "00:23:20", "00:33:20"]


def test_days_and_odd_names_reach_livesplit_as_it_reads_them(export, tmp_path):
    run = made_up(tmp_path / "[Race] & é", {f"{MARKUP}\x1b\uffff]]>é": 26 * 3600})
    document = export(run, "--against", run)
    assert document.findtext(".//Name") == f"{MARKUP}  ]]>é"
    assert [each.get("name") for each in document.iter("SplitTime")] == ["Personal Best", "Run [Race] & é"]
    assert splits(document, "Personal Best") == ["1.02:00:00"]


def test_only_an_untouched_file_of_ledgehops_is_replaced(ledgehop, export, run, batch, tmp_path):
    export(run)
    written = (path := tmp_path / "out.lss").read_bytes()
    path.write_bytes(b"\xef\xbb\xbf" + written.replace(b"\n", b"\r\n"))
    assert splits(export(run, "--against", batch), "Best of lot")[0]
    saved_by_livesplit = written[: written.index(b"<!--")]
    for precious in (saved_by_livesplit, written.replace(b"brock", b"Brock"), written + b"<!-- mine -->", b""):
        path.write_bytes(precious)
        code, _, error = ledgehop("report", run, "--splits", path)
        assert (code, "choose another name" in error, path.read_bytes()) == (2, True, precious)


def test_splits_that_cannot_be_written_are_refused(ledgehop, run, tmp_path):
    (tmp_path / "folder.lss").mkdir()
    cases = {
        "ends in .lss": (run, "out.txt"),
        "cannot write": (run, "nowhere/out.lss"),
        "choose another name": (run, "folder.lss"),
        "has not ended a mission": (made_up(tmp_path / "new", {"brock": 5}, "interrupted"), "out.LSS"),
    }
    for words, (folder, name) in cases.items():
        code, _, error = ledgehop("report", folder, "--splits", tmp_path / name)
        assert (code, words in error, (tmp_path / name).is_file()) == (2, True, False), error
