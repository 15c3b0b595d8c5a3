"""Emerald's scenes, and the people who stand in the way."""

from dataclasses import replace

import pytest
from staging import Stage, achieve, failure, logged, smoothly, team

from ledgehop.core.maps import Direction
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.state import TravelMode
from ledgehop.games.gen3.profile import scene
from ledgehop.goals import BeatTrainerGoal, EventCondition, GymGoal, InteractGoal, NavigateGoal
from ledgehop.tools import settle

SWAMPERT = ("Swampert", 90, ["Surf", "Strength", "Ice Beam", "Dive"])
SPACE_CENTER_UNDER_ATTACK, SPACE_CENTER_CAST = scene(0x409F, 1), (0x2F4, 0x35E, 0x35F)


def staged(play, emerald, *place, party=(SWAMPERT,)):
    ctx = play(emerald, "beat_roxanne")
    Stage(ctx).party(*party).bag({"Max Repel": 5}).warp(*place)
    settle(ctx)
    return ctx


@pytest.mark.parametrize(("starter", "foe"), [("Treecko", "Torchic"), ("Torchic", "Mudkip"), ("Mudkip", "Treecko")])
def test_the_starter_is_taken_from_the_bag_and_decides_the_rivals_team(play, emerald, starter, foe):
    game = play(emerald, "start_game", starter=starter).game
    assert [(each.species.name, each.nickname) for each in game.party()] == [(starter, "A")]
    for where in ("Route 103", "Rustboro City"):
        assert game.team(game.atlas.trainer("Rival", where))[-1].species.name == foe


def test_the_storyline_gets_through_the_pokenavs_lesson_and_sails(play, emerald):
    game = play(emerald, "deliver_devon_goods").game
    assert game.event("got_match_call")
    assert game.atlas.areas[game.position().map].city == "slateport"


def test_what_the_story_still_withholds_is_named(play, emerald):
    assert "the Pokédex" in failure(play(emerald, "start_game"), NavigateGoal("Petalburg City"))


def test_a_trainer_who_lurks_is_met_from_the_far_side_too(play, emerald):
    ctx = staged(play, emerald, "route_119", 22, 33)
    smoothly(ctx, BeatTrainerGoal("Rival", "Route 119"))
    assert ctx.game.event("got_hm02")


def test_a_lone_pokemon_gets_a_partner_for_tate_and_liza(play, emerald):
    ctx = staged(play, emerald, "mossdeep_city", 28, 17)
    Stage(ctx).without_trainers().box(("Wailord", 50))
    smoothly(ctx, GymGoal("Mossdeep"))
    assert team(ctx) == ["Swampert", "Wailord"]


def test_the_guard_steps_aside_and_steven_fights_beside_three_of_the_party(play, emerald):
    party = (("Zigzagoon", 5), ("Wurmple", 4), ("Marill", 6), SWAMPERT)
    ctx = staged(play, emerald, "mossdeep_city", 64, 16, party=party)
    stage = Stage(ctx).event("space_center_raided").event(SPACE_CENTER_UNDER_ATTACK)
    for hidden in SPACE_CENTER_CAST:
        stage.event(hidden, on=False)
    events = achieve(ctx, InteractGoal("Steven", "Space Center 2F", EventCondition("freed_space_center")))
    assert not logged(events, "attempt_failed")
    assert sorted(team(ctx)) == ["Marill", "Swampert", "Wurmple", "Zigzagoon"]


def test_a_trainer_on_a_sandbar_is_not_called_to_from_the_water(play, emerald):
    ctx = staged(play, emerald, "route_109", 9, 40)
    Stage(ctx).badges("Balance")
    smoothly(ctx, BeatTrainerGoal("Cooltrainer", "Route 108"))
    assert ctx.game.travel_mode() is not TravelMode.SURFING


@pytest.mark.parametrize("allowed", [False, True])
def test_latias_or_latios_is_chosen_for_a_player_only_with_leave(play, emerald, allowed):
    ctx = staged(play, emerald, "brendans_house_2f", 4, 2)
    Stage(ctx).event("woke_up_a_champion")
    ctx.permissions = replace(CAREFUL, one_time_encounters=allowed)
    if allowed:
        smoothly(ctx, NavigateGoal("Littleroot Town"))
    else:
        assert "--allow one-time" in failure(ctx, NavigateGoal("Littleroot Town"))
    assert ctx.game.event("chose_latias_or_latios") is allowed


def test_a_player_in_the_elevator_gets_out(play, emerald):
    ctx = staged(play, emerald, "lilycove_department_store_1f", 2, 2)
    ctx.game.walk([Direction.UP])
    settle(ctx)
    assert ctx.game.position().map == "lilycove_department_store_elevator"
    smoothly(ctx, NavigateGoal("Lilycove City"))
