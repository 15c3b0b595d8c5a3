"""The ways of getting about and the menus of FireRed, each in a staged scene."""

import pytest
from staging import Stage, achieve, held, logged, smoothly, team

from ledgehop.core.dex import Status
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Place
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.prompts import Free
from ledgehop.core.state import TravelMode
from ledgehop.goals import (
    BuyGoal,
    CatchGoal,
    EventCondition,
    EvolveGoal,
    FishGoal,
    HealGoal,
    InteractGoal,
    NavigateGoal,
    PickUpGoal,
    SellGoal,
    TeachGoal,
)
from ledgehop.tools import settle
from ledgehop.tools.menus.party import swap, use_item

TRAVELLER = ("Nidoking", 100, ["Earthquake", "Cut", "Surf", "Strength"])


@pytest.fixture
def ctx(play, firered):
    return play(firered, "beat_brock")


@pytest.fixture
def stage(ctx):
    return (
        Stage(ctx).party(TRAVELLER).badges(*ctx.game.dex.badges).without_trainers().money(50_000).bag({"Max Repel": 9})
    )


def put(ctx, name, *cell):
    """Where that map is entered, unless a cell is given."""
    areas = ctx.game.atlas.areas
    entry = next(exit.to for area in areas for exit in area.exits if exit.to.map == areas[name].name != area.name)
    Stage(ctx).warp(name, *(cell or entry.cell))
    settle(ctx)


@pytest.mark.parametrize(
    ("start", "bag", "goal", "needed"),
    [
        (("Cerulean City", 26, 30), {}, NavigateGoal("Cerulean City", (26, 34)), "puzzle"),
        (("Pallet Town", 7, 15), {}, NavigateGoal("Route 21", (8, 2)), "field_move"),
        (("Rocket Hideout B2F",), {}, NavigateGoal("Rocket Hideout B2F", (23, 13)), None),
        (("Celadon Mart 1F",), {}, NavigateGoal("Celadon Mart 5F"), "puzzle"),
        (("Silph Co 1F",), {"Card Key": 1}, NavigateGoal("Silph Co 2F", (5, 9)), "puzzle"),
        (("Silph Co 1F",), {}, NavigateGoal("Silph Co 10F"), "puzzle"),
        (("Pokemon Mansion 1F", 8, 32), {}, PickUpGoal("Secret Key", "Pokemon Mansion B1F"), "puzzle"),
        (("Victory Road 1F", 11, 19), {}, NavigateGoal("Victory Road 2F"), "puzzle"),
        (("Vermilion Gym",), {}, NavigateGoal("Vermilion Gym", (5, 4)), "puzzle"),
        (("Cinnabar Gym",), {}, NavigateGoal("Cinnabar Gym", (5, 6)), "puzzle"),
        (("Saffron Gym", 14, 22), {}, NavigateGoal("Saffron Gym", (14, 13)), None),
        (("Route 16 Gate 1F", 10, 12), {"Bicycle": 1}, NavigateGoal("Route 17", (11, 20)), None),
        (("Route 12", 14, 67), {"Poké Flute": 1}, NavigateGoal("Route 12", (14, 73)), "puzzle"),
    ],
    ids=[
        *("cut", "surf", "spinners", "lift", "card key", "long lift", "statues", "boulder", "cans", "quiz", "pads"),
        *("slope", "snorlax"),
    ],
)  # fmt: skip
def test_the_way_is_found(ctx, stage, start, bag, goal, needed):
    stage.give(bag).event("got_poke_flute").event("got_bicycle").event("got_card_key").event("got_ss_ticket")
    put(ctx, *start)
    events = smoothly(ctx, goal)
    assert needed is None or logged(events, needed)
    here = ctx.game.position()
    ctx.game.idle(60)
    assert (ctx.game.wait(), ctx.game.position()) == (Free(), here)


def test_flying_and_cycling(ctx, stage):
    stage.party(("Pidgeot", 80, ["Fly"])).give({"Bicycle": 1})
    smoothly(ctx, NavigateGoal("Pallet Town"))
    assert ctx.game.position() == Place("pallet_town", 6, 8)
    use_item(ctx, ctx.game.dex.items["Bicycle"])
    smoothly(ctx, NavigateGoal("Route 1"))
    assert ctx.game.travel_mode() is TravelMode.CYCLING


def test_a_rod_and_the_safari_zone(ctx, stage):
    stage.give({"Old Rod": 1, "Ultra Ball": 30})
    put(ctx, "Fuchsia City", 24, 7)
    smoothly(ctx, FishGoal("Magikarp"), CatchGoal("Nidoran♂", "Safari Zone Center"))
    assert team(ctx)[1:] == ["Magikarp", "Nidoran♂"]


