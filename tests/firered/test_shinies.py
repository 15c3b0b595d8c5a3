"""A shiny in FireRed, staged by giving the foe a personality that shines."""

import struct

import pytest
from staging import Stage, logged, team
from staging_gen3 import sealed

from ledgehop.core.errors import Halted
from ledgehop.core.prompts import BattleTurn
from ledgehop.games.gen3 import pokemon
from ledgehop.games.gen3.frlg.memory import RAM
from ledgehop.tools import Policy, settle


def meet_shiny(ctx, species, level):
    stage = Stage(ctx).wild_battle(species, level)
    ctx.game.idle(8)
    settle(ctx, until=(BattleTurn,))
    row = ctx.game.clock.emulator.read(RAM.foe_party, pokemon.PARTY_BYTES)
    [new] = struct.unpack_from("<I", row, 4)  # a personality that equals its trainer's number shines
    stage.write(RAM.foe_party, sealed(struct.pack("<I", new) + row[4:], pokemon.unscramble(row)))
    stage.pack("I", RAM.battlers + 0x58 + 0x48, new)


def test_a_shiny_stops_the_run_until_a_ball_may_be_thrown_and_is_then_caught(play, firered):
    ctx, events = play(firered), []
    ctx.sinks.append(events.append)
    ctx.policy = Policy(wild="fight")
    Stage(ctx).party(("Blastoise", 60)).bag({"Master Ball": 1})
    meet_shiny(ctx, "Pidgey", 3)
    with pytest.raises(Halted, match="the only ball is a Master Ball"):
        settle(ctx)
    ctx.permissions = ctx.permissions.allowing(["master-ball"])
    settle(ctx)
    assert (team(ctx), ctx.game.party()[1].shiny) == (["Blastoise", "Pidgey"], True)
    assert logged(events, "found", "shiny") == [True]
