"""Marks for what `ledgehop tune` may change in a mission or a storyline. Each simply returns its default.

The tuner finds them in the file's source, and plays copies in which a value stands in each mark's place.
"""

import math
from typing import TypeVar

from ledgehop.core.errors import BadInput
from ledgehop.goals import Goal

__all__ = ["any_order", "choice", "maybe", "number"]

_Number = TypeVar("_Number", int, float)
_Option = TypeVar("_Option")
_Entry = TypeVar("_Entry", Goal, str)


def number(name: str, default: _Number, low: _Number, high: _Number, *, step: _Number | None = None) -> _Number:
    """Any number from `low` to `high`: a whole one, if all that are given are whole."""
    _require_name(name)
    given = (default, low, high, 1 if step is None else step)
    if not all(type(each) is int or (type(each) is float and math.isfinite(each)) for each in given):
        raise BadInput(f"the default, bounds and step of {name!r} must be numbers")
    if not low <= default <= high:
        raise BadInput(f"the default of {name!r} is {default}, which is not from {low} to {high}")
    if step is not None and not (step > 0 and all(_is_whole((each - low) / step) for each in (default, high))):
        raise BadInput(f"steps of {step} from {low} must reach the default and the top of {name!r}")
    return default


def choice(name: str, default: _Option, *others: _Option) -> _Option:
    """One of some values, which may be goals or missions too."""
    _require_name(name)
    return default


def maybe(name: str, *entries: _Entry, default: bool = True) -> list[_Entry]:
    """Goals or missions that may be left out together. Write `*maybe(...)` in `GOALS` or `MISSION_SEQUENCE`."""
    _require_name(name)
    return list(entries) if default else []


def any_order(name: str, *entries: _Entry) -> list[_Entry]:
    """Goals or missions that do not depend on each other. Write `*any_order(...)` in `GOALS` or `MISSION_SEQUENCE`."""
    _require_name(name)
    return list(entries)


def _require_name(name: object) -> None:
    if not isinstance(name, str) or not name:
        raise BadInput('a mark begins with its name, as in number("level", 8, 6, 12)')


def _is_whole(value: float) -> bool:
    return abs(value - round(value)) < 1e-9
