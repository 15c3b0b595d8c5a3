"""`ChainGoal`: which steps are taken, what a failure does, and how a chain is checked and fitted."""

from dataclasses import dataclass, field

import pytest
from staging import Stage, achieve, failure, held, logged

from ledgehop.core.errors import BadInput, Blackout, GoalFailed
from ledgehop.goals import BuyGoal, ChainGoal, DeliverParcelGoal, FetchParcelGoal, Goal, HealGoal, SuppliesGoal
from ledgehop.missions import Mission, storyline
from ledgehop.missions.fitting import catch_up, fit_to_cartridge
from ledgehop.runner import open_run, run_mission
from ledgehop.watch.history import History


@dataclass
class Milestone(Goal):
    """Raises the errors in turn, and is then met."""

    name: str
    met: bool = False
    errors: list = field(default_factory=list)

    def key(self):
        return self.name

    def is_met(self, ctx):
        return self.met

    def run(self, ctx):
        ctx.note("ran", name=self.name, losses=ctx.progress.losses)
        if self.errors:
            error = self.errors.pop(0)
            ctx.progress.losses += isinstance(error, Blackout)
            raise error
        self.met = True


class Preparation(Milestone):
    """Used up as soon as its check has been seen to hold."""

    preparatory = True

    def is_met(self, ctx):
        met, self.met = self.met, False
        return met


def ran(ctx, *steps):
    return "".join(logged(achieve(ctx, ChainGoal(*steps)), "ran", "name"))


@pytest.mark.parametrize(("met", "taken"), [("", "aBcDe"), ("B", "cDe"), ("D", "aBe"), ("BD", "")])
def test_preparation_is_done_only_for_a_milestone_ahead(early, met, taken):
    steps = [Milestone(name, name in met) if name.isupper() else Preparation(name) for name in "aBcDe"]
    assert ran(early, *steps) == taken
    assert list(early.progress.done.keys())[-1].endswith("/D")


def test_a_retry_prepares_again_and_a_milestone_leaves_its_losses_behind(early):
    chain = ChainGoal(Milestone("A"), Preparation("b"), Milestone("C", errors=[Blackout("out")]), Milestone("D"))
    runs = logged(achieve(early, chain), "ran")
    assert [(each["name"], each["losses"]) for each in runs] == [*zip("AbCbCD", (0, 0, 0, 1, 1, 0), strict=True)]


@pytest.mark.parametrize("kind", [Preparation, lambda *given, **rest: Milestone(*given, **rest, optional=True)])
def test_a_step_that_does_not_decide_is_left_out_unless_it_blacks_out(early, kind):
    events = achieve(early, ChainGoal(kind("a", errors=[Blackout("out"), GoalFailed("shut")]), Milestone("B")))
    assert logged(events, "attempt_failed", "cause") == ["out"]
    assert logged(events, "step_abandoned", "cause") == ["shut"]
    assert logged(events, "step_done", "step") == ["B"]


def test_it_gives_up_once_the_retries_of_its_milestones_are_spent(early):
    chain = ChainGoal(Milestone("A", max_retries=1), Milestone("B", errors=[GoalFailed("shut")] * 9, max_retries=1))
    with pytest.raises(GoalFailed, match="after 3 attempts: shut"):
        achieve(early, chain)


def test_a_step_whose_check_fails_is_named(early):
    class Idle(Milestone):
        def run(self, ctx):
            ctx.game.idle(1)

    assert "A ran, but its check does not hold" in str(failure(early, ChainGoal(Idle("A"), Milestone("B"))))


def test_steps_with_no_check_are_all_taken(early):
    class Unchecked(Milestone):
        is_met = Goal.is_met

    assert ran(early, Unchecked("A"), ChainGoal(Unchecked("B"), Unchecked("C"))) == "ABC"


def test_with_no_milestone_the_last_step_decides(early):
    Stage(early).money(5000).hp(0, 1)
    chain = ChainGoal(SuppliesGoal({"Tonic": 2}), HealGoal("Fernby"))
    assert (chain.key(), chain.preparatory) == (HealGoal("Fernby").key(), True)
    achieve(early, chain)
    assert held(early)["Tonic"] == 2 and early.game.party()[0].rested


@pytest.mark.parametrize("steps", [(), ([HealGoal()],), (HealGoal,)])
def test_anything_but_goals_is_refused(steps):
    with pytest.raises(BadInput, match="one or more goals"):
        ChainGoal(*steps)


def test_a_changed_cartridge_loses_only_the_impossible_steps(early):
    mission = Mission(MISSION_NAME="m", GOALS=[ChainGoal(BuyGoal("Nothing"), HealGoal(), FetchParcelGoal())])
    [fitted] = fit_to_cartridge([mission], early.catalog)
    assert fitted.goals == [ChainGoal(HealGoal(), FetchParcelGoal())]


def test_a_game_under_way_drops_a_chain_that_only_prepared_for_what_is_done(midway):
    goals = [ChainGoal(BuyGoal("Tonic"), HealGoal()), ChainGoal(HealGoal(), DeliverParcelGoal())]
    [left] = catch_up([Mission(MISSION_NAME="m", GOALS=goals)], midway)
    assert left.goals == goals[1:] and left.goals[0].is_met(midway)


def test_a_run_is_resumed_and_searched_by_its_steps(practice, tmp_path):
    """The first run has the same goals unchained, as a mission had them before it was edited."""
    steps = [FetchParcelGoal(), SuppliesGoal({"Tonic": 1}), DeliverParcelGoal()]
    for goals in (steps[:1], [ChainGoal(*steps)]):
        with open_run(practice, tmp_path / "run") as ctx:
            run_mission(storyline("practice")[0].goals, ctx, "start_game")
            run_mission(goals, ctx, "m")
    history = History(tmp_path / "run")
    assert [moment.event["step"] for moment in history.kept if moment.kind == "step_done"] == [
        step.key() for step in steps[1:]
    ]
    assert history.goals_named("tonic") == ["m/DeliverParcelGoal()"]
