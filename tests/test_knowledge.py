"""The knowledge graph says what the cartridge says."""

from itertools import combinations

import networkx as nx
import pytest

from ledgehop.core.errors import UnknownName
from ledgehop.tools.knowledge import Knowledge


@pytest.fixture
def game(play, cartridge):
    return play(cartridge, None).game


def test_it_agrees_with_the_tables(game):
    knowledge = Knowledge.of(game)
    for species in game.dex.species:
        assert set(knowledge.evolutions(species.name)) == set(species.evolutions)
        assert set(knowledge.learnset(species.name)) == set(species.learnset)
        homes = [area for area in game.atlas.areas if species in [each.species for each in area.encounters]]
        assert knowledge.homes(species.name) == homes
    for area in game.atlas.areas:
        assert set(knowledge.residents(area.name)) == {each.species for each in area.encounters}


def test_it_agrees_with_the_rules_on_every_pair_of_types(game):
    knowledge, types = Knowledge.of(game), game.rules.types
    for attacker in types:
        for defenders in combinations(types, 2):
            assert knowledge.effectiveness(attacker, defenders) == game.rules.effectiveness(attacker, defenders)


def test_networkx_can_query_it_and_cannot_spoil_it(play, practice):
    knowledge = Knowledge.of(play(practice, None).game)
    assert knowledge is Knowledge.of(play(practice, None).game)
    assert nx.has_path(knowledge.graph, ("species", "Puddlet"), ("type", "Stone"))
    [way] = knowledge.graph["species", "Glimoth"]["species", "Stormoth"].values()
    assert way == {"relation": "evolves_into", "method": "item", "level": None, "item": "Storm Gem"}
    with pytest.raises(nx.NetworkXError):
        knowledge.graph.clear()


def test_names_are_forgiving(play, practice):
    knowledge = Knowledge.of(play(practice, None).game)
    assert knowledge.effectiveness("tide", ["STONE", "earth"]) == 4
    with pytest.raises(UnknownName, match="did you mean 'Puddlet'"):
        knowledge.homes("Pudlet")
