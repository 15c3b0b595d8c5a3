"""What each screen is taken for, and the rows that each action picks on its way through the menus."""

import pytest
from toy_cartridge import (
    BATTLE_COMMANDS,
    FIGHT_ON_COMMAND,
    FLAGS,
    HARMLESS_SCRIPT,
    LOSING_SCRIPT,
    RAM,
    SAILING_SCRIPT,
    STAGED_READER,
    spell,
)
from toy_console import BOXES, SCREEN, TASK_DATA, record

from ledgehop.core.battle import Fight, Lure, Run, Switch, Throw, UseItem
from ledgehop.core.clock import Clock
from ledgehop.core.errors import GoalFailed, Stuck
from ledgehop.core.maps import Direction, Place
from ledgehop.core.prompts import BattleTurn, Busy, Choice, Free, LearnMove, Quantity, SendOut, Text, Title, Topic
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.ram import HELP_PAGE

YES_NO = ("YES", "NO")


@pytest.mark.parametrize(
    ("site", "prompt"),
    [
        (Site.OVERWORLD, Free()),
        (Site.TITLE, Title()),
        (Site.TEXT, Text("Well")),
        (Site.ACTIONS, BattleTurn()),
        (Site.SEND_OUT, SendOut()),
        (Site.PURCHASE, Quantity(50)),
        (Site.QUANTITY, Quantity(40)),
        (Site.YES_NO, Choice(Topic.QUESTION, "Well", YES_NO)),
        (Site.ASK_DISCARD, Choice(Topic.DISCARD, "Well", YES_NO)),
        (Site.MAIN_MENU, Choice(Topic.MAIN_MENU, "", ("CONTINUE", "NEW GAME"))),
        (Site.START_MENU, Choice(Topic.MENU, "", ("POKéMON", "BAG", "SAVE", "OPTION"))),
        (Site.LIST, Choice(Topic.MENU, "", ("ONE", "TWO"))),
        (Site.PARTY, Choice(Topic.MENU, "", ("Pal",))),
    ],
)
def test_a_screen_is_a_prompt(console, game, site, prompt):
    console.say("Hello\fWell").show(site)
    assert game.wait() == prompt


@pytest.mark.parametrize(
    ("address", "value"),
    [(RAM.main + 0x1C, 1), (RAM.palette_fade + 7, 0x80), (RAM.avatar + 3, 1), (RAM.script_status, 0)],
    ids=["mid frame", "fading", "between tiles", "a script runs"],
)
def test_a_player_who_cannot_act_is_busy(console, game, address, value):
    console.put("B", address, value)
    assert game.prompt() == Busy()


def test_the_help_menu_hides_whatever_it_was_opened_over(console, game):
    console.show(Site.ACTIONS).put("B", RAM.help_state, 1)
    assert game.prompt() == Busy()
    console.put("B", RAM.help_state, 5).put("B", RAM.help_state + HELP_PAGE, 9)  # the welcome
    assert game.prompt() == Title()
    console.put("B", RAM.help_state + HELP_PAGE, 0)
    assert game.prompt() == Choice(Topic.MENU, "", ())
    console.put("B", RAM.help_state, 0)
    assert game.prompt() == BattleTurn()


def test_a_routine_with_stages_waits_only_at_some(console, game):
    console.show(Site.MENU).put("I", RAM.tasks, STAGED_READER)
    assert game.prompt() == Busy()
    console.put("B", TASK_DATA, 2)
    assert game.prompt() == Choice(Topic.MENU, "", ())


def test_a_scripts_menu_has_its_labels_from_the_cartridge(console, game):
    console.say("Floor").show(Site.SCRIPT_MENU).put("H", TASK_DATA + 14, 1)
    assert game.prompt() == Choice(Topic.MENU, "Floor", ("UP", "DOWN"))


@pytest.mark.parametrize(
    ("script", "topic"),
    [(HARMLESS_SCRIPT, Topic.QUESTION), (LOSING_SCRIPT, Topic.DISCARD), (SAILING_SCRIPT, Topic.VOYAGE)],
)
def test_a_scripts_question_is_marked_if_it_can_lead_to_a_loss_or_a_voyage(console, game, script, topic):
    console.show(Site.SCRIPT_YES_NO).put("H", TASK_DATA + 4, 5).put("I", RAM.script + 8, script)
    assert game.prompt().topic is topic


