"""Filters, their odds in each game, and the hunts that are refused before play."""

from dataclasses import replace

import pytest

from ledgehop.cartridge import variety_of
from ledgehop.core.dex import NO_STATS, Stats
from ledgehop.core.errors import BadInput
from ledgehop.core.filters import as_filter
from ledgehop.core.state import Pokemon, Traits
from ledgehop.goals import (
    Ability,
    CatchGoal,
    CatchStandingGoal,
    FishGoal,
    MinIVs,
    MinLevel,
    Nature,
    PrizeGoal,
    ReceiveGoal,
    Shiny,
    StarterGoal,
)
from ledgehop.missions.chores import parse_chore
from ledgehop.missions.chores.completion import completions
from ledgehop.tools.activities.soft_resets import pauses
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.meetings import Meeting
from ledgehop.tools.gamedata.odds import chance_to_pass

RED, FIRERED = (Catalog.shipped(game).knowing(variety_of(game)) for game in ("red", "firered"))
ROD, GRASS = Meeting("rod", "", 5, 14), Meeting("steps", "", 5, 5, 25 / 256)
MACHOP = Pokemon(None, 15, 1, NO_STATS, (), traits=Traits("Guts", "Adamant"), ivs=Stats(1, 31, 3, 20, 9, 4))


def is_heavy(pokemon):
    return pokemon.ivs.hp > 5


@pytest.mark.parametrize(
    ("where", "passes"),
    [
        (Shiny(), False),
        (~Shiny() & MinLevel(15), True),
        (MinIVs(atk=31, Speed=20), True),
        (MinIVs(special=5), False),
        (Nature("jolly", "ADAMANT") & Ability("guts"), True),
        (is_heavy | Ability("Run Away"), False),
        ((lambda each: each.level == 15) & ~(Shiny() | is_heavy), True),
    ],
)
def test_filters_combine(where, passes):
    assert where.passes(MACHOP) is passes
    assert Shiny().passes(replace(MACHOP, shiny=True))


def test_a_key_is_the_same_however_the_filter_is_spelt():
    one = CatchGoal("Machop", where=(Nature("adamant") | is_heavy) & ~MinIVs(spe=3, atk=14))
    two = CatchGoal("Machop", where=(Nature("ADAMANT") | is_heavy) & ~MinIVs(attack=14, speed=3))
    meant = "CatchGoal(species='Machop', where=(Nature('Adamant') | <function is_heavy>) & ~MinIVs(attack=14, speed=3))"
    assert one.key() == two.key() == meant
    assert str(one.filter) == "(Adamant or is_heavy), not (attack 14+, speed 3+)"


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: MinIVs(atack=3), "did you mean 'attack'"),
        (lambda: MinIVs(), "needs a stat"),
        (lambda: MinIVs(hp=-1), "whole number"),
        (lambda: MinLevel("5"), "whole number"),
        (lambda: Nature(), "one name or several"),
        (lambda: Shiny() & Shiny, "lacks its brackets"),
        (lambda: as_filter(lambda each: each.colour).passes(MACHOP), "raised AttributeError"),
    ],
)
def test_a_slip_is_bad_input(slip, message):
    with pytest.raises(BadInput, match=message):
        slip()


def test_and_is_refused_since_it_would_drop_a_filter():
    with pytest.raises(TypeError, match="combine filters with &"):
        _ = Shiny() and MinLevel(3)


@pytest.mark.parametrize(
    ("game", "where", "meeting", "odds"),
    [
        ("red", Shiny(), ROD, 8192),
        ("red", Shiny(), GRASS, None),
        ("red", MinIVs(attack=15, defense=15), GRASS, 256),
        ("red", MinIVs(hp=15) & MinLevel(10), ROD, 32),
        ("firered", Shiny(), GRASS, 8192),
        ("firered", Nature("Adamant") & Ability("Guts") & MinIVs(attack=30), GRASS, 800),
        ("firered", ~(Nature("Adamant") | Nature("Jolly")), GRASS, 25 / 23),
    ],
)
def test_the_odds_are_the_games_own(game, where, meeting, odds):
    chance = chance_to_pass(where, variety_of(game), ["Guts", "Run Away"], meeting)
    assert chance == (pytest.approx(1 / odds) if odds else 0)


