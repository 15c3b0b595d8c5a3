"""For each species: whether it is owned, how it can still be had, or why it cannot."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto

from ledgehop.core.dex import Evolution, Item, Species
from ledgehop.core.maps import Role, Thing
from ledgehop.core.names import title
from ledgehop.core.state import Pokemon
from ledgehop.core.story import GiftPokemon, Prize, Revival, Trade
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pokedex.plan import Claim, Plan, Terms
from ledgehop.tools.pokedex.ways import Way

__all__ = ["Prospect", "Prospects", "State", "prospect", "prospects"]


class State(StrEnum):
    OWNED = auto()
    POSSIBLE = auto()
    IMPOSSIBLE = auto()


@dataclass(frozen=True)
class Prospect:
    species: Species
    state: State
    words: str = ""
    """How it is to be had, or why it is not."""
    allow: tuple[str, ...] = ()
    """The words of `--allow` that it takes, and the run lacks."""
    needs: tuple[str, ...] = ()
    """What the story has to bring first."""
    ways: tuple[Way, ...] = field(default=(), repr=False, compare=False)
    """The steps that `words` tell."""


@dataclass(frozen=True)
class Prospects:
    entries: tuple[Prospect, ...]
    """In the order of the Pokédex."""

    @property
    def owned(self) -> int:
        return sum(entry.state is State.OWNED for entry in self.entries)

    @property
    def total(self) -> int:
        """How many the Pokédex can list at the end."""
        return sum(entry.state is not State.IMPOSSIBLE for entry in self.entries)


def prospects(ctx: MissionContext, terms: Terms | None = None) -> Prospects:
    """Of the species that exclude each other, those that the planner would take are the possible ones."""
    everyone = sorted(ctx.game.dex.species, key=lambda species: species.number)
    return Prospects(tuple(_Account(Plan(ctx, terms=terms)).entries(everyone)))


def prospect(ctx: MissionContext, species: Species, terms: Terms | None = None) -> Prospect:
    """For a species that the user asks for by name, so that no other competes with it."""
    [entry] = _Account(Plan(ctx, [species], terms or Terms(named=True))).entries([species])
    return entry


class _Account:
    """A plan in words."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._stock = plan, plan.stock

    def entries(self, several: Iterable[Species]) -> Iterator[Prospect]:
        for species in several:
            if not self._plan.lacks(species):
                yield Prospect(species, State.OWNED)
            elif (path := self._plan.paths.get(species)) is None:
                yield Prospect(species, State.IMPOSSIBLE, self._why_not(species))
            else:
                needs = (need for way in path.ways for need in self._needs(way)) if math.isinf(path.frames) else ()
                how = ", then ".join(way.words for way in path.ways)
                yield Prospect(species, State.POSSIBLE, how, path.allow, tuple(dict.fromkeys(needs)), path.ways)

    def _needs(self, way: Way) -> Iterator[str]:
        for place in self._plan.places(way):
            if self._stock.frames_to(place) is None:
                yield from self._stock.why_not(place).lacks or [f"a way to {place.label}"]
        yield from (str(needs) for needs in self._plan.conditions(way) if self._stock.lacks(needs))

    def _why_not(self, species: Species) -> str:
        if species in self._plan.rivals:
            short, winners = self._plan.rivals[species]
            return f"{_in_short_supply(short)} goes to {' and '.join(sorted(each.name for each in winners))} instead"
        return "; ".join(self._causes(species)) or self._stock.game.atlas.why_no_source(species.name)

    def _causes(self, species: Species) -> list[str]:
        knowledge = self._stock.knowledge
        homes = (self._stock.unplayed(Destination.area(area)) for area in knowledge.homes(species.name))
        causes = [*filter(None, homes)][:1] + [self._gone(source) for source in knowledge.sources(species.name)]
        causes += [self._broken_link(forerunner, how) for forerunner, how in knowledge.forerunners(species.name)]
        return list(dict.fromkeys(causes))

    def _gone(self, source: Thing | GiftPokemon | Revival | Prize) -> str:
        match source:
            case Thing(role=Role.STARTER):
                return "another starter was chosen"
            case Thing() if self._stock.stands(source) and (cause := self._stock.unplayed(Destination.thing(source))):
                return cause
            case Thing(place=place) if place.map not in self._stock.knowledge.connected_maps:
                return f"no way leads to {title(place.map)}"
            case Thing(place=place):
                return f"the one in {title(place.map)} is gone"
            case Revival(fossil=fossil):
                return f"it is revived from the {fossil}, which is not to be had any more"
            case GiftPokemon(choice=choice) if choice:
                return f"the {choice}'s choice has been made"
        return f"it is no longer offered in {title(source.giver[0])}"

    def _broken_link(self, forerunner: Species, how: Evolution | Trade) -> str:
        none_left = f"and no {forerunner.name} is to be had"
        if isinstance(how, Trade):
            if cause := self._stock.unplayed(Destination.thing(self._stock.game.atlas.thing(*how.giver))):
                return f"it is traded for {forerunner.name}, but {cause}"
            return f"it is traded for {forerunner.name}, {'only once' if self._stock.holds(how.given) else none_left}"
        evolves = f"it evolves from {forerunner.name}"
        if how.level is None and how.item is None:
            return f"{evolves} only by {how.method}"
        if how.item is not None and not self._stock.supply(self._stock.game.dex.items[how.item]).count:
            return f"{evolves} by a {how.item}, and none is to be had"
        return f"{evolves}, {none_left}"


def _in_short_supply(claim: Claim) -> str:
    if isinstance(claim, Pokemon):
        return f"the only {claim.species.name}"
    return f"every {claim.name} that is left" if isinstance(claim, Item) else claim