def test_machines_and_berries_have_cases_of_their_own(ctx, stage):
    stage.party(("Squirtle", 30), ("Pidgey", 5)).hp(1, 1).status(0, Status.POISONED)
    stage.bag({"TM13": 1, "TM03": 2, "HM03": 1, "Pecha Berry": 1, "Oran Berry": 3, "Nugget": 1})
    items, room = ctx.game.dex.items, ctx.game.bag_room()
    use_item(ctx, items["Oran Berry"], 1)
    use_item(ctx, items["Pecha Berry"], 0)
    smoothly(
        ctx, TeachGoal("Ice Beam", forget="Bite"), TeachGoal("Surf"), SellGoal("TM03", keep=1), SellGoal("Oran Berry")
    )
    squirtle, pidgey = ctx.game.party()
    assert (squirtle.status, pidgey.hp, room) == (Status.OK, 11, ctx.game.limits.bag - 1)
    assert {"Ice Beam", "Surf"} <= {move.name for move, _ in squirtle.moves}
    assert held(ctx) == {"Nugget": 1, "TM Case": 1, "Berry Pouch": 1, "HM03": 1, "TM03": 1}


def test_a_candy_teaches_and_evolves_and_a_stone_evolves(ctx, stage):
    stage.party(("Caterpie", 6, ["Tackle", "Pound", "Scratch", "Growl"]), ("Pikachu", 20), ("Squirtle", 17))
    stage.bag({"Rare Candy": 2, "Thunderstone": 1, "Ether": 1}).pp(2, 0)
    items = ctx.game.dex.items
    use_item(ctx, items["Ether"], 2, 0)
    assert ctx.game.party()[2].moves[0].pp == 10
    use_item(ctx, items["Rare Candy"], 0)
    use_item(ctx, items["Rare Candy"], 2)
    smoothly(ctx, EvolveGoal("Pikachu"))
    assert team(ctx) == ["Metapod", "Raichu", "Wartortle"]
    assert ctx.game.party()[2].knows(ctx.game.dex.moves["Bite"])


def test_an_egg_keeps_its_slot(ctx, stage):
    stage.party(("Pidgey", 20), ("Togepi", 5), ("Rattata", 20)).egg(1).hp(2, 1).bag({"Potion": 1})
    assert team(ctx) == ["Pidgey", "Egg", "Rattata"]
    use_item(ctx, ctx.game.dex.items["Potion"], 2)
    swap(ctx, 0, 2)
    assert (team(ctx), ctx.game.party()[0].hp) == (["Rattata", "Egg", "Pidgey"], 21)
    smoothly(ctx, HealGoal())


def test_a_drink_from_a_machine_and_a_gift_with_no_nickname(ctx, stage):
    put(ctx, "Celadon Mart Roof")
    smoothly(ctx, BuyGoal("Lemonade", 2))
    put(ctx, "Celadon Mansion Roof House")
    smoothly(ctx, InteractGoal("Ball", "Celadon Mansion Roof House", EventCondition("got_eevee")))
    assert (held(ctx)["Lemonade"], ctx.game.party()[1].nickname) == (2, "EEVEE")


def test_room_is_made_for_a_gift_that_bars_the_way(ctx, stage):
    ctx.permissions = CAREFUL
    put(ctx, "route_24", 10, 17)
    stage.fill_bag(without=["Nugget"]).repel()
    before = held(ctx)
    events = smoothly(ctx, NavigateGoal("Route 25"))
    [[stored]] = logged(events, "store", "items")
    assert set(held(ctx)) ^ set(before) >= {"Nugget", stored}


def test_behind_the_leagues_doors_healing_stops_at_once_and_spends_nothing(ctx, stage):
    ctx.permissions = CAREFUL
    put(ctx, ctx.game.atlas.league[0][0])
    stage.bag({"Potion": 3}).hp(0, 1)
    with pytest.raises(GoalFailed, match=r"after 1 attempt: .*the league's doors are shut behind the player"):
        achieve(ctx, HealGoal())
    assert held(ctx) == {"Potion": 3}


def test_a_hidden_item_on_the_slope_is_ridden_up_to(ctx, stage):
    stage.give({"Bicycle": 1}).event("got_bicycle")
    put(ctx, "Route 16 Gate 1F", 10, 12)
    smoothly(ctx, PickUpGoal("Rare Candy", "Route 17"), PickUpGoal("Max Elixir", "Route 17"))
    assert {"Rare Candy", "Max Elixir"} <= held(ctx).keys()


@pytest.mark.parametrize("from_save", [False, True])
def test_the_bicycle_is_put_on_select_only_in_the_bots_own_game(ctx, stage, from_save):
    stage.give({"Bicycle": 1})
    put(ctx, "Pallet Town", 6, 8)
    ctx.game.from_save = from_save
    for mode in (TravelMode.CYCLING, TravelMode.WALKING, TravelMode.CYCLING):
        start = ctx.game.frames()
        use_item(ctx, ctx.game.dex.items["Bicycle"])
        assert ctx.game.travel_mode() is mode
    assert (ctx.game.frames() - start > 60) == from_save
