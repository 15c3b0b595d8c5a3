"""A player with a save of their own, and a terminal."""

import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest

from ledgehop.cartridge import load_save
from ledgehop.cli import main
from ledgehop.runner.saves import preview, save_game


class Ended(NamedTuple):
    code: int
    out: str
    err: str


def ledgehop(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
        main([str(argument) for argument in arguments])
    return Ended(ended.value.code, out.getvalue(), err.getvalue())


def changes(out):
    """The lines under "What changed"."""
    return [line.strip() for line in out.partition("What changed:\n")[2].splitlines() if line.startswith("  ")]


def mission(owner, *goals, name="errand"):
    path = owner.folder / f"{name}.py"
    path.write_text(f"from ledgehop.goals import *\nMISSION_NAME = {name!r}\nGOALS = [{', '.join(goals)}]\n")
    return path


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


class Owner:
    """Has a cartridge and a save in a folder, and runs commands on them into `run`."""

    def __init__(self, cartridge, folder):
        self.cartridge, self.folder = cartridge, folder
        self.dump, self.save, self.run = folder / "game.gb", folder / "mine.sav", folder / "run"
        self.dump.write_bytes(cartridge.data)

    def saves(self, ctx, options=None):
        self.save.write_bytes(save_game(ctx, options))
        return self

    def command(self, name, *arguments):
        return ledgehop(name, self.dump, "--save", self.save, "--run-dir", self.run, *arguments)

    def succeeds(self, name, *arguments):
        """What the command printed. No retry may hide a fault."""
        code, out, err = self.command(name, *arguments)
        assert (code, err) == (0, ""), out
        assert "  failed   " not in out, out
        return out

    def result(self):
        """The context of the game that the run left."""
        return preview(self.cartridge, load_save(self.run / "game.sav"))
