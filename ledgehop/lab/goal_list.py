"""A mission's `GOALS` as entries that can be dropped, moved, added and given other values.

The rest of the file stays as it is, and each entry takes its comments along.
"""

import ast
import inspect
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from itertools import islice, pairwise
from tokenize import COMMENT, generate_tokens
from typing import Any, NamedTuple, Self

from ledgehop.core.errors import BadInput
from ledgehop.goals import ChainGoal, Goal, NewGameGoal, StarterGoal
from ledgehop.goals.chains import unchained
from ledgehop.lab.aims import is_built_in, which_are_aims
from ledgehop.lab.spans import ParsedSource
from ledgehop.missions import Mission
from ledgehop.missions.loading import faults_in, mission_in, read_source
from ledgehop.missions.storylines import SourceFile
from ledgehop.runner.steps import Step, steps_of

__all__ = ["MOST_ENTRIES", "Entry", "GoalList", "Value"]

MOST_ENTRIES = 100

_WAYS = ("chance", "heal_threshold", "grinding_map")
"""Arguments that say how a goal is reached, and so are open in an aim too."""
_WANTS = ("level", "quantity", "city")
_KEEP = re.compile(r"#\s*keep\b", re.IGNORECASE)


class Value(NamedTuple):
    """An argument that may be changed, and its place in its entry's text."""

    owner: object
    """The goal or the condition."""
    argument: str
    now: object
    span: tuple[int, int]
    lead: str = ""
    """What is written before it, if the entry has left it out so far."""
    item: object = None
    """In a table of supplies, what it is the quantity of."""


@dataclass(frozen=True, eq=False)
class Entry:
    text: str
    goals: Sequence[Goal]
    """Several, or none, if it begins with a star."""
    aims: Sequence[bool]
    """For each step of its goals, whether the mission is for it."""
    above: Sequence[str] = ()
    beside: str = ""
    """With `above`, its comments."""

    @property
    def is_aim(self) -> bool:
        return any(self.aims)

    @cached_property
    def one_line(self) -> str:
        return ast.unparse(_parsed(self.text)[1])


@dataclass(frozen=True)
class GoalList:
    file: SourceFile
    entries: Sequence[Entry]
    around: tuple[str, str, str]
    """The source up to where imports can be added, from there to the list, and after the list."""
    last_comments: Sequence[str]
    imports: Mapping[str, str]
    """The module of each name that added entries need."""

    @classmethod
    def read(cls, file: SourceFile, source: str) -> Self:
        """`source` is the file's, without marks."""
        parsed, wanted = ParsedSource(source), mission_in(file.namespace, str(file.path)).goals
        refusal = BadInput(f"{file.path}: a model can change GOALS only if it is one list, written out in one place")
        if (found := _assignment(parsed.tree)) is None:
            raise refusal
        statement, display = found
        if len(display.elts) > MOST_ENTRIES:
            raise BadInput(f"{file.path} has too many goals to show to a model (the limit is {MOST_ENTRIES})")
        begin, (start, end) = _after_imports(parsed, statement), parsed.span(display)
        edges = [start, *(edge for node in display.elts for edge in parsed.span(node)), end]
        texts = [parsed.between(*parsed.span(node)) for node in display.elts]
        gaps = [_comments(parsed.between(*pair)) for pair in zip(edges[::2], edges[1::2], strict=True)]
        gaps[0] = ["", *filter(None, gaps[0])]
        held = [_evaluated(text, file, {}) for text in texts]
        if [goal.key() for goals in held for goal in goals] != [goal.key() for goal in wanted]:
            raise refusal
        flags, entries = iter(which_are_aims(list(unchained(wanted)))), []
        kept = _marked_to_keep(file)
        for text, goals, (_, *above), (beside, *_) in zip(texts, held, gaps, gaps[1:], strict=False):
            steps = len(list(unchained(goals)))
            is_kept = sum(islice(kept, steps)) > 0
            if is_kept and not _KEEP.search(text + beside):  # it stood inside a mark, or on a line that is now split
                beside = f"{beside}  # keep".strip()
            aims = [flag or is_kept for flag in islice(flags, steps)]
            entries.append(Entry(text, goals, aims, above, beside))
        around = parsed.between(0, begin), parsed.between(begin, start), parsed.between(end)
        return cls(file, entries, around, gaps[-1][1:], {})

    @property
    def source(self) -> str:
        head, rest, after = self.around
        imports = "".join(f"from {module} import {name}\n" for name, module in sorted(self.imports.items()))
        lines = [line for each in self.entries for line in (*each.above, f"{each.text},  {each.beside}".rstrip())]
        body = "".join(f"    {line}\n" if line else "\n" for line in (*lines, *self.last_comments))
        return f"{head}{imports}{rest}[\n{body}]{after}"

    @property
    def mission(self) -> Mission:
        whole = mission_in(self.file.namespace, str(self.file.path))
        return whole.with_goals(goal for entry in self.entries for goal in entry.goals)

    @property
    def opening(self) -> int:
        """How many entries it takes to begin the game. Nothing can go before them."""
        begins = (any(isinstance(goal, NewGameGoal | StarterGoal) for goal in unchained(e.goals)) for e in self.entries)
        return max((at for at, flag in enumerate(begins, 1) if flag), default=0)

    def steps(self) -> Iterator[tuple[Step, Entry, bool]]:
        """As a run plays them, each with its entry, and whether it is an aim."""
        mission, places = self.mission, [(entry, flag) for entry in self.entries for flag in entry.aims]
        for step, place in zip(steps_of(mission.goals, mission.name), places, strict=True):
            yield step, *place

    def values(self, entry: Entry) -> list[Value]:
        parsed, node = _parsed(entry.text)
        if isinstance(chain := next(iter(entry.goals), None), ChainGoal) and self._makes(node, chain):
            calls = node.args if isinstance(node, ast.Call) and len(node.args) == len(chain.steps) else []
            parts = zip(calls, chain.steps, entry.aims, strict=False)
        else:
            parts = zip([node], entry.goals, entry.aims, strict=False)
        return [value for call, goal, aim in parts for value in self._values(parsed, call, goal, aim=aim)]

    def with_value(self, entry: Entry, value: Value, new: float | str) -> Entry:
        (parsed, _), (start, end) = _parsed(entry.text), value.span
        text = f"{parsed.between(0, start)}{value.lead}{new!r}{parsed.between(end)}"[1:-1]
        return replace(entry, text=text, goals=_evaluated(text, self.file, self.imports))

    def importing(self, imports: Mapping[str, str]) -> Self:
        known = self.file.namespace
        for name, module in imports.items():
            if name in known and known[name] is not _imported(name, module):
                raise BadInput(f"the file has a {name} of its own, so that goal cannot be added")
        return replace(self, imports={**self.imports, **{n: m for n, m in imports.items() if not self._has(n)}})

    def _has(self, name: str) -> bool:
        """Whether the file imports it ahead of the list. If in doubt, a second import does no harm."""
        statements = (each for each in ast.parse(self.around[0]).body if isinstance(each, ast.ImportFrom))
        return any((each.asname or each.name) == name for statement in statements for each in statement.names)

    def _makes(self, node: ast.expr, made: object) -> bool:
        """Whether it is a plain call of that object's class, and the class is one of ledgehop's."""
        if not isinstance(node, ast.Call) or not is_built_in(made):
            return False
        spread = any(isinstance(each, ast.Starred) for each in node.args) or not all(k.arg for k in node.keywords)
        return not spread and eval(ast.unparse(node.func), _names(self.file, self.imports)) is type(made)

    def _values(self, parsed: ParsedSource, call: ast.expr, owner: Any, *, aim: bool) -> Iterator[Value]:
        if not isinstance(call, ast.Call) or not self._makes(call, owner):
            return
        signature = inspect.signature(type(owner))
        written = signature.bind(*call.args, **{str(each.arg): each.value for each in call.keywords}).arguments
        closing, commas = parsed.span(call)[1] - 1, bool(written)
        last = max((parsed.span(each)[1] for each in (*call.args, *call.keywords)), default=closing)
        for name in signature.parameters:
            node, now = written.get(name), getattr(owner, name, None)
            if name in _WAYS or (name in _WANTS and not aim):
                if node is not None:
                    yield Value(owner, name, now, parsed.span(node))
                elif b")" not in parsed.data[last:closing]:  # or the last argument has brackets of its own
                    yield Value(owner, name, now, (last, last), f"{', ' * commas}{name}=")
            elif name == "condition" and node is not None and not aim:
                yield from self._values(parsed, node, now, aim=False)
            elif isinstance(node, ast.Dict) and not aim and all(node.keys) and len(node.keys) == len(now or ()):
                for (item, count), each in zip(owner.items.items(), node.values, strict=True):
                    yield Value(owner, "quantity", count, parsed.span(each), item=item)


