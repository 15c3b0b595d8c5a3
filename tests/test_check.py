"""`ledgehop check`, with no cartridge at hand."""

import pytest

from ledgehop.cli import main


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LEDGEHOP_CARTRIDGES", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def check(goals, *arguments):
        source = f"from ledgehop.goals import *\nMISSION_NAME = 'm'\nGOALS = [{goals}]\n"
        (tmp_path / "m.py").write_text(source, encoding="utf-8")
        with pytest.raises(SystemExit) as ended:
            main(["check", "m.py", *arguments])
        return ended.value.code, "".join(capsys.readouterr())

    return check


def test_names_in_any_spelling_and_ids_pass(check):
    goals = """BuyGoal("POKE_BALL", 3, "Viridian City"), BuyGoal(item_id=4), CatchGoal(25, "viridian forest"),
        HealGoal("Mt. Moon"), GymGoal("Brock"),
        NavigateGoal(14, until=BadgeCondition("cascade") | ~ItemCondition("potion"))"""
    assert check(goals) == (0, "m.py: 6 goals, no problems in Red and Blue.\n")


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        ("CatchGoal('Pikachoo')", "did you mean 'Pikachu'"),
        ("BuyGoal('Poke Bal')", "did you mean 'Poké Ball'"),
        ("NavigateGoal('Viridian Forrest')", "did you mean 'viridian_forest'"),
        ("HealGoal('Pewtr')", "did you mean 'pewter'"),
        ("BuyGoal('Potion', 1, 'Viridian')", "Viridian does not sell Potion (only Poké Ball, Antidote"),
        ("BuyGoal('Master Ball')", "no shop sells Master Ball"),
        ("CatchGoal('Pikachu', 'Route 1')", "does not live in Route 1; try Viridian Forest, Power Plant"),
        ("ChainGoal(HealGoal(), GymGoal('Pewtr'))", "step 2 (GymGoal): there is no"),
        ("CatchGoal('Mew')", "Mew is not found in Red"),
        ("GiftGoal('HM01', 'Captin', 'SS Anne Captains Room')", "did you mean 'Captain'"),
        ("TrainGoal(MinLevelCondition(0, 9) & ~SpeciesCondition('Abraa'))", "did you mean 'Abra'"),
    ],
)
def test_a_problem_is_named_with_a_suggestion(check, goal, message):
    code, output = check(goal)
    assert code == 2
    assert "1 problem in Red" in output
    assert message in output


def test_every_problem_of_every_file_is_listed(check):
    code, output = check("CatchGoal('Pikachoo', 'Rout 2'), HealGoal(), GymGoal('Pallet')", "missing.py")
    assert code == 2
    assert [output.count(f"goal {number} (") for number in (1, 2, 3)] == [2, 0, 1]
    assert "no mission file at missing.py" in output


def test_a_mission_is_judged_by_the_game_that_it_fits_best(check):
    code, output = check("CatchGoal('Meowth')")
    assert code == 0
    assert "no problems in Blue, FireRed and LeafGreen. It does not fit Red" in output
    code, output = check("CatchGoal('Meowth')", "--game", "RED")
    assert code == 2
    assert "Meowth is not found in Red" in output


def test_an_unknown_game(check):
    assert check("", "--game", "gold") == (
        2,
        "error: there is no game 'gold'; choose from red, blue, emerald, firered, leafgreen, yellow, practice\n",
    )


def test_a_cartridge_is_exact(check, practice, tmp_path):
    (tmp_path / "game.gb").write_bytes(practice.data)
    assert check("HealGoal()", "--cartridge", "game.gb") == (0, "m.py: 1 goal, no problems in Practice.\n")
    assert check("GymGoal('Pewter')", "--cartridge", "game.gb")[0] == 2
    assert "but --game says Blue" in check("", "--cartridge", "game.gb", "--game", "blue")[1]


def test_a_missions_text_cannot_steer_the_terminal(check):
    code, output = check("]\nraise ValueError('\\x1b[2J')\n[")
    assert code == 2
    assert "\x1b" not in output
