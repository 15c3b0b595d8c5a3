"""Evolving by candies, stones and training behind a partner, on the practice game and in Red's league."""

import pytest
from staging import Stage, boxed, failure, held, logged, smoothly, team

from ledgehop.core.maps import Role
from ledgehop.core.permissions import CAREFUL
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.goals import EarnGoal, EvolveGoal, LeagueGoal, NavigateGoal
from ledgehop.goals.base import Origin
from ledgehop.tools import Policy, make_room, settle
from ledgehop.tools.activities.league_supplies import (
    freshest_fighter,
    is_short_of_pp,
    rematch_chance,
    stock_for_rematch,
)
from ledgehop.tools.activities.league_training import league_is_quicker, train_in_league
from ledgehop.tools.activities.lying_items import lying
from ledgehop.tools.activities.rematches import league_members
from ledgehop.tools.menus.bag import BagFull


def turns(events):
    """Who was out, and what was ordered."""
    return [(event["me"].split()[0], event["order"]) for event in logged(events, "turn")]


def take_all(stage, name):
    """None of an item is left lying about."""
    game = stage.game
    for thing in lying(game, game.dex.items[name]):
        stage.bit(RAM.hidden_actors, thing.flag)
    assert lying(game, game.dex.items[name]) == []
    return stage


def open_again(ctx):
    """The practice game's league takes no rematch by itself."""
    stage = Stage(ctx)
    for member in league_members(ctx.game):
        stage.event(member.beaten.event, on=False)
    return stage


@pytest.fixture
def champion(late):
    Stage(late).champion()
    smoothly(late, LeagueGoal())
    open_again(late)
    return late


def test_the_experience_between_levels_follows_the_species(red):
    game = red.boot()
    game.clock.emulator.close()
    species = game.dex.species
    gaps = [species[name].exp_between(15, 55) for name in ("Dratini", "Caterpie", "Pidgey", "Clefairy")]
    assert gaps == [203_750, 163_000, 157_600, 130_400]
    assert species["Dratini"].exp_between(55, 15) == 0


def test_a_helpless_trainee_makes_way_at_once_and_is_never_hurt(late):
    take_all(Stage(late), "Honey").champion(("Nibbet", 8, ["Stare"])).bag({}).repel(0)
    orders = turns(smoothly(late, EvolveGoal("Nibbet")))
    assert {order for who, order in orders if who == "Nibbet"} == {"switch to Lagoonel"}
    assert (team(late), late.game.party()[1].health) == (["Lagoonel", "Gnawlord"], 1)


def test_a_weak_trainee_is_not_walked_to_trainers(midway):
    take_all(Stage(midway), "Honey").party(("Lagoonel", 50, ["Bump", "Undertow"]), ("Nibbet", 8, ["Stare"])).bag({})
    routes = logged(smoothly(midway, EvolveGoal("Nibbet")), "route", "to")
    assert not {str(trainer) for trainer in midway.game.atlas.things(Role.TRAINER)} & set(routes)


def test_a_trainee_that_wins_easily_fights_alone_and_needs_one_level_if_it_is_late(late):
    take_all(Stage(late), "Honey").champion(("Nibbet", 30)).about_to_level(1).bag({}).repel(0)
    assert {who for who, _ in turns(smoothly(late, EvolveGoal("Nibbet")))} == {"Nibbet"}
    assert (team(late), late.game.party()[1].level) == (["Lagoonel", "Gnawlord"], 31)


def test_candies_from_the_bag_and_the_pc_pay_for_the_last_levels(late):
    honey = late.game.dex.items["Honey"]
    stage = take_all(Stage(late), "Honey").champion(("Nibbet", 7)).about_to_level(1).repel(0)
    stage.bag({"Honey": 1}).stacks((honey.id, 1), stored=True)
    events = smoothly(late, EvolveGoal("Nibbet"))
    assert logged(events, "battle")[-1]["frame"] < logged(events, "use")[-2]["frame"]
    assert (team(late)[1], late.game.party()[1].level, held(late).get("Honey")) == ("Gnawlord", 10, None)


