"""Play goes by the location files, and a user's own lie over the shipped ones."""

import json
import shlex
from dataclasses import replace
from pathlib import Path

import pytest
from owners import Owner, ledgehop

from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Direction, Place
from ledgehop.goals import BuyGoal, GymGoal, InteractGoal, ItemCondition, NavigateGoal
from ledgehop.missions import storyline
from ledgehop.runner import run_mission
from ledgehop.runner.contexts import locations_for
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.location_files import data_folder

pytestmark = pytest.mark.usefixtures("scratch")

SPOT = {"name": "my spot", "map": "fernby_town", "stand": [2, 12]}
BESIDE_TONIC = {"name": "flower bed", "map": "fernby_town", "stand": [17, 12]}
TONIC = ItemCondition("Tonic")


@pytest.fixture(autouse=True)
def no_real_cartridges(monkeypatch, tmp_path):
    monkeypatch.setenv("LEDGEHOP_CARTRIDGES", str(tmp_path / "none"))


def write(file, *entries):
    (folder := Path("my data")).mkdir(exist_ok=True)
    (folder / file).write_text(json.dumps({"cities": {"fernby": entries}}))
    return folder


def edited(file, **changes):
    return write(file, json.loads((data_folder("practice") / file).read_bytes())["cities"]["fernby"][0] | changes)


def test_the_player_stands_where_the_entries_say(early, practice):
    edited("pokemarts.json", stand=[2, 2], facing="left")
    early.locations = locations_for(practice, early.game, edited("gyms.json", stand=[2, 1], facing="right"))
    run_mission([BuyGoal("Snare", 1, "Fernby")], early, "shop")
    assert (early.game.position(), early.game.facing()) == (Place("fernby_store", 2, 2), Direction.LEFT)
    *preparation, gym = storyline("practice")[1].goals
    assert isinstance(gym, GymGoal)
    run_mission([*preparation, gym], early, "gym")
    assert early.game.position() == Place("fernby_gym", 2, 1)


def test_an_edited_standing_place_changes_the_input_log():
    def log(run, *options):
        assert ledgehop("play", "--until", "beat_wren", "--run-dir", run, *options).code == 0
        return Path(run, "inputs.jsonl").read_text().splitlines()[1:]

    assert log("plain") == log("same", "--data", edited("pokemarts.json"))
    assert log("plain") != log("moved", "--data", edited("pokemarts.json", stand=[2, 2], facing="left"))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"map": "fernby_stor"}, "there is no map 'fernby_stor'"),
        ({"map": "saltmere_store"}, "belongs under 'saltmere'"),
        ({"outside": "saltmere_city"}, "no door at (13, 10) in Saltmere City"),
        ({"door": [3, 4]}, "no door at (3, 4) in Fernby Town leads to Fernby Store"),
        ({"stand": [5, 4]}, "from (5, 4) facing up, only from (0, 4) facing up or (2, 2) facing left"),
        ({"stand": [0, 1], "facing": "down"}, "nobody can talk to Clerk"),  # behind the counter
        ({"facing": "down"}, "nobody can talk to Clerk"),
        ({"facing": "north"}, "there is no way to face 'north'"),
        ({"person": "Clark"}, "there is no person or thing 'Clark'"),
    ],
)
def test_a_wrong_entry_is_named_with_the_command_that_repairs_it(practice, change, cause):
    Path("the vale.gb").write_bytes(practice.data)
    play = "play", "the vale.gb", "--until", "start_game", "--data", edited("pokemarts.json", **change)
    code, _, err = ledgehop(*play)
    assert (code, "my data/pokemarts.json, entry 1 of 'fernby'" in err, cause in err) == (2, True, True), err
    assert not Path("checkpoints").exists()
    command = err.strip().partition("This repairs it: ")[2]
    assert command == "ledgehop probe city fernby --data 'my data' --cartridge 'the vale.gb'"
    if "map" in change:
        assert ledgehop(*shlex.split(command)[1:]).code == 0
        assert ledgehop(*play).code == 0


def test_a_randomised_cartridge_takes_only_the_users_files(early, practice):
    locations = locations_for(replace(practice, modified=True), early.game, edited("pokemarts.json"))
    assert list(locations.stances) == locations.clerks("Fernby")
    assert locations.healers("Saltmere") == early.locations.healers("Saltmere")


def test_a_folder_that_holds_no_probe_output():
    edited("gyms.json")
    assert "there is no folder at nowhere" in ledgehop("play", "--data", "nowhere").err
    assert "did you mean my data?" in ledgehop("play", "--data", ".").err


def test_landmarks_are_reached(early, practice):
    door = {"name": "the shop", "map": "fernby_store", "outside": "fernby_town", "door": [13, 10]}
    early.locations = locations_for(practice, early.game, write("landmarks.json", SPOT, door))
    run_mission([NavigateGoal("The Shop")], early, "in")
    assert early.game.position().map == "fernby_store"
    run_mission([NavigateGoal("MY_SPOT")], early, "out")
    assert early.game.position() == Place("fernby_town", 2, 12)


@pytest.mark.parametrize(
    ("goal", "facing"),
    [
        (InteractGoal("flower bed", success=TONIC), {"facing": "up"}),
        (InteractGoal("flower bed", "Fernby Town", TONIC), {}),
        (InteractGoal((17, 11), "Fernby Town", TONIC), {}),
    ],
)
def test_a_landmark_or_a_cell_is_used(early, practice, goal, facing):
    early.locations = locations_for(practice, early.game, write("landmarks.json", BESIDE_TONIC | facing))
    assert (goal.problems(early.catalog), goal.is_met(early)) == ([], False)
    run_mission([goal], early, "look")
    assert TONIC.holds(early.game)
    assert goal.target != "flower bed" or early.game.position().cell == (17, 12)


def test_a_chore_goes_to_a_landmark(early, practice, tmp_path):
    owner = Owner(practice, tmp_path).saves(early)
    owner.succeeds("do", "go to the old oak", "--data", write("landmarks.json", SPOT | {"name": "The Old Oak"}))
    with owner.result() as end:
        assert end.game.position() == Place("fernby_town", 2, 12)


@pytest.mark.parametrize(
    ("goal", "problem"),
    [
        (NavigateGoal("my spott"), "there is no map or landmark 'my spott'; did you mean 'my spot'"),
        (NavigateGoal("my spot", (1, 1)), "takes no position"),
        (InteractGoal("my spott", success=TONIC), "did you mean 'my spot'"),
        (InteractGoal("my spot"), "success must be a condition"),
        (InteractGoal((1, 1), success=TONIC), "a cell needs its target_map"),
        (InteractGoal(7, "Fernby Town", TONIC), "must be a cell"),
    ],
)
def test_check_knows_the_landmarks(goal, problem):
    [found] = goal.problems(Catalog.shipped("practice", write("landmarks.json", SPOT)))
    assert problem in found


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"stand": [0, 0]}, "nobody can stand at"),
        ({"stand": [99, 0]}, "is outside Fernby Town"),
        ({"name": "Route 1"}, "a map has that name"),
        ({"name": "My Spot"}, "another landmark has that name"),
    ],
)
def test_a_wrong_landmark_is_for_its_author_to_correct(early, practice, change, cause):
    with pytest.raises(BadInput, match=f"(?s)entry 2 of 'fernby'.*{cause}.*by hand.*probe map fernby_town"):
        locations_for(practice, early.game, write("landmarks.json", SPOT, BESIDE_TONIC | change))