def _marked_to_keep(file: SourceFile) -> Iterator[bool]:
    """For each step, whether its entry has `# keep` on any of its lines. Taking the marks out may lose a comment."""
    parsed = ParsedSource(source := read_source(file.path))
    comments = (token for token in generate_tokens(io.StringIO(source).readline) if token.type == COMMENT)
    lines = {token.start[0] for token in comments if _KEEP.search(token.string)}
    for node in found[1].elts if (found := _assignment(parsed.tree)) else ():
        is_kept = not lines.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1))
        yield from (is_kept for _ in unchained(_evaluated(parsed.between(*parsed.span(node)), file, {})))


def _assignment(tree: ast.Module) -> tuple[ast.stmt, ast.List | ast.Tuple] | None:
    for statement in reversed(tree.body):
        match statement:
            case ast.Assign([ast.Name("GOALS")], value) | ast.AnnAssign(ast.Name("GOALS"), _, value):
                return (statement, value) if isinstance(value, ast.List | ast.Tuple) else None
    return None


def _after_imports(parsed: ParsedSource, statement: ast.stmt) -> int:
    """The start of the line after the last import ahead of the statement, or else of the statement."""
    for each, following in reversed(list(pairwise(parsed.tree.body[: parsed.tree.body.index(statement) + 1]))):
        if isinstance(each, ast.Import | ast.ImportFrom) and following.lineno > (each.end_lineno or 0):
            return parsed.data.index(b"\n", parsed.span(each)[1]) + 1
    return parsed.span(statement)[0]


def _comments(gap: str) -> list[str]:
    """One for each line between two entries, which is empty if the line has none."""
    lines = ["".join(line.partition("#")[1:]).rstrip() for line in gap.split("\n")]
    return lines[:-1] or [""]


def _parsed(text: str) -> tuple[ParsedSource, ast.expr]:
    parsed: Any = ParsedSource(f"[{text}]")
    return parsed, parsed.tree.body[0].value.elts[0]


def _imported(name: str, module: str) -> object:
    return getattr(import_module(module), name)


def _names(file: SourceFile, imports: Mapping[str, str]) -> dict[str, Any]:
    return {**file.namespace, **{name: _imported(name, module) for name, module in imports.items()}}


def _evaluated(text: str, file: SourceFile, imports: Mapping[str, str]) -> list[Goal]:
    """The text is the user's own, or what ledgehop wrote around literals."""
    with faults_in(file.path):
        return list(eval(f"[{text}]", _names(file, imports)))
