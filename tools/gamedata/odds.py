"""How often a Pokémon passes a filter, and why none can."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import product
from typing import TypeVar

from ledgehop.core.dex import NO_STATS, Species, Stats
from ledgehop.core.errors import BadInput
from ledgehop.core.filters import Ability, Filter, MinIVs, MinLevel, Nature, Shiny
from ledgehop.core.names import NameIndex, fold, title
from ledgehop.core.state import Pokemon, Traits
from ledgehop.core.variety import Draw, Marks, Variety, rounded_down
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.meetings import Meeting, Way

__all__ = ["chance_to_pass", "has_known_odds", "require_possible"]

T = TypeVar("T")

_ANYONE = Species(0, "", (), NO_STATS, 0, 0, (), frozenset(), ())
_TOP_LEVEL = 100
_OTHER_WAYS: dict[Way, str] = {
    "rod": "a rod",
    "steps": "a CatchGoal",
    "standing": "a CatchStandingGoal",
    "gift": "a ReceiveGoal",
    "fossil": "a ReviveGoal",
    "prize": "a PrizeGoal",
}


def has_known_odds(where: Filter) -> bool:
    return all(isinstance(leaf, Shiny | MinIVs | MinLevel | Nature | Ability) for leaf in where.leaves())


def chance_to_pass(where: Filter, variety: Variety, abilities: Sequence[str], meeting: Meeting) -> float:
    """For one Pokémon of a species with these abilities. With a function in the filter, it is the most it can be."""
    leaves = list(where.leaves())
    least = [leaf.least for leaf in leaves if isinstance(leaf, MinIVs)]
    marks = tuple(tuple(sorted({each[stat] for each in least})) for stat in range(len(Stats._fields)))
    levels = rounded_down([leaf.level for leaf in leaves if isinstance(leaf, MinLevel)], meeting.highest)
    named = {fold(name) for leaf in leaves if isinstance(leaf, Nature) for name in leaf.names}
    natures = [nature if fold(nature) in named else "" for nature in variety.natures]
    chance = 0.0
    for draw, (level, of_levels), (nature, of_natures), (ability, of_abilities) in product(
        _draws(variety, marks, meeting.step_rate),
        _shares(levels[meeting.lowest :]),
        _shares(natures or [""]),
        _shares(abilities or [""]),
    ):
        traits = Traits(ability, nature)
        pokemon = Pokemon(_ANYONE, level, 0, NO_STATS, (), traits=traits, ivs=draw.ivs, shiny=draw.shiny)
        if where.could_pass(pokemon):
            chance += draw.chance * of_levels * of_natures * of_abilities
    return min(chance, 1.0)


def _shares(values: Sequence[T]) -> list[tuple[T, float]]:
    return [(value, count / len(values)) for value, count in Counter(values).items()]


@lru_cache(maxsize=64)
def _draws(variety: Variety, marks: Marks, step_rate: float) -> Sequence[Draw]:
    return variety.draws(marks, step_rate)


def require_possible(
    where: Filter, catalog: Catalog, species: str, ways: Collection[Way], maps: Collection[str] = ()
) -> None:
    """Raise `BadInput` with the cause, unless one that is met in these ways, on these maps or any, can pass."""
    if (variety := catalog.variety) is None or not catalog.meetings:  # the catalog of an earlier release
        return
    for leaf in where.leaves():
        _require_known(leaf, catalog, variety)
    game, abilities, everywhere = title(catalog.game), catalog.abilities.get(species, []), catalog.meetings.get(species)
    meetings = [each for each in everywhere or () if each.way in ways and (not maps or each.map in maps)]

    def possible(among: Iterable[Meeting], abilities: Sequence[str] = abilities) -> bool:
        return any(chance_to_pass(where, variety, abilities, each) for each in {e._replace(map="") for e in among})

    if not meetings or possible(meetings):
        return
    at_any_level = [Meeting("rod", "", 1, _TOP_LEVEL)]
    if possible(each._replace(step_rate=0.0) for each in meetings):
        cause = f"in grass, in caves and on the water, {game}'s dice cannot give such DVs"
    elif possible(at_any_level):
        levels = sorted({min(each.lowest for each in meetings), max(each.highest for each in meetings)})
        cause = f"it is met{' there' * bool(maps)} only at level {' to '.join(map(str, levels))}"
    elif possible(at_any_level, _every_ability(catalog)):
        cause = f"its ability is {' or '.join(abilities)}"
    else:
        cause = "no Pokémon is all of that" + f"; in {game}, {variety.ties}" * bool(variety.ties)
    if other := next((each for each in everywhere or () if each.way in _OTHER_WAYS and possible([each])), None):
        cause += f"; {_OTHER_WAYS[other.way]} in {title(other.map)} can get one"
    raise BadInput(f"{species} ({where}) cannot be found: {cause}")


def _every_ability(catalog: Catalog) -> list[str]:
    return sorted({name for names in catalog.abilities.values() for name in names})


def _require_known(leaf: Filter, catalog: Catalog, variety: Variety) -> None:
    game = title(catalog.game)
    if isinstance(leaf, MinIVs) and max(leaf.least) > variety.best_iv:
        raise BadInput(f"in {game}, an IV is at most {variety.best_iv}, so none is {max(leaf.least)}")
    if isinstance(leaf, Nature | Ability):
        kind, known = ("nature", variety.natures) if isinstance(leaf, Nature) else ("ability", _every_ability(catalog))
        if not known:
            raise BadInput(f"in {game}, a Pokémon has no {kind}, so none is {leaf}")
        for name in leaf.names:
            NameIndex(kind, {each: each for each in known})[name]
