"""The opening, the errand and the battles, on the practice game."""

from dataclasses import dataclass

import pytest
from staging import Stage, achieve, failure, held, logged, smoothly, team

from ledgehop.core.dex import Status
from ledgehop.goals import (
    BeatTrainerGoal,
    BuyGoal,
    CatchGoal,
    DeliverParcelGoal,
    EliteFourGoal,
    FetchParcelGoal,
    Goal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    NavigateGoal,
    NewGameGoal,
    StarterGoal,
    TrainGoal,
)
from ledgehop.tools import talk_to


@pytest.mark.parametrize(("starter", "expected"), [(None, "Sprigget"), ("cinderpup", "Cinderpup")])
def test_the_runs_starter_overrides_the_missions(play, practice, starter, expected):
    ctx = play(practice, None, starter=starter)
    events = smoothly(ctx, NewGameGoal(player="Robin"), StarterGoal(default="Sprigget"))
    assert team(ctx) == [expected]
    assert any("Robin" in text for text in logged(events, "text", "text"))


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        (FetchParcelGoal(), "no Pokémon yet"),
        (NavigateGoal("Route 1"), "needs a starter"),
        (GymGoal(1), "needs a starter"),
    ],
    ids=lambda each: type(each).__name__,
)
def test_a_player_without_a_starter_is_told_so(play, practice, goal, cause):
    ctx = play(practice, None)
    smoothly(ctx, NewGameGoal())
    assert cause in failure(ctx, goal)


def test_a_whole_mission_is_skipped_the_second_time(early):
    goals = [
        FetchParcelGoal(),
        DeliverParcelGoal(),
        BuyGoal(item="Snare", quantity=8, city="fernby"),
        CatchGoal(species="Stingle", target_map="route_1"),
        TrainGoal(condition=MinLevelCondition(slot=0, level=9), grinding_map="route_1"),
        HealGoal(city="fernby"),
        GymGoal(gym_id="fernby"),
    ]
    achieve(early, *goals)
    assert early.game.badges() == ("Feather",)
    assert "Stingle" in team(early)

    lasting, frame = [goal for goal in goals if not isinstance(goal, BuyGoal | HealGoal)], early.game.clock.frame
    assert len(logged(achieve(early, *lasting), "goal_skipped")) == len(lasting)
    assert early.game.clock.frame == frame


def test_delivering_fetches_the_parcel_first(early):
    Stage(early).champion()
    smoothly(early, DeliverParcelGoal())
    assert early.game.event("delivered_parcel")
    assert "Parcel" not in held(early)


@pytest.mark.parametrize("gym", ["Fernby", "WREN", "Feather Badge", "fernby_gym"])
def test_a_gym_by_any_of_its_names(early, gym):
    Stage(early).champion()
    smoothly(early, GymGoal(gym))
    assert early.game.badges() == ("Feather",)


def test_a_weak_party_trains_before_a_gym(midway):
    Stage(midway).party(("Puddlet", 8)).money(3000).bag({"Honey": 1})
    events = achieve(midway, GymGoal("Saltmere"))
    chances = logged(events, "readiness", "chance")
    assert chances[0] < 0.5 < chances[-1]
    assert "Honey" in logged(events, "use", "item")
    assert "Anchor" in midway.game.badges()


def test_a_gym_that_cannot_be_reached_costs_no_training(early):
    assert "needs the parcel delivered" in failure(early, GymGoal("Saltmere"))
    assert early.progress.counts["battles"] == 0


def test_a_full_bag_does_not_lose_the_leaders_gift(early):
    Stage(early).champion().fill_bag(without=["TM01"])
    smoothly(early, GymGoal("Fernby"))
    assert "TM01" in held(early)


def test_a_gym_leaves_the_partys_order_alone(early):
    Stage(early).party(("Nibbet", 3), ("Lagoonel", 50))
    smoothly(early, GymGoal("Fernby"))
    assert team(early) == ["Nibbet", "Lagoonel"]


@pytest.mark.parametrize(("losses", "trains"), [(1, False), (2, True)])
def test_a_fight_that_was_lost_by_more_than_bad_luck_is_followed_by_training(early, losses, trains):
    Stage(early).party(("Puddlet", 9)).without_trainers().money(0)

    def sabotage(event):
        if event["event"] == "turn" and early.progress.attempt < losses:
            Stage(early).in_battle(mine=True, hp=1, status=Status.FROZEN)

    early.sinks.append(sabotage)
    events = achieve(early, GymGoal("Fernby"))
    assert logged(events, "attempt_failed", "kind")[0] == "Blackout"
    assert (max(logged(events, "readiness", "level")) > 9) == trains
    assert early.game.badges() == ("Feather",)
    assert not early.progress.counts["reloads"]


def test_a_trainer_by_name_and_map(midway):
    Stage(midway).party(("Lagoonel", 50))
    smoothly(midway, BeatTrainerGoal("Pupil", "Route 2"), BeatTrainerGoal("Corwin"))
    assert midway.game.atlas.thing("route_2", "Pupil").beaten.holds(midway.game)
    assert "Anchor" in midway.game.badges()


def test_training_for_a_trainer_stops_once_they_are_beaten_on_the_way(early):
    Stage(early).party(("Lagoonel", 30))
    early.progress.attempt = 1  # as after a loss, which calls for another level
    rambler = early.game.atlas.thing("route_1", "Rambler")
    BeatTrainerGoal("Rambler", "Route 1").run(early)
    assert rambler.beaten.holds(early.game)
    assert early.game.party()[0].level == 30


def test_the_league_is_entered_rested_and_medicine_is_used_between_fights(late):
    stage = Stage(late).party(("Lagoonel", 30, ["Undertow"])).hp(0, 5).bag({})

    def wear_out(event):
        if late.game.event("beat_summit_hall_ysolde") and late.game.battle() is None and not held(late):
            stage.hp(0, 20).pp(0, 1).bag({"Big Tonic": 3, "Sap": 1})

    late.sinks.append(wear_out)
    events = smoothly(late, EliteFourGoal())
    assert late.game.champion()
    assert logged(events, "heal")
    assert {"Big Tonic", "Sap"} <= set(logged(events, "use", "item"))


def test_the_league_names_the_badge_that_it_wants(midway):
    Stage(midway).champion()
    assert "needs the Anchor Badge" in failure(midway, EliteFourGoal())


@dataclass
class GreetGoal(Goal):
    person: str

    def run(self, ctx):
        talk_to(ctx, ctx.game.atlas.thing("Fernby", self.person))


def test_a_users_goal_catches_up_with_someone_who_wanders(early):
    events = smoothly(early, GreetGoal("Neighbour"), GreetGoal("Neighbour"))
    assert len(logged(events, "goal_done")) == 2
    assert sum("dropped something" in text for text in logged(events, "text", "text")) == 2
