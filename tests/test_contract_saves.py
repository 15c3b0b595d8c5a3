"""What every `Game` promises of a save as real play leaves it: glitches, damage, and full lists."""

import pytest
from playing import cheapest, meet, read_on, visit
from staging import Stage, boxed

from ledgehop.core.battle import Fight, Run, Switch
from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import GoalFailed
from ledgehop.core.maps import Direction, Role
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.core.state import SaveList
from ledgehop.missions import storyline
from ledgehop.tools import Destination, settle, travel

GLITCH_MOVE = {"firered": 400, "emerald": 400}


@pytest.fixture
def ctx(play, cartridge):
    return play(cartridge, storyline(cartridge.game)[1].name)


@pytest.fixture
def game(ctx):
    return ctx.game


@pytest.fixture
def stage(ctx):
    first, second, third, *_ = (species.name for species in ctx.game.dex.species)
    return Stage(ctx).party((first, 60), (second, 50), (third, 40)).without_trainers().repel()


@pytest.fixture
def at_computer(ctx, stage):
    travel(ctx, Destination.nearest("a healer", ctx.locations.healers()))
    visit(ctx, Role.COMPUTER)
    return stage.box().stacks(stored=True)


def done(ctx, action, *arguments):
    action(*arguments)
    assert settle(ctx) == Free()


def identities(team):
    return [(pokemon.identity, pokemon.nickname) for pokemon in team]


def test_a_soft_reset_in_a_battle_goes_back_to_the_save(ctx, game, stage):
    stage.money(4321)
    done(ctx, game.save)
    saved = game.position(), game.party()
    meet(ctx, stage.money(1).hp(0, 1))
    done(ctx, game.soft_reset)
    assert (game.position(), game.party(), game.money()) == (*saved, 4321)


def test_the_boxes_hold_whole_pokemon(ctx, game, at_computer):
    first, second, third = game.party()
    done(ctx, game.deposit, 1)
    done(ctx, game.change_box, 2)
    done(ctx, game.deposit, 0)
    assert game.boxes()[:3] == ((second,), (), (first,))
    assert (len(game.boxes()), game.party()) == (game.limits.boxes, (third,))


@pytest.mark.parametrize("slot", [0, 1])
def test_a_glitch_pokemon_keeps_its_slot(ctx, game, at_computer, slot):
    potion = cheapest(game, ItemKind.POTION)
    at_computer.glitch(slot).hp(2, 1).bag({potion.id: 1})
    party = game.party()
    glitch, other = party[slot], party[1 - slot]
    assert [each.playable for each in party] == [each is not glitch for each in party]
    assert (glitch.standing, glitch.rested, glitch.species.name in game.dex.species) == (0, True, False)
    assert [fighter.species for fighter in game.fighters()] == [each.species for each in party]

    done(ctx, game.use_item, potion, 2)
    assert game.party()[2].hp == 1 + potion.power
    done(ctx, game.deposit, slot)
    done(ctx, game.deposit, 0)
    assert identities(game.boxes()[0]) == identities([glitch, other])
    assert boxed(game) == [glitch.species.name, other.species.name]
    done(ctx, game.withdraw, 1)
    assert identities(game.party()) == identities([party[2], other])


def test_a_glitch_pokemon_in_front_is_sent_out_but_never_sent_for(ctx, game, stage):
    meet(ctx, stage.glitch(0))
    assert (game.battle().me.species, game.battle().bench) == (game.party()[0].species, [1, 2])
    game.order(Switch(2))
    assert (read_on(game), game.battle().slot, game.battle().bench) == (BattleTurn(), 2, [1])
    game.order(Run())
    assert read_on(game) == Free()


def test_a_glitch_move_keeps_its_slot_and_is_not_offered(ctx, game, stage):
    moves = game.party()[0].moves
    meet(ctx, stage.move_number(0, 0, GLITCH_MOVE.get(game.name, 0xC4)))
    me = game.battle().me
    assert (me.moves[0].move.name[:11], me.moves[1:], 0 in me.usable) == ("Glitch move", moves[1:], False)
    game.order(Fight(1))
    read_on(game)
    assert game.party()[0].moves[1].pp == moves[1].pp - 1


def test_items_leave_the_computer_by_the_number(ctx, game, at_computer):
    potion, cure = cheapest(game, ItemKind.POTION), cheapest(game, ItemKind.CURE)
    at_computer.bag({}).stacks((cure.id, 1), (potion.id, 9), stored=True)
    assert game.stored_room(cure) == game.stored_room(potion) + 8
    done(ctx, game.fetch_item, potion, 4)
    assert (game.bag(), game.stored_items()) == ({potion: 4}, {cure: 1, potion: 5})
    with pytest.raises(GoalFailed, match=f"holds 5 {potion.name}, not 6"):
        game.fetch_item(potion, 6)

    at_computer.stacks((potion.id, game.stored_room(potion) + 2), stored=True)
    with pytest.raises(GoalFailed, match=f"no room for 4 {potion.name}"):
        game.store_items([potion])
    assert game.prompt() == Free()


