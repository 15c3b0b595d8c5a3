"""Hunts on the real first generation."""

from itertools import takewhile

import pytest
from staging import Stage, after_the_first, logged, smoothly

from ledgehop.core.prompts import BattleTurn
from ledgehop.goals import CatchGoal, CatchStandingGoal, FishGoal, MinIVs, PrizeGoal, ReviveGoal, StarterGoal
from ledgehop.missions import storyline
from ledgehop.tools import go, settle
from ledgehop.tools.activities.catching import hunting_grounds


def test_a_starter_is_reset_for_and_named_with_the_keyboards_signs(play, red):
    ctx = play(red, None)
    opening = takewhile(lambda goal: not isinstance(goal, StarterGoal), storyline("red")[0].goals)
    smoothly(ctx, *opening, StarterGoal("Squirtle", where=MinIVs(attack=10), nickname="×(a b)♂.,!"))
    [starter] = ctx.game.party()
    assert (starter.ivs.attack >= 10, starter.nickname) == (True, "×(a b)♂.,!")


def test_the_dvs_that_grass_gives_are_among_those_that_the_rules_allow(play, red):
    ctx = play(red)
    Stage(ctx).party(("Jolteon", 60))
    [ground] = hunting_grounds(ctx, [ctx.game.atlas.areas["Route 1"]])
    draws = ctx.game.rules.variety.draws((tuple(range(16)),) * 6, ground.area.encounter_rates[ground.habitat])
    go(ctx, ground.destination())
    for _ in range(10):
        while settle(ctx, until=(BattleTurn,)) != BattleTurn():
            way = ground.ways_from(ctx.game.position().cell)[0]
            ctx.game.walk([way, way.opposite])
        assert ctx.game.battle().wild.ivs in {draw.ivs for draw in draws}
        settle(ctx)


@pytest.mark.parametrize(
    ("kind", "species"),
    [
        (FishGoal, "Poliwag"),
        (CatchGoal, "Exeggcute"),  # in the Safari Zone
        (CatchStandingGoal, "Electrode"),
        (ReviveGoal, "Omanyte"),
        (PrizeGoal, "Clefairy"),
    ],
)
def test_each_way_of_hunting_passes_one_over_and_keeps_a_later_one(play, red, kind, species):
    ctx, is_later = play(red, "beat_blaine"), after_the_first()
    stage = Stage(ctx).party(("Blastoise", 80, ["Surf", "Strength"]), ("Farfetch'd", 40, ["Fly", "Cut"]))
    stage.without_trainers().money(30_000).bag({"Bicycle": 1, "Good Rod": 1, "Helix Fossil": 1, "Ultra Ball": 60})
    events = smoothly(ctx, kind(species, where=is_later, nickname="Two"))
    [kept] = ctx.game.party()[2:]
    assert (kept.species.name, kept.nickname, is_later(kept), ctx.game.coins()) == (species, "Two", True, 0)
    assert logged(events, "found", "encounters")[-1] > 1
