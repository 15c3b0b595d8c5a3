"""Choosing a way to each missing species, so that together they use nothing twice."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Evolution, Item, Species
from ledgehop.core.state import Pokemon
from ledgehop.core.story import Trade
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pokedex.stock import Stock
from ledgehop.tools.pokedex.ways import Way, first_steps, next_step

__all__ = ["Claim", "Path", "Plan", "Terms", "WayName", "way_name"]

Claim = str | Pokemon | Item
"""Something of which there is not enough for everyone."""
WayName = tuple[str, str]

_LONGEST_PATH = 4
"""A catch, two evolutions and a trade. A randomised cartridge can have far longer ones, and circles."""


def way_name(way: Way) -> WayName:
    return way.species.name, way.words


@dataclass(frozen=True)
class Terms:
    """What a plan may do, beyond the run's permissions."""

    kept: Collection[int] | None = None
    """The identities of the Pokémon that were not caught for the purpose. By default, those are all that are held."""
    named: bool = False
    """The user has named the species, which is leave to spend on it what is given only once."""
    shunned: Collection[WayName] = ()
    again: bool = False
    """A species is wanted even if the Pokédex lists it."""
    spared: Collection[int] = ()
    """The identities of those who are neither evolved nor traded."""


@dataclass(frozen=True, eq=False)
class Path:
    """What one Pokémon goes through: it is come by, and then evolves or is traded."""

    ways: tuple[Way, ...]
    claims: Mapping[Claim, int] = field(repr=False)
    allow: tuple[str, ...]
    """The words of `--allow` that it takes, and the run lacks."""
    frames: float
    """Infinite while some step is out of reach."""

    @property
    def is_ready(self) -> bool:
        return not self.allow and not math.isinf(self.frames)

    @property
    def held(self) -> Pokemon | None:
        """The Pokémon that it begins with, if the player has that already."""
        return source if isinstance(source := self.ways[0].source, Pokemon) else None

    @property
    def next_way(self) -> Way:
        return self.ways[self.held is not None]


