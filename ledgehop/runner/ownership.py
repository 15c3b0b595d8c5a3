"""Which saves and missions are still as ledgehop wrote them. Any other is the user's."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from ledgehop.core.errors import BadInput
from ledgehop.core.safekeeping import delete, is_free, numbered, rename, set_aside
from ledgehop.core.user_files import read_model
from ledgehop.runner.files import write_atomically

OWN_SAVES = "own-saves.json"

_SEAL = b"# ledgehop sees by this checksum whether the file was edited: "


class _Record(BaseModel):
    version: Literal[1] = 1
    sha1: dict[str, str] = {}


class OwnSaves:
    """The saves that ledgehop wrote into a run folder. Each is recorded first, so a kill leaves none unaccounted for.

    A method that moves a save of the user's returns where it now is.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._record = folder, _Record()
        with suppress(BadInput):  # with no record, they are all the user's
            self._record = read_model(folder / OWN_SAVES, _Record)

    def untouched(self) -> list[Path]:
        """Only names that the folder lists count, so an edited record cannot point outside it."""
        saves = (path for path in self._folder.glob("*.sav") if path.name in self._record.sha1)
        plain = (path for path in saves if path.is_file() and not path.is_symlink())
        return [path for path in plain if _sha1(path.read_bytes()) == self._record.sha1[path.name]]

    def write(self, name: str, battery: bytes) -> Path | None:
        path = self._folder / name
        if path.is_file() and path.read_bytes() == battery:
            return None
        kept = self.remove(name)
        self._note(name, _sha1(battery))
        write_atomically(path, battery)
        return kept

    def remove(self, name: str) -> Path | None:
        if (path := self._folder / name) in self.untouched():
            delete(path)
        return None if is_free(path) else set_aside(path)

    def retire(self, name: str, retired: str) -> Path | None:
        """Rename a save, with a number after the new name if a file of the user's has that."""
        if is_free(path := self._folder / name):
            return None
        own = self.untouched()
        target = next(each for each in numbered(self._folder / retired) if each in own or is_free(each))
        delete(target)
        self._note(target.name, self._record.sha1[name] if path in own else None)
        rename(path, target)
        return None if path in own else target

    def _note(self, name: str, sha1: str | None) -> None:
        if sha1 is None:
            self._record.sha1.pop(name, None)
        else:
            self._record.sha1[name] = sha1
        write_atomically(self._folder / OWN_SAVES, self._record.model_dump_json(indent=2).encode())


def write_source(path: Path, source: str) -> Path | None:
    """Write Python that ends in its own checksum. Returns where an edited file of that name was moved to."""
    lines = source.encode().removesuffix(b"\n").split(b"\n")
    body = b"".join(line + b"\n" for line in lines if not line.startswith(_SEAL))  # it may be made from such a file
    kept = None if is_free(path) or is_unedited(path) or path.read_bytes() == body else set_aside(path)
    write_atomically(path, _sealed(body))
    return kept


def is_unedited(path: Path) -> bool:
    """Whether a file is as `write_source` left it."""
    return path.is_file() and (data := path.read_bytes()) == _sealed(data.rpartition(_SEAL)[0])


def _sealed(body: bytes) -> bytes:
    return body + _SEAL + _sha1(body)[:12].encode() + b"\n"


def _sha1(data: bytes) -> str:
    return hashlib.sha1(data).hexdigest()