def test_an_item_in_several_stacks_moves_whole(play, gen1_cartridge):
    ctx = play(gen1_cartridge, storyline(gen1_cartridge.game)[1].name)
    game, stage = ctx.game, Stage(ctx).repel()
    visit(ctx, Role.HEALER)
    visit(ctx, Role.COMPUTER)
    potion, cure = cheapest(game, ItemKind.POTION), cheapest(game, ItemKind.CURE)
    stage.stacks((potion.id, 3), (cure.id, 1), (potion.id, 4), (potion.id, 5)).stacks(stored=True)
    done(ctx, game.toss, potion, 4)
    assert game.bag() == {cure: 1, potion: 8}
    done(ctx, game.store_items, [potion])
    assert (game.bag(), game.stored_items()) == ({cure: 1}, {potion: 8})
    stage.stacks((potion.id, 2), (potion.id, 7), stored=True)
    done(ctx, game.fetch_item, potion, 5)
    assert (game.bag(), game.stored_items()) == ({cure: 1, potion: 5}, {potion: 4})


def test_a_glitch_item_keeps_its_row(ctx, game, at_computer):
    potion, glitch = cheapest(game, ItemKind.POTION), {"firered": 52, "emerald": 52}.get(game.name, 0x54)
    at_computer.bag({}).stacks((glitch, 1), (potion.id, 2)).stacks((glitch, 1), (potion.id, 3), stored=True)
    [odd, _] = game.bag()
    assert (odd.name, odd.essential, game.bag_room()) == (f"Glitch item 0x{glitch:02X}", True, game.limits.bag - 2)
    done(ctx, game.fetch_item, potion, 2)
    done(ctx, game.toss, potion, 1)
    assert (game.bag(), game.stored_items()) == ({odd: 1, potion: 3}, {odd: 1, potion: 1})


@pytest.mark.parametrize("which", SaveList)
def test_a_damaged_list_is_named_and_left_alone(game, stage, which):
    potion = cheapest(game, ItemKind.POTION)
    stage.bag({potion.id: 2}).stacks((potion.id, 1), stored=True)
    assert game.damaged() == ()
    stage.damage(which)
    assert game.damaged() == (which,)
    assert len(game.party()) == 3
    assert (len(game.bag()), len(game.stored_items()), sum(map(len, game.boxes()))) == (1, 1, 0)
    touching_the_pc = [(game.store_items, [potion]), (game.fetch_item, potion)]
    actions = {
        SaveList.PARTY: [(game.swap, 0, 1), (game.deposit, 0), (game.walk, [Direction.DOWN])],
        SaveList.BAG: [(game.use_item, potion, 0), (game.toss, potion, 1), (game.buy, potion, 1), *touching_the_pc],
        SaveList.STORED_ITEMS: touching_the_pc,
        SaveList.BOXES: [(game.deposit, 0), (game.withdraw, 0), (game.change_box, 1)],
    }
    frame = game.clock.frame
    for action, *arguments in actions[which]:
        with pytest.raises(GoalFailed, match=f"damage to {which}"):
            action(*arguments)
    assert game.clock.frame == frame


def test_nothing_is_picked_up_into_a_damaged_bag(play, gen1_cartridge):
    ctx = play(gen1_cartridge, storyline(gen1_cartridge.game)[1].name)
    stage = Stage(ctx).without_trainers().repel()
    travel(ctx, Destination.nearest("an item", filter(ctx.game.present, ctx.game.atlas.things(Role.ITEM))))
    stage.damage(SaveList.BAG)
    with pytest.raises(GoalFailed, match="damage to the bag"):
        ctx.game.interact()


@pytest.mark.parametrize("slot", [0, 1])
def test_a_machine_and_a_field_move_find_their_pokemon_behind_a_glitch(ctx, game, stage, slot):
    cut = game.dex.moves["Cut"]
    pupil = next(species for species in game.dex.species if cut in species.machines)
    stage.party(*[(pupil.name, 5)] * 3).glitch(slot).bag({game.dex.machine(cut).id: 1})
    done(ctx, game.use_item, game.dex.machine(cut), 2)
    assert [pokemon.knows(cut) for pokemon in game.party()] == [False, False, True]

    stage.move_number(slot, 0, cut.id)
    first, second, third = game.party()
    assert game.party()[slot].knows(cut)
    done(ctx, game.swap, slot, 2)  # the menu lists Cut first
    assert game.party() == ((third, second, first), (first, third, second))[slot]


def test_nothing_is_caught_into_a_damaged_box(ctx, game, stage):
    meet(ctx, stage.party(*[(game.party()[0].species.name, 30)] * game.limits.party))
    assert game.battle().can_catch
    stage.damage(SaveList.BOXES)
    assert not game.battle().can_catch
