"""Goals that depend on the moment: `only_if`, and what a storyline does for a later goal on the way."""

import pytest
from staging import Stage, achieve, held, logged, smoothly, team

from ledgehop.core.errors import GoalFailed, Impossible
from ledgehop.core.permissions import CAREFUL
from ledgehop.goals import (
    BuyGoal,
    CarrierGoal,
    CatchGoal,
    ChainGoal,
    GymGoal,
    HealGoal,
    ItemCondition,
    MinLevelCondition,
    TeachGoal,
    TeamGoal,
    TrainGoal,
)
from ledgehop.goals.base import Goal, Origin
from ledgehop.runner.steps import steps_left, steps_of
from ledgehop.tools import Policy
from ledgehop.tools.activities.catching import hunting_grounds, meet_wild
from ledgehop.tools.navigation.safe_travel import go


def shipped(goal):
    return goal.but(origin=Origin.STORYLINE)


class Stroll(Goal):
    """Through the grass of Route 1, wanting nothing of those who live there."""

    def run(self, ctx):
        (ground,) = hunting_grounds(ctx, [ctx.game.atlas.areas["Route 1"]])
        for _ in range(10):
            meet_wild(ctx, ground, lambda: go(ctx, ground.destination()))


@pytest.mark.parametrize(("bag", "bought"), [({}, 0), ({"Tonic": 1}, 2)])
def test_a_goal_is_skipped_unless_its_condition_holds(early, bag, bought):
    Stage(early).bag(bag).money(3000)
    events = smoothly(early, BuyGoal("Snare", 2, "Fernby", only_if=ItemCondition("Tonic")))
    assert held(early).get("Snare", 0) == bought
    assert bool(logged(events, "goal_unneeded")) == (not bought)


def test_a_goal_with_a_condition_says_nothing_of_how_far_the_story_is():
    assert CatchGoal("Pipwing").is_milestone
    assert not CatchGoal("Pipwing", only_if=ItemCondition("Snare")).is_milestone


@pytest.mark.parametrize(("only_if", "complaint"), [(True, "must be a condition"), (ItemCondition("Snaer"), "Snare")])
def test_a_wrong_condition_is_found_before_play(early, only_if, complaint):
    (problem,) = CatchGoal("Pipwing", only_if=only_if).problems(early.catalog)
    assert complaint in problem


@pytest.mark.parametrize(
    ("origin", "permissions", "in_passing"),
    [(Origin.STORYLINE, None, True), (Origin.USER, None, False), (Origin.STORYLINE, CAREFUL, False)],
)
def test_only_a_storyline_in_its_own_game_catches_a_carrier_in_passing(early, origin, permissions, in_passing):
    Stage(early).party(("Puddlet", 30)).bag({"Snare": 40}).without_trainers()
    early.permissions = permissions or early.permissions
    events = smoothly(early, Stroll(), CarrierGoal("Fly").but(origin=origin))
    assert bool(logged(events, "goal_skipped")) == in_passing
    assert len(team(early)) == 2


@pytest.mark.parametrize(("level", "fights"), [(21, True), (23, False)])
def test_easy_foes_are_fought_in_passing_only_near_the_level(early, level, fights):
    Stage(early).party(("Puddlet", 20)).without_trainers()
    before = early.game.party()[0].exp

    class Stop(Goal):
        def run(self, ctx):
            raise Impossible("far enough")

    with pytest.raises(GoalFailed, match="far enough"):
        achieve(early, Stroll(), Stop(), shipped(TrainGoal(MinLevelCondition(0, level))))
    assert (early.game.party()[0].exp > before) == fights


def test_an_empty_team_lets_the_strongest_fight_again(early):
    Stage(early).party(("Puddlet", 20), ("Nibbet", 3))
    TeamGoal(["Nibbet"]).run(early)
    assert 1 in early.chosen_team()
    smoothly(early, TeamGoal([]))
    assert (early.chosen_team(), early.fighters()) == ([], [0])


def test_a_policys_nickname_comes_before_a_storylines(early):
    class Namer(Policy):
        def nickname(self, species):
            return "MINE"

    Stage(early).party(("Puddlet", 30)).bag({"Snare": 40}).without_trainers()
    early.policy = Namer()
    smoothly(early, shipped(CatchGoal("Pipwing", nickname="A")), CatchGoal("Nibbet", nickname="B"))
    assert [each.nickname for each in early.game.party()[1:]] == ["MINE", "B"]


def test_a_storyline_teaches_over_another_move_if_the_one_it_names_is_not_known(early):
    game = early.game
    move = game.dex.items["TM01"].move
    pupil = next(each for each in game.dex.species if move in each.machines)
    Stage(early).party((pupil.name, 5)).bag({"TM01": 1})
    unknown = next(each for each in game.dex.moves if each is not move and not game.party()[0].knows(each))
    achieve(early, shipped(TeachGoal(move.name, pupil.name, forget=unknown.name)))
    assert game.party()[0].knows(move)


def test_a_condition_that_held_at_the_start_outlasts_a_checkpoint_inside_the_goal(early):
    (step,) = steps_of([CatchGoal("Pipwing", only_if=~ItemCondition("Snare"))], "errand")
    Stage(early).bag({})
    assert step.is_called_for(early)
    Stage(early).bag({"Snare": 1})
    early.restore(early.notes(), resuming=True)
    assert step.is_called_for(early)
    step.forget_call(early)
    assert not step.is_called_for(early)


@pytest.mark.parametrize(("bag", "bought"), [({}, 0), ({"Tonic": 1}, 2)])
def test_a_chains_condition_is_each_steps(early, bag, bought):
    Stage(early).bag(bag).money(3000)
    smoothly(early, ChainGoal(HealGoal(), BuyGoal("Snare", 2, "Fernby"), only_if=ItemCondition("Tonic")))
    assert held(early).get("Snare", 0) == bought


def test_a_step_with_a_condition_decides_its_chain(early):
    Stage(early).party(("Puddlet", 30)).bag({"Snare": 40}).without_trainers()
    smoothly(early, ChainGoal(CatchGoal("Pipwing", only_if=ItemCondition("Snare")), HealGoal()))
    assert early.game.owns(early.game.dex.species["Pipwing"])


@pytest.mark.parametrize(
    ("played", "left"),
    [
        (["m/HealGoal()", "m/HealGoal()#2"], 3),
        (["m/HealGoal()", "m/HealGoal()#2", "m/GymGoal(gym_id='Fernby')", "next/X"], 0),
    ],
)
def test_a_run_resumes_a_storyline_whose_rests_have_moved(early, played, left):
    early.progress.done = dict.fromkeys(played, 0)
    goals = [HealGoal(), CatchGoal("Pipwing"), HealGoal(), GymGoal("Fernby")]
    assert len(steps_left(early, "m", steps_of(map(shipped, goals), "m"))) == left
