"""A policy's attributes as text, so that a checkpoint can hold them and loading one runs no code."""

import ast
import inspect
import random
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress

from ledgehop.core.errors import BadInput
from ledgehop.tools.dialogue.policy import Policy

__all__ = ["PolicyState", "StatefulPolicy"]

PolicyState = dict[str, str | None]
"""Each attribute that has changed, as its type's name and a Python literal, or None if it cannot be written so."""

_MUTABLE = (list, set, dict, deque, random.Random)
_MADE_ANEW: dict[str, Callable[[], object]] = {"Counter": Counter, "deque": deque, "Random": random.Random}


class StatefulPolicy:
    def __init__(self, policy: Policy) -> None:
        self.policy, self.label = policy, policy.label
        self._attributes = vars(policy)
        for name, value in inspect.getmembers(type(policy), lambda member: isinstance(member, _MUTABLE)):
            if not name.startswith("__"):  # such a class attribute changes without ever being assigned
                self._attributes.setdefault(name, value)
        self._at_first = {name: (_written(value), repr(value)) for name, value in self._attributes.items()}

    def state(self) -> PolicyState:
        return {
            name: written if name in self._at_first or _can_be_made_anew(value) else None
            for name, value in self._attributes.items()
            if ((written := _written(value)), repr(value)) != self._at_first.get(name)
        }

    def resume(self, state: PolicyState) -> None:
        """In a new process, where what was not saved is lost."""
        if lost := next((name for name, written in state.items() if written is None), None):
            raise BadInput(
                f"the run cannot be resumed, since a checkpoint cannot hold the attribute {lost!r} of "
                f"{self.label}; keep only numbers, text, and lists, sets and dicts of them, and pass --fresh"
            )
        self.restore(state)

    def restore(self, state: PolicyState) -> None:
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