def test_a_battles_questions_are_told_apart_by_its_script(console, game):
    def at(command):
        console.put("I", RAM.battle_script, command)
        return game.prompt()

    console.battle().put("I", RAM.controllers_at_work, 0).put("B", RAM.battle_dialogue, 1)
    console.put("B", RAM.battle_scripting + 31, 1).put("H", RAM.move_to_learn, 6)
    commands = (BATTLE_COMMANDS[0x67], FIGHT_ON_COMMAND, BATTLE_COMMANDS[0xF3], BATTLE_COMMANDS[0x5B])
    assert [at(each).topic for each in commands] == [Topic.SHIFT, Topic.FIGHT_ON, Topic.NICKNAME, Topic.QUESTION]
    assert (at(BATTLE_COMMANDS[0x5A]), at(0)) == (LearnMove(0, game.dex.moves["Doze"]), Busy())


def test_listeners_hear_each_passage_once(console, game):
    heard = []
    game.listeners.append(heard.append)
    console.say("Hello\fWell", read_up_to=5).show(Site.TEXT)
    assert game.wait() == Text("Hello")
    console.say("Hello\fWell")
    assert (game.wait(), heard) == (Text("Well"), ["Hello", "Well"])


def test_a_message_on_the_heap_is_heard_without_what_lies_before_it(console, game):
    heard, before, block = [], spell("Hello")[:-1] + bytes(4), 0x020000A0
    game.listeners.append(heard.append)
    console.write(block, before + spell("Well")).put("I", RAM.printers, block + len(before)).show(Site.TEXT)
    game.listen()
    assert heard == ["Well"]


def test_a_walk_ends_at_a_wall_and_runs_once_there_are_shoes(console, game):
    console.walls.add((6, 2))
    assert (game.walk([Direction.RIGHT] * 4), game.position().cell) == (2, (5, 2))
    assert {buttons for _, buttons in game.clock.take_holds()} == {("right",)}
    console.flag(FLAGS.running_shoes)
    assert game.walk([Direction.LEFT]) == 1
    assert game.clock.take_holds() == [(1, ("left", "b"))]


def test_every_part_follows_a_clock_that_is_swapped_in(console, game):
    first, game.clock = game.clock, Clock(console)
    console.walls.add((3, 1))
    game.face(Direction.UP)
    game.soft_reset()
    assert (game.facing(), game.prompt(), first.frame) == (Direction.UP, Title(), 0)
    assert game.clock.frame > 0


FREE = (Site.OVERWORLD,)
PARTY_MENU, BAG_MENU = [FREE, (Site.START_MENU, 0)], [FREE, (Site.START_MENU, 1)]
PATHS = {
    "fight": (lambda game, _: game.order(Fight(3)), [(Site.ACTIONS, 0), (Site.MOVES, 3)]),
    "run": (lambda game, _: game.order(Run()), [(Site.ACTIONS, 3)]),
    "bait": (lambda game, _: game.order(Throw(Lure.BAIT)), [(Site.ACTIONS, 1)]),
    "rock": (lambda game, _: game.order(Throw(Lure.ROCK)), [(Site.ACTIONS, 2)]),
    "switch": (lambda game, _: game.order(Switch(1)), [(Site.ACTIONS, 2), (Site.PARTY, 1), (Site.MENU, 0)]),
    "throw": (
        lambda game, items: game.order(UseItem(items["Plain Ball"])),
        [(Site.ACTIONS, 1), (Site.BAG, 1, 1), (Site.MENU, 0)],
    ),
    "send out": (lambda game, _: game.send_out(1), [(Site.SEND_OUT, 1), (Site.MENU, 0)]),
    "learn": (lambda game, _: game.learn(2), [(Site.ASK_LEARN, 0), (Site.TEXT,), (Site.FORGET_MOVE, 2)]),
    "decline a move": (lambda game, _: game.learn(None), [(Site.ASK_LEARN, 1), (Site.YES_NO, 0)]),
    "new game": (lambda game, _: game.start(new=True), [(Site.MAIN_MENU, 1)]),
    "save": (lambda game, _: game.save(), [FREE, (Site.START_MENU, 2), (Site.YES_NO, 0), (Site.TEXT,)]),
    "teach from a case": (
        lambda game, items: game.use_item(items["TM01"], 1),
        [*BAG_MENU, (Site.BAG, 2, 0), (Site.MENU, 0), (Site.LIST, 0), (Site.MENU, 0), (Site.PARTY, 1)],
    ),
    "toss": (
        lambda game, items: game.toss(items["Tonic"], 3),
        [*BAG_MENU, (Site.BAG, 0, 1), (Site.MENU, 2), (Site.QUANTITY, 3), (Site.YES_NO, 0)],
    ),
    "swap": (lambda game, _: game.swap(0, 1), [*PARTY_MENU, (Site.PARTY, 0), (Site.MENU, 2), (Site.PARTY, 1)]),
    "fly": (
        lambda game, _: game.use_field_move(1, "Fly", Place("moss_town", 2, 2)),
        [*PARTY_MENU, (Site.PARTY, 1), (Site.MENU, 1), (Site.FLY, 1, 1)],
    ),
    "fetch an item": (
        lambda game, items: game.fetch_item(items["Tonic"], 2),
        [FREE, (Site.SCRIPT_MENU, 1), *[(Site.MENU, 0)] * 2, (Site.LIST, 1), (Site.MENU, 0), (Site.QUANTITY, 2)],
    ),
    "deposit": (
        lambda game, _: game.deposit(1),
        [FREE, (Site.SCRIPT_MENU, 0), (Site.MENU, 1), (Site.STORAGE, 1), (Site.MENU, 0), (Site.BOX_PICKER, 3)],
    ),
}
"""Each action, with the screens that it meets and where their cursors must stand as it presses A."""


