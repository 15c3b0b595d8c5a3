"""A run's challenges and hunts as tables, for the terminal, the page and the report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypedDict

from ledgehop.core.errors import BadInput
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import Records, Summary
from ledgehop.runner.folder import newest_checkpoint, read_header, traced_hunts
from ledgehop.runner.hunts import HuntScore
from ledgehop.tools.challenges.challenge import Record

__all__ = ["Table", "run_score", "score_lines", "score_tables"]


class Table(TypedDict):
    title: str
    columns: list[str]
    rows: list[list[str]]


def run_score(folder: Path) -> tuple[Records, list[HuntScore]]:
    """As the run ended, or else as far as its checkpoints and its trace have come."""
    with suppress(BadInput):
        summary = read_model(folder / "summary.json", Summary)
        return summary.challenges, summary.hunts
    newest = newest_checkpoint(folder)
    records: Records = {label: {} for label in read_header(folder).challenges}
    return records | (newest.records if newest else {}), traced_hunts(folder).hunts


def score_tables(records: Mapping[str, Record], hunts: Sequence[HuntScore]) -> list[Table]:
    """`records` has each challenge's tables under its label."""
    tables = [
        _table(f"{title} ({label})" if sum(map(bool, records.values())) > 1 else title, rows)
        for label, record in records.items()
        for title, rows in record.items()
    ]
    rows = [{"for": hunt.target, "so far": hunt.figures(), "found": "; ".join(hunt.found) or None} for hunt in hunts]
    return [*tables, _table("Hunts", rows)] if rows else tables


def score_lines(records: Mapping[str, Record], hunts: Sequence[HuntScore]) -> Iterator[str]:
    """Nothing for a run that has neither."""
    if records:
        yield f"Challenges: {', '.join(records)}"
    for table in score_tables(records, hunts):
        yield f"{table['title']}: {len(table['rows']) or 'none'}"
        lines = [table["columns"], *table["rows"]] if table["rows"] else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        yield from (f"  {'  '.join(map(str.ljust, line, widths))}".rstrip() for line in lines)


def _table(title: str, rows: Sequence[Mapping[str, object]]) -> Table:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return {
        "title": title,
        "columns": [column[:1].upper() + column[1:] for column in columns],
        "rows": [["–" if (cell := row.get(column)) is None else str(cell) for column in columns] for row in rows],
    }
