"""Writing what was tuned: never over a file of the user's."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import delete, is_free, prune, set_aside
from ledgehop.core.user_files import read_model
from ledgehop.lab.inputs import digest
from ledgehop.lab.stages import write_files
from ledgehop.runner.files import writing
from ledgehop.runner.ownership import write_source

__all__ = ["require_room_for_mission", "require_room_for_storyline", "write_mission", "write_storyline"]

_MAKER = "# Written by `ledgehop tune`"
_HEADING = f"{_MAKER}. If you edit this file, the next tuning keeps it under another name.\n"
_RECORD, _INDEX = "tuned.json", "__init__.py"


class _Record(BaseModel):
    """`tuned.json`: the files of a tuned storyline, as they were written."""

    version: Literal[1] = 1
    digests: dict[str, str]


def require_room_for_mission(output: Path, mission: Path) -> None:
    _require_parent(output)
    if output.exists():
        ours = output.is_file() and output.read_bytes().startswith(_MAKER.encode())
        if not ours or output.samefile(mission):
            raise BadInput(f"the tuned mission would overwrite {output}; choose another --output")


def write_mission(output: Path, source: str) -> Path | None:
    """Returns where an earlier output that was edited is kept."""
    return write_source(output, _HEADING + source.removeprefix(_HEADING))


def require_room_for_storyline(output: Path, *others: Path | None) -> None:
    """`others` are the folders that it must keep clear of."""
    _require_parent(output)
    here = output.resolve()
    for other in filter(None, others):
        if here.is_relative_to(other.resolve()) or other.resolve().is_relative_to(here):
            raise BadInput(f"the tuned storyline needs a folder apart from {other}; choose another --output")
    if not is_free(output) and not (output.is_dir() and (_record(output) or not _files_in(output))):
        raise BadInput(f"the tuned storyline would overwrite {output}; choose another --output")


def write_storyline(output: Path, files: Mapping[str, bytes]) -> Path | None:
    """Returns where an earlier output that was edited is kept.

    The record is there first and last, so that a kill leaves no file unaccounted for. The `__init__.py` is there only
    while all the others are, so that half a storyline cannot be played.
    """
    kept, output = None, output.resolve()
    with writing(output):
        if _is_unedited(output):
            for name in sorted(_files_in(output), key=lambda name: (name != _INDEX, name == _RECORD)):
                delete(output / name)
            for cached in output.glob("**/__pycache__/*.pyc"):
                delete(cached)
            prune(output)
        else:
            kept = set_aside(output)
    record = _Record(digests={name: digest([data]) for name, data in files.items()})
    write_files(output, {_RECORD: record.model_dump_json(indent=2).encode()})
    write_files(output, {name: files[name] for name in sorted(files, key=_INDEX.__eq__)})
    return kept


def _require_parent(output: Path) -> None:
    if not output.absolute().parent.is_dir():
        raise BadInput(f"there is no folder {output.parent} for --output")


def _record(folder: Path) -> _Record | None:
    try:
        return read_model(folder / _RECORD, _Record)
    except BadInput:
        return None


def _files_in(folder: Path) -> list[str]:
    """But for what Python leaves when it plays them, and the draft of a record."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    names = (path.relative_to(folder).as_posix() for path in paths if not path.match("__pycache__/*.pyc"))
    return [name for name in names if name != f"{_RECORD}.tmp"]


def _is_unedited(folder: Path) -> bool:
    if is_free(folder):
        return True
    digests = {} if (record := _record(folder)) is None else record.digests
    paths = {name: folder / name for name in _files_in(folder) if not (record and name == _RECORD)}
    return folder.is_dir() and all(
        not path.is_symlink() and digests.get(name) == digest([path.read_bytes()]) for name, path in paths.items()
    )
