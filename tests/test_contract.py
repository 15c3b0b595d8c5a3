"""What every `Game` promises, on every cartridge at hand. No test here knows which game it plays."""

import random
from collections import Counter

import pytest
from playing import cheapest, harmless_moves, meet, memory, predicted_step, reachable_areas, read_on, visit, win_a_level
from staging import Stage, boxed

from ledgehop.core.battle import BattleKind, Fight, Run, Switch, UseItem
from ledgehop.core.dex import ItemKind, Status
from ledgehop.core.errors import Stuck
from ledgehop.core.maps import Direction, Place, Role
from ledgehop.core.prompts import (
    BattleTurn,
    Busy,
    Choice,
    Evolving,
    Free,
    LearnMove,
    Naming,
    SendOut,
    Shop,
    Text,
    Title,
    Topic,
)
from ledgehop.missions import storyline
from ledgehop.tools import Destination, Policy, settle, travel
from ledgehop.tools.activities.shopping import on_sale
from ledgehop.tools.menus.party import swap, use_item
from ledgehop.tools.menus.visits import one_visit

LEFT_BY_SCRIPT = ("champions_room", "hall_of_fame", "trainer_tower_elevator")
UNPLAYED = (
    "battle_tent",
    "battle_frontier",
    "ss_tidal",
    "trainer_hill",
    "trick_house",
    "marine_cave",
    "terra_cave",
    "high_tide",
)
"""Scripts carry the player through these, and ledgehop plays none of them."""


@pytest.fixture
def ctx(play, cartridge):
    """After the second mission, when shops are open and some of the world is."""
    return play(cartridge, storyline(cartridge.game)[1].name)


@pytest.fixture
def game(ctx):
    return ctx.game


@pytest.fixture
def stage(ctx):
    """A strong party that nobody bothers."""
    first, second, third, *_ = (species.name for species in ctx.game.dex.species)
    return Stage(ctx).party((first, 60), (second, 50), (third, 40)).without_trainers().repel()


def test_the_opening_asks_for_a_new_game_and_a_name(play, cartridge):
    ctx = play(cartridge, None)
    game = ctx.game
    assert not game.started()
    assert game.wait() == Title()
    assert read_on(game).topic in (Topic.MAIN_MENU, Topic.QUESTION)  # with nothing saved, a game may skip its menu
    with pytest.raises(Stuck, match="no saved game"):
        game.start(new=False)
    heard = []
    game.listeners.append(heard.append)
    assert settle(ctx, Policy(names=("Zed", "Q"))) == Free()
    assert game.started()
    assert (game.party(), game.badges(), game.battle(), game.champion()) == ((), (), None, False)
    assert any("Zed" in passage for passage in heard)


def test_looking_changes_nothing(game):
    before = game.clock.frame, game.clock.emulator.save_state()
    for reading in (
        "prompt",
        "position",
        "facing",
        "travel_mode",
        "party",
        "fighters",
        "boxes",
        "bag",
        "actors",
        "milestone",
    ):
        assert getattr(game, reading)() == getattr(game, reading)()
    assert game.clock.emulator.screenshot().size in ((160, 144), (240, 160))
    assert (game.clock.frame, game.clock.emulator.save_state()) == before


def test_a_starter_reads_as_the_rules_expect(play, cartridge):
    game = play(cartridge).game
    [starter] = game.party()
    typical = game.rules.typical(starter.species, starter.level)
    assert [species for species in game.dex.species if game.owns(species)] == [starter.species]
    assert starter.species in [thing.species for thing in game.atlas.things(Role.STARTER)]
    assert [move for move, _ in starter.moves] == [move for move, _ in typical.moves]
    assert starter.stats == pytest.approx(typical.stats, abs=2)


def test_the_atlas_is_sound(game):
    for area in game.atlas.areas:
        assert game.atlas.areas[area.id] is area
        assert area.exits or area.name in LEFT_BY_SCRIPT or any(each in area.name for each in UNPLAYED), area.name
        assert all(area.contains(e.cell) and game.atlas.areas[e.to.map].contains(e.to.cell) for e in area.exits)
        shares = Counter()
        for encounter in area.encounters:
            shares[encounter.habitat, encounter.rod] += encounter.share
        assert list(shares.values()) == pytest.approx([1] * len(shares)), area.name
    assert all(game.team(leader) and leader.badge in game.dex.badges for leader in game.atlas.things(Role.LEADER))
    assert all(clerk.stock for clerk in game.atlas.things(Role.CLERK))


