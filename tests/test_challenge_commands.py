"""Challenges as a user asks for them, and as the commands show them."""

import json
from pathlib import Path

import pytest
from staging import Stage
from watching import MARKUP

from ledgehop.core.errors import BadInput
from ledgehop.core.permissions import CAREFUL
from ledgehop.missions import load_mission
from ledgehop.missions.chores import parse_chores
from ledgehop.runner import open_run
from ledgehop.runner.challenges import fresh_challenges
from ledgehop.tools import Challenge
from ledgehop.tools.challenges.rulebook import Rulebook

pytestmark = pytest.mark.usefixtures("scratch")

HOMEBODY = f"""
from ledgehop.goals import NavigateGoal
from ledgehop.tools import Challenge, RuleBroken

class Homebody(Challenge):
    def __init__(self, forbidden):
        self.forbidden, self.seen = forbidden, []

    def watch(self, game):
        if (here := game.position().map) not in self.seen:
            self.seen.append(here)
        if here == self.forbidden:
            raise RuleBroken("the player left home")

    def record(self):
        return {{"Maps": [{{"map": name, "note": "{MARKUP}\\x1b[2J"}} for name in self.seen], "Deaths": []}}

MISSION_NAME, GOALS, CHALLENGES = "stroll", [NavigateGoal("Route 1")], ["No Items", Homebody("route_1")]
"""


def test_a_lost_challenge_fails_the_run_and_is_shown_everywhere(ledgehop):
    Path("stroll.py").write_text(HOMEBODY, encoding="utf-8")
    labels = ["Homebody('route_1')", "no-items", "solo"]
    code, output, errors = ledgehop("play", "--mission", "stroll.py", "--challenge", "solo", "--challenge", "no-items")
    assert (code, "the challenge Homebody is lost: the player left home" in errors) == (1, True)
    [run] = Path("checkpoints").iterdir()
    assert run.name == "practice-stroll-homebodyroute1-noitems-solo-seed0"
    assert json.loads((run / "run.json").read_bytes())["challenges"] == labels
    summary = json.loads((run / "summary.json").read_bytes())
    assert (list(summary["challenges"]), summary["challenges"][labels[0]]["Maps"][-1]["map"]) == (labels, "route_1")
    for shown in (output, ledgehop("status", run)[1]):
        assert f"Challenges: {', '.join(labels)}\nMaps: " in shown
        assert ("  route_1 " in shown, "Deaths: none" in shown, "\x1b" in shown) == (True, True, False)
    assert ledgehop("report", run)[0] == 0
    report = (run / "report.html").read_text(encoding="utf-8")
    assert ('"title":"Maps"' in report, MARKUP in report) == (True, False)

    (run / "summary.json").unlink()  # as after a kill
    assert json.loads(ledgehop("status", run, "--json")[1])["challenges"][labels[0]]["Maps"]
    code, _, errors = ledgehop("play", "--mission", "stroll.py", "--run-dir", run)
    assert (code, f"another set of challenges ({', '.join(labels)})" in errors) == (2, True)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('["nuzlock"]', "CHALLENGES: there is no challenge 'nuzlock'; did you mean 'nuzlocke'?"),
        ('"solo"', "CHALLENGES must be a list"),
        ("[Challenge]", "Challenge is a class; write Challenge()"),
        ("[3]", "an instance of ledgehop.tools.Challenge, not 3"),
    ],
)
def test_a_wrong_challenge_in_a_mission_is_refused(line, complaint):
    source = f"from ledgehop.tools import Challenge\nMISSION_NAME, GOALS, CHALLENGES = 'm', [], {line}"
    Path("m.py").write_text(source, encoding="utf-8")
    with pytest.raises(BadInput) as refusal:
        load_mission("m.py")
    assert complaint in str(refusal.value)


