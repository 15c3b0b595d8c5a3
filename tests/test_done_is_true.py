"""A run says "done" only of what is true: after other chores, an edited mission, or a person at the pad."""

from contextlib import suppress

import pytest
from owners import Owner, files_in, ledgehop, mission
from staging import Stage, achieve, held, logged, team

from ledgehop.core.clock import TakenOver
from ledgehop.core.errors import Cancelled
from ledgehop.core.prompts import Choice, Text
from ledgehop.games.gen1.actions.menus import BAG
from ledgehop.goals import BuyGoal, HealGoal, MinLevelCondition, TrainGoal
from ledgehop.missions import storyline
from ledgehop.probes import open_probe
from ledgehop.runner import open_run, run_mission
from ledgehop.tools import settle
from ledgehop.tools.activities.storage import _face_computer as go_to_computer
from ledgehop.tools.activities.storage import deposit

_TRAIN, _HEAL, _GO = "TrainGoal(MinLevelCondition(0, 6), 'Route 1')", "HealGoal()", "NavigateGoal('Route 1')"


@pytest.fixture
def owner(practice, tmp_path):
    return Owner(practice, tmp_path)


def play_missions(owner, *paths):
    code, out, err = ledgehop("play", "--run-dir", owner.run, *(word for path in paths for word in ("--mission", path)))
    assert (code, err) == (0, "")
    return [line.partition(": ")[2].partition("(")[0] for line in out.splitlines() if "  done  " in line]


def take_the_pad(ctx, during, play, *, then=TakenOver):
    """A person plays once, some way into the goal whose key begins so."""
    clock, began = ctx.game.clock, []

    def pace(frames, buttons):
        if ctx.progress.goal.startswith(during) and not began:
            began.append(clock.frame)
        if not began or clock.frame < began[0] + 900:
            return clock.play(frames, buttons)
        clock.set_pacer(None)
        ctx.note("takeover")
        settle(ctx)
        play()
        ctx.note("handback", frames=1)
        ctx.checkpoints.checkpoint(ctx)
        raise then("a person took the pad")

    clock.set_pacer(pace)


@pytest.mark.parametrize("chores", [["train Puddlet to 6", "heal"], ["buy Tonic"], ["heal"]])
def test_chores_that_do_not_extend_the_folders_list_are_refused(owner, early, chores):
    owner.saves(early).succeeds("do", "heal", "buy Snare")
    before = files_in(owner.run)
    code, _, err = owner.command("do", *chores)
    assert (code, "these chores do not go on from there" in err, files_in(owner.run)) == (2, True, before)


def test_chores_go_on_from_one_that_worked_out_goals_of_its_own(owner, midway):
    owner.saves(midway).succeeds("do", "get the scooter")
    owner.succeeds("do", "get the scooter", "buy Tonic")
    with owner.result() as end:
        assert {"Scooter", "Tonic"} <= held(end).keys()


def test_a_run_does_not_go_on_under_less_than_it_was_allowed(owner, early):
    owner.saves(early).succeeds("do", "heal", "--allow", "evolve")
    code, _, err = owner.command("do", "heal", "buy Tonic")
    assert (code, "was played with --allow evolve" in err) == (2, True)
    owner.succeeds("do", "heal", "buy Tonic", "--allow", "all")


def test_chores_that_extend_it_are_all_played(owner, early):
    owner.saves(early).succeeds("do", "heal")
    owner.succeeds("do", "heal", "train Puddlet to 6", "heal")
    with owner.result() as end:
        assert [(pokemon.level, pokemon.rested) for pokemon in end.game.party()] == [(6, True)]


@pytest.mark.parametrize(
    ("before", "after", "played"),
    [
        ([_HEAL], [_TRAIN, _HEAL], ["TrainGoal", "HealGoal"]),
        ([_HEAL, _TRAIN], [_TRAIN, _HEAL], ["HealGoal"]),
        ([_GO, "BuyGoal('Snare')"], ["BuyGoal('Snare')", _GO], ["NavigateGoal"]),
        ([_GO, "BuyGoal('Snare')"], [_GO, "BuyGoal('Snare')", "BuyGoal('Tonic')"], ["BuyGoal"]),
    ],
)
def test_an_edited_mission_is_checked_again_from_its_first_difference(owner, before, after, played):
    play_missions(owner, mission(owner, *before))
    assert play_missions(owner, mission(owner, *after)) == played
    assert play_missions(owner, mission(owner, *after)) == []


