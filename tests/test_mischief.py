"""Goals are met although somebody else touches the pad."""

import random

import pytest
from staging import Stage, achieve, held, team

from ledgehop.goals import BuyGoal, CatchGoal, HealGoal
from ledgehop.lab.mischief import TRICKS, Mischief


def logged_presses(clock):
    return [buttons for _, buttons in clock.take_holds() if buttons]


def test_each_trick_reaches_the_input_log(early):
    clock = early.game.clock
    mischief = Mischief(clock, random.Random(0))

    def press(trick):
        clock.take_holds()
        mischief.plan(clock.frame, trick)
        start = clock.frame
        for buttons in ((), ("b",), ()):
            clock.tick(2, buttons)
        return logged_presses(clock), clock.frame - start

    assert press("drop") == ([], 6)
    assert 2 <= len(press("stray")[0]) <= 4
    assert press("takeover")[1] >= 120
    assert [trick for _, trick in mischief.played] == list(TRICKS)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("trick", TRICKS)
def test_shopping_catching_and_healing_through_mischief(early, trick, seed):
    Stage(early).champion().repel(0).money(20_000).hp(0, 100)
    clock, dice = early.game.clock, random.Random(seed)
    mischief = Mischief(clock, dice)
    for _ in range(4):
        mischief.plan(clock.frame + dice.randrange(1500), trick)
    achieve(early, BuyGoal("Tonic", 3), CatchGoal("Nibbet"), HealGoal())
    assert len(mischief.played) == 4
    assert "Nibbet" in team(early)
    assert held(early)["Tonic"] >= 1
    assert all(pokemon.rested for pokemon in early.game.party())
