"""What a file marks as open, and the plain file that each setting of it makes.

It works on the source, so that the file which was measured is the very file that is handed over, comments and all.
"""

import ast
import inspect
import math
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import count, islice, permutations, product, takewhile
from pathlib import Path
from typing import Any

from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from ledgehop.core.errors import BadInput
from ledgehop.lab.spans import ParsedSource
from ledgehop.missions import tunable
from ledgehop.missions.loading import read_source

__all__ = ["NO_MARKS", "SearchSpace", "Setting"]

NO_MARKS = f"marks nothing as open; use {', '.join(tunable.__all__)} from ledgehop.missions, or pass --model"

Setting = Mapping[str, Any]
"""A value for each of `SearchSpace.distributions`."""

_MARKS: list[Callable[..., object]] = [getattr(tunable, name) for name in tunable.__all__]
_ATOMS = (ast.Constant, ast.Name, ast.Call, ast.Attribute, ast.List, ast.Dict, ast.Subscript, ast.Starred)
_DIGITS = 4
_MOST_PARAMETERS = 200


@dataclass(frozen=True)
class _Mark:
    kind: Callable[..., object]
    name: str
    entries: tuple[ast.expr, ...]
    """The options, goals or missions, as they are written."""
    parameters: Mapping[str, tuple[BaseDistribution, Any]]
    """Each with its default."""

    def picked(self, setting: Setting) -> list[ast.expr]:
        if self.kind is tunable.choice:
            return [self.entries[list(map(ast.unparse, self.entries)).index(setting[self.name])]]
        if self.kind is tunable.maybe:
            return list(self.entries) if setting[self.name] else []
        places = [setting[parameter] for parameter in self.parameters]
        return [self.entries[at] for at in sorted(range(len(places)), key=places.__getitem__)]

    def settings(self) -> Iterator[Setting]:
        """All that differ, without end for a number that has no step."""
        if self.kind is tunable.any_order:
            for places in permutations(default for _, default in self.parameters.values()):
                yield dict(zip(self.parameters, places, strict=True))
            return
        span, default = self.parameters[self.name]
        if isinstance(span, CategoricalDistribution):
            yield from ({self.name: each} for each in span.choices)
        elif isinstance(span, IntDistribution | FloatDistribution):
            for steps in range(round((span.high - span.low) / span.step) + 1) if span.step else count():
                value = min(span.low + steps * (span.step or 0), span.high)
                yield {self.name: default if math.isclose(value, default) else value}

    def number(self, setting: Setting) -> str:
        [(_, default)], value = self.parameters.values(), setting[self.name]
        return repr(value if value == default or isinstance(value, int) else float(f"{value:.{_DIGITS}g}"))


def _string(node: ast.expr) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


