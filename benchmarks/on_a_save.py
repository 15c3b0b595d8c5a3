"""Runs one real command on a save, and finds what is wrong with the result whatever the command was asked to do."""

import shlex
import shutil
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

import orjson
from audit import Names, Terms, audit, unreported
from savefile import SaveFile
from trials import LEDGEHOP

from ledgehop.cartridge import find_cartridges, load_cartridge
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings

DONE, FAILED, REFUSED = 0, 1, 2


def saves_in(paths: list[Path]) -> list[Path]:
    if not (saves := [save for path in paths for save in (sorted(path.glob("*.sav")) if path.is_dir() else [path])]):
        raise BadInput(f"there is no .sav file in {' or '.join(map(str, paths))}")
    return saves


@cache
def cartridge_path(game: str) -> Path:
    if (path := find_cartridges().get(game)) is None:
        raise BadInput(f"the folder that LEDGEHOP_CARTRIDGES names has no cartridge of {game}")
    return path


@cache
def tables_of(game: str) -> tuple[bytes, Readings]:
    """The cartridge, and a game that is good only for its `dex` and `atlas`."""
    dump = load_cartridge(cartridge_path(game))
    booted = dump.boot()
    with closing(booted.clock.emulator):
        return dump.data, booted


def names_of(game: str) -> Names:
    dex = tables_of(game)[1].dex
    return Names({s.number: s.name for s in dex.species}, *({e.id: e.name for e in t} for t in (dex.moves, dex.items)))


def read_save(path: Path, game: str) -> SaveFile:
    return SaveFile(path.read_bytes(), tables_of(game)[0])


class Trial:
    """The command runs on a copy of the save in `folder`, where it also leaves its run folder and `output.txt`."""

    def __init__(self, verb: str, words: list[str], save: Path, game: str, folder: Path, timeout: int) -> None:
        self._game, self._original, self._timeout = game, save.read_bytes(), timeout
        self._folder, self._copy, self._run = folder, folder / "mine.sav", folder / "run"
        if folder.exists() and not self._copy.exists():
            raise BadInput(f"{folder} is not a trial's folder; choose another --out")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        self._copy.write_bytes(self._original)
        command = [verb, str(cartridge_path(game)), *words, "--save"]
        self.repeat = shlex.join(["ledgehop", *command, str(save)])

        started = time.monotonic()
        self.code, self._printed, self.cause = self._call([*command, str(self._copy), "--run-dir", str(self._run)])
        self.seconds = time.monotonic() - started
        (folder / "output.txt").write_text(f"{self.repeat}\n{self._printed}{self.cause}\n", encoding="utf-8")
        self.before, result = read_save(save, game), self._run / "game.sav"
        self.after = read_save(result, game) if result.is_file() else None

    def _call(self, arguments: list[str]) -> tuple[int | None, str, str]:
        try:
            ended = subprocess.run([*LEDGEHOP, *arguments], capture_output=True, text=True, timeout=self._timeout)
        except subprocess.TimeoutExpired:
            return None, "", ""
        return ended.returncode, ended.stdout, ended.stderr.strip()

    def faults(self, terms: Terms) -> Iterator[str]:
        if self.code is None:
            yield f"still playing after {self._timeout} s"
        elif "Traceback" in self.cause or self.code not in (DONE, FAILED, REFUSED):
            yield f"crashed with exit code {self.code}: {self.cause.splitlines()[-1:]}"
        elif self.after is None and self.code != REFUSED:
            yield "there is no game.sav"
        if not self._copy.is_file() or self._copy.read_bytes() != self._original:
            yield "the save that it was given has changed"
        if self.after is not None:
            names, account = names_of(self._game), self._printed.partition("What changed:")[2].splitlines()
            yield from audit(self.before, self.after, terms, names)
            yield from self._waste(self.after, terms, names)
            yield from unreported(self.before, self.after, account, names)

    def _waste(self, after: SaveFile, terms: Terms, names: Names) -> Iterator[str]:
        """The bytes do not tell a Potion that was sold or thrown away from one that was drunk, but the trace does."""
        parted: Counter[str] = Counter()
        for event in map(orjson.loads, (self._run / "trace.jsonl").read_bytes().splitlines()):
            if event["event"] in ("sell", "toss"):
                parted.update(event.get("items") or {event["item"]: event["quantity"]})
        for item, fewer in (self.before.items - after.items).items():
            if (extra := min(fewer, parted[name := names.of("items", item)]) - terms.spends.get(item, 0)) > 0:
                yield f"{extra} × {name} sold or thrown away unasked"

    def discard(self) -> None:
        shutil.rmtree(self._folder)
