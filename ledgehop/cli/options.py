"""The options that several commands share."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.core.permissions import ALLOWANCES
from ledgehop.tools import MissionContext
from ledgehop.tools.challenges.shipped import SHIPPED
from ledgehop.tools.gamedata.locations import WrongEntry

_MAX_SEED = 2**63 - 1
_CHALLENGES = [kind().name for kind in SHIPPED]


def _storable(seed: int | None) -> int | None:
    """Typer's own limits would fill the help with digits."""
    if seed is not None and abs(seed) > _MAX_SEED:
        raise typer.BadParameter(f"{seed} is not in the range from {-_MAX_SEED} to {_MAX_SEED}")
    return seed


def _positive(count: int | None) -> int | None:
    if count is not None and count < 1:
        raise typer.BadParameter(f"it takes a number of at least 1, not {count}")
    return count


Seed = Annotated[int | None, typer.Option(metavar="N", callback=_storable, help="Shifts the timing. Default: 0.")]
RunDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: a folder under checkpoints/.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Discard the folder's run and start again.")]
Allow = Annotated[
    list[str] | None,
    typer.Option(metavar="WHAT", help=f"On a save, allow what cannot be undone: {', '.join(ALLOWANCES)} or all."),
]
Challenges = Annotated[
    list[str] | None,
    typer.Option(
        "--challenge", metavar="NAME", help=f"Play under a rule: {', '.join(_CHALLENGES)}. Repeat it for more."
    ),
]
MaxEncounters = Annotated[
    int | None, typer.Option(metavar="N", callback=_positive, help="A hunt gives up after so many encounters.")
]
LoseShinies = Annotated[
    bool, typer.Option("--lose-shinies", help="Play on, and do not stop, when there is no ball or no room for a shiny.")
]
Notify = Annotated[
    str | None,
    typer.Option(metavar="URL", envvar="LEDGEHOP_NOTIFY", help="Send finds, a failure and the end through Apprise."),
]
NoReload = Annotated[bool, typer.Option("--no-reload", help="Never go back to a checkpoint after a failure.")]
StorylineName = Annotated[
    str | None, typer.Option(metavar="NAME|FOLDER", help="A shipped storyline, or your own. Default: the game's.")
]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Lay your own probe output over the shipped files.")]

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")]
RunCartridge = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The run's cartridge, if it is no longer where it was played from.")
]


@contextmanager
def naming_cartridge(path: Path | None) -> Iterator[None]:
    """The probe command that repairs a wrong entry has to look at the same dump."""
    try:
        yield
    except WrongEntry as error:
        if path is None:
            raise
        raise WrongEntry(f"{error} --cartridge {shlex.quote(str(path))}") from None


def note_cartridge(ctx: MissionContext, path: Path | None) -> None:
    """So that `report` and `replay` find it without being told."""
    if path is not None:
        whole = path if str(path).startswith("~") else path.absolute()
        ctx.record("cartridge", path=os.fsencode(whole).decode(errors="replace"))
