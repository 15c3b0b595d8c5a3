"""Chores in people's words: the phrases of chore_phrases.txt give the goals that are written beside them."""

from pathlib import Path

import pytest
from staging import Stage

from ledgehop import goals
from ledgehop.core.errors import BadInput
from ledgehop.core.permissions import CAREFUL
from ledgehop.missions.chores import chore_goals, forecast_chores, item_goals, offer_goals
from ledgehop.missions.chores.reader import Reader
from ledgehop.missions.chores.sentences import chores_in
from ledgehop.tools.gamedata.catalog import Catalog

_GOALS = vars(goals) | vars(chore_goals) | vars(item_goals) | vars(offer_goals)
_KANTO = Catalog.shipped("red")


def phrases(section):
    text = Path(__file__).with_name("chore_phrases.txt").read_text(encoding="utf-8")
    lines = text.partition(f"\n[{section}]\n")[2].partition("\n[")[0].splitlines()
    return [tuple(line.split(" -> ")) for line in lines if line and not line.startswith("#")]


def check(read, phrase, meant):
    if meant.startswith("! "):
        with pytest.raises(BadInput, match=meant[2:]):
            read(phrase)
    else:
        assert [each.goal for each in read(phrase)] == eval(f"[{meant}]", dict(_GOALS))


@pytest.mark.parametrize(("phrase", "meant"), phrases("any save"))
def test_a_phrase_that_needs_no_save(phrase, meant):
    check(lambda words: list(chores_in(words, Reader(_KANTO))), phrase, meant)


def test_the_phrases_that_need_a_save(play, red):
    ctx = play(red)
    stage = Stage(ctx).party(("Wartortle", 30, ["Tackle", "Bubble"]), ("Pidgey", 12), ("Pikachu", 20), ("Eevee", 25))
    stage.nicknames("Shelly", "PIDGEY", "Sparky", "EEVEE").box(("Abra", 9), ("Rattata", 3))
    stage.bag({"Potion": 4, "TM34": 1, "HM03": 1, "Thunderstone": 1, "Rare Candy": 3, "Master Ball": 1})
    stage.stacks((ctx.game.dex.items["Antidote"].id, 5), stored=True)
    for phrase, meant in phrases("this save"):
        check(lambda words: forecast_chores([words], ctx, CAREFUL), phrase, meant)


def test_a_pokemon_called_a_can_be_named_and_the_article_keeps_its_meaning(play, red):
    ctx = play(red)
    Stage(ctx).party(("Pidgey", 12), ("Wartortle", 30), ("Rattata", 5)).nicknames("PIDGEY", "A", "RATTATA")

    def goals_of(phrase):
        return [each.goal for each in forecast_chores([phrase], ctx, CAREFUL)]

    for phrase in ("put {} in the pc", "put {} first", "level up {}", "train {} to 32 and buy a potion"):
        [chore, *_] = forecast_chores([phrase.format("a")], ctx, CAREFUL)
        assert "Wartortle" in chore.words
    assert goals_of("put a rattata in the pc") == goals_of("deposit 1 rattata")
    with pytest.raises(BadInput, match="did you mean 'Rattata'"):
        goals_of("put a ratata in the pc")
