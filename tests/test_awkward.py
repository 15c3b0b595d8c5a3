"""States that trip bots up. Others, such as a full bag or a fainted lead, are tested with their goals."""

import pytest
from owners import Owner
from staging import Stage, achieve, held, logged, smoothly, team

from ledgehop.core.dex import Status
from ledgehop.core.state import TravelMode
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.goals import BeatTrainerGoal, NavigateGoal, RaiseGoal, SellGoal
from ledgehop.tools import use_item

_BAG_CURSOR = 0xCC2C
_TEXT_SPEEDS, _SET_STYLE, _NO_ANIMATIONS = (1, 3, 5), 0x40, 0x80


def test_a_move_is_learnt_straight_after_evolving(play, red):
    ctx = play(red, "beat_brock")
    Stage(ctx).party(("Metapod", 11, ["Harden", "Growl", "Leer", "Splash"]), ("Blastoise", 50)).about_to_level(0)
    events = smoothly(ctx, RaiseGoal("Metapod", 12))
    assert (team(ctx)[0], logged(events, "learn", "move")) == ("Butterfree", ["Confusion"])
    assert ctx.game.party()[0].knows(ctx.game.dex.moves["Confusion"])


@pytest.mark.parametrize(("moves", "pp"), [(["Bump"], 0), (["Stare", "Curl Up"], 5)], ids=["no PP", "no attack"])
def test_a_trainer_is_beaten_behind_a_lead_who_cannot_attack(early, moves, pp):
    Stage(early).party(("Lagoonel", 30, moves), ("Kilnhound", 20)).pp(0, pp).repel()
    smoothly(early, BeatTrainerGoal("Rambler", "Route 1"))
    assert team(early) == ["Lagoonel", "Kilnhound"]


@pytest.mark.parametrize("others", [[("Lagoonel", 30)], []], ids=["one faints", "a blackout"])
def test_fainting_from_poison_on_a_walk(early, others):
    smoothly(early, NavigateGoal("Route 1"))
    Stage(early).party(("Puddlet", 20), *others).without_trainers().repel().bag({}).hp(0, 1).status(0, Status.POISONED)
    events = achieve(early, NavigateGoal("Post Office"))
    assert early.game.position().map == "post_office"
    assert logged(events, "blackout", "foe") == ([] if others else [None])
    assert early.game.party()[0].status is Status.OK


@pytest.mark.parametrize(("scroll", "cursor"), [(0, 2), (9, 1), (18, 2)])
def test_a_long_bag_whose_cursor_was_left_anywhere(play, gen1_cartridge, scroll, cursor):
    ctx = play(gen1_cartridge)
    potion = "Tonic" if gen1_cartridge.game == "practice" else "Potion"
    stage = Stage(ctx).fill_bag(without=[potion])
    items = list(held(ctx))[:19]
    stage.bag(dict.fromkeys([*items[:5], potion, *items[5:]], 1)).hp(0, 1)
    stage.write(RAM.list_scroll, [scroll]).write(_BAG_CURSOR, [cursor])
    use_item(ctx, ctx.game.dex.items[potion], 0)
    assert list(held(ctx)) == items
    assert ctx.game.party()[0].hp > 1


def test_the_two_ends_of_a_long_bag_are_sold_in_turn(early):
    Stage(early).fill_bag()
    first, *between, last = held(early)
    smoothly(early, SellGoal(last), SellGoal(first))
    assert list(held(early)) == between


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_a_repellent_wears_off_at_a_door(midway, steps):
    Stage(midway).champion().bag({})
    smoothly(midway, NavigateGoal("Route 1", (8, 3)))
    stage = Stage(midway).repel(steps)
    smoothly(midway, NavigateGoal("Echo Cave B1F"))
    assert stage.memory[RAM.repel_steps] == 0


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_a_repel_wears_off_at_the_mouth_of_mt_moon(play, red, steps):
    ctx = play(red, "beat_brock")
    Stage(ctx).party(("Blastoise", 50)).without_trainers()
    smoothly(ctx, NavigateGoal("Route 4", (18, 7)))
    stage = Stage(ctx).repel(steps)
    smoothly(ctx, NavigateGoal("Mt. Moon B1F"))
    assert stage.memory[RAM.repel_steps] == 0


def test_a_traded_pokemon_that_disobeys_is_trained_all_the_same(play, red):
    ctx = play(red)
    Stage(ctx).party(("Machop", 25)).traded(0).about_to_level(0)
    assert not ctx.game.party()[0].obedient
    achieve(ctx, RaiseGoal("Machop", 26))
    assert ctx.game.party()[0].level == 26


@pytest.mark.parametrize("speed", _TEXT_SPEEDS)
@pytest.mark.parametrize("style", [0, _SET_STYLE | _NO_ANIMATIONS])
def test_a_battle_with_the_options_set_any_way(play, gen1_cartridge, speed, style):
    ctx = play(gen1_cartridge, "start_game" if gen1_cartridge.game == "practice" else "beat_brock")
    first, second, *_ = (species.name for species in ctx.game.dex.species)
    Stage(ctx).party((first, 40), (second, 40)).write(RAM.options, [speed | style])
    goal = BeatTrainerGoal(*(("Wren",) if gen1_cartridge.game == "practice" else ("Bug Catcher", "Route 3")))
    smoothly(ctx, goal)
    assert ctx.game.options() == speed | style


def test_a_save_made_on_the_water_or_on_wheels(practice, late, tmp_path):
    Stage(late).party(("Lagoonel", 50, ["Bump", "Surf"])).without_trainers().bag({"Scooter": 1}).repel()
    owner = Owner(practice, tmp_path)
    for travel_mode in (TravelMode.SURFING, TravelMode.CYCLING):
        if travel_mode is TravelMode.SURFING:
            smoothly(late, NavigateGoal("Route 3", (6, 9)))
        else:
            smoothly(late, NavigateGoal("Route 3", (6, 6)))
            if late.game.travel_mode() is not travel_mode:
                use_item(late, late.game.dex.items["Scooter"])
        assert late.game.travel_mode() is travel_mode
        owner.saves(late).succeeds("do", "go to Guild House", "--fresh")
        with owner.result() as end:
            assert end.game.position().map == "guild_house"


@pytest.mark.parametrize(
    ("where", "travel_mode"),
    [("Route 20", TravelMode.SURFING), ("Route 17", TravelMode.CYCLING), ("Safari Zone North", TravelMode.WALKING)],
)
def test_a_save_made_in_an_odd_place_of_kanto(play, red, tmp_path, where, travel_mode):
    ctx = play(red, "beat_blaine")
    achieve(ctx, NavigateGoal(where))
    assert ctx.game.travel_mode() is travel_mode or where.startswith("Safari")
    Stage(ctx).hp(0, 1)
    owner = Owner(red, tmp_path).saves(ctx)
    assert ": healed" in owner.succeeds("do", "heal in Fuchsia")
    owner.succeeds("do", f"go to {where}", "--fresh")
    with owner.result() as end:
        assert end.game.position().map == ctx.game.position().map
