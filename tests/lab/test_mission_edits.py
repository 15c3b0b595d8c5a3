"""What a model may change in a mission, and the file that each edit makes."""

from pathlib import Path
from random import Random

import pytest

pytest.importorskip("optuna", reason="needs the tune extra")

from ledgehop.agents.mission_edits import MissionEdits
from ledgehop.agents.schemas import draw
from ledgehop.core.errors import BadInput
from ledgehop.lab.goal_list import GoalList
from ledgehop.lab.marked_mission import MarkedMission
from ledgehop.missions import load_mission
from ledgehop.missions.storylines import open_storyline
from ledgehop.tools.gamedata.catalog import Catalog

HEAD = 'from ledgehop.goals import *\nfrom ledgehop.missions import number\n\nMISSION_NAME = "m"\n'
TRAIN, GYM = "TrainGoal(MinLevelCondition(0, 9))", 'GymGoal("Fernby")'


def read(body, head=HEAD):
    Path("m.py").write_text(head + body, encoding="utf-8")
    marked = MarkedMission(Path("m.py"), ["play"])
    return GoalList.read(marked.file, marked.source(tuned=False))


def edits_of(listed, tried=(), game="practice"):
    return MissionEdits(listed, Catalog.shipped(game), 15, tried)


def offered(edits):
    return {label: each["properties"] for each in edits.schema["anyOf"] for label in each["properties"]["do"]["enum"]}


def keys(goals):
    return [goal.key() for goal in goals]


def loaded(listed):
    Path("edited.py").write_text(listed.source, encoding="utf-8")
    return keys(load_mission("edited.py").goals)


@pytest.mark.parametrize(
    ("goals", "aims"),
    [
        (f'HealGoal(), NavigateGoal("Route 1"), {TRAIN}, {GYM}', "---+"),
        (f'{GYM}, BuyGoal("Tonic"), {TRAIN}, NavigateGoal("Route 1")', "++++"),
        (f'BuyGoal("Snare"), {TRAIN}, CatchGoal("Pipwing", optional=True)', "-++"),
        (f'NavigateGoal("Route 1"), InteractGoal("Sign"), {GYM}', "+++"),
        (f"HealGoal(),  # Keep: I like it\n ChainGoal({TRAIN}, {GYM}), *[HealGoal()] * 2, {GYM}", "++-+"),
    ],
)
def test_only_what_leads_up_to_something_can_be_dropped(goals, aims):
    labels = offered(edits_of(read(f"GOALS = [{goals}]")))
    assert "".join("-" if f"goal {at + 1}: drop" in labels else "+" for at in range(len(aims))) == aims


def test_an_aim_is_open_only_in_how_it_is_reached_and_nothing_goes_before_the_opening():
    labels = offered(edits_of(read(f'GOALS = [NewGameGoal(), BuyGoal("Tonic", 3), {TRAIN}]')))
    changes = [label for label in labels if not label.endswith(("move", "first"))]
    assert sorted(changes) == [
        "goal 3: change grinding_map",
        *(f"goal 3: {v} heal_threshold" for v in ("lower", "raise")),
    ]
    assert labels["goal 3: move"]["before"]["enum"] == ["goal 2", "goal 3"]
    assert not any(label.startswith("goal 1") for label in labels)


def test_what_stands_or_was_tried_is_not_offered():
    listed = read(f'GOALS = [HealGoal("Fernby"), {TRAIN}, {GYM}]')
    labels = offered(edits_of(listed, {"drop HealGoal('Fernby')"}))
    assert ("goal 1: drop" in labels, "goal 2: drop" in labels) == (False, True)
    assert "Fernby" not in labels["goal 1: change city"]["to"]["enum"]
    assert (labels["goal 2: lower level"]["to"]["maximum"], labels["goal 2: raise level"]["to"]["minimum"]) == (8, 10)


@pytest.mark.parametrize(
    "entry",
    [
        'BuyGoal("Tonic", 6),  # for later  # Keep',
        'BuyGoal(  # keep\n"Tonic", 6),',
        'ChainGoal(BuyGoal("Tonic", 6),  # keep\nHealGoal()),',
        '*any_order("a", BuyGoal("Tonic", 6), HealGoal()),  # keep',
        '*any_order("a",\nBuyGoal("Tonic", 6),  # keep\nHealGoal()),',
    ],
    ids=range(5),
)
def test_a_keep_counts_on_any_line_of_its_entry_and_is_written_out(entry):
    head = f"{HEAD}from ledgehop.missions import any_order\n"
    listed = read(f'GOALS = [\n{entry}\nHealGoal("Fernby"),\n{GYM}]', head)
    for each in (listed, read(listed.source, "")):
        assert [entry.is_aim for entry in each.entries] == [*[True] * (len(each.entries) - 2), False, True]


def test_edits_keep_the_rest_of_the_file_and_take_comments_along():
    head = (
        'from ledgehop.goals import GymGoal, SuppliesGoal\nfrom ledgehop.missions import number\n\nMISSION_NAME = "m"\n'
    )
    body = """GOALS: list = [
    SuppliesGoal({"Poké Ball": number("n", 4, 1, 9), "Tonic": 2}),  # Pokémon # first

    # the badge
    GymGoal(
        "Fernby",
    ),
    # no more
]  # done
"""
    listed = read(body, head)
    for answer in (
        {"do": "goal 1: raise Tonic", "to": 5},
        {"do": "goal 2: lower chance", "to": 55},
        {"do": "goal 2: move", "before": "goal 1"},
        {"do": "goal 1: heal first", "city": "Fernby"},
    ):
        listed = edits_of(listed).applied(answer)
    assert (
        listed.source
        == """from ledgehop.goals import GymGoal, SuppliesGoal
from ledgehop.goals import HealGoal

MISSION_NAME = "m"
GOALS: list = [
    HealGoal(city='Fernby'),

    # the badge
    GymGoal(
        "Fernby", chance=0.55,
    ),
    SuppliesGoal({"Poké Ball": 4, "Tonic": 5}),  # Pokémon # first
    # no more
]  # done
"""
    )


@pytest.mark.parametrize(
    "body",
    [
        f"LEVEL = 9\nGOALS = HealGoal(), (TrainGoal((MinLevelCondition(level=LEVEL, slot=0)))), {GYM}",
        f'GOALS = [ChainGoal(HealGoal(), HealGoal("Fernby"), {TRAIN}, {GYM}), *[], BuyGoal(*["Tonic", 2]), {GYM}]',
        f"def rest(): return HealGoal()\nGOALS = [rest(), HealGoal() if 1 else 0, {TRAIN}.but(optional=True), {GYM}]",
    ],
)
def test_every_edit_makes_the_file_that_was_checked(body):
    edits = edits_of(read(body))
    for label, fields in offered(edits).items():
        changed = edits.applied(draw({"properties": fields}, Random(label)) | {"do": label})
        assert loaded(changed) == keys(changed.mission.goals), label


def test_the_shipped_missions_can_be_edited():
    for file in open_storyline("red").in_sequence():
        listed = GoalList.read(file, file.path.read_text("utf-8"))
        edits = edits_of(listed, game="red")
        changed = edits.applied(draw(edits.schema, Random(file.path.stem)))
        assert loaded(changed) == keys(changed.mission.goals)


def test_a_users_class_is_not_mistaken_for_the_one_that_an_edit_adds():
    edits = edits_of(read(f"class HealGoal(HealGoal): pass\nGOALS = [{GYM}]"))
    with pytest.raises(BadInput, match="a HealGoal of its own"):
        edits.applied({"do": "goal 1: heal first", "city": "Fernby"})
