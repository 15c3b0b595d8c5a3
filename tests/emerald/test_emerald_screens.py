"""The PC, the bag, and the screens that walking raises or that a person may leave open."""

from random import Random

import pytest
from handing_back import back_out, belongings, mash, press, topics
from playing import read_on
from staging import Stage, boxed, held, team

from ledgehop.core.clock import MINUTE
from ledgehop.core.maps import Direction
from ledgehop.core.prompts import Free, Topic
from ledgehop.tools import Policy, settle

POKENAV, FRONTIER_PASS = 0x862, 0x8D2


@pytest.fixture
def ctx(play, emerald):
    ctx = play(emerald, "beat_roxanne")
    with ctx.game.clock.budget(10 * MINUTE, "the test"):
        yield ctx


@pytest.fixture
def stage(ctx):
    stage = Stage(ctx).party(("Marshtomp", 20), ("Togepi", 5, None, "Potion"), ("Zigzagoon", 20))
    return stage.box(("Abra", 9), ("Aron", 12)).event(POKENAV).money(5000)


def stand(ctx, place, facing=Direction.UP):
    Stage(ctx).warp(*place)
    settle(ctx)
    ctx.game.face(facing)
    return ctx.game


@pytest.fixture
def game(ctx, stage):
    """In front of a PC."""
    return stand(ctx, ("Oldale Pokecenter", 10, 2))


def open_boxes(game, entry):
    game.interact()
    for option in (0, entry):
        read_on(game)
        game.choose(option)


def test_pokemon_go_to_the_box_that_was_chosen_and_come_back(ctx, game):
    for action, number in ((game.withdraw, 1), (game.change_box, 3), (game.deposit, 1)):
        action(number)
        settle(ctx)
    assert (team(ctx), game.box_number(), boxed(game)) == (["Marshtomp", "Zigzagoon", "Aron"], 3, ["Togepi"])


def test_items_go_to_the_pc_and_come_back(ctx, stage, game):
    items = game.dex.items
    stage.bag({"Potion": 1, "Repel": 25, "Great Ball": 3}).stacks(stored=True)
    game.store_items([items["Repel"], items["Potion"]])
    settle(ctx)
    assert held(ctx) == {"Great Ball": 3}
    for name, quantity in (("Potion", 1), ("Repel", 12), ("Repel", 12)):
        game.fetch_item(items[name], quantity)
        settle(ctx)
    assert (held(ctx), dict(game.stored_items())) == ({"Potion": 1, "Repel": 24, "Great Ball": 3}, {items["Repel"]: 1})


@pytest.mark.parametrize("name", ["Potion", "Great Ball", "Oran Berry", "Harbor Mail", "Nugget"])
def test_each_kind_of_item_is_tossed(ctx, stage, name):
    stage.bag({name: 3, "Repel": 1})
    ctx.game.toss(ctx.game.dex.items[name], 2)
    settle(ctx)
    assert held(ctx) == {name: 1, "Repel": 1}