def test_random_steps_end_where_the_atlas_says(ctx, game, stage):
    dice, seen = random.Random(0), Counter()
    for area in reachable_areas(ctx)[:10]:
        travel(ctx, Destination.area(area))
        for direction in [way for way in dice.choices(list(Direction), k=10) for _ in range(dice.randint(1, 4))]:
            stage.repel()
            here = game.position()
            if (expected := predicted_step(game, direction)) is not None:
                game.walk([direction])
                settle(ctx)
                outside_the_door = expected._replace(y=expected.y + (expected.map != here.map))
                assert game.position() in (expected, outside_the_door), f"{direction.name} from {here}"
                seen["bump" if expected == here else "step" if expected.map == here.map else "exit"] += 1
    assert seen.keys() == {"bump", "step", "exit"}


def test_a_ledge_is_hopped_one_way(ctx, game, stage):
    hops = {(Place(a.name, *cell), way): end for a in reachable_areas(ctx) for (cell, way), end in a.leaps.items()}
    frames_to = ctx.router.survey()
    start, way = min(hops, key=lambda hop: frames_to(Destination.place(hop[0])) or float("inf"))
    travel(ctx, Destination.place(start))
    for direction in (way, way.opposite):
        game.walk([direction])
        settle(ctx)
        assert game.position().cell == hops[start, way]


def test_nothing_but_busy_is_read_while_passing_a_door(ctx, game, stage):
    """Halfway through, the game has the new map with the old coordinates."""
    inside = game.atlas.areas[visit(ctx, Role.HEALER).place.map]
    mat = next(exit for exit in inside.exits if exit.push is not None)
    travel(ctx, Destination.place(start := Place(inside.name, *mat.cell)))
    free_at = set()
    for _ in range(300):
        game.clock.tick(1, (mat.push.button,) if game.position() == start else ())
        assert game.prompt() in (Free(), Busy())
        if game.prompt() == Free():
            free_at.add(game.position())
    assert free_at - {start} == {game.position()}
    assert game.position().map == mat.to.map


def test_no_question_is_read_during_a_battle_that_does_not_ask_it(ctx, game, stage):
    meet(ctx, stage, 30)
    for _ in range(120):
        game.clock.tick()
        assert game.prompt() in (BattleTurn(), Busy())
    stage.in_battle(mine=True, moves=harmless_moves(game))
    game.order(Fight(0))
    for _ in range(600):
        game.clock.tick()
        assert isinstance(game.prompt(), Busy | Text | BattleTurn)


def test_turning_is_no_step(ctx, game, stage):
    visit(ctx, Role.HEALER)
    here = game.position()
    for direction in Direction:
        game.face(direction)
        assert (game.wait(), game.facing(), game.position()) == (Free(), direction, here)


def test_a_healer_rests_the_party_and_becomes_home(ctx, game, stage):
    healer = visit(ctx, Role.HEALER)
    stage.hp(0, 0).status(1, Status.PARALYZED).pp(2, 0)
    assert not any(pokemon.rested for pokemon in game.party())
    game.interact()
    question = read_on(game)
    assert (question.topic, len(question.options)) == (Topic.QUESTION, 2)
    game.choose(0)
    assert read_on(game) == Free()
    assert all(pokemon.rested for pokemon in game.party())
    assert game.home().map == game.atlas.areas[healer.place.map].outside


def test_a_shop_sells_its_stock_and_buys_at_half_price(ctx, game, stage):
    clerk = visit(ctx, Role.CLERK)
    stage.money(90_000).bag({})
    game.interact()
    stock = tuple(on_sale(ctx, clerk))
    assert read_on(game) == Shop(stock)
    first, last = stock[0], stock[-1]
    game.buy(last, 3)
    game.buy(first, 60)
    game.sell(last, 2)
    assert game.prompt() == Shop(stock)
    bought = {item: count for item, count in game.bag().items() if item.name != "Premier Ball"}  # a bonus
    assert bought == {last: 1, first: 60}
    assert game.money() == 90_000 - 60 * first.price - 2 * last.price
    game.cancel()
    assert read_on(game) == Free()


def test_the_steps_of_one_visit_share_the_start_menu(ctx, game, stage):
    potion, pressed = cheapest(game, ItemKind.POTION), []
    stage.bag({potion.id: 3}).hp(1, 1).hp(2, 1)
    first, second, third = (pokemon.species for pokemon in game.party())
    game.clock.press_listeners.append(pressed.append)
    with one_visit(ctx):
        use_item(ctx, potion, 1)
        use_item(ctx, potion, 1)
        swap(ctx, 0, 2)
        use_item(ctx, potion, 0)
    assert (game.prompt(), game.bag(), pressed.count("start")) == (Free(), {}, 1)
    assert [pokemon.species for pokemon in game.party()] == [third, second, first]
    assert [pokemon.hp for pokemon in game.party()[:2]] == [1 + potion.power, 1 + 2 * potion.power]


