"""What a hunt asks of one Pokémon."""

from __future__ import annotations

import reprlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from ledgehop.core.dex import Stats
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex, fold
from ledgehop.core.stable_repr import stable_repr
from ledgehop.core.state import Pokemon
from ledgehop.core.user_classes import slip

__all__ = ["Ability", "Filter", "Function", "MinIVs", "MinLevel", "Nature", "Shiny", "Where", "as_filter"]

_SPECIALS = ("special_attack", "special_defense")
_OTHER_NAMES = {
    "hp": "health",
    "attack": "atk",
    "defense": "def defence",
    "speed": "spe",
    "special_attack": "spa spatk sp_attack special_atk",
    "special_defense": "spdef sp_defense special_def special_defence",
}
_STATS = NameIndex[tuple[str, ...]](
    "stat",
    {**{name: (name,) for name in Stats._fields}, "special": _SPECIALS},
    [("spc", _SPECIALS), *((other, (name,)) for name, others in _OTHER_NAMES.items() for other in others.split())],
)


class Filter(ABC):
    """Combine filters, and functions of a Pokémon, with `&`, `|` and `~`."""

    @abstractmethod
    def passes(self, pokemon: Pokemon) -> bool: ...

    def could_pass(self, pokemon: Pokemon, *, hoping: bool = True) -> bool:
        """For a Pokémon that is only imagined, so no function is asked. Each is taken to answer `hoping`."""
        return self.passes(pokemon) if isinstance(self, Shiny | MinIVs | MinLevel | _Named) else hoping

    def leaves(self) -> Iterator[Filter]:
        yield self

    def __and__(self, other: Where) -> Filter:
        return _All((self, as_filter(other)))

    def __rand__(self, other: Where) -> Filter:
        return as_filter(other) & self

    def __or__(self, other: Where) -> Filter:
        return _Any((self, as_filter(other)))

    def __ror__(self, other: Where) -> Filter:
        return as_filter(other) | self

    def __invert__(self) -> Filter:
        return _Not(self)

    def __bool__(self) -> bool:
        raise TypeError("combine filters with &, | and ~ (not and, or, not)")


Where: TypeAlias = Filter | Callable[[Pokemon], object]


def as_filter(where: Where) -> Filter:
    if isinstance(where, Filter):
        return where
    if isinstance(where, type) and issubclass(where, Filter):
        raise BadInput(f"the filter {where.__name__} lacks its brackets: write {where.__name__}(...)")
    if not callable(where):
        raise BadInput(f"where takes a filter such as Shiny(), or a function of a Pokémon, not {reprlib.repr(where)}")
    return Function(where)


@dataclass(frozen=True)
class Shiny(Filter):
    """In a game without shiny Pokémon: it would be shiny once traded to one that has them."""

    def passes(self, pokemon: Pokemon) -> bool:
        return pokemon.shiny

    def __str__(self) -> str:
        return "shiny"


@dataclass(frozen=True, init=False, repr=False)
class MinIVs(Filter):
    """Each stat that is named has at least this IV, or DV. `special` names both special stats."""

    least: Stats

    def __init__(self, **least: int) -> None:
        if not least:
            raise BadInput("MinIVs needs a stat, as in MinIVs(attack=14)")
        by_stat = dict.fromkeys(Stats._fields, 0)
        for name, value in least.items():
            if type(value) is not int or value < 0:
                raise BadInput(f"an IV is a whole number from 0, unlike {name}={value!r}")
            by_stat |= {stat: max(by_stat[stat], value) for stat in _STATS[name]}
        object.__setattr__(self, "least", Stats(**by_stat))

    def passes(self, pokemon: Pokemon) -> bool:
        return all(iv >= least for iv, least in zip(pokemon.ivs, self.least, strict=True))

    def _named(self) -> dict[str, int]:
        named = self.least._asdict()
        if self.least.special_attack == self.least.special_defense:
            named["special"] = named.pop("special_attack")
            del named["special_defense"]
        return {name: value for name, value in named.items() if value}

    def __repr__(self) -> str:
        return f"MinIVs({', '.join(f'{name}={value}' for name, value in self._named().items())})"

    def __str__(self) -> str:
        return ", ".join(f"{name.replace('_', ' ')} {value}+" for name, value in self._named().items()) or "any IVs"


