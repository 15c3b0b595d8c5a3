"""A run's splits as a LiveSplit file, in version 1.7.0 of its format."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.core.safekeeping import is_free
from ledgehop.core.user_files import MAX_DATA_BYTES
from ledgehop.runner.files import write_atomically, writing
from ledgehop.watch.report.rivals import Rival
from ledgehop.watch.report.split_times import SplitTimes

_TICKS_PER_SECOND = 10_000_000
"""LiveSplit's times are .NET's."""
_SEAL = b"<!-- Written by ledgehop, which replaces this file only while it matches this SHA-256: "


def write_livesplit(path: Path, run: SplitTimes, rival: Rival | None = None) -> None:
    """Each mission is a segment, and the run is the personal best. A rival adds comparisons."""
    if path.suffix.lower() != ".lss":
        raise BadInput(f"the name of a LiveSplit file ends in .lss, and {path} does not")
    if not run.missions:
        raise BadInput("the run has not ended a mission, so it has no splits to write")
    indent(document := _document(run, rival))
    with writing(path):
        if not (is_free(path) or _is_untouched(path)):
            raise BadInput(f"{path} was not written by ledgehop, or has been changed since; choose another name")
        write_atomically(path, _sealed(tostring(document, "UTF-8", xml_declaration=True) + b"\n"))


def _sealed(body: bytes) -> bytes:
    """LiveSplit drops the comment when it saves a runner's attempts, and any other edit breaks the checksum."""
    return body + _SEAL + hashlib.sha256(body).hexdigest().encode() + b" -->\n"


def _is_untouched(path: Path) -> bool:
    if not path.is_file() or path.stat().st_size > MAX_DATA_BYTES:
        return False
    data = path.read_bytes().removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    return data == _sealed(data.rpartition(_SEAL)[0])


def _document(run: SplitTimes, rival: Rival | None) -> Element:
    """LiveSplit refuses a file that lacks the icon, the names, the offset or the count of attempts."""
    root = Element("Run", version="1.7.0")
    SubElement(root, "GameIcon")
    _add_text(root, "GameName", title(run.header.game))
    _add_text(root, "CategoryName", ", ".join([f"ledgehop, seed {run.header.seed}", *run.header.challenges]))
    SubElement(SubElement(root, "Metadata"), "Platform", usesEmulator="True")
    _add_text(root, "Offset", _time_span(0))
    _add_text(root, "AttemptCount", "0")
    SubElement(root, "AttemptHistory")
    segments, comparisons = SubElement(root, "Segments"), _comparisons(run, rival)
    for mission in run.begun:
        segment = SubElement(segments, "Segment")
        _add_text(segment, "Name", mission)
        SubElement(segment, "Icon")
        times = SubElement(segment, "SplitTimes")
        for name, ends in comparisons.items():
            _set_time(SubElement(times, "SplitTime", name=_plain(name)), ends.get(mission))
        own = run.missions.get(mission)
        _set_time(SubElement(segment, "BestSegmentTime"), None if own is None else _ticks(own.end) - _ticks(own.start))
        SubElement(segment, "SegmentHistory")
    SubElement(root, "AutoSplitterSettings")
    return root


def _comparisons(run: SplitTimes, rival: Rival | None) -> dict[str, dict[str, int]]:
    """In ticks, by mission. A name never begins with a folder's, which could be one that LiveSplit reserves."""
    comparisons = {"Personal Best": {name: _ticks(segment.end) for name, segment in run.missions.items()}}
    if rival is not None:
        picks: dict[str, Callable[[Iterable[int]], float]] = (
            {"Run": min} if rival.batch_size is None else {"Median of": median, "Best of": min}
        )
        moved = rival.out_of_order(run)  # a comparison's times must not go backwards
        for label, pick in picks.items():
            comparisons[f"{label} {rival.name}"] = {
                name: _ticks(pick(each.end for each in segments))
                for name, segments in rival.missions.items()
                if name not in moved
            }
    return comparisons


def _add_text(parent: Element, tag: str, text: str) -> None:
    SubElement(parent, tag).text = _plain(text)


def _plain(text: str) -> str:
    """XML has no way to write most control characters, and ElementTree lets them through."""
    return "".join(character if character.isprintable() else " " for character in text)


def _set_time(element: Element, ticks: int | None) -> None:
    """On a console, frames pass in real time. LiveSplit shows only one of the two, and real time at first."""
    if ticks is not None:
        for method in ("RealTime", "GameTime"):
            _add_text(element, method, _time_span(ticks))


def _ticks(frames: float) -> int:
    return round(frames * _TICKS_PER_SECOND / FRAMES_PER_SECOND)


def _time_span(ticks: int) -> str:
    seconds, fraction = divmod(ticks, _TICKS_PER_SECOND)
    days, hours = divmod(seconds // 3600, 24)
    return f"{f'{days}.' if days else ''}{hours:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{fraction:07}"
