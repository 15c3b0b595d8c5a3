"""Emerald's gifts, rods, fossils and trades, and each way of hunting."""

import pytest
from staging import Stage, after_the_first, failure, held, logged, smoothly, team
from staging_gen3 import sealed

from ledgehop.games.gen3 import pokemon
from ledgehop.games.gen3.profile import scene
from ledgehop.goals import (
    BuyGoal,
    CatchGoal,
    CatchStandingGoal,
    EvolveGoal,
    FishGoal,
    NavigateGoal,
    ReceiveGoal,
    ReviveGoal,
    TradeGoal,
)
from ledgehop.tools import settle
from ledgehop.tools.activities.gifts import bring
from ledgehop.tools.activities.shopping import on_sale

LEAD = ("Swampert", 80, ["Surf", "Strength"])
MET_MR_STONE = scene(0x408F, 1)


@pytest.fixture
def ctx(play, emerald):
    return play(emerald, "beat_roxanne")


@pytest.fixture
def stage(ctx):
    return Stage(ctx).party(LEAD).without_trainers().money(9000)


def arrive(ctx, stage, *place):
    stage.warp(*place)
    settle(ctx)


@pytest.mark.parametrize(
    ("item", "place"),
    [
        ("Old Rod", ("dewford_town", 8, 14)),
        ("Good Rod", ("route_118", 30, 9)),
        ("Super Rod", ("mossdeep_house_3", 3, 6)),
        ("Exp. Share", ("devon_corp_3f", 2, 3)),
        ("Claw Fossil", ("mirage_tower_4f", 6, 5)),
    ],
)
def test_an_item_is_fetched_from_its_giver(ctx, stage, item, place):
    arrive(ctx, stage.event("delivered_stevens_letter").event(MET_MR_STONE).repel(), *place)
    bring(ctx, ctx.game.dex.items[item], asked_for=True)
    assert held(ctx)[item] == 1


def test_a_gift_goes_to_the_box_of_a_full_party(ctx, stage):
    beldum = ctx.game.atlas.thing("stevens_house", "Ball")
    arrive(ctx, stage.party(*[LEAD] * 6).event("entered_hall_of_fame").event(beldum.flag, False), "stevens_house", 4, 5)
    smoothly(ctx, ReceiveGoal("Beldum"))
    assert [(each.species.name, each.level) for each in ctx.game.boxes()[0]] == [("Beldum", 5)]


def test_the_second_of_two_fossils_is_revived(ctx, stage):
    arrive(ctx, stage.give({"Root Fossil": 1, "Claw Fossil": 1}).event("returned_devon_goods"), "devon_corp_2f", 13, 7)
    smoothly(ctx, ReviveGoal("Anorith"))
    assert (team(ctx), "Root Fossil" in held(ctx)) == (["Swampert", "Anorith"], True)


def test_a_trade_takes_the_right_member(ctx, stage):
    stage.party(LEAD, ("Wurmple", 5), ("Ralts", 9))
    smoothly(ctx, TradeGoal("Seedot"))
    assert team(ctx) == ["Swampert", "Wurmple", "Seedot"]


@pytest.mark.parametrize(
    ("kind", "species", "place"),
    [
        (CatchGoal, "Whismur", ("rusturf_tunnel", 4, 9)),
        (FishGoal, "Magikarp", ("dewford_town", 8, 14)),
        (CatchStandingGoal, "Kecleon", ("route_119", 30, 6)),
        (ReviveGoal, "Lileep", ("devon_corp_2f", 13, 7)),
    ],
)
def test_each_way_of_hunting_passes_one_over_and_keeps_a_later_one(ctx, stage, kind, species, place):
    is_later = after_the_first()
    stage.give({"Old Rod": 1, "Root Fossil": 1, "Devon Scope": 1})
    stage.give({"Ultra Ball": 70}).event("returned_devon_goods")
    arrive(ctx, stage.repel(500 * (kind is CatchStandingGoal)), *place)
    events = smoothly(ctx, kind(species, where=is_later, nickname="Two"))
    [kept] = ctx.game.party()[1:]
    assert (kept.species.name, kept.nickname, is_later(kept)) == (species, "Two", True)
    assert logged(events, "found", "encounters")[-1] > 1


