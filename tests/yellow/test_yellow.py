"""What only Yellow can show: Pikachu, Jessie and James, the gift starters and its own tables."""

import pytest
from owners import Owner
from staging import Stage, achieve, failure, held, smoothly, team

from ledgehop.cartridge import load_save
from ledgehop.core.errors import BadInput
from ledgehop.core.maps import Direction, Habitat
from ledgehop.core.permissions import CAREFUL
from ledgehop.goals import BeatTrainerGoal, EventCondition, EvolveGoal, HealGoal, InteractGoal, NavigateGoal
from ledgehop.goals.offers import ReceiveGoal
from ledgehop.tools import settle, talk_to
from ledgehop.tools.pokedex.prospects import prospects

FRIENDSHIP = 0xD46F


def strong(play, yellow):
    """After Brock, with Pikachu in tow, and nobody to fight who can be avoided."""
    ctx = play(yellow, "beat_brock")
    stage = Stage(ctx).party(("Blastoise", 70, ["Surf", "Strength", "Ice Beam"]), ("Pikachu", 6))
    return ctx, stage.without_trainers().bag({"Max Repel": 9})


def test_a_team_has_the_moves_of_its_own_table(play, yellow):
    game = play(yellow, None).game
    [raichu] = game.team(game.atlas.trainer("Lt. Surge"))
    assert [known.move.name for known in raichu.moves] == ["Thunderbolt", "Mega Punch", "Mega Kick", "Growl"]


@pytest.mark.parametrize(("plan", "evolved"), [(1, "Jolteon"), (2, "Flareon"), (3, "Vaporeon")])
def test_the_rivals_eevee_decides_only_his_later_teams(play, yellow, plan, evolved):
    stage = Stage(play(yellow))
    game = stage.write(stage.ram.rival_starter, [plan]).game
    meetings = ("Cerulean City", "SS Anne 2F", "Silph Co. 7F", "Champions Room")
    last = [game.team(game.atlas.trainer("Rival", where))[-1] for where in meetings]
    assert [(each.species.name, each.level) for each in last] == [
        ("Eevee", 17),
        ("Eevee", 20),
        (evolved, 40),
        (evolved, 65),
    ]


def test_the_super_rods_catches_have_unequal_odds(play, yellow):
    area = play(yellow, None).game.atlas.areas["Safari Zone Center"]
    fish = [each for each in area.encounters if each.habitat is Habitat.ROD and each.rod.name == "Super Rod"]
    assert sum(each.share for each in fish) == 1
    assert (fish[-1].species.name, fish[-1].level, fish[-1].share) == ("Dragonair", 15, 27 / 256)


def test_the_pokedex_counts_on_a_traded_machamp_and_on_no_raichu(play, yellow):
    plan = prospects(play(yellow, None))
    entries = {entry.species.name: entry for entry in plan.entries}
    assert plan.total == 129
    assert "trade it for Machamp" in entries["Machamp"].words
    assert entries["Raichu"].state == "impossible"


def test_no_stone_is_spent_on_pikachu(play, yellow):
    ctx = play(yellow)
    Stage(ctx).bag({"Thunder Stone": 1})
    assert "Pikachu does not evolve" in failure(ctx, EvolveGoal("Pikachu"))
    assert held(ctx) == {"Thunderstone": 1}


def test_pikachu_makes_way_for_a_player_who_turns_round(play, yellow):
    ctx = play(yellow)
    smoothly(ctx, NavigateGoal("Pallet Town"))
    for way in (Direction.LEFT, Direction.RIGHT, Direction.LEFT):
        assert ctx.game.walk([way, way]) == 2
        ctx.game.idle(30)
        settle(ctx)


def test_jessie_and_james_are_sought_out_where_they_lurk(play, yellow):
    ctx, stage = strong(play, yellow)
    jessie = ctx.game.atlas.trainer("Jessie", "Mt. Moon B2F")
    stage.event(jessie.beaten.event, on=False)
    assert [each.species.name for each in ctx.game.team(jessie)] == ["Ekans", "Meowth", "Koffing"]
    smoothly(ctx, BeatTrainerGoal("Jessie", "Mt. Moon B2F"))
    assert jessie.beaten.holds(ctx.game)


def test_the_starters_around_cerulean_and_the_way_out_of_bills_house(play, yellow):
    ctx, stage = strong(play, yellow)
    smoothly(ctx, HealGoal("Cerulean"), ReceiveGoal("Charmander"))
    stage.give({"Escape Rope": 1}).hp(0, 100)
    bill = InteractGoal("Bill as a Pokémon", "Bill's House", EventCondition("bill_said_use_cell_separator"))
    smoothly(ctx, bill)
    assert "Pikachu" in [actor.name for actor in ctx.game.actors()]  # it waits there, and is walked around
    smoothly(ctx, HealGoal("Cerulean"))
    stage.write(FRIENDSHIP, [143])
    smoothly(ctx, ReceiveGoal("Bulbasaur"))
    assert sorted(team(ctx)) == ["Blastoise", "Bulbasaur", "Charmander", "Pikachu"]
    assert max(each.level for each in ctx.game.party() if each.species.name == "Pikachu") > 6


def test_yellow_and_red_refuse_each_others_saves(play, yellow, red, tmp_path):
    for own, other, name in ((yellow, red, "Yellow"), (red, yellow, "Red or Blue")):
        save = load_save(Owner(own, tmp_path).saves(play(own)).save)
        with pytest.raises(BadInput, match=f"is a save of another game: {name}$"):
            other.boot(save)


def test_a_chore_is_done_on_a_save(play, yellow, tmp_path):
    owner = Owner(yellow, tmp_path).saves(play(yellow, "beat_brock"))
    owner.succeeds("do", "buy 2 antidotes")
    with owner.result() as end:
        assert held(end)["Antidote"] == 2


def test_a_sleeping_pikachu_is_woken_for_the_nurse(play, yellow):
    ctx, stage = strong(play, yellow)
    smoothly(ctx, HealGoal("Pewter"))
    talk_to(ctx, ctx.game.atlas.thing("Pewter Pokecenter", "Jigglypuff"))
    assert "Pikachu" in [actor.name for actor in ctx.game.actors()]
    stage.hp(0, 100)
    achieve(ctx, HealGoal())
    assert ctx.game.party()[0].rested


def test_pikachu_is_not_trained_past_its_moves_unasked(play, yellow):
    ctx, _ = strong(play, yellow)
    ctx.permissions = CAREFUL
    assert "--allow forget" in failure(ctx, ReceiveGoal("Bulbasaur"))
    assert ctx.game.party()[1].level == 6


def test_a_traded_pikachu_is_not_trained_on_in_vain(play, yellow):
    ctx, stage = strong(play, yellow)
    smoothly(ctx, HealGoal("Cerulean"))
    stage.traded(1).bag({})
    assert "friendship" in failure(ctx, ReceiveGoal("Bulbasaur", max_retries=0))
    assert max(each.level for each in ctx.game.party() if each.species.name == "Pikachu") < 10
