"""The practice game itself: its storyline, its side quests, and `ledgehop play` with no cartridge."""

import json
import random
import subprocess
import sys

import pytest
from staging import Stage, achieve, boxed, logged

from ledgehop.cartridge import load_cartridge
from ledgehop.core.conditions import Gone
from ledgehop.core.errors import Blackout
from ledgehop.core.prompts import Busy, Choice, Free, Title, Topic
from ledgehop.games.gen1.saves import read_battery
from ledgehop.goals import CatchGoal, DepositGoal, FishGoal, GiftGoal, InteractGoal, NavigateGoal, PickUpGoal
from ledgehop.missions import storyline
from ledgehop.runner import run_mission
from ledgehop.tools import settle

GIFTS = {
    "HM01": "Forester",
    "HM02": "Falconer",
    "HM03": "Ferrier",
    "HM04": "Miller",
    "Reed Pipe": "Piper",
    "Scooter": "Tinker",
}
BUTTONS = ("a", "a", "b", "start", "select", "up", "down", "left", "right")


def ledgehop_play(folder, *arguments):
    command = [sys.executable, "-m", "ledgehop", "play", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.parametrize(("starter", "seed"), [("Sprigget", 1), ("Cinderpup", 2), ("Puddlet", 3)])
def test_each_starter_finishes_the_storyline(practice, play, starter, seed):
    ctx = play(practice, None, seed=seed, starter=starter)
    for mission in storyline("practice"):
        run_mission(mission.goals, ctx, mission.name)
    game = ctx.game
    assert (game.badges(), game.champion(), ctx.progress.counts["reloads"]) == (("Feather", "Anchor"), True, 0)
    assert game.party()[0].species.name == game.dex.species[starter].evolutions[0].into


def test_the_ending_saves_and_the_game_goes_on_from_the_title(practice, play):
    ctx = play(practice, "beat_league")
    assert settle(ctx, until=(Title,)) == Title()
    menu = settle(ctx, until=(Choice,))
    assert (menu.topic, menu.options) == (Topic.MAIN_MENU, ("CONTINUE", "NEW GAME", "OPTIONS"))
    assert settle(ctx) == Free()
    assert ctx.game.champion()
    assert ctx.game.position() == ctx.game.home()


def test_the_battery_is_laid_out_as_gen_1s(practice, play):
    ctx = play(practice, "beat_wren")
    game = ctx.game
    achieve(ctx, DepositGoal("Pipwing"))
    game.change_box(7)
    settle(ctx)
    assert (boxed(game), [each.species.name for box in game.boxes() for each in box]) == ([], ["Pipwing"])
    battery = game.clock.emulator.battery()
    assert read_battery(battery) == battery


def test_every_side_quest_can_be_done_without_staging(practice, play):
    ctx = play(practice, "beat_corwin")
    game = ctx.game
    lying = [thing for area in game.atlas.areas for thing in area.things if thing.item and not thing.species]
    key_first = sorted(lying, key=lambda thing: thing.name != "Mill Key")
    events = achieve(
        ctx,
        *(GiftGoal(item, giver, "Guild House") for item, giver in GIFTS.items()),
        GiftGoal("Cane Rod", "Angler", "Saltmere"),
        FishGoal("Finnick"),
        CatchGoal("Nibbet"),
        *(PickUpGoal(thing.item.name, thing.place.map) for thing in key_first),
        InteractGoal("Rimewing", "Route 3", Gone("route_3", "Rimewing")),  # a catch would take luck
    )
    assert not any(map(game.present, lying))
    assert set(logged(events, "field_move", "move")) >= {"Cut", "Surf", "Strength", "Fly"}
    assert set(logged(events, "puzzle", "key")) == {
        "Cut",
        "Touch",
        "UseBeside",
        "Talk",
        "PushBoulder",
        "PairedSwitches",
    }
    assert not logged(events, "reload")


def test_a_wait_changes_what_the_grass_brings(practice, play):
    def first_steps(wait):
        ctx = play(practice)
        ctx.game.idle(wait)
        return tuple(logged(achieve(ctx, NavigateGoal("Post Office")), "turn", "foe"))

    assert first_steps(1) == first_steps(1)
    assert len({first_steps(wait) for wait in range(5)}) > 2


def test_no_frame_of_a_step_looks_like_a_prompt(practice, play):
    game = play(practice).game
    before, prompts = game.position(), []
    game.clock.tick(8, ("down",))
    while game.position() == before:
        prompts.append(game.prompt())
        game.clock.tick()
    assert set(prompts) == {Busy()}


@pytest.mark.parametrize("place", ["Route 2", "Saltmere Store", "Saltmere Clinic"])
def test_mashing_buttons_never_hangs_the_game(practice, play, place):
    ctx = play(practice, "beat_corwin")
    game, dice = ctx.game, random.Random(place)
    achieve(ctx, NavigateGoal(place))
    Stage(ctx).give(dict.fromkeys(["Snare", "Sap", "Honey", "Storm Gem", "Guide Rope", "Scooter", "TM03", "HM02"], 1))
    for _ in range(1200):
        game.clock.tick(dice.randrange(1, 12), (dice.choice(BUTTONS),))
    try:
        settle(ctx)
    except Blackout:
        assert game.position() == game.home()
    assert game.wait() == Free()
    assert all(pokemon.hp <= pokemon.max_hp and pokemon.moves for pokemon in game.party())
    assert game.atlas.areas[game.position().map].contains(game.position().cell)


def test_the_cartridge_has_no_makers_logo(practice):
    assert len(set(practice.data[0x104:0x134])) == 1


def test_a_copy_of_the_file_is_recognised(practice, tmp_path):
    (tmp_path / "vale.gbc").write_bytes(practice.data)
    assert load_cartridge(tmp_path / "vale.gbc") == practice


def test_play_with_no_cartridge_plays_again_and_says_what_next(tmp_path):
    first = ledgehop_play(tmp_path)
    assert "done     beat_league" in first
    assert "ledgehop play red.gb" in first
    assert ledgehop_play(tmp_path) == first


def test_a_run_of_an_older_build_is_replaced(tmp_path):
    first = ledgehop_play(tmp_path, "--until", "start_game")
    folder = tmp_path / "checkpoints" / "practice-seed0"
    (folder / "summary.json").unlink()
    assert "resumed" in ledgehop_play(tmp_path, "--until", "start_game")
    (folder / "summary.json").unlink()
    header = json.loads((folder / "run.json").read_text())
    (folder / "run.json").write_text(json.dumps(header | {"cartridge_sha1": "0" * 40}))
    assert ledgehop_play(tmp_path, "--until", "start_game") == first


def test_a_finished_run_in_a_named_folder_is_kept(tmp_path):
    arguments = "--until", "start_game", "--run-dir", "mine"
    assert "--fresh" not in ledgehop_play(tmp_path, *arguments)
    assert "Every goal was done already; --fresh plays again." in ledgehop_play(tmp_path, *arguments)
