"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

_MAX_SEED = 2**63 - 1

Seed = Annotated[
    int | None, typer.Option(metavar="N", min=-_MAX_SEED, max=_MAX_SEED, help="Shifts the timing. Default: 0.")
]
RunDir = Annotated[Path | None, typer.Option(metavar="DIR", help="Default: a folder under checkpoints/.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Discard the folder's run and start again.")]
