"""Building a team: what a Pokémon would become, play under a level cap, and `TeamGoal`."""

import pytest
from staging import Stage, achieve, boxed, failure, logged, smoothly, team

from ledgehop.core.permissions import CAREFUL
from ledgehop.games.gen1.ram import PARTY_STRIDE
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.goals import GymGoal, InteractGoal, TeamGoal
from ledgehop.tools import Challenge, Policy
from ledgehop.tools.activities.hm_carriers import recruit, recruit_partner
from ledgehop.tools.activities.readiness import get_ready, use_candies
from ledgehop.tools.activities.rematches import league_members
from ledgehop.tools.activities.sitting_out import box_those_above_cap
from ledgehop.tools.activities.team_building import call_up, find_relief, keep_reserve
from ledgehop.tools.activities.team_candidates import Scout
from ledgehop.tools.autobattle.teams import grown, taught
from ledgehop.tools.challenges.level_cap import LevelCap
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.challenges.solo import Solo
from ledgehop.tools.dialogue.context import TEAM
from ledgehop.tools.navigation.level_caps import CapsAhead
from ledgehop.tools.navigation.lineup import AboveCap, ReliefWanted, bench_for, chance_of, opposition


def staged(ctx, *members, challenges=()):
    """A party whose members can be told apart, which those of a plain stage cannot."""
    stage = Stage(ctx).party(*members)
    for slot in range(len(members)):
        stage.write(RAM.party + slot * PARTY_STRIDE + 28, [0x88 + slot])
    ctx.rulebook = Rulebook(ctx.game, challenges)
    return stage


def capped(ctx, *members):
    return staged(ctx, *members, challenges=[LevelCap()])


def typical(ctx, name, level):
    return ctx.game.rules.typical(ctx.game.dex.species[name], level)


def levels(ctx):
    return {pokemon.species.name: pokemon.level for pokemon in ctx.game.party()}


def fighters(ctx):
    return [team(ctx)[slot] for slot in ctx.fighters()]


class OnlyLagoonel(Challenge):
    def allows_fighter(self, game, pokemon):
        return pokemon.species.name == "Lagoonel"


def test_a_grown_pokemon_has_evolved_and_learnt_its_moves(early):
    rules, dex, pup = early.game.rules, early.game.dex, typical(early, "Cinderpup", 5)
    later = grown(rules, dex, pup, 14, evolves=True, forgets=True)
    assert (later.species.name, later.stats) == ("Kilnhound", typical(early, "Kilnhound", 14).stats)
    assert len(later.moves) > len(pup.moves)
    assert grown(rules, dex, pup, 14, evolves=False, forgets=False).species is pup.species


def test_a_candidate_is_judged_with_the_machines_that_it_can_learn(early):
    surf = early.game.dex.moves["Surf"]
    pupils = (typical(early, name, 5) for name in ("Puddlet", "Pipwing"))
    assert [taught(early.game.rules, each, frozenset([surf]), forgets=True).knows(surf) for each in pupils] == [
        True,
        False,
    ]


def test_members_who_can_beat_nobody_add_nothing_to_a_team(early):
    fights, weakling = [opposition(early, early.locations.leader("Corwin"))], typical(early, "Nibbet", 2)
    assert chance_of(early, [weakling] * 6, fights) < 0.02
    fair = typical(early, "Boughkin", 12)
    assert chance_of(early, [fair], fights) < chance_of(early, [fair, typical(early, "Gnawlord", 12)], fights)


def test_a_ceiling_is_the_lowest_cap_that_is_not_passed_yet(midway):
    capped(midway, ("Puddlet", 9))
    caps = CapsAhead(midway)
    assert caps.next_trainer.name == "Corwin"
    assert [caps.ceiling(level) for level in (5, 13, 14, 16)] == [13, 13, 15, 100]


def test_one_who_would_pass_the_cap_sits_out_if_another_can_win(midway):
    capped(midway, ("Lagoonel", 13), ("Gnawlord", 12)).about_to_level(0)
    caver = midway.game.atlas.thing("Echo Cave B1F", "Caver")
    bench_for(midway, caver)
    assert fighters(midway) == ["Gnawlord"]
    bench_for(midway, None)
    assert fighters(midway) == ["Lagoonel", "Gnawlord"]


