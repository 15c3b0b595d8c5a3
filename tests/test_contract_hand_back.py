"""A person may hand the pad back on any screen, and saying no to everything then loses nothing."""

import random

import pytest
from handing_back import back_out, belongings, mash, press, topics
from playing import cheapest, meet, read_on, visit
from staging import Stage

from ledgehop.core.clock import MINUTE
from ledgehop.core.dex import ItemKind
from ledgehop.core.maps import Role
from ledgehop.core.prompts import Quantity, Topic
from ledgehop.missions import storyline


@pytest.fixture
def ctx(play, cartridge):
    ctx = play(cartridge, storyline(cartridge.game)[1].name)
    game = ctx.game
    first, second, third, *_ = (species.name for species in game.dex.species)
    stage = Stage(ctx).party((first, 60), (second, 50)).box((third, 9)).without_trainers().repel()
    stage.bag({cheapest(game, ItemKind.POTION).id: 5, cheapest(game, ItemKind.CURE).id: 2})
    with game.clock.budget(20 * MINUTE, "the test"):
        yield ctx


def open_start_menu(ctx):
    press(ctx.game, "start")


def open_computer(ctx):
    visit(ctx, Role.HEALER)
    visit(ctx, Role.COMPUTER)
    ctx.game.interact()
    read_on(ctx.game)
    ctx.game.choose(0)


def open_shop(ctx):
    visit(ctx, Role.CLERK)
    ctx.game.interact()


def open_battle(ctx):
    meet(ctx, Stage(ctx))


@pytest.mark.parametrize("opening", [open_start_menu, open_computer, open_shop, open_battle])
def test_random_presses_are_backed_out_of(ctx, opening):
    game, clock = ctx.game, ctx.game.clock
    opening(ctx)
    game.wait()
    opened = clock.emulator.save_state(), clock.frame
    for seed in range(6):
        clock.restore(*opened)
        mash(game, random.Random(seed), presses=2 + 2 * seed)
        game.wait()
        before = belongings(game)
        back_out(game)
        assert not before - belongings(game), seed


def test_selling_is_a_discard_and_buying_is_not(ctx):
    game, before = ctx.game, belongings(ctx.game)
    for entry, topic in enumerate([Topic.QUESTION, Topic.DISCARD]):
        open_shop(ctx)
        for option in (entry, 0):
            read_on(game)
            game.choose(option)
        assert isinstance(read_on(game), Quantity)
        game.set_quantity(1)
        assert topics(back_out(game))[0] is topic
    assert belongings(game) == before
