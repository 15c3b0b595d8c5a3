"""The screens and tables that Emerald has and FireRed lacks, on the made-up cartridge."""

from dataclasses import astuple, replace
from itertools import pairwise

import pytest
from toy_cartridge import RAM, toy_world
from toy_console import TASK_DATA, record

from ledgehop.core.battle import BattleKind
from ledgehop.core.clock import Clock
from ledgehop.core.maps import Role
from ledgehop.core.prompts import Choice, Text, Topic
from ledgehop.games.gen3 import emerald
from ledgehop.games.gen3.emerald import memory, pokenav
from ledgehop.games.gen3.game import Gen3Game
from ledgehop.games.gen3.profile import Door, Override, Script, Site, combined
from ledgehop.games.gen3.world import World
from ledgehop.tools import MissionContext, settle

NO_ESCAPE, PARTNER = 1 << 4, 1 << 23


@pytest.fixture
def game(console):
    toy = toy_world().profile
    profile = replace(
        toy,
        tables=replace(toy.tables, starters=toy.tables.respawn_places + 2),  # the numbers 2, 1 and 3
        flags=replace(toy.flags, offered_starter=None),
        ids=replace(toy.ids, no_escape=NO_ESCAPE, partner_battle=PARTNER),
        menus=replace(toy.menus, first_use={"": 2}, options_in_main_menu=True),
    )
    return Gen3Game(Clock(console), World(toy_world().rom.data, profile))


def test_a_bag_stands_for_each_starter_in_it(game):
    starters = game.atlas.things(Role.STARTER)
    assert [thing.name for thing in starters] == ["Thicket", "Leaflet", "Cindercub"]
    assert len({thing.place for thing in starters}) == 1


def test_the_starter_that_the_goal_wants_is_taken_from_the_bag(console, game):
    ctx = MissionContext(game)
    console.show(Site.STARTERS)
    with ctx.intending(meeting=game.dex.species["Cindercub"]):
        settle(ctx)
    assert console.answers == [(Site.STARTERS, 2)]


def test_a_battle_for_three_is_entered_by_the_fit_and_the_strongest_first(console, game):
    console.party(record(level=5), record(level=30, hp=0), record(level=20, personality=1))
    console.show(Site.ENTRANTS, Site.MENU, Site.ENTRANTS, Site.MENU, Site.ENTRANTS, Site.MENU)
    settle(MissionContext(game))
    assert [row for site, row in console.answers if site is Site.ENTRANTS] == [2, 0, "start"]


def test_a_member_who_is_entered_already_is_left_in(console, game):
    console.party(record(), record()).show(Site.ENTRANTS).put("B", RAM.entrants, 1)
    assert game.prompt() == Choice(Topic.ENTRANTS, "", ("Pal", "Pal", "CONFIRM"))
    game.choose(0)
    assert console.answers == []


def test_a_partners_pokemon_are_not_the_players(console, game):
    console.party(*[record(hp=0)] * 3, *[record()] * 3).battle(PARTNER)
    assert (len(game.party()), game.wiped_out()) == (3, True)


def test_nobody_runs_from_the_first_battle(console, game):
    console.battle(NO_ESCAPE)
    assert game.battle().kind is BattleKind.GUARDIAN


def test_use_is_found_in_a_grid_that_begins_with_other_actions(console, game):
    console.pocket("", (13, 1)).show(Site.BAG, Site.GRID)
    game.use_item(game.dex.items["Tonic"])
    assert console.answers[-1] == (Site.GRID, 2)


def test_a_main_menu_with_nothing_saved_begins_with_a_new_game(console, game):
    console.show(Site.MAIN_MENU).put("H", TASK_DATA, 0)
    assert game.prompt().options == ("NEW GAME",)
    game.start(new=True)
    assert console.answers == [(Site.MAIN_MENU, 0)]


def test_a_menu_that_takes_one_choice_is_read_on_by_moving_down(console, game):
    console.show(Site.NEXT_ROW)
    assert game.prompt() == Text("")
    game.advance()
    assert console.byte(RAM.menu + 2) == 1


class Values(dict):
    def byte(self, address):
        return self.get(address, 0)

    half = word = byte


@pytest.mark.parametrize(
    ("mode", "screen", "row", "site"),
    [
        (0, 0, 2, Site.SCREEN),
        (1, 0, 0, Site.NEXT_ROW),
        (1, 0, 2, Site.PAGE),
        (1, 11, 0, Site.PAGE),
        (2, 11, 0, Site.SCREEN),
    ],
)
def test_the_pokenav_is_closed_unless_its_lesson_wants_a_call(mode, screen, row, site):
    values = Values({0: 3, memory.POKENAV_POINTER: 100, 108: mode, 104: screen, 120: 200, 202: row})
    assert pokenav.in_pokenav(values, 0) is site
    assert pokenav.in_pokenav(Values(), 0) is None


def test_the_lessons_start_menu_leads_to_the_pokenav():
    menus = [Values(), Values({14: 86}), Values({14: 86, memory.RAM.menu + 2: 3})]
    assert [pokenav.in_script_menu(each, 0) for each in menus] == [Site.SCRIPT_MENU, Site.NEXT_ROW, Site.PAGE]


def test_what_several_files_say_of_one_map_adds_up():
    one, two = (Script({n: Override(str(n))}, (Door((str(n),)),), safari=n == 1) for n in (1, 2))
    both = combined({"cave": one}, {"cave": two})["cave"]
    assert (list(both.overrides), len(both.doors), both.safari) == ([1, 2], 2, True)


def test_emeralds_profile_holds_together():
    profile = emerald.PROFILE
    names = list(profile.map_names.values())
    assert len(set(names)) == len(names)
    assert {*profile.scripts, *profile.towns, *(badge.gym for badge in profile.badges)} <= set(names)
    assert all(set(door.events) <= set(profile.events) for each in profile.scripts.values() for door in each.doors)
    addresses = [address for address in astuple(profile.ram) if address is not None]
    assert len(set(addresses)) == len(addresses)
    assert all(start + 4 * rows == after for (start, rows), (after, _) in pairwise(profile.save.pockets.values()))
