"""What a user's policy and a user's challenge have in common: how they are named, and how a slip in one is told."""

import reprlib
import traceback
from collections.abc import Callable
from typing import Any, NamedTuple, Self
from zlib import crc32

from ledgehop.core.errors import BadInput, LedgehopError
from ledgehop.core.stable_repr import stable_repr

__all__ = ["YES_OR_NO", "Expected", "NotesArguments", "call_checked", "slip"]

_LONGEST_LABEL = 200


class NotesArguments:
    """Notes the arguments that it is made with, so that a resumed run can tell whether it is given the same one."""

    _arguments: tuple[str, ...]

    def __new__(cls, *arguments: object, **keywords: object) -> Self:
        made = super().__new__(cls)
        shown = (*map(stable_repr, arguments), *(f"{name}={stable_repr(value)}" for name, value in keywords.items()))
        vars(made)["_arguments"] = shown
        return made

    @staticmethod
    def _listed(*parts: str) -> str:
        shown = ", ".join(parts)
        return shown if len(shown) <= _LONGEST_LABEL else f"{shown[:_LONGEST_LABEL]}… {crc32(shown.encode()):08x}"


class Expected(NamedTuple):
    """What a method has to return."""

    words: str
    fits: Callable[[object], bool]


YES_OR_NO = Expected("True or False", lambda answer: isinstance(answer, bool))


def slip(culprit: str, error: Exception) -> BadInput:
    """For an error that was caught right around the call of a user's code."""
    frames = traceback.extract_tb(error.__traceback__)[1:2]  # there is none if the signature is wrong
    where = "".join(f" ({frame.filename}, line {frame.lineno})" for frame in frames)
    return BadInput(f"{culprit} raised {type(error).__name__}: {error}{where}")


def call_checked(owner: object, method: str, expected: Expected, *facts: object) -> Any:
    """A slip in the method is `BadInput` that names it."""
    try:
        answer = getattr(owner, method)(*facts)
    except LedgehopError:
        raise
    except Exception as error:
        raise slip(f"{type(owner).__name__}.{method}", error) from error
    if not expected.fits(answer):
        raise BadInput(f"{type(owner).__name__}.{method} returned {reprlib.repr(answer)}, and not {expected.words}")
    return answer
