"""A carrier passes its turns with what the real games take as a turn."""

from contextlib import suppress

import pytest
from playing import read_on
from staging import Stage, logged

from ledgehop.core.errors import Blackout
from ledgehop.core.prompts import BattleTurn
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.tools import Challenge, settle
from ledgehop.tools.challenges.rulebook import Rulebook

_TRAINER_NUMBER, _TRAINER_OFFSET = 0xD05D, 200


class OnlyOne(Challenge):
    def allows_fighter(self, game, pokemon):
        return pokemon.species.name == "Blastoise"


def watched(ctx):
    ctx.rulebook, events = Rulebook(ctx.game, [OnlyOne()]), []
    ctx.sinks.append(events.append)
    return events


def carriers_orders(events):
    return {each["order"] for each in logged(events, "turn") if not each["me"].startswith("Blastoise")}


@pytest.mark.parametrize("item", ["Poké Ball", "Poké Flute", "X Attack"])
def test_on_red_a_carrier_lasts_until_the_blackout_without_a_move(play, red, item):
    events = watched(ctx := play(red))
    kind, number = ctx.game.atlas.trainer("Brock").trainer
    stage = Stage(ctx).party(("Blastoise", 5), ("Pidgey", 3)).hp(0, 0).bag({item: 1 if "Flute" in item else 20})
    stage.write(_TRAINER_NUMBER, [number]).write(RAM.next_opponent, [_TRAINER_OFFSET + kind])
    assert read_on(ctx.game) == BattleTurn()
    with suppress(Blackout):
        settle(ctx)
    assert carriers_orders(events) == {f"use {item}"}


@pytest.mark.parametrize(("item", "carriers"), [("Poké Ball", 1), ("Poké Flute", 1), ("Potion", 2)])
def test_in_a_double_battle_the_carrier_beside_the_fighter_uses_no_move(play, firered, item, carriers):
    events = watched(ctx := play(firered))
    twins = ctx.game.atlas.thing("Route 8", "Twins")
    stage = Stage(ctx).party(("Blastoise", 60, ["Strength"]), *[("Snorlax", 40)] * carriers)
    stage.bag({item: 1 if "Flute" in item else 9}).trainer_battle(twins.trainer[1])
    assert read_on(ctx.game) == BattleTurn()
    settle(ctx)
    assert twins.double and twins.beaten.holds(ctx.game)
    assert carriers_orders(events) == {f"use {item}" if carriers == 1 else "switch to Snorlax"}