def test_the_bag_outside_battle(ctx, game, stage):
    potion = cheapest(game, ItemKind.POTION)
    fillers = [item for item in game.dex.items if item.price and not (item is potion or item.essential or item.pocket)][
        :6
    ]
    stage.bag({**{item.id: 5 for item in fillers}, potion.id: 2}).hp(1, 1)
    before = game.milestone()
    game.use_item(potion, 1)
    settle(ctx)
    assert (game.party()[1].hp, game.bag()[potion]) == (1 + potion.power, 1)
    assert game.milestone() != before
    for item, quantity in ((fillers[0], 5), (fillers[-1], 2)):
        game.toss(item, quantity)
        settle(ctx)
    assert (fillers[0] in game.bag(), game.bag()[fillers[-1]]) == (False, 3)
    assert game.bag_room() == game.limits.bag - len(fillers)
    with pytest.raises(Stuck, match=f"no {fillers[0].name} in the bag"):
        game.use_item(fillers[0])
    assert settle(ctx) == Free()


def test_the_party_changes_order(ctx, game, stage):
    first, second, third = game.party()
    game.swap(2, 0)
    assert settle(ctx) == Free()
    assert game.party() == (third, second, first)


def test_storage(ctx, game, stage):
    travel(ctx, Destination.nearest("a healer", ctx.locations.healers()))
    visit(ctx, Role.COMPUTER)
    stage.box()
    first, second, third = game.party()
    for action, number, party, box in [
        (game.deposit, 1, (first, third), (second,)),
        (game.change_box, 1, (first, third), ()),
        (game.change_box, 0, (first, third), (second,)),
        (game.withdraw, 0, (first, third, second), ()),
    ]:
        action(number)
        assert settle(ctx) == Free()
        assert (game.party(), boxed(game)) == (party, [pokemon.species.name for pokemon in box])
        assert sum(map(len, game.boxes())) == (second not in party)


def test_items_go_to_the_computer(ctx, game, stage):
    travel(ctx, Destination.nearest("a healer", ctx.locations.healers()))
    visit(ctx, Role.COMPUTER)
    storable = [item for item in game.dex.items if not item.pocket]
    ball = next(item for item in storable if item.kind in (ItemKind.BALL, ItemKind.REVIVE) and item.price)
    cure = cheapest(game, ItemKind.CURE)
    key = min(storable, key=lambda item: (item.kind is not ItemKind.ROD, item.kind is not ItemKind.ROPE))
    stage.bag({ball.id: 7, cure.id: 1, key.id: 1})
    before = dict(game.stored_items())
    game.store_items([key, ball])
    assert settle(ctx) == Free()
    assert (game.bag(), game.stored_items()) == ({cure: 1}, before | {key: 1, ball: 7})
    game.fetch_item(key)
    assert settle(ctx) == Free()
    assert (game.bag(), game.stored_items()) == ({cure: 1, key: 1}, before | {ball: 7})


def test_each_kind_of_order(ctx, game, stage):
    potion = cheapest(game, ItemKind.POTION)
    stage.bag({potion.id: 1}).hp(2, 1)
    foe = meet(ctx, stage, 20)
    state = game.battle()
    assert (state.kind, state.foe.species, state.foe.level, state.bench) == (BattleKind.WILD, foe, 20, [1, 2])

    game.order(Switch(1))
    assert (read_on(game), game.battle().slot, game.battle().me.species) == (BattleTurn(), 1, game.party()[1].species)
    game.order(UseItem(potion, 2))
    assert (read_on(game), game.party()[2].hp, game.bag()) == (BattleTurn(), 1 + potion.power, {})
    stage.in_battle(mine=True, moves=harmless_moves(game))
    game.order(Fight(1))
    assert read_on(game) == BattleTurn()
    assert [move.pp - pp for move, pp in game.battle().me.moves] == [0, 1]
    game.order(Run())
    assert (read_on(game), game.battle()) == (Free(), None)


