"""A value as text that is the same in every process, for what a resumed run has to recognise."""

import re

from ledgehop.core.logic import Condition

__all__ = ["stable_repr"]


def stable_repr(value: object) -> str:
    if isinstance(value, set | frozenset):
        return f"{{{', '.join(sorted(map(stable_repr, value)))}}}"
    return re.sub(r" at 0x[0-9a-fA-F]+", "", str(value) if isinstance(value, Condition) else repr(value))
