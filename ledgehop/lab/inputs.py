"""The files that a command line depends on."""

import ast
import hashlib
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import ledgehop
from ledgehop.cartridge import MAX_FILE_BYTES
from ledgehop.tools.locations import decode

__all__ = ["code_digest", "digest", "fingerprint", "named_files", "with_file", "with_imports"]


def _value(word: str) -> str:
    return word.partition("=")[2] if word.startswith("--") else word


def named_files(command: Sequence[str]) -> dict[int, Path]:
    """By position. A bare word such as `beat_brock` is taken for a name, whatever the folder holds."""
    files = {}
    for position, value in enumerate(map(_value, command)):
        path = Path(os.path.expanduser(value))  # noqa: PTH111 (Path.expanduser raises for a name such as "~red.gb")
        with suppress(OSError, ValueError):
            if (path.suffix or path.name != value) and path.is_file() and path.stat().st_size <= MAX_FILE_BYTES:
                files[position] = path
    return files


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
    files = named_files(command)
    words = (digest(with_imports(files[at]).values()) if at in files else word for at, word in enumerate(command))
    return digest(map(os.fsencode, words))


@cache
def code_digest() -> str:
    """Of the code that decides how a game plays."""
    parts = ("core", "emulators", "games", "goals", "missions", "runner", "tools")
    folders = [Path(root, part) for part in parts for root in ledgehop.__path__]
    sources = (path.read_bytes().replace(b"\r\n", b"\n") for folder in folders for path in folder.glob("**/*.py"))
    return digest(sorted(set(sources)))
