"""On somebody's save, nothing is done that was not asked, and the account of what changed is whole."""

import pytest
from owners import Owner, changes, ledgehop, mission
from staging import Stage, achieve, failure, held, logged, smoothly, team

from ledgehop.cartridge import load_save
from ledgehop.core.conditions import Gone
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.permissions import ALLOWANCES, CAREFUL
from ledgehop.goals import (
    BuyGoal,
    CatchGoal,
    CatchStandingGoal,
    DeliverParcelGoal,
    EvolveGoal,
    FetchParcelGoal,
    FishGoal,
    GiftGoal,
    InteractGoal,
    MinLevelCondition,
    NavigateGoal,
    PickUpGoal,
    RaiseGoal,
    TeachGoal,
    TrainGoal,
    WithdrawGoal,
)
from ledgehop.goals.base import Origin
from ledgehop.missions import storyline
from ledgehop.missions.chores import parse_chores
from ledgehop.runner import open_run
from ledgehop.tools import Destination, Policy, travel
from ledgehop.tools.activities.storage import store_items
from ledgehop.tools.dialogue import spending
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.menus.party import owned

_FOUR_MOVES = ["Bump", "Stare", "Spritz", "Curl Up"]


@pytest.fixture
def owner(practice, tmp_path):
    return Owner(practice, tmp_path)


def moves(pokemon):
    return [move.name for move, _ in pokemon.moves]


@pytest.mark.parametrize(
    ("stock", "allow", "ball", "kept"),
    [({"Snare": 20}, [], None, True), ({}, [], None, True), ({}, ["toss"], None, False), ({}, [], "Fine Snare", False)],
)
def test_a_ball_that_no_shop_sells_is_kept(early, monkeypatch, stock, allow, ball, kept):
    sold = spending._on_sale(early.game.atlas) - {early.game.dex.items["Fine Snare"]}
    monkeypatch.setattr(spending, "_on_sale", lambda _: sold)
    Stage(early).money(5000).bag({"Fine Snare": 9, **stock})
    early.permissions = CAREFUL.allowing(allow)
    achieve(early, CatchGoal("Nibbet", ball=ball, another=True))
    assert (held(early).get("Fine Snare") == 9) == kept


def test_a_run_from_python_has_a_chores_permissions(owner, early):
    save = load_save(owner.saves(early).save)
    for allow, words in [((), []), (["TM, evolve"], ["evolve", "tm"]), ("all", list(ALLOWANCES))]:
        with open_run(owner.cartridge, save=save, allow=allow) as ctx:
            assert ctx.permissions.words == words


@pytest.mark.parametrize("allow", [(), ("--allow", "all")])
def test_the_storyline_on_a_save_keeps_form_moves_and_machines(owner, midway, allow):
    Stage(midway).party(("Puddlet", 10, _FOUR_MOVES)).about_to_level(0).give({"TM02": 1}).money(9000)
    code, out, _ = owner.saves(midway).command("play", *allow)
    with owner.result() as end:
        [starter, *_] = end.game.party()
        kept = (starter.species.name, moves(starter), "TM02" in held(end)) == ("Puddlet", _FOUR_MOVES, True)
        assert (code, end.game.champion(), kept) == (0, True, not allow)
    assert "Entered the Hall of Fame" in changes(out)
    assert any(line.startswith("Puddlet: evolution cancelled (--allow evolve") for line in changes(out)) == kept


def test_the_account_lists_what_was_passed_up_before_a_resume_too(owner, early):
    Stage(early).party(("Puddlet", 10, _FOUR_MOVES)).about_to_level(0).event("got_parcel").event("delivered_parcel")
    first = changes(owner.saves(early).succeeds("do", "train Puddlet to 12"))
    passed_up = [line for line in first if "--allow" in line]
    assert any("declined" in line and "--allow forget" in line for line in passed_up)
    assert any("evolution cancelled" in line and "--allow evolve" in line for line in passed_up)
    assert set(passed_up) <= set(changes(owner.succeeds("do", "train Puddlet to 12", "heal")))


def test_the_account_lists_a_blackout(owner, early):
    Stage(early).party(("Puddlet", 5)).hp(0, 1).status(0, "poisoned").bag({})
    lines = changes(owner.saves(early).command("do", "go to Route 1").out)
    assert any(line.startswith("Blacked out at ") and "from poison" in line for line in lines)