class Plan:
    """A path to each wanted species that can have one. The longest are settled first, since they pass the others."""

    def __init__(
        self, ctx: MissionContext, wanted: Iterable[Species] | None = None, terms: Terms | None = None
    ) -> None:
        self._ctx, self._terms = ctx, terms or Terms()
        self.stock = stock = Stock(ctx)
        self._kept = {each.identity for each in stock.held} if self._terms.kept is None else set(self._terms.kept)
        self._routes = cache(self._routes_to)
        self._claimed: Counter[Claim] = Counter()
        self.paths: dict[Species, Path] = {}
        """For each missing species, the path that ends in it. One path may be the beginning of another."""
        self._settled: dict[Species, Path] = {}
        """Those that are not the beginning of another."""
        self._last_resorts: dict[Species, Path] = {}
        """Beginnings that have to wait, for a species that may have a way of its own."""
        self.rivals: dict[Species, tuple[Claim, list[Species]]] = {}
        """For a species that has lost out: what is short, and who gets that."""
        missing = list(filter(self.lacks, ctx.game.dex.species if wanted is None else wanted))
        options = {species: self._paths_to(species) for species in missing}
        for species in sorted(missing, key=lambda each: self._precedence(options[each])):
            if species not in self.paths:
                self._settle(species, options[species])

    def lacks(self, wanted: Species) -> bool:
        return self._terms.again or not self.stock.owns(wanted)

    def _precedence(self, paths: list[Path]) -> tuple[int, bool, float]:
        """Among equals, such as the evolutions of one Eevee, the best served comes first."""
        gain = max((sum(not self.stock.owns(way.species) for way in path.ways) for path in paths), default=0)
        return (-gain, bool(paths[0].allow), paths[0].frames) if paths else (0, True, math.inf)

    def _settle(self, species: Species, paths: list[Path]) -> None:
        if (path := next((each for each in paths if self._short_of(each) is None), None)) is not None:
            self._claimed.update(path.claims)
            self.paths[species] = self._settled[species] = path
            for steps in range(1 + (path.held is not None), len(path.ways)):
                part = self._path(path.ways[:steps])
                if not self.stock.owns(passed := part.ways[-1].species):
                    (self.paths if part.is_ready else self._last_resorts).setdefault(passed, part)
        elif species in self._last_resorts:
            self.paths[species] = self._last_resorts[species]
        elif paths and (short := self._short_of(paths[0])) is not None:
            self.rivals[species] = short, [winner for winner, each in self._settled.items() if short in each.claims]

    def _short_of(self, path: Path) -> Claim | None:
        def count(claim: Claim) -> float:
            return self.stock.supply(claim).count if isinstance(claim, Item) else 1

        return next((claim for claim, n in path.claims.items() if self._claimed[claim] + n > count(claim)), None)

    def _paths_to(self, species: Species) -> list[Path]:
        """The best first. Naming a species is no reason to spend what is scarce, while another way is within reach."""

        def rank(path: Path) -> tuple[float, ...]:
            spends = self._terms.named and bool(self._lacking(path.ways, named=False))
            return len(path.allow), math.isinf(path.frames), spends, path.frames, sum(way.frames for way in path.ways)

        sound = filter(self._is_sound, self._routes(species, _LONGEST_PATH))
        return sorted(map(self._path, sound), key=rank)

    def _routes_to(self, species: Species, longest: int) -> list[tuple[Way, ...]]:
        stock, routes = self.stock, [(way,) for way in first_steps(self.stock, species)]
        longer = (
            (*ways, way)
            for forerunner, how in (stock.knowledge.forerunners(species.name) if longest > 1 else ())
            for ways in self._routes(forerunner, longest - 1)
            if (way := next_step(stock, ways[-1], how, species)) is not None
        )
        return [ways for ways in (*routes, *longer) if self._is_open(ways[-1])]

    def _is_open(self, way: Way) -> bool:
        if way_name(way) in self._terms.shunned or self.stock.unplayed(way.place):
            return False
        return way.item is None or self.stock.supply(way.item).count > 0

    def _is_sound(self, ways: tuple[Way, ...]) -> bool:
        """Only a Pokémon that was caught for the purpose is traded away, and not once it has a job in the party."""
        first = ways[0].source
        if not isinstance(first, Pokemon):
            return True
        if first.identity in self._terms.spared:
            return False
        if not any(isinstance(way.source, Trade) for way in ways):
            return len(ways) > 1  # an edited save can hold one that the Pokédex lacks, and holding it gains nothing
        return first.identity not in self._kept and not any(move.permanent for move, _ in first.moves)

    def _path(self, ways: tuple[Way, ...]) -> Path:
        claims = Counter(claim for way in ways for claim in self._claims(way))
        return Path(ways, claims, self._lacking(ways, named=self._terms.named), sum(map(self._frames, ways)))

    def _lacking(self, ways: tuple[Way, ...], *, named: bool) -> tuple[str, ...]:
        return tuple(sorted(set(self._allowances(ways, named=named)) - set(self._ctx.permissions.words)))

    def _claims(self, way: Way) -> Iterator[Claim]:
        if way.once is not None:
            yield way.once
        if way.item is not None and way.uses_item_up:
            yield way.item
            if (gift := self.stock.supply(way.item).gift) is not None and gift.choice:
                yield f"the choice of a {gift.choice}"

    def _is_scarce(self, way: Way) -> bool:
        runs_out = way.item is not None and way.uses_item_up and not math.isinf(self.stock.supply(way.item).count)
        return runs_out or way.once is not None

    def _allowances(self, ways: tuple[Way, ...], *, named: bool) -> Iterator[str]:
        """A Pokémon that was caught for the purpose, and could be caught again, is nobody's loss when it evolves."""
        first = ways[0]
        if isinstance(first.source, Pokemon):
            precious = first.source.identity in self._kept or not (named or self._is_common(first.species))
        else:
            precious = not named and self._is_scarce(first)
        for way in ways:
            gift = None if way.item is None else self.stock.supply(way.item).gift
            if not named and (way.is_choice or (gift is not None and gift.choice)):
                yield "one-time"
            if isinstance(way.source, Trade):
                precious = True
                yield "trade"
            elif isinstance(way.source, Evolution) and (precious or (not named and self._is_scarce(way))):
                yield "evolve"

    def _is_common(self, species: Species) -> bool:
        return any(not any(map(self._is_scarce, ways)) for ways in self._routes(species, _LONGEST_PATH))

    def _frames(self, way: Way) -> float:
        walks = [self.stock.frames_to(place) for place in self.places(way)]
        if None in walks or any(map(self.stock.lacks, self.conditions(way))):
            return math.inf
        return way.frames + sum(frames or 0 for frames in walks)

    def places(self, way: Way) -> list[Destination]:
        """Where a way leads, for its item first."""
        places = None if way.item is None else self.stock.supply(way.item).place, way.place
        return [place for place in places if place is not None]

    def conditions(self, way: Way) -> list[Condition]:
        """What the story has to bring about for a way, and for its item."""
        gift = None if way.item is None else self.stock.supply(way.item).gift
        return [needs for needs in (None if gift is None else gift.needs, way.needs) if needs is not None]
