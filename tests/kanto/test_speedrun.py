"""The speedrun storyline, and the care for drinks and money that its shopping needs."""

from staging import Stage, achieve, held, logged, smoothly

from ledgehop.goals import BuyGoal, HealGoal, NavigateGoal
from ledgehop.missions import storyline
from ledgehop.runner import run_mission
from ledgehop.tools.menus.medicine import patch_up


def test_nidoking_wins_the_league_with_a_setup_that_no_mission_names(play, real_cartridge):
    ctx, events = play(real_cartridge, "start_game"), []
    ctx.sinks.append(events.append)
    for mission in storyline(real_cartridge.game, name="speedrun")[1:]:
        run_mission(mission.goals, ctx, mission.name)
    assert ctx.game.champion()
    assert ctx.game.party()[0].species.name == "Nidoking"
    assert {"use X Accuracy", "Horn Drill"} <= set(logged(events, "turn", "order"))


def test_one_drink_is_kept_until_the_guard_has_had_it(play, red):
    ctx = play(red, "beat_surge")
    stage = Stage(ctx).party(("Blastoise", 80)).hp(0, 1).bag({"Fresh Water": 3})
    patch_up(ctx, 1.0)
    assert held(ctx) == {"Fresh Water": 1}
    stage.event("gave_saffron_guards_drink")
    patch_up(ctx, 1.0)
    assert held(ctx) == {}


def test_a_treasure_pays_for_a_drink_from_a_machine(play, red):
    ctx = play(red, "beat_erika")
    achieve(ctx, HealGoal("Celadon"))
    Stage(ctx).money(90).bag({"Nugget": 1})
    smoothly(ctx, BuyGoal("Soda Pop", 2, "Celadon"))
    assert held(ctx) == {"Soda Pop": 2}


def test_a_trainer_in_the_top_row_of_the_screen_does_not_see_the_player(play, red):
    ctx = play(red, "beat_surge")
    Stage(ctx).party(("Nidoking", 80, ["Ice Beam", "Cut", "Thunderbolt"])).give({"Max Repel": 9})
    foes = logged(smoothly(ctx, NavigateGoal("Lavender Town")), "turn", "foe")
    assert any(foe.startswith("Graveler") for foe in foes)  # the tunnel's next trainer
    assert not any(foe.startswith("Jigglypuff") for foe in foes)