def test_an_item_of_each_pocket_is_sold(ctx, stage):
    goods = {"Nugget": 1, "Great Ball": 3, "TM39": 1, "Oran Berry": 2}
    stage.bag(goods)
    game = stand(ctx, ("Oldale Mart", 3, 3), Direction.LEFT)
    game.interact()
    read_on(game)
    for name, quantity in goods.items():
        game.sell(game.dex.items[name], quantity)
        read_on(game)
    settle(ctx)
    earned = sum(game.dex.items[name].price // 2 * quantity for name, quantity in goods.items())
    assert (held(ctx), game.money()) == ({}, 5000 + earned)


def test_more_than_a_row_holds_is_tossed_stored_and_fetched(ctx, stage, game):
    potion = game.dex.items["Potion"]
    stage.bag({}).stacks((potion.id, 1), (potion.id, 99), (potion.id, 30)).stacks(stored=True)
    for action, left in (
        (lambda: game.toss(potion, 3), 127),
        (lambda: game.store_items([potion]), 0),
        (lambda: game.fetch_item(potion, 110), 110),
    ):
        action()
        settle(ctx)
        assert game.bag().get(potion, 0) == left
    assert (game.stored_items()[potion], game.bag_room()) == (17, 28)


def test_the_exp_share_is_handed_over_and_taken_back(ctx, stage):
    stage.bag({"Exp. Share": 1})
    share = ctx.game.exp_share
    share.hand_to(2)
    settle(ctx)
    assert (ctx.game.party()[2].traits.held, held(ctx)) == (share.item, {})
    share.take_back(2)
    settle(ctx)
    assert (ctx.game.party()[2].traits.held, held(ctx)) == (None, {"Exp. Share": 1})


@pytest.mark.parametrize(("names", "nickname"), [((), "TOGEPI"), (("Pip",), "Pip")])
def test_an_egg_hatches_on_the_way(ctx, stage, game, names, nickname):
    stage.egg(1, hatching=True)
    game.walk([Direction.DOWN] * 2)
    assert settle(ctx, Policy(names=names)) == Free()
    assert (team(ctx), game.party()[1].nickname) == (["Marshtomp", "Togepi", "Zigzagoon"], nickname)


def test_releasing_is_a_discard(game):
    before = belongings(game)
    open_boxes(game, 0)
    press(game, "a", "down", "down", "down", "a")
    assert topics(back_out(game))[0] is Topic.DISCARD
    assert belongings(game) == before


@pytest.mark.parametrize(
    ("entry", "buttons"), [(2, "a a up right"), (2, "up up a down a a right"), (3, "up up a down a a")]
)
def test_what_is_in_hand_is_put_down(game, entry, buttons):
    before, sizes = belongings(game), [len(box) for box in game.boxes()]
    open_boxes(game, entry)
    press(game, *buttons.split())
    game.wait()
    assert belongings(game) != before
    back_out(game)
    assert (belongings(game), [len(box) for box in game.boxes()]) == (before, sizes)


@pytest.mark.parametrize("row", range(7), ids=["dex", "party", "bag", "nav", "card", "save", "options"])
@pytest.mark.parametrize("buttons", ["", "a a", "a right a", "down a a a"])
def test_each_screen_of_the_start_menu_is_left(ctx, stage, row, buttons):
    game = ctx.game
    stage.bag({"Oran Berry": 2, "Pokéblock Case": 1})
    press(game, "start")
    game.wait()
    game.choose(row)
    press(game, *buttons.split())
    before = belongings(game)
    back_out(game)
    assert belongings(game) == before


def test_the_frontier_pass_is_left(ctx, stage):
    stage.event(FRONTIER_PASS)
    press(ctx.game, "start")
    ctx.game.choose(4)
    assert topics(back_out(ctx.game)) and ctx.game.walk([Direction.DOWN]) == 1


@pytest.mark.parametrize(
    ("place", "answers"),
    [
        (("Oldale Pokecenter", 11, 2), ()),  # the map on the wall
        (("Oldale Mart", 0, 5), (0,)),  # the questionnaire
        (("Fallarbor Move Relearners House", 4, 5), (0, 0)),
        (("Slateport Name Raters House", 7, 6), (0, 0, 0)),
        (("Lilycove Move Deleters House", 4, 5), (0, 0)),
        (("Mauville Game Corner", 1, 9, Direction.RIGHT), ()),  # a slot machine
        (("Mauville Game Corner", 14, 9), (0,)),  # roulette
        (("Brendans House 2F", 0, 2), (2, 0)),  # decorations
    ],
    ids=lambda each: each[0] if each and isinstance(each[0], str) else "",
)
def test_what_a_person_has_begun_is_backed_out_of(ctx, stage, place, answers):
    stage.give({"Heart Scale": 1, "Coin Case": 1}).coins(50).party(("Marshtomp", 30, ["Tackle", "Surf"]))
    game = stand(ctx, place[:3], *place[3:])
    before = belongings(game)
    game.interact()
    for answer in answers:
        read_on(game)
        game.choose(answer)
    assert read_on(game) != Free()
    back_out(game)
    assert belongings(game) == before


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_pressed_at_the_pc_is_backed_out_of(game, seed):
    open_boxes(game, seed + 1)
    mash(game, Random(seed), 40)
    back_out(game)
    assert game.prompt() == Free() and team_of(game)


def team_of(game):
    return [each for each in game.party() if each.playable]
