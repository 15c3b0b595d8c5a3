"""The screens that walking raises, that open a damaged save, or that a person may leave open."""

import pytest
from handing_back import back_out, belongings, press, topics
from playing import read_on
from staging import Stage, boxed, smoothly, team

from ledgehop.cartridge import load_save
from ledgehop.core.clock import MINUTE
from ledgehop.core.maps import Direction
from ledgehop.core.prompts import Free, Topic
from ledgehop.goals import TradeGoal
from ledgehop.runner.changes import Belongings
from ledgehop.runner.saves import preview, save_game
from ledgehop.tools import Policy, settle, use_item
from ledgehop.tools.activities.storage import deposit

SLOT_BYTES = 14 * 0x1000


@pytest.fixture
def ctx(play, firered):
    ctx = play(firered, "beat_brock")
    with ctx.game.clock.budget(10 * MINUTE, "the test"):
        yield ctx


@pytest.fixture
def stage(ctx):
    """In front of a PC."""
    stage = Stage(ctx).party(("Pidgey", 20), ("Togepi", 5, None, "Potion"), ("Rattata", 20))
    stage.box(("Abra", 9), ("Onix", 12)).warp("Pewter Pokecenter", 11, 2)
    settle(ctx)
    ctx.game.face(Direction.UP)
    return stage


def open_boxes(game, entry):
    game.interact()
    for option in (0, entry):
        read_on(game)
        game.choose(option)


@pytest.mark.parametrize(("names", "nickname"), [((), "TOGEPI"), (("Pip",), "Pip")])
def test_an_egg_hatches_on_the_way(ctx, stage, names, nickname):
    stage.egg(1, hatching=True)
    ctx.game.walk([Direction.DOWN] * 2)
    assert settle(ctx, Policy(names=names)) == Free()
    assert (team(ctx), ctx.game.party()[1].nickname) == (["Pidgey", "Togepi", "Rattata"], nickname)


def test_the_account_of_a_hatched_egg_is_one_line(ctx, stage):
    stage.egg(1, hatching=True)
    before = Belongings.of(ctx.game)
    ctx.game.walk([Direction.DOWN] * 2)
    settle(ctx)
    [line] = (line for line in Belongings.of(ctx.game).changes_since(before) if not line.startswith("Place"))
    assert line.startswith("Egg: hatched into Togepi, now L5 with ")


def test_eggs_keep_their_slots_in_battle_and_in_the_boxes(ctx, stage):
    game = ctx.game
    stage.egg(0).bad_egg(1).wild_battle("Metapod", 2)
    read_on(game)
    assert (team(ctx), game.battle().slot, game.battle().bench) == (["Egg", "Bad Egg", "Rattata"], 2, [])
    settle(ctx)
    for action, index in ((game.deposit, 0), (game.withdraw, 1)):
        action(index)
        settle(ctx)
    assert team(ctx) == ["Bad Egg", "Rattata", "Onix"]
    assert [str(pokemon).split()[0] for pokemon in game.boxes()[0]] == ["Abra", "Egg"]


def test_releasing_is_a_discard(ctx, stage):
    before = belongings(ctx.game)
    open_boxes(ctx.game, 0)
    press(ctx.game, "a", "down", "down", "down", "a")
    assert topics(back_out(ctx.game))[0] is Topic.DISCARD
    assert belongings(ctx.game) == before


@pytest.mark.parametrize(
    ("entry", "buttons"),
    [
        (2, "a a up right"),  # from a box, and over to the next
        (2, "up up a down a a right"),  # from the party
        (3, "up up a down a a"),  # an item
    ],
)
def test_what_is_in_hand_is_put_down(ctx, stage, entry, buttons):
    game = ctx.game
    before, sizes = belongings(game), [len(box) for box in game.boxes()]
    open_boxes(game, entry)
    press(game, *buttons.split())
    game.wait()
    assert belongings(game) != before
    back_out(game)
    assert (belongings(game), [len(box) for box in game.boxes()]) == (before, sizes)


