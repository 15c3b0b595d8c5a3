"""The attributes of a policy or a challenge as text, so that a checkpoint holds them and loading it runs no code."""

import ast
import inspect
import random
from collections import Counter, deque
from collections.abc import Callable, Mapping
from contextlib import suppress

from ledgehop.core.errors import BadInput
from ledgehop.tools.challenges.challenge import Challenge
from ledgehop.tools.dialogue.policy import Policy

__all__ = ["AttributeKeeper", "Attributes"]

Attributes = dict[str, str | None]
"""Each attribute that has changed, as its type's name and a Python literal, or None if it cannot be written so."""

_MUTABLE = (list, set, dict, deque, random.Random)
_MADE_ANEW: dict[str, Callable[[], object]] = {"Counter": Counter, "deque": deque, "Random": random.Random}


class AttributeKeeper:
    """For all the policies, or all the challenges, that a run has had. Each goes by its label, and a second by "#2"."""

    def __init__(self) -> None:
        self._kept: dict[str, _Kept] = {}
        self._to_resume: dict[str, Attributes] = {}

    def keep(self, owner: Policy | Challenge) -> None:
        """In a resumed run, it gets back its attributes from the checkpoint."""
        if not any(each.owner is owner for each in self._kept.values()):
            namesakes = sum(each.label == owner.label for each in self._kept.values())
            key = f"{owner.label}#{namesakes + 1}" if namesakes else owner.label
            self._kept[key] = kept = _Kept(owner)
            if key in self._to_resume:
                kept.resume(self._to_resume.pop(key))

    def states(self) -> dict[str, Attributes]:
        states = self._to_resume | {key: each.state() for key, each in self._kept.items()}
        return {key: state for key, state in states.items() if state}

    def restore(self, states: Mapping[str, Attributes], *, resuming: bool) -> None:
        self._to_resume = {key: state for key, state in states.items() if key not in self._kept}
        for key, each in self._kept.items():
            (each.resume if resuming else each.restore)(states.get(key, {}))


class _Kept:
    def __init__(self, owner: Policy | Challenge) -> None:
        self.owner, self.label = owner, owner.label
        self._attributes = vars(owner)
        for name, value in inspect.getmembers(type(owner), lambda member: isinstance(member, _MUTABLE)):
            if not name.startswith("__"):  # such a class attribute changes without ever being assigned
                self._attributes.setdefault(name, value)
        self._at_first = {name: (_written(value), repr(value)) for name, value in self._attributes.items()}

    def state(self) -> Attributes:
        return {
            name: written if name in self._at_first or _can_be_made_anew(value) else None
            for name, value in self._attributes.items()
            if ((written := _written(value)), repr(value)) != self._at_first.get(name)
        }

    def resume(self, state: Attributes) -> None:
        """In a new process, where what was not saved is lost."""
        if lost := next((name for name, written in state.items() if written is None), None):
            raise BadInput(
                f"the run cannot be resumed, since a checkpoint cannot hold the attribute {lost!r} of "
                f"{self.label}; keep only numbers, text, and lists, sets and dicts of them, and pass --fresh"
            )
        self.restore(state)

    def restore(self, state: Attributes) -> None:
        for name in self.state():
            if name not in state and name not in self._at_first:
                del self._attributes[name]
            elif name not in state:
                self._put(name, self._at_first[name][0])
        for name, written in state.items():
            self._put(name, written)

    def _put(self, name: str, written: str | None) -> None:
        if written is not None:
            kind, _, literal = written.partition(" ")
            present = self._attributes.get(name)
            container = present if type(present).__name__ == kind else _MADE_ANEW.get(kind, object)()
            self._attributes[name] = _refilled(container, ast.literal_eval(literal))


def _can_be_made_anew(value: object) -> bool:
    """A literal has no place for a defaultdict's factory or a deque's limit."""
    if isinstance(value, deque):
        return value.maxlen is None
    return not isinstance(value, dict) or type(value) in (dict, Counter)


def _written(value: object) -> str | None:
    plain = dict(value) if isinstance(value, dict) else list(value) if isinstance(value, deque) else value
    plain = plain.getstate() if isinstance(plain, random.Random) else plain
    with suppress(ValueError, SyntaxError, TypeError):
        if ast.literal_eval(text := repr(plain)) == plain:
            return f"{type(value).__name__} {text}"
    return None


def _refilled(container: object, saved: object) -> object:
    """A Counter, a defaultdict, a deque or a Random keeps its class."""
    if isinstance(container, random.Random) and isinstance(saved, tuple):
        container.setstate(saved)
    elif isinstance(container, dict) and isinstance(saved, dict):
        container.clear()
        dict.update(container, saved)
    elif isinstance(container, deque | list) and isinstance(saved, list):
        container.clear()
        container.extend(saved)
    else:
        return saved
    return container