def test_a_candy_is_fetched_for_a_dear_level(late):
    Stage(late).champion(("Nibbet", 45)).fill_bag(without=["Honey"])
    events = smoothly(late, EvolveGoal("Nibbet"))
    assert (team(late)[1], logged(events, "use", "item")[-1]) == ("Gnawlord", "Honey")


def test_the_candies_of_somebodys_save_are_not_used_up(late):
    Stage(late).champion(("Nibbet", 9)).about_to_level(1).bag({"Honey": 2}).repel(0)
    late.permissions = CAREFUL
    smoothly(late, EvolveGoal("Nibbet"))
    assert (team(late)[1], held(late)["Honey"]) == ("Gnawlord", 2)


def test_a_collector_keeps_candies_for_the_dearer_levels_of_another(late):
    stage = take_all(Stage(late), "Honey").champion(("Nibbet", 9)).about_to_level(1).box(("Sprigget", 10))
    stage.bag({"Honey": 2}).money(0).repel(0)
    with late.intending(collecting=True):
        smoothly(late, EvolveGoal("Nibbet"))
        assert held(late) == {"Honey": 2}
        smoothly(late, EvolveGoal("Sprigget"))
    assert "Honey" not in held(late)


def test_one_who_has_finished_evolving_makes_room_for_the_next(late):
    others = (
        ("Pipwing", 2, ["Fly"]),
        ("Stingle", 2, ["Cut"]),
        ("Cobblet", 45),
        ("Sprigget", 3),
        ("Stormoth", 20, ["Bump"]),
    )
    Stage(late).champion(*others).box(("Nibbet", 9)).bag({"Honey": 50})
    with late.intending(collecting=True):
        smoothly(late, EvolveGoal("Nibbet"))
    assert boxed(late.game) == ["Stormoth"]


@pytest.mark.parametrize("careful", [False, True])
def test_a_stone_that_is_not_sold_is_picked_up_whatever_the_bag_holds(late, careful):
    Stage(late).champion(("Tuftle", 9)).fill_bag()
    late.permissions = CAREFUL if careful else late.permissions
    smoothly(late, EvolveGoal("Tuftle", into="Dusktuft"))
    assert team(late) == ["Lagoonel", "Dusktuft"]


def test_a_stone_that_has_run_out_is_named(late):
    take_all(Stage(late), "Dusk Gem").champion(("Tuftle", 9)).bag({})
    assert "no shop sells a Dusk Gem, and none is left" in failure(late, EvolveGoal("Tuftle", into="Dusktuft"))


@pytest.mark.parametrize(("collecting", "kept"), [(False, {"Dusk Gem"}), (True, {"Dusk Gem", "Storm Gem", "Honey"})])
def test_what_evolutions_need_is_not_thrown_away_for_room(late, collecting, kept):
    Stage(late).champion().bag({"Dusk Gem": 1, "Storm Gem": 1, "Honey": 1})
    with late.intending(collecting=collecting), pytest.raises(BagFull):
        make_room(late, late.game.limits.bag)
    assert set(held(late)) == kept


def test_no_training_goes_into_an_evolution_that_cannot_happen(late):
    Stage(late).champion(("Nibbet", 100), ("Sprigget", 5))
    assert "evolves only by gaining one" in failure(late, EvolveGoal("Nibbet"))
    late.policy = Policy(evolve=False)
    assert "policy does not let Sprigget evolve" in failure(late, EvolveGoal("Sprigget").but(origin=Origin.STORYLINE))


def test_a_trainee_is_shown_to_every_foe_of_the_league_and_the_options_go_back(champion):
    Stage(champion).champion(("Stingle", 3, ["Stare"]))
    game, events = champion.game, []
    options = game.options()
    champion.sinks.append(events.append)
    train_in_league(champion, 1, 99)
    assert turns(events).count(("Stingle", "switch to Lagoonel")) == 6
    assert (game.league_wins(), game.options(), team(champion)) == (2, options, ["Lagoonel", "Stingle"])