@pytest.fixture
def items(console, game):
    console.party(record(), record(3)).put("B", BOXES, 3).stored((75, 1), (13, 4))
    console.pocket("", (18, 1), (13, 5)).pocket("ball", (2, 1), (4, 9)).pocket("key", (270, 1)).pocket(
        "machine", (289, 1)
    )
    console.put("I", RAM.party_menu_pointer, SCREEN + 0x800).put("8sB", SCREEN + 0x800 + 15, bytes([0, 8, 1]), 3)
    return game.dex.items


@pytest.mark.parametrize(("action", "path"), PATHS.values(), ids=PATHS)
def test_an_action_picks_the_right_rows(console, game, items, action, path):
    console.show(*(site for site, *_ in path))
    action(game, items)
    assert console.answers == [step for step in path if step != FREE]


def test_in_a_double_battle_the_second_foe_can_be_aimed_at(console, game):
    console.battle(kind=1).battler(3, 4).show(Site.ACTIONS, Site.MOVES, Site.TARGET)
    game.order(Fight(1, target=1))
    assert console.answers == [(Site.ACTIONS, 0), (Site.MOVES, 1), (Site.TARGET, 3)]


def test_an_item_that_fills_several_rows_is_sold_row_by_row(console, game, items):
    console.pocket("", (13, 5), (13, 30))
    deals = [[(Site.SHOP, 1), (Site.BAG, 0, 0), (Site.QUANTITY, count), (Site.YES_NO, 0)] for count in (5, 2)]
    console.show(*(site for deal in deals for site, *_ in deal), Site.SHOP)
    game.sell(items["Tonic"], 7)
    assert console.answers == [step for deal in deals for step in deal]


def test_a_deal_ends_back_at_the_shops_menu(console, game, items):
    buying = [(Site.SHOP, 0), (Site.LIST, 1), (Site.PURCHASE, 19), (Site.YES_NO, 0), (Site.TEXT,), (Site.LIST, "b")]
    selling = [(Site.SHOP, 1), (Site.BAG, 0, 0), (Site.YES_NO, 0), (Site.BAG, "b")]
    console.show(*(site for site, *_ in buying + selling), Site.SHOP)
    game.buy(items["Plain Ball"], 19)
    game.sell(items["Limber Up"], 1)
    assert console.answers == buying + selling
    assert game.prompt().stock == (items["Tonic"], items["Plain Ball"])


@pytest.mark.parametrize(
    ("action", "error", "cause"),
    [
        (lambda game, items: game.toss(items["Disc Case"], 1), Stuck, "does not let Disc Case be thrown away"),
        (lambda game, items: game.store_items([items["Plain Ball"]]), Stuck, "does not take Plain Ball"),
        (lambda game, items: game.fetch_item(items["Tonic"], 5), GoalFailed, "the PC holds 4 Tonic"),
        (lambda game, _: game.start(new=False), Stuck, "no saved game"),
        (lambda game, _: game.send_out(1), Stuck, "expected the send_out or ask_shift menu"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_press(game, items, action, error, cause):
    with pytest.raises(error, match=cause):
        action(game, items)
    assert not any(buttons for _, buttons in game.clock.take_holds())


def test_a_damaged_party_is_not_walked_with(console, game):
    console.put("B", RAM.party_count, 255)
    with pytest.raises(GoalFailed, match="damage to the party"):
        game.walk([Direction.UP])
