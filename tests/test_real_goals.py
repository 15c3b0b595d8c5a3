"""Users' missions and odd battles on a real cartridge, where the practice game has nothing like them."""

import pytest
from staging import Stage, achieve, failure, smoothly, team

from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.goals import (
    BuyGoal,
    CatchGoal,
    DeliverParcelGoal,
    FetchParcelGoal,
    GymGoal,
    HealGoal,
    MinLevelCondition,
    NavigateGoal,
    TrainGoal,
)
from ledgehop.tools import Policy, settle


@pytest.mark.parametrize("game", ["red", "firered"])
def test_the_boulder_badge_with_pikachu(request, play, game):
    ctx = play(request.getfixturevalue(game))
    achieve(
        ctx,
        FetchParcelGoal(),
        DeliverParcelGoal(),
        BuyGoal(item="Poké Ball", quantity=8, city="viridian"),
        CatchGoal(species="Pikachu", target_map="viridian_forest"),
        TrainGoal(condition=MinLevelCondition(slot=0, level=13), grinding_map="route_2"),
        HealGoal(city="pewter"),
        GymGoal(gym_id="pewter"),
    )
    assert (ctx.game.badges(), team(ctx)[1]) == (("Boulder",), "Pikachu")


def test_the_games_own_ids_backwards_through_the_story(play, real_cartridge):
    ctx = play(real_cartridge, "beat_brock")
    Stage(ctx).party(("Wartortle", 30)).money(9000)
    smoothly(ctx, BuyGoal(item_id=4, quantity=20, city=1), CatchGoal(16, 12), NavigateGoal(0))
    assert (team(ctx), ctx.game.position().map) == (["Wartortle", "Pidgey"], "pallet_town")


@pytest.mark.parametrize(
    ("after", "goal", "lack"),
    [
        ("start_game", CatchGoal("Pidgey"), "the parcel delivered"),
        ("beat_brock", NavigateGoal("Cinnabar Island"), "needs Surf"),
        ("beat_brock", CatchGoal("Gastly"), "Silph Scope"),
    ],
    ids=["shop", "sea", "ghosts"],
)
def test_what_the_story_still_withholds_is_named(play, red, after, goal, lack):
    assert lack in failure(play(red, after), goal)


ODD_MOVES = [
    *("Bide", "Wrap", "Hyper Beam", "Rage", "Thrash", "Fly", "Solarbeam", "Explosion", "Counter"),
    *("Disable", "Mimic", "Transform", "Metronome", "Mirror Move", "Substitute", "Rest", "Roar", "Conversion"),
]


@pytest.mark.parametrize("mine", [True, False], ids=["mine", "theirs"])
@pytest.mark.parametrize("move", ODD_MOVES)
def test_a_battle_with_an_odd_move_comes_to_an_end(play, red, move, mine):
    ctx = play(red)
    stage = Stage(ctx).party(("Chansey", 30, [move if mine else "Pound"]), ("Mewtwo", 70)).pp(0, 3)
    stage.wild_battle("Rattata", 12)
    settle(ctx, until=(BattleTurn,))
    stage.in_battle(mine=False, moves=["Tackle" if mine else move])
    assert settle(ctx, Policy(wild="fight")) == Free()
    assert ctx.game.battle() is None


def test_a_traded_pokemon_obeys_only_up_to_the_badges(play, red):
    ctx = play(red)
    stage = Stage(ctx).party(("Abra", 25), ("Abra", 25), ("Abra", 10)).traded(1).traded(2)
    assert [pokemon.obedient for pokemon in ctx.game.party()] == [True, False, True]
    stage.badges("Cascade")
    assert all(pokemon.obedient for pokemon in ctx.game.party())