def test_the_league_trains_only_where_it_is_quicker_and_welcome(champion, monkeypatch):
    Stage(champion).champion(("Nibbet", 3))
    assert not league_is_quicker(champion, 1, 10)
    monkeypatch.setattr("ledgehop.tools.activities.league_training.exp_rate", lambda *_: 0.001)
    own, champion.permissions = champion.permissions, CAREFUL
    assert not league_is_quicker(champion, 1, 10)
    with champion.intending(collecting=True):
        assert league_is_quicker(champion, 1, 10)
    champion.permissions = own
    take_all(Stage(champion), "Honey").bag({})
    smoothly(champion, EvolveGoal("Nibbet"))
    assert (champion.game.league_wins(), team(champion)[1]) == (2, "Gnawlord")


def test_a_worn_champion_rests_and_buys_the_cheapest_potions_that_will_do(champion):
    smoothly(champion, NavigateGoal("Saltmere City"))
    Stage(champion).party(("Lagoonel", 18)).hp(0, 9).bag({"Grand Tonic": 1}).money(20_000)
    stock_for_rematch(champion, 4)
    assert held(champion) == {"Grand Tonic": 1, "Big Tonic": 4, "Wake Salts": 2, "Cure All": 3}


def test_the_chance_of_a_rematch_counts_the_medicine_that_money_would_buy(champion):
    smoothly(champion, NavigateGoal("Saltmere City"))
    stage = Stage(champion).party(("Lagoonel", 15)).bag({}).money(0)
    poor = rematch_chance(champion)
    stage.money(20_000)
    assert rematch_chance(champion) > poor


def test_a_champion_leaves_unbeaten_trainers_alone_for_a_large_sum_only(champion):
    stage = Stage(champion).money(0).bag({})
    for trainer in champion.game.atlas.areas["route_2"].things:
        if trainer.line_of_sight:
            stage.event(trainer.beaten.event, on=False)
    planned = [type(EarnGoal(amount).next_goal(champion)).__name__ for amount in (500, 50_000)]
    assert planned == ["PrizeMoneyGoal", "LeagueRunGoal"]


def test_reds_league_raises_a_dratini_and_still_pays(play, red):
    ctx = play(red, "beat_elite_four")
    settle(ctx)
    flier = "Pidgey", 14, ["Gust", "Fly"]
    mewtwo = "Mewtwo", 100, ["Psychic", "Thunderbolt", "Ice Beam", "Strength"]
    Stage(ctx).party(mewtwo, flier, ("Dratini", 22)).bag({}).money(20_000)
    with ctx.allowing(toss=False):  # no candies
        smoothly(ctx, EvolveGoal("Dratini"))
    assert (ctx.game.league_wins(), team(ctx)[2]) == (2, "Dragonair")
    assert ctx.game.money() > 20_000


def test_a_champion_who_would_run_out_of_pp_buys_boosts_and_takes_turns(champion):
    smoothly(champion, NavigateGoal("Saltmere City"))
    stage = Stage(champion).party(("Lagoonel", 50, ["Undertow"])).bag({}).money(20_000)
    assert not is_short_of_pp(champion)
    stage.party(("Lagoonel", 50, ["Dig"]), ("Lagoonel", 48, ["Undertow"]))
    assert is_short_of_pp(champion)
    stage.party(("Lagoonel", 50, ["Surf"]), ("Lagoonel", 48, ["Undertow"]))
    member = league_members(champion.game)[0]
    assert freshest_fighter(champion, member) == 1
    stage.pp(1, 9)
    assert freshest_fighter(champion, member) == 0
    stock_for_rematch(champion, 0, boosting=True)
    assert [item.kind for item in champion.game.bag()] == ["boost"]