def test_with_nobody_to_take_over_relief_is_asked_for_once(midway):
    capped(midway, ("Lagoonel", 13), ("Nibbet", 2)).about_to_level(0)
    caver = midway.game.atlas.thing("Echo Cave B1F", "Caver")
    with midway.intending(trained_for=frozenset()), pytest.raises(ReliefWanted):
        bench_for(midway, caver)
    with midway.intending(trained_for=frozenset([caver])):
        bench_for(midway, caver)
    assert fighters(midway) == ["Lagoonel"]


def test_no_walk_ends_before_a_leader_with_somebody_above_the_cap(midway):
    capped(midway, ("Gnawlord", 12), ("Pipwing", 14))
    with pytest.raises(AboveCap, match="Pipwing is at level 14"):
        bench_for(midway, midway.locations.leader("Corwin"))


def test_whoever_is_above_the_cap_is_boxed_and_comes_back(midway):
    capped(midway, ("Lagoonel", 30), ("Boughkin", 13), ("Gnawlord", 13)).without_trainers().repel()
    events = smoothly(midway, GymGoal("Saltmere"))
    assert logged(events, "deposit", "species") == logged(events, "withdraw", "species") == ["Lagoonel"]
    assert "Lagoonel" in team(midway)


def test_a_leader_who_is_only_talked_to_has_a_cap_too(early):
    capped(early, ("Lagoonel", 30), ("Gnawlord", 8)).without_trainers().repel()
    smoothly(early, InteractGoal("Wren", "Fernby Gym", early.locations.leader("Wren").beaten))
    assert boxed(early.game) == ["Lagoonel"]


def test_one_who_sits_out_is_not_fetched_for_a_field_move(early):
    stage = capped(early, ("Gnawlord", 30, ["Cut"]), ("Pipwing", 8)).box(("Stingle", 5)).without_trainers()
    stage.write(RAM.party + 28, [0x80])
    box_those_above_cap(early, early.locations.leader("Wren"))
    recruit(early, early.game.dex.moves["Cut"])
    assert team(early) == ["Pipwing", "Stingle"]


@pytest.mark.parametrize("stored", [[], [("Stingle", 5), ("Pipwing", 9)]], ids=["from the wild", "from the PC"])
def test_a_lone_pokemon_gets_a_partner(early, stored):
    Stage(early).party(("Gnawlord", 30)).box(*stored).without_trainers().money(5000)
    for _ in range(2):
        recruit_partner(early)
        assert len(team(early)) == 2
    assert boxed(early.game) == ["Stingle"] * bool(stored)


def test_a_chosen_team_that_is_above_the_cap_leaves_the_fight_to_others(early):
    capped(early, ("Lagoonel", 30), ("Gnawlord", 8))
    early.progress.remembered[TEAM] = [early.game.party()[0].identity]
    assert Scout(early, [early.locations.leader("Wren")], 8).members == [early.game.party()[1]]


def test_a_boxed_peer_is_called_up(early):
    capped(early, ("Nibbet", 4)).box(("Gnawlord", 8), ("Lagoonel", 9), ("Pipwing", 3)).write(RAM.party + 28, [0x80])
    call_up(early, [early.locations.leader("Wren")])
    assert team(early) == ["Nibbet", "Gnawlord"]


def test_no_relief_is_raised_for_one_whom_the_next_leader_does_not_need(midway):
    capped(midway, ("Lagoonel", 13), ("Nibbet", 2)).about_to_level(0).box(("Boughkin", 13), ("Gnawlord", 13))
    Stage(midway).write(RAM.party + 28, [0x80])
    find_relief(midway, midway.game.atlas.thing("Echo Cave B1F", "Caver"))
    assert logged(midway.recent, "relief") and team(midway) == ["Lagoonel", "Nibbet"]


def test_a_team_is_caught_and_trained_no_further_than_the_cap(midway):
    capped(midway, ("Lagoonel", 30)).without_trainers().give({"Fine Snare": 20, "Big Tonic": 5, "Honey": 9})
    events = []
    midway.sinks.append(events.append)
    get_ready(midway, [corwin := midway.locations.leader("Corwin")], 0.7)
    assert any(logged(events, "signing", "wild"))
    assert "Lagoonel" in boxed(midway.game) and max(levels(midway).values()) <= 13
    assert Scout(midway, [corwin], 13).chance >= 0.7


