"""The options that several commands share."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.core.permissions import ALLOWANCES
from ledgehop.tools import MissionContext

_MAX_SEED = 2**63 - 1

Seed = Annotated[
    int | None, typer.Option(metavar="N", min=-_MAX_SEED, max=_MAX_SEED, help="Shifts the timing. Default: 0.")
]
RunDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: a folder under checkpoints/.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Discard the folder's run and start again.")]
Allow = Annotated[
    list[str] | None,
    typer.Option(metavar="WHAT", help=f"On a save, allow what cannot be undone: {', '.join(ALLOWANCES)} or all."),
]

Run = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")]
RunCartridge = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The run's cartridge, if it is no longer where it was played from.")
]


def note_cartridge(ctx: MissionContext, path: Path | None) -> None:
    """So that `report` and `replay` find it without being told."""
    if path is not None:
        whole = path if str(path).startswith("~") else path.absolute()
        ctx.record("cartridge", path=os.fsencode(whole).decode(errors="replace"))
