"""The files that a command line depends on."""

import ast
import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

import ledgehop
from ledgehop.cartridge import MAX_FILE_BYTES
from ledgehop.core.errors import BadInput
from ledgehop.core.user_files import decode, expanded
from ledgehop.missions.storylines import is_shipped
from ledgehop.tools.gamedata.location_files import DATA_FILES

__all__ = [
    "PATH_OPTIONS",
    "Inputs",
    "code_digest",
    "contents",
    "digest",
    "fingerprint",
    "named_files",
    "named_paths",
    "stamp",
    "with_file",
    "with_imports",
]

_FILE_OPTIONS = ("--save", "--mission")
_FOLDER_OPTIONS = ("--storyline", "--data")
PATH_OPTIONS = (*_FILE_OPTIONS, *_FOLDER_OPTIONS)


def _value(word: str) -> str:
    return word.partition("=")[2] if word.startswith("--") else word


def named_files(command: Sequence[str]) -> dict[int, Path]:
    """By position. A bare word such as `beat_brock` is taken for a name, whatever the folder holds."""
    files = {}
    for position, value in enumerate(map(_value, command)):
        path = expanded(value)
        with suppress(OSError, ValueError):
            if (path.suffix or path.name != value) and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                files[position] = path
    return files


def _named_folders(command: Sequence[str]) -> dict[int, Path]:
    folders = {}
    for position, (before, word) in enumerate(pairwise(["", *command])):
        option, value = word.partition("=")[0] if word.startswith("--") else before, _value(word)
        path = expanded(value)
        named = option in _FOLDER_OPTIONS and not (option == "--storyline" and is_shipped(value))
        if named and value and os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
            folders[position] = path.resolve()
    return folders


def named_paths(command: Sequence[str]) -> dict[int, Path]:
    """The files, and the folders of a storyline and of probe output, by position."""
    return named_files(command) | _named_folders(command)


def contents(path: Path) -> dict[str, bytes]:
    """What a run may read of a file or a folder, by the paths from the folder that it lies in."""
    if not path.is_dir():
        return with_imports(path)
    packages = [inner for marker in path.glob("*/__init__.py") for inner in marker.parent.glob("**/*.py")]
    found = {file.relative_to(path).as_posix(): file.read_bytes() for file in packages}
    for file in filter(Path.is_file, (*path.glob("*.py"), *(path / name for name in DATA_FILES))):
        found |= with_imports(file)
    return {f"{path.name}/{name}": found[name] for name in sorted(found)}


def with_file(word: str, path: Path) -> str:
    """A word that names a file, with another in its place."""
    return word.removesuffix(_value(word)) + str(path)


def with_imports(path: Path) -> dict[str, bytes]:
    """A file, and the modules beside it that it imports if it is Python, by their paths from its folder."""
    folder, found = path.resolve().parent, {path.name: path.read_bytes()}
    unread = [path.name] if path.suffix.lower() == ".py" else []
    while unread:
        for name in _imported(found[unread.pop()]):
            for module in (folder / f"{name}.py", *sorted((folder / name).glob("**/*.py"))):
                if (key := module.relative_to(folder).as_posix()) not in found and module.is_file():
                    found[key] = module.read_bytes()
                    unread.append(key)
    return found


def _imported(source: bytes) -> list[str]:
    names = []
    with suppress(SyntaxError, ValueError):  # the run says what is wrong with it
        for node in ast.walk(ast.parse(decode(source).replace("\N{NO-BREAK SPACE}", " "))):
            if isinstance(node, ast.Import):
                names += [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                names.append(node.module)
    return sorted({name.partition(".")[0] for name in names} - {"ledgehop"})


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha1(b"".join(hashlib.sha1(part).digest() for part in parts)).hexdigest()[:12]


def fingerprint(command: Sequence[str]) -> str:
    """The same for the same words and file contents, wherever the files lie."""
    words = list(command)
    for at, path in named_paths(command).items():
        files = contents(path)
        names = [os.fsencode(name.partition("/")[2]) for name in files if path.is_dir()]  # a sequence goes by them
        words[at] = digest([*files.values(), *names])
    return digest(map(os.fsencode, words))


def _files_read(command: Sequence[str]) -> list[Path]:
    """Those that it names, with their imports. After an option that takes a file, a bare word is one too."""
    words = [part for word in command for part in (word.split("=", 1) if word.startswith("--") else [word])]
    given = [f"./{word}" for option, word in pairwise(words) if option in _FILE_OPTIONS]
    named = [*named_paths(command).values(), *named_files(given).values()]
    files = (path if name == path.name else path.resolve().parent / name for path in named for name in contents(path))
    return list(dict.fromkeys(files))


def stamp(command: Sequence[str]) -> str:
    """Changes whenever a file that the command reads is written to, even if it is then put back as it was."""
    times = ((status := path.stat()).st_mtime_ns + status.st_ctime_ns for path in _files_read(command))
    return digest(str(time).encode() for time in times)


class Inputs:
    """The files that some commands read, as they were when each was first named."""

    def __init__(self, command: Sequence[str] = ()) -> None:
        self._digests: dict[Path, str] = {}
        self.add(command)

    def add(self, command: Sequence[str]) -> None:
        self._digests = {path: digest([path.read_bytes()]) for path in _files_read(command)} | self._digests

    def require_unchanged(self) -> None:
        for path, first in self._digests.items():
            if not path.is_file() or digest([path.read_bytes()]) != first:
                raise BadInput(
                    f"{path} changed while the runs were played, so they stop here. Those that had ended are kept: "
                    "put the file back as it was, and the same command carries on"
                )

    def require_outside(self, folder: Path) -> None:
        """Of a folder that may be cleared."""
        for path in self._digests:
            if any(each.is_relative_to(folder.resolve()) for each in (path.resolve(), path.parent.resolve())):
                raise BadInput(f"the runs would overwrite {path}; copy it out of {folder}, or choose another --out")


@cache
def code_digest() -> str:
    """Of the code that decides how a game plays."""
    parts = ("core", "emulators", "games", "goals", "missions", "runner", "tools")
    folders = [Path(root, part) for part in parts for root in ledgehop.__path__]
    sources = (path.read_bytes().replace(b"\r\n", b"\n") for folder in folders for path in folder.glob("**/*.py"))
    return digest(sorted(set(sources)))
