"""Catching whatever the Pokédex lacks, on the practice game."""

from staging import Stage, boxed, failure, held, logged, smoothly, team

from ledgehop.goals import CatchGoal, CatchStandingGoal, MinLevelCondition, TrainGoal
from ledgehop.tools import settle
from ledgehop.tools.activities.collecting import rest_catcher


def hunter(ctx, *others):
    return Stage(ctx).champion(*others).repel(0).money(20_000)


def owns(ctx, name):
    return ctx.game.owns(ctx.game.dex.species[name])


def meet(ctx, species, level=4):
    Stage(ctx).wild_battle(species, level)
    ctx.game.idle(60)
    settle(ctx)


def test_only_what_is_lacking_is_caught_on_sight(early):
    hunter(early).bag({"Fine Snare": 30})
    meet(early, "Nibbet")
    assert team(early) == ["Lagoonel"]
    with early.intending(collecting=True):
        meet(early, "Nibbet")
        meet(early, "Nibbet")
    assert team(early) == ["Lagoonel", "Nibbet"]


def test_a_ball_that_is_named_for_the_quarry_is_thrown_at_nothing_else(early):
    hunter(early).bag({"Sure Snare": 1, "Fine Snare": 30})
    dex = early.game.dex
    with early.intending(collecting=True, catch=(dex.species["Stingle"],), ball=dex.items["Sure Snare"]):
        meet(early, "Nibbet")
    assert (team(early)[-1], held(early)["Sure Snare"]) == ("Nibbet", 1)


def test_a_hunt_goes_on_after_other_catches_with_one_purchase_and_one_change_of_box(early):
    hunter(early, *[("Lagoonel", 3)] * 5).box(*[("Lagoonel", 3)] * (early.game.limits.box - 1)).bag({"Sure Snare": 1})
    with early.intending(collecting=True):
        events = smoothly(early, CatchGoal("Stingle"), CatchGoal("Stingle", another=True, min_level=5))
    assert (early.game.box_number(), boxed(early.game)[-1]) == (1, "Stingle")
    assert sorted(boxed(early.game)) == ["Nibbet", "Pipwing", "Stingle", "Stingle"]
    balls = [count for bought in logged(events, "buy", "items") for item, count in bought.items() if "Snare" in item]
    assert [count > 20 for count in balls] == [True]
    assert held(early)["Sure Snare"] == 1


def test_training_changes_a_full_box_and_catches(early):
    hunter(early, *[("Lagoonel", 3)] * 5).box(*[("Lagoonel", 3)] * early.game.limits.box).bag({"Fine Snare": 30})
    Stage(early).about_to_level(0)
    with early.intending(collecting=True):
        smoothly(early, TrainGoal(MinLevelCondition(0, 51), "Route 1"))
    assert owns(early, "Nibbet") or owns(early, "Pipwing")


def test_a_catcher_with_no_pp_rests_before_a_hard_catch_only(late):
    hunter(late, ("Glimoth", 30, ["Static Web"])).pp(1, 0).bag({"Fine Snare": 50})
    with late.intending(collecting=True):
        assert not logged(smoothly(late, CatchGoal("Nibbet", "Route 1", another=True)), "heal")
    wild = [each for area in late.game.atlas.areas for each in area.encounters]
    rest_catcher(late, [min(wild, key=lambda each: each.species.catch_rate)])
    assert late.game.party()[1].rested


def test_another_of_a_high_level(early):
    hunter(early, ("Nibbet", 2)).bag({"Fine Snare": 30})
    top = max(each.level for each in early.game.atlas.areas["Route 1"].encounters if each.species.name == "Nibbet")
    with early.intending(collecting=True):
        smoothly(early, CatchGoal("Nibbet", "Route 1", min_level=top))
    smoothly(early, CatchGoal("Nibbet", "Route 1", min_level=top, another=True))
    assert [each.level for each in early.game.party() if each.species.name == "Nibbet"] == [2, top, top]
    assert "at level 90 or more" in failure(early, CatchGoal("Nibbet", min_level=90))


def test_the_balls_for_a_single_chance_are_not_spent_on_the_way(late):
    late.seed = 2  # one that meets a wild Pokémon there
    Stage(late).party(("Lagoonel", 90, ["Stare", "Surf"])).without_trainers().repel(0).money(30_000).bag({})
    with late.intending(collecting=True):
        events = smoothly(late, CatchStandingGoal("Rimewing"))
    assert team(late) == ["Lagoonel", "Rimewing"]
    assert "run" in logged(events, "turn", "order")


def test_a_ditto_is_still_wanted_once_it_has_transformed(play, red):
    ctx = play(red)
    Stage(ctx).party(("Zapdos", 90, ["Agility"])).bag({"Great Ball": 99})
    with ctx.intending(collecting=True):
        meet(ctx, "Ditto", 10)
    assert team(ctx) == ["Zapdos", "Ditto"]