def test_so_are_the_missions_that_follow_it(owner):
    last = mission(owner, _HEAL, name="last")
    play_missions(owner, mission(owner, _GO), last)
    assert play_missions(owner, mission(owner, _GO, _TRAIN), last) == ["TrainGoal", "HealGoal"]


def test_two_missions_of_one_name_are_refused(owner):
    path = mission(owner, _HEAL)
    code, _, err = ledgehop("play", "--run-dir", owner.run, "--mission", path, "--mission", path)
    assert (code, "two of the missions to play are named 'errand'" in err) == (2, True)


@pytest.mark.parametrize("command", [["play", "--until", "beat_wren"], ["probe", "map", "--after=start_game"]])
def test_an_option_is_not_dropped_for_a_second_of_its_kind(scratch, command):
    option = next(word for word in command if word.startswith("--")).partition("=")[0]
    assert ledgehop(*command, option, "beat_corwin")[::2] == (
        2,
        f"error: {option} takes one value, and is given 2 times\n",
    )


def test_a_missions_own_opening_is_the_one_that_is_played(cartridge, tmp_path):
    owner = Owner(cartridge, tmp_path)
    starter = {"practice": "Cinderpup", "yellow": "Pikachu", "emerald": "Torchic"}.get(cartridge.game, "Charmander")
    path = mission(owner, "NewGameGoal('ASH', 'GARY')", f"StarterGoal({starter!r})")
    assert ledgehop("play", owner.dump, "--run-dir", owner.run, "--mission", path).code == 0
    with open_probe(cartridge, run=owner.run) as end:
        names = ("ASH",) if cartridge.game in ("practice", "emerald") else ("ASH", "GARY")
        assert (end.game.character_names(), team(end)) == (names, [starter])


def test_a_finished_run_has_no_next_mission(owner):
    assert ledgehop("play", "--run-dir", owner.run).code == 0
    assert "none: the storyline is done" in ledgehop("status", owner.run).out


@pytest.mark.parametrize("interrupted", [False, True])
def test_a_goal_that_a_person_undid_is_made_true_again(practice, tmp_path, interrupted):
    def throw_the_snares_away():
        ctx.game.toss(ctx.game.dex.items["Snare"], 2)
        settle(ctx)

    for first in (True, False):
        with suppress(Cancelled), open_run(practice, tmp_path / "run") as ctx:
            run_mission(storyline("practice")[0].goals, ctx, "start_game")
            if first:
                take_the_pad(ctx, "TrainGoal", throw_the_snares_away, then=Cancelled if interrupted else TakenOver)
            run_mission([BuyGoal("Snare", 2), TrainGoal(MinLevelCondition(0, 6)), HealGoal()], ctx, "m")
            assert held(ctx)["Snare"] == 2


@pytest.mark.parametrize("question", ["toss", "release"])
def test_a_question_that_a_person_left_open_gets_no(gen1_cartridge, play, question):
    ctx = play(gen1_cartridge)
    game, [first, second] = ctx.game, list(ctx.game.dex.species)[:2]
    potion = next(item for item in game.dex.items if item.kind.name == "POTION")
    Stage(ctx).party((first.name, 20), (second.name, 5), (second.name, 6)).bag({potion.name: 1}).repel()
    deposit(ctx, 2)

    def open_the_question():
        if question == "release":
            go_to_computer(ctx)
            game.interact()
        else:
            game._menus.open_start_menu(BAG)
        for answer in (0, 2, 0) if question == "release" else (0, 1):
            while not isinstance(game.wait(), Choice):
                game.advance()
            game.choose(answer)
        while not isinstance(prompt := game.wait(), Choice):
            game.advance() if isinstance(prompt, Text) else game.set_quantity(1)
        assert prompt.options[0] in ("YES", "SET FREE")

    take_the_pad(ctx, "TrainGoal", open_the_question)
    events = achieve(ctx, TrainGoal(MinLevelCondition(1, 6)))
    assert len(logged(events, "handback")) == 1
    assert (len(game.boxes()[0]), team(ctx), held(ctx)[potion.name]) == (1, [first.name, second.name], 1)