class SearchSpace:
    def __init__(self, path: Path, namespace: Mapping[str, Any]) -> None:
        """`namespace` is what running the file defines."""
        self.path, self._namespace = path, dict(namespace)
        parsed = ParsedSource(read_source(path))
        self._source, self._tree, self._span = parsed.data, parsed.tree, parsed.span
        calls = sorted((node for node in ast.walk(self._tree) if isinstance(node, ast.Call)), key=self._span)
        self._marks: dict[ast.AST, _Mark] = {call: mark for call in calls if (mark := self._read(call)) is not None}
        names = [mark.name for mark in self._marks.values()]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise BadInput(f"{path} has two marks named {twice!r}")
        parameters = {name: parameter for mark in self._marks.values() for name, parameter in mark.parameters.items()}
        if len(parameters) > _MOST_PARAMETERS:
            raise BadInput(f"{path} leaves too much open (the limit is {_MOST_PARAMETERS} values)")
        self.distributions = {name: distribution for name, (distribution, _) in parameters.items()}
        self.defaults: Setting = {name: default for name, (_, default) in parameters.items()}

    def plain(self, setting: Setting) -> str:
        """The file's source with no marks."""
        return self._rewritten(self._tree, (0, len(self._source)), setting)

    def opening(self) -> str:
        """The mission as far as no mark can change it."""
        fixed = len(list(takewhile(self._is_fixed, self.entries("GOALS"))))
        return f"{self.plain(self.defaults)}\nGOALS = GOALS[:{fixed}]\n"

    def entries(self, variable: str) -> list[ast.expr]:
        """Those of a list, if it is written out in one place and all the file's marks stand in it."""
        uses = [node for node in ast.walk(self._tree) if isinstance(node, ast.Name) and node.id == variable]
        for statement in self._tree.body:
            match statement:
                case ast.Assign([target], ast.List(entries) | ast.Tuple(entries)) if uses == [target]:
                    if self._marks.keys() <= set(ast.walk(statement)):
                        return entries
        return []

    def values(self, entry: ast.expr, setting: Setting) -> list[object]:
        """What an entry puts into its list."""
        return list(eval(f"[{self._text(entry, setting)}]", self._namespace))

    def parameters_in(self, entry: ast.expr) -> list[str]:
        return [name for node in ast.walk(entry) if node in self._marks for name in self._marks[node].parameters]

    def alternatives(self, parameters: Collection[str], most: int) -> list[Setting] | None:
        """Every setting of these parameters but the defaults. None if there are more than so many."""
        marks = (mark for mark in self._marks.values() if mark.parameters.keys() <= set(parameters))
        choices = [list(islice(mark.settings(), most + 2)) for mark in marks]
        if math.prod(map(len, choices)) > most + 1:
            return None
        settings = ({name: value for part in parts for name, value in part.items()} for parts in product(*choices))
        return [setting for setting in settings if not setting.items() <= self.defaults.items()]

    def offered_texts(self) -> list[str]:
        """The strings that marks choose among, leave out or put in order."""
        entries = (entry for mark in self._marks.values() for entry in mark.entries)
        members = (
            each for entry in entries for each in (entry.elts if isinstance(entry, ast.List | ast.Tuple) else [entry])
        )
        return [text for each in members if (text := _string(each)) is not None]

    def describe(self, setting: Setting) -> dict[str, str]:
        """In words, the value of each mark that the setting covers."""
        covered = (mark for mark in self._marks.values() if mark.parameters.keys() <= setting.keys())
        return {mark.name: self._words(mark, setting) for mark in covered}

    def _words(self, mark: _Mark, setting: Setting) -> str:
        if mark.kind is tunable.number:
            return mark.number(setting)
        if mark.kind is tunable.any_order:
            return ", ".join(_string(entry) or str(mark.entries.index(entry) + 1) for entry in mark.picked(setting))
        return str(setting[mark.name]) if mark.kind is tunable.choice else "yes" if setting[mark.name] else "no"

    def _is_fixed(self, goal: ast.expr) -> bool:
        return not isinstance(goal, ast.Starred) and self._marks.keys().isdisjoint(ast.walk(goal))

    def _lookup(self, node: ast.expr) -> object:
        if isinstance(node, ast.Attribute):
            return getattr(owner, node.attr, None) if inspect.ismodule(owner := self._lookup(node.value)) else None
        return self._namespace.get(node.id) if isinstance(node, ast.Name) else None

    def _read(self, call: ast.Call) -> _Mark | None:
        if not (found := [mark for mark in _MARKS if mark is self._lookup(call.func)]):
            return None
        [kind] = found
        try:
            written = inspect.signature(kind).bind(
                *call.args, **{each.arg or "**": each.value for each in call.keywords}
            )
            return self._mark(kind, written.arguments)
        except Exception as error:  # what is evaluated is the user's code
            cause = "its name and bounds must be constants" if isinstance(error, NameError) else error
            raise BadInput(f"{self.path}, line {call.lineno}: cannot tune this {kind.__name__}: {cause}") from None

    def _mark(self, kind: Callable[..., object], written: Mapping[str, Any]) -> _Mark:
        def value(argument: str, otherwise: object = None) -> Any:
            if argument not in written:
                return otherwise
            if isinstance(written[argument], ast.Starred):
                raise BadInput("its arguments must be written out")
            return eval(ast.unparse(written[argument]), self._namespace)

        name, entries = value("name"), written.get("entries", ())
        parameters: dict[str, tuple[BaseDistribution, Any]]
        if kind is tunable.number:
            default, low, high, step = map(value, ("default", "low", "high", "step"))
            whole = all(isinstance(each, int) for each in (default, low, high, step or 1))
            span = IntDistribution(low, high, step=step or 1) if whole else FloatDistribution(low, high, step=step)
            parameters = {name: (span, tunable.number(name, default, low, high, step=step))}
        elif kind is tunable.choice:
            entries = (written["default"], *written.get("others", ()))
            if any(isinstance(entry, ast.Starred) for entry in entries):
                raise BadInput("its options must be written out")
            labels = list(dict.fromkeys(map(ast.unparse, entries)))
            parameters = {name: (CategoricalDistribution(labels), labels[0])}
        elif kind is tunable.maybe:
            parameters = {name: (CategoricalDistribution([True, False]), bool(value("default", True)))}
        else:  # each goal gets a place on a line, so that near settings are near orders
            if len(entries) < 2:
                raise BadInput("it needs two or more goals or missions, written out")
            line = FloatDistribution(0, len(entries))
            parameters = {f"{name}[{at + 1}]": (line, at + 0.5) for at in range(len(entries))}
        return _Mark(kind, name, entries, parameters)

    def _text(self, node: ast.expr, setting: Setting) -> str:
        own = self._replacement(node, setting)
        text = self._rewritten(node, self._span(node), setting) if own is None else own
        return text if isinstance(node, _ATOMS) else f"({text})"

    def _rewritten(self, node: ast.AST, span: tuple[int, int], setting: Setting) -> str:
        text, (at, end) = b"", span
        for (first, last), replacement in sorted(self._replacements(node, setting)):
            text, at = text + self._source[at:first] + replacement.encode(), last
            if not replacement:  # its comma goes with it, and its line if that is left blank
                at += len(re.match(rb"(\s*,)? *", self._source[at:end])[0])  # type: ignore[index]
                if self._source[at : at + 1] == b"\n" and text.rstrip(b" \t")[-1:] in (b"\n", b""):
                    text, at = text.rstrip(b" \t"), at + 1
        return (text + self._source[at:end]).decode()

    def _replacements(self, node: ast.AST, setting: Setting) -> Iterator[tuple[tuple[int, int], str]]:
        for child in ast.iter_child_nodes(node):
            if (replacement := self._replacement(child, setting)) is not None:
                yield self._span(child), replacement
            else:
                yield from self._replacements(child, setting)

    def _replacement(self, node: ast.AST, setting: Setting) -> str | None:
        if isinstance(node, ast.ImportFrom) and node in self._tree.body:
            return self._import_without_marks(node)
        starred = isinstance(node, ast.Starred)
        if (mark := self._marks.get(node.value if isinstance(node, ast.Starred) else node)) is None:
            return None
        if mark.kind in (tunable.number, tunable.choice):
            if starred:
                return None
            return mark.number(setting) if mark.kind is tunable.number else self._text(mark.picked(setting)[0], setting)
        goals = filter(None, (self._moved(entry, node, setting) for entry in mark.picked(setting)))
        if not starred:
            return f"[{', '.join(goals)}]"
        return (f",\n{indent}" if (indent := self._indent(node)) else ", ").join(goals)

    def _moved(self, entry: ast.expr, place: ast.AST, setting: Setting) -> str:
        """An entry's text, with its later lines indented as suits its new place."""
        text, old, new = self._text(entry, setting), self._indent(entry), self._indent(place)
        long_texts = (
            each for each in ast.walk(entry) if isinstance(each, ast.Constant) and each.lineno != each.end_lineno
        )
        return text.replace(f"\n{old}", f"\n{new}") if old and new and not any(long_texts) else text

    def _indent(self, node: ast.AST) -> str:
        """Empty unless it begins its line."""
        before = self._source[: self._span(node)[0]].rpartition(b"\n")[2].decode()
        return before if before.isspace() else ""

    def _import_without_marks(self, statement: ast.ImportFrom) -> str | None:
        """None if it imports no mark."""
        kept = [each for each in statement.names if not self._is_spent(each.asname or each.name)]
        if len(kept) == len(statement.names):
            return None
        return ast.unparse(ast.ImportFrom(statement.module, kept, statement.level)) if kept else ""

    def _is_spent(self, name: str) -> bool:
        """A mark that is only ever called."""
        calls = {call.func for call in self._marks if isinstance(call, ast.Call)}
        uses = (node for node in ast.walk(self._tree) if isinstance(node, ast.Name) and node.id == name)
        return any(self._namespace.get(name) is mark for mark in _MARKS) and calls.issuperset(uses)
