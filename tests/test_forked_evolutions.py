"""Where the Pokémon itself decides what it becomes, it never ends as a species that was not asked for."""

from dataclasses import replace

import pytest
from staging import Stage, failure, smoothly, team

from ledgehop.core.dex import Evolution, EvolutionMethod, Stats
from ledgehop.core.errors import Impossible
from ledgehop.games.gen3.dex_by_id import _ONLY_FOR
from ledgehop.games.gen3.pokemon import new_pokemon
from ledgehop.games.gen3.stats import stats_at, stats_of
from ledgehop.goals import EvolveGoal
from ledgehop.tools.activities.evolving import one_who_goes

LEE, TOP, CHAN = WAYS = tuple(
    Evolution(name, EvolutionMethod.LEVEL, 20, only_for=_ONLY_FOR[method])
    for method, name in enumerate(("Hitmonlee", "Hitmontop", "Hitmonchan"), 8)
)


def tyrogue(dex, level, attack, defense, *, nature=0, effort=(0,) * 6):
    species = replace(
        next(iter(dex.species)), name="Tyrogue", base=Stats(*[35] * 6), evolutions=WAYS, abilities=("Guts",)
    )
    ivs = Stats(0, attack, defense, 0, 0, 0)
    stats = Stats(*stats_of(species, level, nature, ivs, effort))
    return replace(new_pokemon(species, level, 0), identity=nature, ivs=ivs, stats=stats)


def test_a_tyrogue_is_judged_by_the_stats_that_it_will_have(early):
    young, other = tyrogue(early.game.dex, 5, 9, 0), tyrogue(early.game.dex, 5, 0, 9)
    assert TOP.suits(young)
    assert one_who_goes([other, young], [LEE]) == (young, LEE)
    assert one_who_goes([other], WAYS) == (other, CHAN)
    with pytest.raises(Impossible, match="would become Hitmonlee, not Hitmontop"):
        one_who_goes([young], [TOP])


def test_the_forecast_counts_the_nature_and_the_effort_so_far(early):
    bold = tyrogue(early.game.dex, 5, 12, 10, nature=5)
    assert stats_at(bold, 20) == tyrogue(early.game.dex, 20, 12, 10, nature=5).stats
    trained = tyrogue(early.game.dex, 15, 20, 10, effort=(0, 0, 200, 0, 0, 0))
    assert stats_at(trained, 15) == trained.stats
    assert CHAN.will_suit(trained)


@pytest.mark.parametrize("tips", [False, True])
def test_an_evolution_that_has_tipped_another_way_is_cancelled(early, tips):
    species = early.game.party()[0].species
    ways = species.evolutions
    way = next(way for way in ways if way.level)
    wanted = replace(way, only_for=lambda pokemon, level: not tips or level > pokemon.level)
    Stage(early).party((species.name, way.level - 1)).about_to_level(0)
    object.__setattr__(species, "evolutions", (wanted, replace(way, into=species.name)))
    try:
        if tips:
            assert "was kept from becoming" in failure(early, EvolveGoal(species.name, way.into))
            assert "it would have become" in early.progress.forgone[0]
        else:
            smoothly(early, EvolveGoal(species.name, way.into))
    finally:
        object.__setattr__(species, "evolutions", ways)
    assert team(early) == [species.name if tips else way.into]
