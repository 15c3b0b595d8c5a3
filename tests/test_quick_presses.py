"""The shortest ways through Gen 1's menus, and the benchmark that counts lost frames."""

import runpy
from collections import defaultdict
from pathlib import Path

import pytest
from playing import cheapest, meet, read_on, visit
from staging import Stage

from ledgehop.core.battle import Fight, UseItem
from ledgehop.core.dex import Item, ItemKind
from ledgehop.core.errors import Impossible
from ledgehop.core.maps import Role
from ledgehop.core.prompts import BattleTurn, Free, Shop
from ledgehop.games.gen1.actions.bag_order import better_row
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.missions import storyline
from ledgehop.tools import Destination, settle, travel
from ledgehop.tools.menus.party import swap, teach, use_field_move, use_item
from ledgehop.tools.menus.visits import one_visit

BICYCLE, REPEL, BALL, KEY = (
    Item(0, kind, 0, kind) for kind in (ItemKind.BICYCLE, ItemKind.REPEL, ItemKind.BALL, ItemKind.OTHER)
)
MACHINES = {f"TM{number:02}": 1 for number in range(1, 13)}


@pytest.fixture
def ctx(play, gen1_cartridge):
    return play(gen1_cartridge, storyline(gen1_cartridge.game)[1].name)


@pytest.fixture
def kanto(play, real_cartridge):
    return play(real_cartridge, storyline(real_cartridge.game)[1].name)


def presses(game):
    pressed = []
    game.clock.press_listeners.append(pressed.append)
    return pressed


@pytest.mark.parametrize(
    ("top", "keys", "stack", "row"),
    [
        ([], 10, (BICYCLE, 1), 0),
        ([(REPEL, 1)], 10, (BICYCLE, 1), 1),
        ([(REPEL, 1)], 0, (BICYCLE, 1), None),
        ([], 10, (REPEL, 5), 0),
        ([], 10, (REPEL, 2), None),
        ([], 2, (REPEL, 3), None),
        ([(BALL, 1)], 10, (REPEL, 5), 1),
        ([], 10, (BALL, 50), None),
    ],
)
def test_an_item_moves_up_only_if_its_later_uses_repay_that(top, keys, stack, row):
    stacks = [*top, *[(KEY, 1)] * keys, stack]
    assert better_row(stacks, len(stacks) - 1) == row


@pytest.mark.parametrize(("from_save", "top"), [(False, ["Repel", "X Speed"]), (True, ["TM01", "TM02"])])
def test_much_used_items_move_to_the_top_unless_the_bag_is_a_players(kanto, from_save, top):
    game, stage = kanto.game, Stage(kanto).bag(MACHINES | {"X Speed": 9, "Repel": 9})
    game.from_save = from_save
    use_item(kanto, game.dex.items["Repel"])
    meet(kanto, stage)
    game.order(UseItem(game.dex.items["X Speed"]))
    assert read_on(game) == BattleTurn()
    assert [item.name for item in game.bag()][:2] == top
    assert {item.name: count for item, count in game.bag().items()} == MACHINES | {"X Speed": 8, "Repel": 8}


def test_a_free_player_is_confirmed_once(ctx):
    assert ctx.game.wait() == Free()
    frame = ctx.game.clock.frame
    assert (ctx.game.wait(), ctx.game.clock.frame) == (Free(), frame)


def test_the_cursor_goes_round_the_party_and_the_moves(ctx):
    game = ctx.game
    species = [species.name for species in game.dex.species][:6]
    moves = [move.name for move in game.dex.moves if move.stat is not None and not move.power][:4]
    stage = Stage(ctx).party(*((name, 30, moves) for name in species))
    pressed = presses(game)
    swap(ctx, 0, 5)
    assert game.party()[0].species.name == species[5]
    assert pressed.count("down") <= 2  # to the party, and to SWITCH
    meet(ctx, stage)
    pressed.clear()
    game.order(Fight(3))
    assert pressed == ["a", "up", "a"]
    assert read_on(game) == BattleTurn()
    assert [pp < move.pp for move, pp in game.party()[0].moves] == [False, False, False, True]


def test_a_second_purchase_is_made_from_the_open_list(ctx):
    game, clerk = ctx.game, visit(ctx, Role.CLERK)
    Stage(ctx).money(90_000).bag({})
    game.interact()
    read_on(game)
    game.buy(clerk.stock[-1], 2)
    assert game.prompt() == Shop(clerk.stock)
    pressed = presses(game)
    game.buy(clerk.stock[0], 1)
    assert pressed.count("a") == 3  # the item, its quantity and yes
    game.cancel()
    assert (read_on(game), game.bag()) == (Free(), {clerk.stock[-1]: 2, clerk.stock[0]: 1})


def test_a_visit_that_fails_closes_the_menu(ctx):
    potion = cheapest(ctx.game, ItemKind.POTION)
    Stage(ctx).bag({potion.id: 2}).hp(0, 1)

    def heal_and_teach():
        with one_visit(ctx):
            use_item(ctx, potion, 0)
            teach(ctx, 0, ctx.game.dex.moves["Cut"])

    with pytest.raises(Impossible, match="no TM or HM"):
        heal_and_teach()
    assert (ctx.game.prompt(), ctx.game.bag()) == (Free(), {potion: 1})


@pytest.mark.parametrize(("town", "way", "times"), [(2, "up", 2), (9, "down", 2)])
def test_fly_takes_the_shorter_way_through_the_towns(kanto, town, way, times):
    game = kanto.game
    travel(kanto, Destination.area(game.atlas.areas["pewter_city"]))
    Stage(kanto).party(("Pidgey", 30, ["Fly"])).badges("Thunder").write(RAM.visited_towns, [0xFF, 0x07])
    to, pressed = game.fly_targets()[town], presses(game)
    use_field_move(kanto, "Fly", to=to)
    assert game.position() == to
    assert pressed[-times - 2 :] == ["a", *[way] * times, "a"]


def test_few_frames_are_lost_and_the_benchmark_sees_those_that_are(play, real_cartridge):
    presser = runpy.run_path(str(Path(__file__).parent.parent / "benchmarks/presser.py"))
    ctx = play(real_cartridge, None)
    settle(ctx)
    ctx.game.idle(100)
    tallies = defaultdict(presser["Tally"])
    assert presser["measure"](real_cartridge.data, ctx.game.clock.take_holds(), tallies) == ctx.game.clock.frame
    texts = tallies["Text of the intro"]
    assert texts.lost < 20 < texts.times
    assert 90 <= sum(tally.lost for kind, tally in tallies.items() if kind.startswith("Standing")) < 200
