"""What lies beyond a way that is not played is refused with that cause, and is no prospect for the Pokédex."""

import pytest
from staging import Stage

from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.core.permissions import Permissions
from ledgehop.missions.chores import forecast_chores
from ledgehop.tools.knowledge import Knowledge
from ledgehop.tools.pokedex.prospects import State, prospect


def refusal(ctx, phrase):
    with pytest.raises(BadInput) as raised:
        forecast_chores([phrase], ctx, Permissions())
    return str(raised.value)


@pytest.fixture
def overseas(early, monkeypatch):
    """Every map of the practice game lies beyond a ferry, so those that are shut now stay shut."""
    atlas = early.game.atlas
    for area in atlas.areas:
        monkeypatch.setitem(atlas.unplayed_ways, area.name, "the ferry")
    return early


def test_a_place_beyond_it_is_refused_unless_the_save_has_a_way_there(overseas):
    assert "takes the ferry, which ledgehop does not play" in refusal(
        overseas, f"go to {title(overseas.game.atlas.league[0][0])}"
    )
    assert forecast_chores([f"go to {title(overseas.game.position().map)}"], overseas, Permissions())


def test_the_pokedex_and_a_catch_name_the_same_cause(overseas):
    known, entries = Knowledge.of(overseas.game), (prospect(overseas, each) for each in overseas.game.dex.species)
    entry = next(each for each in entries if each.state is State.IMPOSSIBLE and known.homes(each.species.name))
    assert "takes the ferry" in entry.words
    assert "takes the ferry" in refusal(overseas, f"catch {entry.species.name}")


def test_emerald_names_its_ferry_and_its_riddles(play, emerald):
    ctx = play(emerald)
    Stage(ctx).party(("Swampert", 50), ("Skitty", 10))
    for phrase in ("go to Battle Frontier Mart", "catch Smeargle", "get Meowth", "trade my Skitty for Meowth"):
        assert "takes the ferry" in refusal(ctx, phrase)
    for phrase in ("catch Regirock", "get Regice", "hunt shiny Registeel"):
        assert "takes a Braille riddle" in refusal(ctx, phrase)
    assert prospect(ctx, ctx.game.dex.species["Persian"]).state is State.IMPOSSIBLE
