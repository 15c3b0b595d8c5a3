"""The edits that a model may make to a list of goals: as a schema, in words, and carried out.

An answer only picks among the options and numbers of the schema. Nothing that a model writes becomes source.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from textwrap import shorten
from typing import NamedTuple

from ledgehop import goals
from ledgehop.agents.mission_file import written
from ledgehop.agents.schemas import Json, number, one_of, record
from ledgehop.core.names import fold, title
from ledgehop.lab.goal_list import MOST_ENTRIES, Entry, GoalList, Value
from ledgehop.tools.gamedata.catalog import Catalog

__all__ = ["MissionEdits"]

_MOST_BOUGHT, _LEAST_PERCENT, _MOST_PERCENT = 20, 5, 99
_SHARES = ("chance", "heal_threshold")
_LONGEST_ENTRY = 140


class _Edit(NamedTuple):
    name: str
    blanks: Json
    words: Callable[[Json], str]
    """By the goals themselves, since their numbers change."""
    apply: Callable[[Json], GoalList]


class MissionEdits:
    """A small model likes to copy what it is shown, so the schema leaves out the values that stand already."""

    def __init__(self, listed: GoalList, catalog: Catalog, top_level: int, tried: Container[str] = ()) -> None:
        """`tried` has the words of edits that are not to be offered again."""
        self._listed, self._catalog, self._top = listed, catalog, top_level
        self._places = {f"goal {at}": entry for at, entry in enumerate(listed.entries, 1) if at > listed.opening}
        self._own: dict[Entry, list[str]] = defaultdict(list)
        self._edits: dict[str, _Edit] = {}
        for place, entry in self._places.items():
            own = [*self._drops(entry), *self._changes(entry)]
            for edit in (*own, *self._moves(entry), *self._additions(entry)):
                if (left := _without(edit, tried)) is not None:
                    self._edits[f"{place}: {edit.name}"] = left
                    self._own[entry] += [edit.name] * (edit in own)

    @property
    def schema(self) -> Json:
        alike = defaultdict(list)
        for label, edit in self._edits.items():
            alike[repr(edit.blanks)].append(label)
        return {"anyOf": [record(do=one_of(labels), **self._edits[labels[0]].blanks) for labels in alike.values()]}

    def menu(self) -> Iterator[str]:
        """The mission with its edits. A server holds the model to the schema, but does not show it."""
        for at, entry in enumerate(self._listed.entries, 1):
            yield f"goal {at}: {_shown(entry)}" + f" - edits: {', '.join(self._own[entry])}" * bool(self._own[entry])
        yield 'To lower, raise or change, give the new value as "to". A chance or a threshold is in percent.'
        yield 'Any goal can also move ("before" another goal), or get a new goal ahead of it:'
        yield 'heal first ("city"), buy first ("item", "quantity"), train first ("level").'

    def words(self, answer: Json) -> str:
        return self._edits[answer["do"]].words(answer)

    def applied(self, answer: Json) -> GoalList:
        """The answer fits the schema."""
        return self._edits[answer["do"]].apply(answer)

    def _with(self, entry: Entry, *in_its_place: Entry) -> GoalList:
        entries = [new for each in self._listed.entries for new in (in_its_place if each is entry else [each])]
        return replace(self._listed, entries=entries)

    def _drops(self, entry: Entry) -> Iterator[_Edit]:
        if not entry.is_aim:
            yield _Edit("drop", {}, lambda _: f"drop {_shown(entry)}", lambda _: self._with(entry))

    def _moves(self, entry: Entry) -> Iterator[_Edit]:
        def words(answer: Json) -> str:
            return f"move {_shown(entry)} before {_shown(self._places[answer['before']])}"

        def apply(answer: Json) -> GoalList:
            entries = [each for each in self._listed.entries if each is not entry]
            if (following := self._places[answer["before"]]) is entry:
                return self._listed
            entries.insert(entries.index(following), entry)
            return replace(self._listed, entries=entries)

        if len(self._places) > 1:
            yield _Edit("move", {"before": one_of(self._places)}, words, apply)

    def _additions(self, entry: Entry) -> Iterator[_Edit]:
        """A goal in a user's file is permission for what it names, so none is offered that would spend a TM."""

        def addition(name: str, build: Callable[[Json], goals.Goal], **blanks: Json) -> _Edit:
            def apply(answer: Json) -> GoalList:
                code = written(goal := build(answer))
                return self._with(entry, Entry(code.source, [goal], [False]), entry).importing(code.imports)

            return _Edit(name, blanks, lambda a: f"add {written(build(a)).source} before {_shown(entry)}", apply)

        if len(self._listed.entries) < MOST_ENTRIES:
            wares = one_of(item for stock in self._catalog.stock.values() for item in stock)
            cities, quantity = one_of(map(title, self._catalog.names["center"])), number(1, _MOST_BOUGHT)
            yield addition("heal first", lambda a: goals.HealGoal(a["city"]), city=cities)
            yield addition(
                "buy first", lambda a: goals.SuppliesGoal({a["item"]: a["quantity"]}), item=wares, quantity=quantity
            )
            yield addition(
                "train first",
                lambda a: goals.TrainGoal(goals.MinLevelCondition(0, a["level"])),
                level=number(2, self._top),
            )

    def _changes(self, entry: Entry) -> Iterator[_Edit]:
        seen = Counter[str]()
        for value in self._listed.values(entry):
            seen[name := value.argument if value.item is None else str(value.item)] += 1
            for verb, blank in self._blanks(value).items():  # a chain may have two values of one name
                yield self._change(entry, value, f"{verb} {name}{f' {seen[name]}' * (seen[name] > 1)}", blank)

    def _change(self, entry: Entry, value: Value, name: str, blank: Json) -> _Edit:
        def new(answer: Json) -> int | float | str:
            given: int | str = answer["to"]
            return int(given) / 100 if value.argument in _SHARES else given

        def apply(answer: Json) -> GoalList:
            return self._with(entry, self._listed.with_value(entry, value, new(answer)))

        return _Edit(name, {"to": blank}, lambda answer: f"{name} to {new(answer)} in {_shown(entry)}", apply)

    def _blanks(self, value: Value) -> dict[str, Json]:
        if value.argument in ("city", "grinding_map"):
            cities = self._catalog.names["center" if isinstance(value.owner, goals.HealGoal) else "mart"]
            names = cities if value.argument == "city" else self._catalog.wild
            return {"change": one_of(title(name) for name in names if fold(name) != fold(str(value.now)))}
        if not isinstance(value.now, int | float):
            return {}
        now, least, most = round(value.now * 100), _LEAST_PERCENT, _MOST_PERCENT
        if value.argument not in _SHARES:
            now, least, most = int(value.now), *((2, self._top) if value.argument == "level" else (1, _MOST_BOUGHT))
        spans = {"lower": (least, now - 1), "raise": (now + 1, most)}
        return {verb: number(*span) for verb, span in spans.items() if span[0] <= span[1]}


def _without(edit: _Edit, tried: Container[str]) -> _Edit | None:
    """None if nothing is left of it. A range of numbers stays whole."""
    match list(edit.blanks.items()):
        case []:
            return None if edit.words({}) in tried else edit
        case [(name, {"enum": options})]:
            left = [option for option in options if edit.words({name: option}) not in tried]
            edit = edit._replace(blanks={name: one_of(left)})
    return edit if all(blank.get("enum", True) for blank in edit.blanks.values()) else None


def _shown(entry: Entry) -> str:
    return shorten(entry.one_line, _LONGEST_ENTRY, placeholder=" ...")