def test_no_two_resets_bring_the_same_pokemon(ctx, stage):
    seen = []

    def is_the_tenth(pokemon):
        seen[len(seen) :] = [pokemon.identity] * (pokemon.identity not in seen)
        return seen.index(pokemon.identity) == 9

    beldum = ctx.game.atlas.thing("stevens_house", "Ball")
    arrive(ctx, stage.event("entered_hall_of_fame").event(beldum.flag, False), "stevens_house", 4, 4)
    assert logged(smoothly(ctx, ReceiveGoal("Beldum", where=is_the_tenth)), "found", "encounters") == [10]


def test_the_case_is_fetched_for_the_safari_zone_which_is_left_by_its_attendant(ctx, stage):
    arrive(ctx, stage.repel(150), "lilycove_city", 23, 26)
    smoothly(ctx, CatchGoal("Girafarig"))
    assert ctx.game.atlas.areas[ctx.game.position().map].safari
    smoothly(ctx, NavigateGoal("Route 121"))
    assert ("Girafarig" in team(ctx), "Pokéblock Case" in held(ctx), ctx.game.money()) == (True, True, 8500)


def test_a_mart_sells_only_what_it_has_so_far(play, emerald):
    ctx = play(emerald)
    for town, later in (("oldale", "Poké Ball"), ("petalburg", "Great Ball"), ("rustboro", "Timer Ball")):
        clerk, item = ctx.game.atlas.thing(f"{town}_mart", "Clerk"), ctx.game.dex.items[later]
        assert item in clerk.stock and item not in on_sale(ctx, clerk)


def test_route_102_is_shut_until_the_pokedex(play, emerald):
    ctx = play(emerald)
    assert "needs the Pokédex" in failure(ctx, NavigateGoal("Route 102"))


def test_a_clerk_who_has_not_come_yet_is_not_visited(ctx, stage):
    assert "comes only later in the story" in failure(ctx, BuyGoal("TM10", 1))


def test_a_wurmple_is_evolved_only_into_what_was_asked_for(ctx, stage):
    stage.party(LEAD, ("Wurmple", 6), ("Wurmple", 6)).give({"Rare Candy": 2})
    assert "would become Silcoon" in failure(ctx, EvolveGoal("Wurmple", "Cascoon"))
    row = bytes(ctx.game._memory.read(at := stage._at(2), 100))
    stage.write(at, sealed(row[:2] + b"\5" + row[3:], pokemon.unscramble(row)))
    smoothly(ctx, EvolveGoal("Wurmple", "Cascoon"))
    assert team(ctx) == ["Swampert", "Wurmple", "Cascoon"]


def test_a_tyrogue_that_has_tipped_another_way_stays_as_it_is(ctx, stage):
    """Its forecast is wrong, since the game works its stats out anew as it gains a level."""
    stage.party(LEAD, ("Tyrogue", 19)).give({"Rare Candy": 5})
    stage.pack("H", stage._at(1) + 90, 40)  # its Attack
    assert "kept from becoming" in failure(ctx, EvolveGoal("Tyrogue", "Hitmonlee"))
    assert team(ctx) == ["Swampert", "Tyrogue"]


def test_the_route_is_entered_again_until_the_mirage_tower_stands(ctx, stage):
    arrive(ctx, stage.give({"Go-Goggles": 1}).repel(3000), "route_111", 19, 60)
    stage.event("mirage_tower_stands", False)
    assert "Talk" in logged(smoothly(ctx, NavigateGoal("Mirage Tower 1F")), "puzzle", "key")
