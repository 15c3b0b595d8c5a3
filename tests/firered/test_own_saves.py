"""What chores meet on a save of FireRed: a shop whose goods change, pockets, and the way home from the islands."""

import pytest
from staging import Stage, failure, held, smoothly

from ledgehop.core.errors import BadInput
from ledgehop.core.permissions import CAREFUL
from ledgehop.games.gen3.profile import scene
from ledgehop.goals import BuyGoal, CatchGoal, EventCondition, InteractGoal, StoreGoal
from ledgehop.missions.chores import parse_chores
from ledgehop.tools import settle
from ledgehop.tools.activities.shopping import on_sale

_STALL = 0x4078


@pytest.fixture
def ctx(play, firered):
    return play(firered, "start_game")


def test_two_islands_stall_sells_only_what_it_has_so_far(ctx):
    stage = Stage(ctx).money(5000).warp("Two Island", 28, 5)
    settle(ctx)
    assert "adds it as the story goes on" in failure(ctx, BuyGoal("Ultra Ball", 1, "Two Island"))
    smoothly(ctx, BuyGoal("Great Ball", 2))
    assert held(ctx)["Great Ball"] == 2
    clerk = ctx.game.atlas.thing("Two Island", "Clerk")
    for step, goods in ((2, 4), (3, 6), (4, 8)):
        stage.event(scene(_STALL, step))
        assert len(on_sale(ctx, clerk)) == goods


def test_an_item_with_a_pocket_of_its_own_is_not_carried_to_the_pc(ctx):
    Stage(ctx).bag({"TM39": 1})
    here = ctx.game.position()
    assert "a pocket of its own" in failure(ctx, StoreGoal(["TM39"]))
    assert ctx.game.position() == here
    with pytest.raises(BadInput, match="a pocket of its own"):
        parse_chores(["deposit TM39"], ctx, ctx.permissions)


def test_balls_that_no_shop_sells_are_kept_unless_they_are_named(ctx):
    Stage(ctx).party(("Blastoise", 40)).money(0).bag({"Premier Ball": 9, "Luxury Ball": 9, "Poké Ball": 30})
    ctx.permissions = CAREFUL
    smoothly(ctx, CatchGoal("Pidgey", "Route 1"))
    assert (held(ctx)["Premier Ball"], held(ctx)["Luxury Ball"]) == (9, 9)
    smoothly(ctx, CatchGoal("Rattata", "Route 1", ball="Luxury Ball"))
    assert held(ctx)["Luxury Ball"] < held(ctx)["Premier Ball"] == 9


def test_lostelle_is_rescued_with_no_allowance(ctx):
    x, y = ctx.game.atlas.thing("Berry Forest", "Lostelle").place.cell
    Stage(ctx).party(("Mewtwo", 100, ["Thunderbolt"])).warp("Berry Forest", x, y + 1)
    settle(ctx)
    ctx.permissions = CAREFUL
    smoothly(ctx, InteractGoal("Lostelle", "Berry Forest", EventCondition("rescued_lostelle")))
    assert ctx.game.position().map == "two_island_joyful_game_corner"
