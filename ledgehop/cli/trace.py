"""`ledgehop trace`."""

import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from json import dumps
from typing import Annotated

import typer

from ledgehop.cli.exits import discard_output, printable
from ledgehop.cli.options import Run
from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex
from ledgehop.watch.findings import Finding, loops, repeated_failures
from ledgehop.watch.history import History, Moment, parse_frame
from ledgehop.watch.wording import KINDS, describe

_FINDINGS_SHOWN = 10


def trace(
    run: Run,
    goal: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A mission, or any part of a goal's name.")
    ] = None,
    kind: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Such as turn, text or blackout.")] = None,
    maps: Annotated[list[str] | None, typer.Option("--map", metavar="NAME", help="Where it happened.")] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="WHEN", help="A frame, or a game time such as 1:02:03.")
    ] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="WHEN", help="Likewise, and included.")] = None,
    frame: Annotated[str | None, typer.Option(metavar="N|A-B", help="One frame, or short for --from A --to B.")] = None,
    summary: Annotated[bool, typer.Option("--summary", help="Only the counts, loops and repeated failures.")] = False,
    json: Annotated[bool, typer.Option("--json", help="Only the events, as the trace has them.")] = False,
) -> None:
    """List a run's events, and sum up its loops and repeated failures."""
    if summary and json:
        raise BadInput("--summary and --json do not go together")
    frames = _frames(start, end, frame)
    history = History(run)
    if not history.moments:
        raise BadInput(f"{history.folder} has no events: its trace.jsonl is missing, empty or damaged")
    moments = [moment for moment in history.moments if moment.frame in frames and moment.kind != "trace"]
    if goal:
        goals = {key for words in goal for key in history.goals_named(words)}
        moments = [moment for moment in moments if moment.goal in goals]
    if maps:
        places = _chosen("map", maps, [moment.map for moment in history.moments if moment.map])
        moments = [moment for moment in moments if moment.map in places]
    if kind:
        kinds = _chosen("kind of event", kind, [*KINDS, *(moment.kind for moment in history.moments)])
        moments = [moment for moment in moments if moment.kind in kinds]

    for note in history.notes:
        print(note, file=sys.stderr)
    if json:
        _write(dumps(moment.event, separators=(",", ":")) for moment in moments)
    else:
        _write([*([] if summary or not moments else [*map(_line, moments), ""]), *_summary(moments)])


def _write(lines: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(f"{line if line.isprintable() else printable(line)}\n" for line in lines)
        sys.stdout.flush()
    except BrokenPipeError:  # `| head` has seen enough
        discard_output(sys.stdout)


def _frames(start: str | None, end: str | None, frame: str | None) -> range:
    if frame is not None:
        if start is not None or end is not None:
            raise BadInput("--frame stands for --from and --to; give one or the other")
        ends = re.split(r"(?<=\d)\s*(?:-|–|\.\.)", frame, maxsplit=1)
        start, end = ends[0], ends[-1] or None
    first, last = 0 if start is None else parse_frame(start), sys.maxsize if end is None else parse_frame(end)
    if first > last:
        raise BadInput(f"the frames run backwards, from {first:,} to {last:,}")
    return range(first, last + 1)


def _chosen(noun: str, given: list[str], known: list[str]) -> set[str]:
    index = NameIndex(noun, {name: name for name in known}, where=" in this run")
    return {index[name] for names in given for name in names.split(",")}


def _line(moment: Moment) -> str:
    undone = " (taken back)" * moment.undone
    return f"{game_time(moment.frame)} {moment.frame:>8}  {moment.kind:<14} {describe(moment.event)}{undone}".rstrip()


def _summary(moments: Sequence[Moment]) -> Iterator[str]:
    if not moments:
        yield "No event matches."
        return
    counts = ", ".join(f"{count:,} {kind}" for kind, count in Counter(each.kind for each in moments).most_common())
    yield f"{len(moments):,} event{'s' * (len(moments) > 1)}: {counts}."
    yield from _findings("Repeated failures", repeated_failures(moments))
    yield from _findings("Loops", loops(moments))


def _findings(heading: str, found: Sequence[Finding]) -> Iterator[str]:
    yield f"{heading}:{'' if found else ' none.'}"
    for each in found[:_FINDINGS_SHOWN]:
        span = f"from {game_time(each.first)} to {game_time(each.last)}"
        yield f"  {each.times} times {span}, in {each.goal or 'no goal'}"
        yield f"    {each.what}"
    if len(found) > _FINDINGS_SHOWN:
        yield f"  and {len(found) - _FINDINGS_SHOWN} lesser ones; narrow the filters to see them"