def test_a_goal_that_names_an_evolution_permits_that_one_alone(early):
    early.permissions = CAREFUL
    stage = Stage(early).party(("Puddlet", 30), ("Nibbet", 30)).without_trainers().about_to_level(0).about_to_level(1)
    stage.event("got_parcel").event("delivered_parcel")
    achieve(early, EvolveGoal("Nibbet"), TrainGoal(MinLevelCondition(0, 31)))
    assert team(early) == ["Puddlet", "Gnawlord"]
    assert "--allow evolve" in failure(early, EvolveGoal("Puddlet").but(origin=Origin.MODEL, into="Lagoonel"))


def test_a_goal_that_names_a_machine_permits_that_one_alone(early):
    early.permissions = CAREFUL
    Stage(early).party(("Lagoonel", 30, _FOUR_MOVES)).bag({"TM02": 1})
    assert "it does not know that move" in failure(early, TeachGoal("Sleet", forget="Flap"))
    smoothly(early, TeachGoal("Sleet", forget="Stare"))
    assert (moves(early.game.party()[0])[1], held(early), early.permissions) == ("Sleet", {}, CAREFUL)


@pytest.mark.parametrize("game", Catalog.shipped_games())
def test_no_storyline_speaks_for_the_user(game):
    assert {goal.origin for each in storyline(game) for goal in each.goals} == {Origin.STORYLINE}


@pytest.mark.parametrize(("origin", "left"), [(Origin.USER, 0), (Origin.STORYLINE, 1)])
def test_only_a_users_own_goal_can_name_the_ball_that_never_fails(late, origin, left):
    late.permissions = CAREFUL
    Stage(late).champion().bag({"Reed Pipe": 1, "Sure Snare": 1, "Fine Snare": 50})
    achieve(late, CatchStandingGoal("Dozelump", ball="Sure Snare").but(origin=origin))
    assert (team(late)[-1], held(late).get("Sure Snare", 0)) == ("Dozelump", left)


def test_no_goal_ends_a_single_chance_without_leave(late):
    late.permissions = CAREFUL
    Stage(late).party(("Lagoonel", 50, ["Bump", "Surf"])).without_trainers().repel().bag({})
    message = failure(late, InteractGoal("Rimewing", "Route 3", Gone("route_3", "Rimewing")))
    assert "only chance at Rimewing in Route 3, which takes --allow one-time" in message
    assert late.game.present(late.game.atlas.thing("route_3", "Rimewing"))


@pytest.mark.parametrize("clones", [False, True])
def test_a_goal_about_one_pokemon_follows_that_one_through_its_evolution(early, clones):
    stage = Stage(early).party(("Puddlet", 11), ("Lagoonel", 50)).box(*[("Puddlet", 5)] * 4).about_to_level(0)
    stage.without_trainers().event("got_parcel").event("delivered_parcel")
    if not clones:
        stage.write(stage._at(0) + 27, [0x97])
    achieve(early, RaiseGoal("Puddlet", 12))
    levels = [(pokemon.species.name, pokemon.level) for pokemon in owned(early.game)]
    assert levels == [("Lagoonel", 12), ("Lagoonel", 50), *[("Puddlet", 5)] * 4]


def test_a_number_sells_and_deposits_so_many(owner, early):
    Stage(early).champion(("Nibbet", 4), ("Nibbet", 3)).bag({"Tonic": 5, "Amber": 3})
    owner.saves(early).succeeds("do", "sell a tonic", "sell 2 Amber", "sell a tonic", "deposit a Nibbet")
    with owner.result() as end:
        assert (held(end), team(end)) == ({"Tonic": 3, "Amber": 1}, ["Lagoonel", "Nibbet"])


def test_a_spent_key_goes_to_the_pc_first_and_what_was_bought_last(late):
    late.permissions = CAREFUL
    stage = Stage(late).champion().money(90_000).event("mill_door_unlocked")
    stage.fill_bag({"Mill Key": 1, "Scooter": 1}, without=["TM02", "Tonic", "Snare"])
    events = smoothly(late, BuyGoal("TM02"), BuyGoal("Tonic"), BuyGoal("Snare"))
    assert logged(events, "store", "items")[0] == ["Mill Key"]
    assert {"TM02", "Tonic", "Snare", "Scooter"} <= set(held(late))