def test_a_catch_may_be_named(ctx, game, stage):
    ball = cheapest(game, ItemKind.BALL)
    stage.bag({ball.id: 20})
    foe = meet(ctx, stage)
    while (prompt := read_on(game)) == BattleTurn():
        game.order(UseItem(ball))
    assert prompt.topic is Topic.NICKNAME
    game.choose(0)
    assert read_on(game) == Naming(10)
    game.enter_name("Ab-Z")
    assert read_on(game) == Free()
    assert (game.party()[-1].species, game.party()[-1].nickname, game.owns(foe)) == (foe, "Ab-Z", True)


def test_a_faint_asks_for_the_next(ctx, game, stage):
    stage.hp(0, 1).status(0, Status.POISONED)
    meet(ctx, stage, 90)
    stage.in_battle(mine=True, moves=harmless_moves(game))
    game.order(Fight(0))
    if isinstance(prompt := read_on(game), Choice):
        assert prompt.topic is Topic.FIGHT_ON
        game.choose(0)
    assert (read_on(game), game.wiped_out()) == (SendOut(), False)
    game.send_out(2)
    assert (read_on(game), game.battle().slot) == (BattleTurn(), 2)


@pytest.mark.parametrize("forget", [2, None])
def test_a_new_move_is_learnt_or_declined(ctx, game, stage, forget):
    species = next(each for each in game.dex.species if not each.evolutions and each.learnset[-1][0] > 5)
    level, move = species.learnset[-1]
    assert win_a_level(ctx, stage, species, level) == LearnMove(0, move)
    expected = [move if slot == forget else known.move for slot, known in enumerate(game.party()[0].moves)]
    game.learn(forget)
    assert read_on(game) == Free()
    assert [known.move for known in game.party()[0].moves] == expected


@pytest.mark.parametrize("evolve", [True, False])
def test_an_evolution_goes_ahead_unless_cancelled(ctx, game, stage, evolve):
    species = next(each for each in game.dex.species if each.evolutions and each.evolutions[0].level)
    [evolution] = species.evolutions
    win_a_level(ctx, stage, species, evolution.level)
    assert settle(ctx, until=(Evolving,)) == Evolving(0)
    assert settle(ctx, Policy(evolve=evolve)) == Free()
    assert game.party()[0].species.name == (evolution.into if evolve else species.name)


def test_a_trainer_fields_the_team_that_was_read(ctx, game):
    Stage(ctx).party((next(iter(game.dex.species)).name, 100)).repel()
    waiting = [each for each in game.atlas.things(Role.TRAINER) if each.line_of_sight and not each.beaten.holds(game)]
    trainer = min(
        filter(game.present, waiting), key=lambda each: ctx.router.survey()(Destination.thing(each)) or float("inf")
    )
    states = []

    class Watching(Policy):
        def order(self, state):
            states.append(state)
            return super().order(state)

    travel(ctx, Destination.thing(trainer), Watching())
    if not trainer.beaten.holds(game):
        game.interact()
        settle(ctx, Watching())
    assert trainer.beaten.holds(game)
    openings = [
        [(s.foe.species, s.foe.stats, s.foe.moves)] + [(p.species, p.stats, p.moves) for p in s.foes_to_come]
        for s in states
    ]
    assert [(each.species, each.stats, each.moves) for each in game.team(trainer)] in openings


def test_a_saved_game_continues_after_power_off(ctx, game, stage, play, cartridge):
    stage.money(4321)
    game.save()
    settle(ctx)
    later = play(cartridge, None)
    stage.copy_battery_to(later.game)
    assert read_on(later.game).topic is Topic.MAIN_MENU
    later.game.start(new=False)
    assert settle(later) == Free()
    for reading in ("position", "party", "bag", "money", "badges", "home", "milestone"):
        assert getattr(later.game, reading)() == getattr(game, reading)(), reading


def test_a_state_plays_on_alike_in_another_emulator_and_from_the_log(ctx, game, play, cartridge):
    clock = game.clock
    Stage(ctx).wild_battle(next(iter(game.dex.species)).name, 3)
    clock.tick(7, ("b",))
    saved = clock.emulator.save_state(), clock.frame
    clock.take_holds()
    twin, replayer = play(cartridge, None), play(cartridge, None).game
    for each in (twin.game, replayer):
        each.clock.restore(*saved)
    for each in (ctx, twin):
        settle(each, Policy(wild="fight"))
        visit(each, Role.HEALER)
    holds = clock.take_holds()
    for frames, buttons in holds:
        replayer.clock.tick(frames, buttons)
    assert twin.game.clock.take_holds() == holds
    assert memory(game) == memory(twin.game) == memory(replayer)
