"""Each way of hunting, on FireRed."""

import pytest
from staging import Stage, after_the_first, logged, smoothly

from ledgehop.goals import CatchGoal, CatchStandingGoal, FishGoal, PrizeGoal, ReviveGoal
from ledgehop.tools import settle


@pytest.mark.parametrize(
    ("kind", "species", "place"),
    [
        (FishGoal, "Magikarp", ("fuchsia_city", 24, 7)),
        (CatchGoal, "Exeggcute", ("fuchsia_city", 24, 7)),  # in the Safari Zone
        (CatchStandingGoal, "Electrode", ("power_plant", 5, 37)),
        (ReviveGoal, "Omanyte", ("cinnabar_lab_fossil_room", 12, 5)),
        (PrizeGoal, "Clefairy", ("game_corner", 6, 4)),
    ],
)
def test_each_way_of_hunting_passes_one_over_and_keeps_a_later_one(play, firered, kind, species, place):
    ctx, is_later = play(firered), after_the_first()
    stage = Stage(ctx).party(("Blastoise", 80, ["Surf", "Strength"])).without_trainers().money(9000).coins(500)
    stage.give({"Old Rod": 1, "Helix Fossil": 1, "Coin Case": 1, "Ultra Ball": 70}).event("got_helix_fossil")
    stage.event("got_coin_case").repel(500 * (kind is CatchStandingGoal)).warp(*place)
    settle(ctx)
    events = smoothly(ctx, kind(species, where=is_later, nickname="Two"))
    [kept] = ctx.game.party()[1:]
    assert (kept.species.name, kept.nickname, is_later(kept)) == (species, "Two", True)
    assert logged(events, "found", "encounters")[-1] > 1
