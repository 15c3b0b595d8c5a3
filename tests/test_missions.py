"""Mission files, as people write and save them."""

import sys

import pytest

from ledgehop.core.errors import BadInput
from ledgehop.goals import BuyGoal
from ledgehop.missions import check_mission, load_mission, storyline
from ledgehop.tools.gamedata.catalog import Catalog

SOURCE = """from ledgehop.goals import BuyGoal

MISSION_NAME = "shopping"

GOALS = [
    BuyGoal("Poké Ball", 2),
]
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))

    def load(source, name="mission.py"):
        (tmp_path / name).write_bytes(source if isinstance(source, bytes) else source.encode())
        return load_mission(tmp_path / name)

    return load


@pytest.mark.parametrize(
    "saved",
    [
        SOURCE,
        SOURCE.rstrip(),
        SOURCE.replace("\n", "\r\n"),
        SOURCE.replace("\n", "\r"),
        SOURCE.replace("    ", "\N{NO-BREAK SPACE}" * 4),
        *(SOURCE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
    ],
    ids=["plain", "no last newline", "crlf", "cr", "pasted", "bom", "utf-16", "cp1252"],
)
def test_a_mission_reads_the_same_however_it_is_saved(load, saved):
    mission = load(saved, "My mission (1).TXT")
    assert (mission.name, mission.goals) == ("shopping", [BuyGoal("Poké Ball", 2)])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "does not define MISSION_NAME"),
        ("MISSION_NAME = 'x'", "does not define GOALS"),
        ("MISSION_NAME = 'a/b'\nGOALS = []", "no slash"),
        ("MISSION_NAME = 'x'\nGOALS = 3", "must be a list of goals"),
        (SOURCE.replace("2),", "2), 'heal',"), "entry 2 of GOALS is not a goal: 'heal'"),
        (SOURCE.replace('("Poké Ball", 2)', ""), r"write BuyGoal\(\.\.\.\)"),
        (SOURCE.replace("]", ""), "line 5: .*never closed"),
        (SOURCE.replace("2)", "count=2)"), "line 6: TypeError: .*count"),
        (SOURCE.replace("import BuyGoal", "import BuyGaol"), "line 1: .*has BuyGoal"),
        ("from ledgehop.goals import *\nMinLevelCondition(0, 101)", "line 2: level must be"),
        ("raise SystemExit", "line 1: SystemExit"),
        (b"\x00\xc3\x50\x01", "not a text file"),
        (b"\x81\x8d\xff", "not a text file"),
        (b"#" * (1024 * 1024 + 1), "limit is 1 MiB"),
    ],
    ids=lambda value: repr(value[-24:]),
)
def test_a_faulty_mission_gets_one_message(load, source, message):
    with pytest.raises(BadInput, match=message):
        load(source)


def test_a_path_that_is_no_file(tmp_path):
    with pytest.raises(BadInput, match="no mission file"):
        load_mission(tmp_path / "missing.py")
    with pytest.raises(BadInput, match="it is a folder"):
        load_mission(tmp_path)


def test_a_mission_imports_from_beside_itself(load, tmp_path):
    (tmp_path / "my_shopping_list.py").write_text(SOURCE, encoding="utf-8")
    assert load("from my_shopping_list import GOALS\nMISSION_NAME = 'x'").goals == [BuyGoal("Poké Ball", 2)]


def test_an_argument_of_the_wrong_type_is_a_problem_and_no_crash(load):
    mission = load("from ledgehop.goals import *\nMISSION_NAME = 'x'\nGOALS = [SuppliesGoal(['Potion']), GymGoal(1.5)]")
    first, second = check_mission(mission, Catalog.shipped("red"))
    assert first.startswith("x, goal 1 (SuppliesGoal)")
    assert second.startswith("x, goal 2 (GymGoal)")


@pytest.mark.parametrize("game", Catalog.shipped_games())
def test_every_storyline_passes_the_check(game):
    missions, catalog = storyline(game), Catalog.shipped(game)
    assert missions[0].name == "start_game"
    assert len({mission.name for mission in missions}) == len(missions)
    assert [problem for mission in missions for problem in check_mission(mission, catalog)] == []


def test_until_forgives_spelling_and_suggests():
    assert [mission.name for mission in storyline("blue", "Beat Brock")] == ["start_game", "beat_brock"]
    with pytest.raises(BadInput, match="did you mean 'beat_misty'"):
        storyline("red", "beat_mysty")
