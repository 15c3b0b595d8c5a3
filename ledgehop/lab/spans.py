"""Where the parts of a syntax tree lie in its source."""

import ast
from itertools import accumulate
from typing import Any

__all__ = ["ParsedSource"]


class ParsedSource:
    def __init__(self, source: str) -> None:
        self.tree = ast.parse(source)
        self.data = source.encode()  # the parser counts columns in bytes
        self._lines = [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    def span(self, node: Any) -> tuple[int, int]:
        return self._lines[node.lineno - 1] + node.col_offset, self._lines[node.end_lineno - 1] + node.end_col_offset

    def between(self, start: int, end: int | None = None) -> str:
        return self.data[start:end].decode()