@dataclass(frozen=True)
class MinLevel(Filter):
    level: int

    def __post_init__(self) -> None:
        if type(self.level) is not int or not 1 <= self.level <= 100:
            raise BadInput(f"MinLevel takes a whole number from 1 to 100, not {self.level!r}")

    def passes(self, pokemon: Pokemon) -> bool:
        return pokemon.level >= self.level

    def __str__(self) -> str:
        return f"level {self.level}+"


@dataclass(frozen=True, init=False, repr=False)
class _Named(Filter):
    names: tuple[str, ...]

    def __init__(self, *names: str) -> None:
        if not names or not all(isinstance(name, str) and fold(name) for name in names):
            raise BadInput(f"{type(self).__name__} takes one name or several, not {reprlib.repr(list(names))}")
        object.__setattr__(self, "names", tuple(sorted({name.replace("_", " ").title() for name in names})))

    def _has(self, name: str) -> bool:
        return fold(name) in map(fold, self.names)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.names))})"

    def __str__(self) -> str:
        return "/".join(self.names)


class Nature(_Named):
    """It has one of these natures."""

    def passes(self, pokemon: Pokemon) -> bool:
        return self._has(pokemon.traits.nature)


class Ability(_Named):
    """It has one of these abilities."""

    def passes(self, pokemon: Pokemon) -> bool:
        return self._has(pokemon.traits.ability)


@dataclass(frozen=True, repr=False)
class Function(Filter):
    """A user's own test. It is asked more than once about one Pokémon, so it has to give the same answer."""

    test: Callable[[Pokemon], object]

    def passes(self, pokemon: Pokemon) -> bool:
        try:
            return bool(self.test(pokemon))
        except Exception as error:
            raise slip(f"the filter {self}", error) from error

    def __repr__(self) -> str:
        return stable_repr(self.test)

    def __str__(self) -> str:
        return str(getattr(self.test, "__name__", type(self.test).__name__))


@dataclass(frozen=True, repr=False)
class _Combined(Filter):
    parts: tuple[Filter, ...]

    def leaves(self) -> Iterator[Filter]:
        for part in self.parts:
            yield from part.leaves()

    def _joined(self, word: str, show: Callable[[Filter], str]) -> str:
        return word.join(_bracketed(part, show) if type(part) is not type(self) else show(part) for part in self.parts)


def _bracketed(part: Filter, show: Callable[[Filter], str]) -> str:
    return f"({show(part)})" if isinstance(part, _Combined) else show(part)


class _All(_Combined):
    def passes(self, pokemon: Pokemon) -> bool:
        return all(part.passes(pokemon) for part in self.parts)

    def could_pass(self, pokemon: Pokemon, *, hoping: bool = True) -> bool:
        return all(part.could_pass(pokemon, hoping=hoping) for part in self.parts)

    def __repr__(self) -> str:
        return self._joined(" & ", stable_repr)

    def __str__(self) -> str:
        return self._joined(", ", str)


class _Any(_Combined):
    def passes(self, pokemon: Pokemon) -> bool:
        return any(part.passes(pokemon) for part in self.parts)

    def could_pass(self, pokemon: Pokemon, *, hoping: bool = True) -> bool:
        return any(part.could_pass(pokemon, hoping=hoping) for part in self.parts)

    def __repr__(self) -> str:
        return self._joined(" | ", stable_repr)

    def __str__(self) -> str:
        return self._joined(" or ", str)


@dataclass(frozen=True, repr=False)
class _Not(Filter):
    part: Filter

    def passes(self, pokemon: Pokemon) -> bool:
        return not self.part.passes(pokemon)

    def could_pass(self, pokemon: Pokemon, *, hoping: bool = True) -> bool:
        return not self.part.could_pass(pokemon, hoping=not hoping)

    def leaves(self) -> Iterator[Filter]:
        return self.part.leaves()

    def __repr__(self) -> str:
        return f"~{_bracketed(self.part, stable_repr)}"

    def __str__(self) -> str:
        return f"not ({self.part})" if isinstance(self.part, _Combined | MinIVs) else f"not {self.part}"