@pytest.mark.parametrize(
    ("catalog", "goal", "cause"),
    [
        (RED, CatchGoal("Pikachu", where=Shiny()), "in grass, in caves and on the water, Red's dice cannot"),
        (RED, CatchGoal("Abra", where=Shiny() & is_heavy), "a PrizeGoal in Game Corner Prize Room can get one"),
        (RED, CatchGoal("Psyduck", "Seafoam Islands 1F", where=Shiny()), "a rod in Cerulean City can"),
        (RED, CatchGoal("Psyduck", where=Shiny()), None),
        (RED, CatchStandingGoal("Mewtwo", where=Shiny()), None),
        (RED, CatchGoal("Pikachu", where=Shiny() | is_heavy), None),
        (RED, FishGoal("Magikarp", where=Shiny() & MinIVs(speed=11)), "a shiny has 10 in Defense"),
        (RED, StarterGoal("Squirtle", where=Nature("Modest")), "in Red, a Pokémon has no nature"),
        (RED, CatchGoal("Machop", where=Ability("Guts")), "has no ability"),
        (RED, CatchGoal("Machop", where=MinIVs(attack=31)), "at most 15"),
        (RED, ReceiveGoal("Eevee", where=MinLevel(30)), "only at level 25"),
        (RED, PrizeGoal("Abra", where="shiny"), "where takes a filter"),
        (RED, CatchGoal("Pidgey", nickname="R2D2"), "keyboard has no '2'"),
        (RED, StarterGoal("Squirtle", nickname="Shellington"), "1 to 10 characters"),
        (FIRERED, CatchGoal("Pidgey", "Route 1", where=MinLevel(6)), "there only at level 2 to 5"),
        (FIRERED, CatchGoal("Magikarp", where=MinLevel(15), nickname="R2D2"), None),
        (FIRERED, CatchGoal("Machop", where=Ability("Static")), "its ability is Guts"),
        (FIRERED, CatchGoal("Machop", where=Nature("Adamnt")), "did you mean 'Adamant'"),
        (FIRERED, CatchGoal("Machop", where=Nature("Bold") & Nature("Calm")), "no Pokémon is all of that"),
    ],
)
def test_what_the_game_cannot_give_is_refused_with_the_cause(catalog, goal, cause):
    problems = goal.problems(catalog)
    assert cause in problems[0] if cause else not problems


def test_check_needs_no_cartridge_to_refuse_a_hunt(ledgehop, scratch, tmp_path):
    (mission := tmp_path / "hunt.py").write_text(
        "from ledgehop.goals import *\nMISSION_NAME = 'hunt'\nCHALLENGES = ['nuzlocke']\n"
        "GOALS = [CatchGoal('Pikachu', where=Shiny()), StarterGoal('Squirtle', where=Shiny())]\n"
    )
    code, _, errors = ledgehop("check", mission, "--game", "red")
    assert code == 2
    assert "cannot give such DVs" in errors
    assert "soft resets, which nuzlocke forbids" in errors


def test_no_two_resets_wait_alike_and_the_waits_stay_short():
    waits = [pauses(reset, seed=3) for reset in range(8192)]
    assert len(set(waits)) == len(waits)
    assert max(map(sum, waits)) < 450


def test_where_the_dice_start_alike_no_two_resets_wait_as_long():
    totals = [sum(pauses(reset, seed=3, same_dice=True)) for reset in range(8192)]
    assert totals == list(range(totals[0], totals[0] + 8192))


def test_on_a_save_another_seed_takes_other_waits_and_a_long_hunt_waits_no_longer():
    def waits(seed, resets):
        return [sum(pauses(reset, seed, same_dice=True, scattered=True)) for reset in range(resets)]

    assert sorted(waits(3, 1024)) == list(range(1024))
    assert pauses(1024, 3, same_dice=True, scattered=True)[1] in range(1024, 2048)
    shared = [len({*waits(seed, 50)} & {*waits(seed + 1, 50)}) for seed in range(8)]
    assert sum(shared) / len(shared) < 5


@pytest.mark.parametrize(
    ("phrase", "kind", "where"),
    [
        ("hunt shiny Pikachu", "Catch", Shiny()),
        ("shiny hunt for a mr. mime", None, "cannot be hunted"),
        ("hunt Nidoran♂ with attack 15", "Catch", MinIVs(attack=15)),
        ("catch me an adamant Machop in Rock Tunnel", "Catch", Nature("Adamant")),
        (
            "hunt pidgey with 31 speed, sp. atk 20+ and a timid nature",
            "Catch",
            Nature("Timid") & MinIVs(spe=31, spa=20),
        ),
        ("find a rattata with ability run away at level 10", "Catch", Ability("Run Away") & MinLevel(10)),
        ("fish for a shiny magikarp with the old rod", "Fish", Shiny()),
        ("soft reset for a shiny modest Mewtwo", "CatchStanding", Shiny() & Nature("Modest")),
        ("hunt 2 shiny pikachu", None, "a hunt is for one"),
        ("hunt pikachu with attack 32", None, "at most 31"),
    ],
)
def test_a_hunt_in_words(phrase, kind, where):
    if kind is None:
        with pytest.raises(BadInput, match=where):
            parse_chore(phrase, FIRERED)
    else:
        goal = parse_chore(phrase, FIRERED)
        assert (type(goal).__name__, goal.where) == (kind, where)


@pytest.mark.parametrize(
    "whole", ["hunt shiny pikachu", "hunt adamant", "hunt shiny jolly machop", "hunt machop with ability guts"]
)
def test_a_hunt_is_completed(whole):
    assert whole in completions(whole[:-2], FIRERED)
