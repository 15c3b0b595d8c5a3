"""The challenges that a run is asked to keep: by name or as objects, from flags and from files."""

import copy
import inspect
from collections import deque
from collections.abc import Iterable

from ledgehop.core.errors import BadInput
from ledgehop.tools import Challenge
from ledgehop.tools.challenges.shipped import challenge_named

__all__ = ["fresh_challenges", "labels_of"]


def fresh_challenges(asked: Iterable[str | Challenge]) -> tuple[Challenge, ...]:
    """A copy of each, for one run to keep its score in. Their order, and asking twice, make no difference."""
    asked = [asked] if isinstance(asked, str | Challenge) else asked
    by_label = {challenge.label: challenge for challenge in map(_fresh, asked)}
    return tuple(by_label[label] for label in sorted(by_label))


def labels_of(asked: Iterable[str | Challenge]) -> list[str]:
    return [challenge.label for challenge in fresh_challenges(asked)]


def _fresh(asked: object) -> Challenge:
    if isinstance(asked, str):
        return challenge_named(asked)
    if isinstance(asked, type) and issubclass(asked, Challenge):
        raise BadInput(f"{asked.__name__} is a class; write {asked.__name__}()")
    if not isinstance(asked, Challenge):
        raise BadInput(f"a challenge is a name or an instance of ledgehop.tools.Challenge, not {asked!r:.60}")
    try:
        challenge = copy.deepcopy(asked)
        # A list on the class changes without ever being assigned, so runs would share it.
        for name, value in inspect.getmembers(type(asked), lambda each: isinstance(each, list | set | dict | deque)):
            if not name.startswith("__"):
                vars(challenge).setdefault(name, copy.deepcopy(value))
    except (TypeError, copy.Error) as error:
        raise BadInput(f"each run needs its own copy of {asked.name}, which cannot be copied: {error}") from None
    return challenge
