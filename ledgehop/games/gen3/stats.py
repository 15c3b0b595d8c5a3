"""A Pokémon's stats, from what it was born with and what it has earned."""

from collections.abc import Sequence

from ledgehop.core.dex import Individual, Species, Stats

_NATURES = 25


def stats_of(species: Species, level: int, nature: int, ivs: Sequence[int], evs: Sequence[int]) -> list[int]:
    hp, *others = (
        (2 * base + iv + ev // 4) * level // 100 for base, iv, ev in zip(species.base, ivs, evs, strict=True)
    )
    liked, disliked = divmod(nature, 5)
    others = [(value + 5) * (10 + (at == liked) - (at == disliked)) // 10 for at, value in enumerate(others)]
    return [1 if species.base.hp == 1 else hp + level + 10, *others]


def stats_at(pokemon: Individual, level: int) -> Stats:
    """What its effort has added so far grows with the level. What it earns on the way is not known."""
    now, then = (
        stats_of(pokemon.species, each, pokemon.identity % _NATURES, pokemon.ivs, (0,) * 6)
        for each in (pokemon.level, level)
    )
    earned = ((own - bare) * level // pokemon.level for own, bare in zip(pokemon.stats, now, strict=True))
    return Stats(*(bare + more for bare, more in zip(then, earned, strict=True)))