def test_a_lone_fighter_above_the_cap_fails_with_that_cause(early):
    staged(early, ("Lagoonel", 30), ("Pipwing", 5), challenges=[LevelCap(), OnlyLagoonel()]).without_trainers()
    assert "the cap for Wren is level 8, Lagoonel is at level 30" in failure(early, GymGoal("Fernby"))


def test_candies_stop_at_the_leagues_cap(late):
    capped(late, ("Lagoonel", 14)).give({"Honey": 5})
    use_candies(late, league_members(late.game))
    assert levels(late) == {"Lagoonel": 15}


def test_a_reserve_comes_from_the_box_if_one_is_there(early):
    staged(early, ("Lagoonel", 12)).box(("Gnawlord", 10)).write(RAM.party + 28, [0x80])
    keep_reserve(early, [early.locations.leader("Wren")], 9)
    assert team(early) == ["Lagoonel", "Gnawlord"]


def test_a_policy_that_names_its_fighters_gets_no_newcomers(early):
    class First(Policy):
        def fighters(self, party):
            return [0]

    capped(early, ("Nibbet", 2), ("Pipwing", 8))
    early.policy = First()
    signing = Scout(early, [early.locations.leader("Wren")], 8).best_signing(0.9)
    assert signing.candidate.pokemon == early.game.party()[0]


@pytest.mark.parametrize(
    ("goal", "complaint"),
    [
        (TeamGoal("Nibbet"), "species must be a list of at most 6 names"),
        (TeamGoal(["Nibbet"] * 7), "species must be a list of at most 6 names"),
        (TeamGoal(["Nibet"]), "Nibbet"),
        (TeamGoal(["Nibbet"], level=101), "level must be a whole number from 1 to 100"),
        (TeamGoal(["Chipking"]), "Chipking cannot be had"),
    ],
)
def test_a_team_is_checked_before_play(early, goal, complaint):
    [problem] = goal.problems(early.catalog)
    assert complaint in problem


def test_a_team_is_caught_trained_and_then_fights(midway):
    staged(midway, ("Lagoonel", 30), ("Nibbet", 9)).about_to_level(1).without_trainers().give({"Fine Snare": 20})
    goal = TeamGoal(["Nibbet", "Nibbet"], level=10)
    assert goal.objective(midway).words == "have Nibbet, Nibbet in the party, at level 10"
    smoothly(midway, goal)
    assert fighters(midway) == ["Nibbet", "Nibbet"]  # at the level at which they would evolve
    turns = logged(achieve(midway, GymGoal("Saltmere", chance=0.0)), "turn", "me")
    assert turns[0].startswith("Nibbet")


def test_a_team_is_not_met_with_one_who_may_not_fight(early):
    staged(early, ("Nibbet", 5), ("Pipwing", 9), ("Nibbet", 9), challenges=[Solo()])
    assert TeamGoal(["Nibbet"]).is_met(early)
    assert "Pipwing cannot be in the team, since solo does not let it fight" in failure(early, TeamGoal(["Pipwing"]))


def test_a_team_keeps_the_only_carrier_of_an_hm_move(early):
    others = [("Pipwing", level) for level in (6, 7, 8, 9)]
    staged(early, ("Lagoonel", 30), ("Nibbet", 2, ["Cut"]), *others).box(("Cobblet", 9)).write(RAM.party + 28, [0x80])
    assert logged(smoothly(early, TeamGoal(["Cobblet"])), "deposit", "species") == ["Pipwing"]
    assert fighters(early) == ["Cobblet"]


def test_a_team_evolves_nobodys_own_pokemon_without_leave(late):
    staged(late, ("Tuftle", 12)).event("got_tuftle")
    late.permissions = CAREFUL
    frame = late.game.clock.frame
    assert "--allow evolve" in failure(late, TeamGoal(["Pipwing", "Volttuft"]))
    assert late.game.clock.frame - frame < 100
