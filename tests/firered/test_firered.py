"""Missions, ids, saves and resuming on FireRed."""

import pytest
from playing import memory
from staging import Stage, achieve, failure, held, smoothly, team

from ledgehop.cartridge import load_save
from ledgehop.cli import main
from ledgehop.core.errors import Cancelled
from ledgehop.goals import (
    BuyGoal,
    CatchGoal,
    DeliverParcelGoal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    NavigateGoal,
    TrainGoal,
)
from ledgehop.missions import storyline
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.saves import preview, save_game


def test_the_games_own_ids_in_a_plan_that_turns_back(play, firered):
    ctx = play(firered)
    achieve(
        ctx,
        DeliverParcelGoal(),
        HealGoal(city="pewter"),
        BuyGoal(item_id=4, quantity=10, city="pewter"),
        CatchGoal(species="Pikachu", target_map=(1, 0)),
        TrainGoal(condition=MinLevelCondition(slot=0, level=10), grinding_map=(3, 20)),
        GymGoal(gym_id="pewter"),
        CatchGoal(species="Geodude", target_map=(1, 1)),
    )
    assert (ctx.game.badges(), team(ctx)[1:]) == (("Boulder",), ["Pikachu", "Geodude"])


@pytest.mark.parametrize(
    ("after", "goal", "lack"),
    [
        ("start_game", NavigateGoal("Pewter City"), "the parcel delivered"),
        ("beat_brock", NavigateGoal("Vermilion City"), "the S.S. Ticket"),
    ],
    ids=["parcel", "ticket"],
)
def test_what_the_story_still_withholds_is_named(play, firered, after, goal, lack):
    assert lack in failure(play(firered, after), goal)


def test_a_blackout_is_noticed_inside_the_center(play, firered):
    ctx = play(firered, "beat_brock")
    Stage(ctx).party(("Magikarp", 5, ["Splash"])).hp(0, 1).wild_battle("Wobbuffet", 60).status(0, "poisoned")
    events = achieve(ctx, NavigateGoal("Pewter Mart"))
    assert [event["kind"] for event in events if event["event"] == "attempt_failed"] == ["Blackout"]


def test_chores_on_a_save_leave_a_save_with_its_owners_options(play, firered, tmp_path, capsys):
    ctx = play(firered, "beat_brock")
    Stage(ctx).hp(0, 3).bag({}).money(1000)
    smoothly(ctx, NavigateGoal("Pewter City"))
    (tmp_path / "game.gba").write_bytes(firered.data)
    (tmp_path / "mine.sav").write_bytes(save_game(ctx, options=1) + bytes(16))
    arguments = [tmp_path / "game.gba", "--save", tmp_path / "mine.sav", "--run-dir", tmp_path / "run"]
    with pytest.raises(SystemExit) as ended:
        main(["do", *map(str, arguments), "buy 2 Potion", "heal"])
    assert ended.value.code == 0, capsys.readouterr()
    with preview(firered, load_save(tmp_path / "run/game.sav")) as end:
        assert (held(end), end.game.party()[0].rested, end.game.options()) == ({"Potion": 2}, True, 1)


def test_a_run_that_is_stopped_and_resumed_is_the_same_run(firered, tmp_path):
    [opening] = storyline("firered", "start_game")

    def finish(folder, stop_at=None):
        with open_run(firered, folder, seed=5) as ctx:
            clock = ctx.game.clock
            clock.observers.append(lambda: stop_at and clock.frame > stop_at and clock.cancel())
            run_mission(opening.goals, ctx, opening.name)
            return memory(ctx.game)

    for frame in (4000, 8000):
        with pytest.raises(Cancelled):
            finish(tmp_path / "stopped", frame)
    assert finish(tmp_path / "stopped") == finish(tmp_path / "straight")
    for name in ("inputs.jsonl", "game.sav"):
        assert (tmp_path / "stopped" / name).read_bytes() == (tmp_path / "straight" / name).read_bytes()