@pytest.mark.parametrize("command", ["play", "agent"])
def test_a_wrong_name_is_refused_before_anything_is_written(ledgehop, command):
    code, _, errors = ledgehop(command, "--challenge", "sollo")
    assert (code, "did you mean 'solo'" in errors, Path("checkpoints").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("goal", "rule", "complaint"),
    [
        ("TeamGoal(['Nibbet', 'Pipwing'])", "solo", "a team of 2 cannot fight, since solo lets only one"),
        ("ChainGoal(HealGoal(), ReceiveGoal('Tuftle', where=Shiny()))", "nuzlocke", "which nuzlocke forbids"),
    ],
)
def test_a_goal_that_a_rule_forbids_is_refused_before_play(ledgehop, goal, rule, complaint):
    Path("story").mkdir()
    Path("story/__init__.py").write_text(f"MISSION_SEQUENCE = ['start_game', 'm']\nCHALLENGES = [{rule!r}]")
    Path("story/m.py").write_text(f"from ledgehop.goals import *\nMISSION_NAME, GOALS = 'm', [{goal}]")
    check = "check", "--game", "practice"
    assert ledgehop(*check, "story/m.py")[0] == 0
    for command in (["play", "--mission", "story/m.py", "--challenge", rule], [*check, "--storyline", "story"]):
        code, _, errors = ledgehop(*command)
        assert (code, errors.count(complaint), Path("checkpoints").exists()) == (2, 1, False), errors


@pytest.mark.parametrize(
    ("rule", "allowed", "refused", "complaint"),
    [
        ("solo", ["train Lagoonel to 40", "train Nibbet to level 5"], "train Nibbet to level 6", "solo does not let"),
        ("solo", ["train my team to 5"], "train my team to 6", "Nibbet cannot be trained"),
        ("solo", ["catch Pipwing"], "train Pipwing 2 levels", "Pipwing cannot be trained"),
        ("solo", [], "evolve Nibbet", "Nibbet cannot be trained"),
        ("nuzlocke", ["catch 2 Pipwing"], "catch 2 Nibbet on Route 1", "in each area, which leaves 1 for Nibbet"),
        ("nuzlocke", ["catch Pipwing on Route 1"], "catch another Nibbet on Route 1", "leaves 0 for Nibbet"),
        ("nuzlocke", [], "catch Rimewing", "nuzlocke forbids a soft reset; pass --allow one-time"),
    ],
)
def test_a_chore_that_a_rule_forbids_is_refused_before_play(late, rule, allowed, refused, complaint):
    Stage(late).party(("Lagoonel", 30), ("Nibbet", 5)).write(Stage(late).ram.party + 28, [0x80])
    may = CAREFUL.allowing(["evolve"])
    parse_chores([*allowed, refused], late, may)
    late.rulebook = Rulebook(late.game, fresh_challenges([rule]))
    parse_chores(allowed, late, may)
    with pytest.raises(BadInput, match=complaint):
        parse_chores([*allowed, refused], late, may)


def test_a_storylines_challenges_hold_wherever_the_run_stops(ledgehop):
    Path("story").mkdir()
    Path("story/__init__.py").write_text("MISSION_SEQUENCE = ['start_game', 'last']\nCHALLENGES = ['solo']")
    Path("story/last.py").write_text("MISSION_NAME, GOALS, CHALLENGES = 'last', [], ['level-cap']")
    code, output, _ = ledgehop("play", "--storyline", "story", "--until", "start_game")
    assert (code, "Challenges: level-cap, solo" in output) == (0, True)


def test_each_run_keeps_its_score_in_a_copy(practice):
    class Counting(Challenge):
        shared: list[int] = []  # noqa: RUF012 (as a user may write it)

    given = Counting()
    with open_run(practice, challenges=[given, given]) as ctx:
        [copy] = ctx.rulebook.challenges
        copy.shared.append(1)
    assert given.shared == fresh_challenges([given])[0].shared == []


def test_an_agent_plays_under_the_flags_rules(ledgehop):
    flags = "--until", "start_game", "--challenge", "nuzlocke", "--lose-shinies"
    code, output, _ = ledgehop("agent", "--model", "scripted", *flags)
    [run] = Path("checkpoints").iterdir()
    assert (code, run.name.endswith("-nuzlocke-seed0"), "Encounters: none" in output) == (0, True, True)
    assert "nuzlocke: From the first Poké Ball on" in (run / "trace.jsonl").read_text(encoding="utf-8")