def test_a_group_in_hand_is_put_down(ctx, stage):
    game, before = ctx.game, belongings(ctx.game)
    open_boxes(game, 2)
    press(game, "select")
    for held in (("a",), ("a", "right"), ("a",), ()):
        game.clock.tick(15, held)
    game.wait()
    assert game.boxes()[game.box_number()] == ()
    back_out(game)
    assert belongings(game) == before


def test_the_name_raters_keyboard_is_left_with_the_name_unchanged(ctx, stage):
    game, before = ctx.game, belongings(ctx.game)
    stage.warp("Name Raters House", 4, 5)
    settle(ctx)
    game.face(Direction.UP)
    game.interact()
    for topic in (Topic.DISCARD, Topic.MENU, Topic.DISCARD):
        assert read_on(game).topic is topic
        game.choose(0)
    read_on(game)
    press(game, "a", "a")
    back_out(game)
    assert belongings(game) == before


def flipped(battery, at):
    return battery[:at] + bytes([battery[at] ^ 1]) + battery[at + 1 :]


@pytest.mark.parametrize(
    ("spoil", "money"),
    [
        (lambda battery: flipped(battery, SLOT_BYTES + 16), 2222),
        (lambda battery: flipped(battery, 16), 1111),
        (lambda battery: battery[:0x10000] * 2, 2222),
        (lambda battery: battery[:0x10000], 2222),
    ],
    ids=["older slot", "newer slot", "64 KiB twice", "64 KiB"],
)
def test_a_save_with_one_good_slot_is_continued_and_saved_again(ctx, firered, tmp_path, spoil, money):
    for amount in (1111, 2222):  # into the second slot, and then the first
        Stage(ctx).money(amount)
        battery = save_game(ctx, None)
    (tmp_path / "game.sav").write_bytes(spoil(battery))
    with preview(firered, load_save(tmp_path / "game.sav")) as continued:
        assert continued.game.money() == money
        Stage(continued).money(3333)
        save_game(continued, None)
        continued.game.soft_reset()
        settle(continued)
        assert continued.game.money() == 3333


@pytest.mark.parametrize("buttons", ["l", "r a", "l a a a", "start l a", "start down a l"])
def test_the_help_menu_is_closed(ctx, buttons):
    press(ctx.game, *buttons.split())
    assert ctx.game.wait() != Free()
    assert settle(ctx) == Free()
    assert ctx.game.walk([Direction.DOWN]) == 1


@pytest.mark.parametrize(("item", "buttons"), [("Teachy TV", ""), ("Teachy TV", "a a a a"), ("Vs. Seeker", "")])
def test_a_key_items_screen_is_left(ctx, item, buttons):
    Stage(ctx).give({item: 1}).warp("Route 3", 10, 9)
    settle(ctx)
    before = belongings(ctx.game)
    ctx.game.use_item(ctx.game.dex.items[item])
    press(ctx.game, *buttons.split())
    assert ctx.game.wait() != Free()
    assert (settle(ctx), belongings(ctx.game)) == (Free(), before)


def test_mail_goes_to_the_mailbox_before_its_holder_is_boxed(ctx, stage):
    stage.party(("Pidgey", 30), ("Poliwhirl", 25)).warp("Cerulean Pokecenter", 11, 2)
    settle(ctx)
    smoothly(ctx, TradeGoal("Jynx"))
    assert ctx.game.party()[1].traits.held.name == "Fab Mail"
    deposit(ctx, 1)
    assert team(ctx) == ["Pidgey"]
    assert "Jynx" in boxed(ctx.game)


def test_a_cast_that_brings_nothing_is_not_heard_as_a_bite(ctx, stage):
    stage.give({"Old Rod": 1}).warp("Pallet Town", 8, 16)
    settle(ctx)
    ctx.game.face(Direction.DOWN)
    ctx.game.listeners.append((heard := []).append)
    battles = ctx.progress.counts["battles"]
    for _ in range(6):
        use_item(ctx, ctx.game.dex.items["Old Rod"])
    bites = ctx.progress.counts["battles"] - battles
    assert 0 < bites < 6
    assert sum("hook" in passage for passage in heard) == bites