def test_what_a_goal_needs_is_taken_out_of_the_pc(owner, early):
    Stage(early).champion().give({"TM02": 1, "Amber": 2})
    achieve(early, FetchParcelGoal())
    store_items(early, [early.game.dex.items[name] for name in ("TM02", "Amber", "Parcel")])
    out = owner.saves(early).succeeds("do", "teach Sleet to Lagoonel", "sell 2 Amber", "--allow", "tm")
    assert {"Lagoonel: learnt Sleet", "Items in the PC: TM02 1 → 0", "Items in the PC: Amber 2 → 0"} <= set(
        changes(out)
    )
    smoothly(early, DeliverParcelGoal())


def test_one_who_was_just_withdrawn_does_not_make_room_for_the_next(early):
    Stage(early).champion(*[("Pipwing", 9)] * 5).box(("Nibbet", 2), ("Cobblet", 3))
    smoothly(early, WithdrawGoal("Nibbet"), WithdrawGoal("Cobblet"))
    assert team(early)[-2:] == ["Nibbet", "Cobblet"]


def test_a_carrier_with_a_free_slot_is_found_where_no_move_may_be_forgotten(late):
    late.permissions = CAREFUL
    full = ["Bump", "Undertow", "Stare", "Spritz"]
    Stage(late).party(("Lagoonel", 50, full)).box(("Finnick", 9, full), ("Finnick", 5, ["Bump"])).bag({"HM03": 1})
    Stage(late).without_trainers().repel()
    smoothly(late, PickUpGoal("Mill Key", "Route 3"))
    assert [moves(pokemon) for pokemon in owned(late.game)] == [full, ["Bump", "Surf"], full]


def test_what_can_no_longer_be_had_stops_a_goal_at_once(late):
    Stage(late).champion().bag({}).event("got_hm03")
    began = late.game.clock.frame
    for goal, cause in [
        (PickUpGoal("Mill Key", "Route 3"), "no Pokémon knows Surf, and its HM, which is given only once, is gone"),
        (GiftGoal("HM03", "Ferrier", "Guild House"), "no longer offers HM03: it is given only once"),
    ]:
        with pytest.raises(GoalFailed, match=f"after 1 attempt: .*{cause}"):
            achieve(late, goal)
    assert late.game.clock.frame < began + 200
    assert GiftGoal("HM03", "Ferrier", "Guild House").but(origin=Origin.STORYLINE).is_met(late)


def test_a_champion_has_no_story_left_whatever_is_missing(play, owner):
    ctx = play(owner.cartridge, "beat_league")
    owner.saves(ctx)
    Stage(ctx).event("got_parcel", on=False).bag({})
    assert "Nothing changed." in owner.saves(ctx).succeeds("play")
    assert "none: the storyline is done" in ledgehop("status", owner.dump, owner.save).out


def test_a_starter_cannot_be_chosen_for_a_game_under_way(owner, early):
    code, _, err = owner.saves(early).command("play", "--starter", "Sprigget")
    assert (code, "--starter cannot be followed" in err, owner.run.exists()) == (2, True, False)


def test_names_that_a_game_under_way_does_not_have_are_a_failure(owner, early):
    code, _, err = owner.saves(early).command("play", "--mission", mission(owner, "NewGameGoal('ASH')"))
    assert (code, "the player is called A, not ASH" in err) == (1, True)


def test_no_chore_ends_inside_the_league(play, red):
    ctx = play(red)
    chores = parse_chores(["beat Lorelei", "beat Bruno", "heal"], ctx, CAREFUL)
    assert [chore.key() for chore in chores] == ["LeagueRunGoal()", "HealGoal()"]
    with pytest.raises(BadInput, match="no way out"):
        parse_chores(["go to Brunos Room"], ctx, CAREFUL)


