"""A policy's attributes as text, so that a checkpoint can hold them and loading one runs no code."""

import ast
import random
from collections import deque
from contextlib import suppress

from ledgehop.core.errors import BadInput
from ledgehop.tools.dialogue.policy import Policy

__all__ = ["PolicyState", "StatefulPolicy"]

PolicyState = dict[str, str | None]
"""Each attribute as a Python literal, or None for one that has changed and cannot be written as one."""


class StatefulPolicy:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self._at_first = {name: repr(value) for name, value in vars(policy).items()}

    def state(self) -> PolicyState:
        """What is no literal and has not changed, such as a function, needs no saving."""
        literals = {name: _literal(value) for name, value in vars(self.policy).items()}
        return {
            name: literal
            for name, literal in literals.items()
            if literal is not None or repr(getattr(self.policy, name)) != self._at_first.get(name)
        }

    def resume(self, state: PolicyState) -> None:
        """In a new process, where what was not saved is lost."""
        if lost := next((name for name, literal in state.items() if literal is None), None):
            raise BadInput(
                f"the run cannot be resumed, since a checkpoint cannot hold the attribute {lost!r} of "
                f"{self.policy.label}; keep only numbers, text, and lists, sets and dicts of them, and pass --fresh"
            )
        self.restore(state)

    def restore(self, state: PolicyState) -> None:
        attributes = vars(self.policy)
        for name in [name for name in attributes if name not in state and name not in self._at_first]:
            del attributes[name]
        for name, literal in state.items():
            if literal is not None:
                attributes[name] = _refilled(attributes.get(name), ast.literal_eval(literal))


def _plain(value: object) -> object:
    if isinstance(value, random.Random):
        return value.getstate()
    return dict(value) if isinstance(value, dict) else list(value) if isinstance(value, deque) else value


def _literal(value: object) -> str | None:
    plain = _plain(value)
    with suppress(ValueError, SyntaxError, TypeError):
        if ast.literal_eval(text := repr(plain)) == plain:
            return text
    return None


def _refilled(present: object, saved: object) -> object:
    """A Counter, a defaultdict, a deque or a Random keeps its class."""
    if isinstance(present, random.Random) and isinstance(saved, tuple):
        present.setstate(saved)
    elif isinstance(present, dict) and isinstance(saved, dict):
        present.clear()
        dict.update(present, saved)
    elif isinstance(present, deque) and isinstance(saved, list):
        present.clear()
        present.extend(saved)
    else:
        return saved
    return present