@pytest.mark.parametrize("member", ["'Lorelei'", "'Rival', 'Champions Room'"])
def test_a_champion_who_goes_into_the_league_wins_it_once_and_is_out(play, red, tmp_path, member):
    ctx = play(red, "beat_elite_four")
    owner = Owner(red, tmp_path).saves(ctx)
    Stage(ctx).party(("Mewtwo", 100, ["Psychic", "Thunderbolt", "Ice Beam", "Strength"]), *carriers_of(ctx))
    out = owner.saves(ctx).succeeds("play", "--mission", mission(owner, f"BeatTrainerGoal({member})"))
    with owner.result() as end:
        assert (end.game.league_wins(), end.game.position().map) == (2, "pallet_town")
    assert "Blacked out" not in out


def test_a_run_that_gives_up_inside_the_league_leaves_it_each_time(play, red, tmp_path):
    ctx = play(red, "beat_elite_four")
    owner = Owner(red, tmp_path).saves(ctx)
    Stage(ctx).party(("Mewtwo", 100, ["Psychic", "Thunderbolt", "Ice Beam", "Strength"]), *carriers_of(ctx))
    hopeless = mission(
        owner, "InteractGoal('Lorelei', 'Loreleis Room', BadgeCondition(1) & ~BadgeCondition(1), max_retries=0)"
    )
    owner.saves(ctx)
    for _ in range(2):
        code, out, _ = owner.command("play", "--mission", hopeless)
        assert (code, "failed   LeaveLeagueGoal" in out) == (1, False)
        with owner.result() as end:
            assert end.game.position().map == "pallet_town"


def carriers_of(ctx):
    carriers = (pokemon for pokemon in ctx.game.party() if any(move.permanent for move, _ in pokemon.moves))
    return [(pokemon.species.name, pokemon.level, moves(pokemon)) for pokemon in carriers][:5]


def test_a_rod_and_balls_come_out_of_the_pc(late):
    Stage(late).champion().money(0).bag({"Cane Rod": 1, "Fine Snare": 30})
    store_items(late, list(late.game.bag()))
    smoothly(late, FishGoal("Finnick"))
    assert team(late) == ["Lagoonel", "Finnick"]


def test_a_battle_on_a_save_spares_what_no_shop_sells(early, monkeypatch):
    bags, decide = [], Policy.weigh
    monkeypatch.setattr(Policy, "weigh", lambda self, state: bags.append(state.bag) or decide(self, state))
    early.permissions = CAREFUL
    Stage(early).champion().repel(0).bag({"Honey": 1, "Tonic": 1}).about_to_level(0)
    achieve(early, TrainGoal(MinLevelCondition(0, 51)))
    assert {item.name for bag in bags for item in bag} & {"Honey", "Tonic"} == {"Tonic"}


def test_the_plural_sells_those_in_the_pc_too(owner, early):
    amber, tonic = (early.game.dex.items[name] for name in ("Amber", "Tonic"))
    Stage(early).champion().bag({"Amber": 1, "Tonic": 2}).stacks((amber.id, 3), (tonic.id, 4), stored=True)
    owner.saves(early).succeeds("do", "sell Ambers", "sell Tonics keeping 1")
    with owner.result() as end:
        assert held(end) == {"Tonic": 1}
        assert {item.name: count for item, count in end.game.stored_items().items()} == {"Tonic": 4}


def test_training_meets_no_trainer_who_may_well_win(play, red):
    ctx = play(red, "beat_brock")
    ctx.permissions = CAREFUL
    Stage(ctx).party(("Rattata", 7))
    events = smoothly(ctx, RaiseGoal("Rattata", 8))
    assert "route_3" not in logged(events, "battle", "map")
    assert ctx.game.party()[0].level == 8


def test_training_does_not_set_out_past_a_trainer_who_would_win(midway):
    midway.permissions = CAREFUL
    Stage(midway).champion()
    achieve(midway, NavigateGoal("Saltmere Gym"))
    pupil = midway.game.atlas.thing("saltmere_gym", "Pupil")
    leader = next(thing for thing in midway.game.atlas.areas["saltmere_gym"].things if thing.badge)
    travel(midway, Destination.thing(leader))
    Stage(midway).party(("Nibbet", 2)).event(pupil.beaten.event, on=False)
    with pytest.raises(GoalFailed, match=r"after 1 attempt: .*behind trainers.*Pupil in Saltmere Gym"):
        achieve(midway, RaiseGoal("Nibbet", 3))
    assert midway.game.position().map == "saltmere_gym"
