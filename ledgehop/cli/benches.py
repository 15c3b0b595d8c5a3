"""What `batch`, `compare` and `tune` share."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from pydantic import BaseModel

from ledgehop.cli.exits import printable
from ledgehop.core.errors import BadInput
from ledgehop.core.user_files import expanded
from ledgehop.lab.bench import Bench, claim
from ledgehop.lab.crews import hire
from ledgehop.lab.follower import Follower
from ledgehop.lab.inputs import Inputs, fingerprint
from ledgehop.lab.jobs import Job, Result
from ledgehop.lab.tally import run_line
from ledgehop.runner.files import write_atomically

PLAYING_COMMANDS = ("play", "do", "agent")
MOST_SEEDS = 10_000
_FURTHEST_SEED = 10**12

Seeds = Annotated[int, typer.Option(metavar="N", min=1, max=MOST_SEEDS, help="How many seeds.")]
FirstSeed = Annotated[
    int, typer.Option(metavar="N", min=-_FURTHEST_SEED, max=_FURTHEST_SEED, help="The others follow it.")
]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, max=1024, help="Runs at a time. Default: one a core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Out = Annotated[Path | None, typer.Option(metavar="DIR", help="For runs and results. Default: under checkpoints/.")]
Referee = Annotated[Path | None, typer.Option(metavar="SCRIPT", help="Have this script replay every input log.")]
Patience = Annotated[
    int, typer.Option(metavar="SECONDS", min=1, max=10**6, help="Restart a run that writes nothing for so long.")
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Discard the folder's runs and start again.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON in place of the table.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV in place of the table.")]


def passing_on(command: Callable[..., None]) -> typer.Typer:
    """A command that leaves the options that it does not know among its arguments."""
    app = typer.Typer(subcommand_metavar="")
    settings = {"ignore_unknown_options": True, "allow_interspersed_args": True}
    app.callback(invoke_without_command=True, context_settings=settings)(command)
    return app


def command_line(*parts: Sequence[str]) -> list[str]:
    """The parts joined. Any of them may begin with the command, which is `play` otherwise."""
    named = [part[0] for part in parts if part and part[0] in PLAYING_COMMANDS]
    words = [word for part in parts for word in (part[1:] if part and part[0] in PLAYING_COMMANDS else part)]
    for option, instead in (("--seed", "--seeds and --first-seed"), ("--run-dir", "--out")):
        if any(word.partition("=")[0] == option for word in words):
            raise BadInput(f"each run gets a {option} of its own; use {instead}")
    if any(word.partition("=")[0] == "--notify" for word in words):  # the command is written to the results
        raise BadInput("--notify goes with play, do, agent and batch")
    return [named[-1] if named else "play", *words]


def note(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)


def show_run(job: Job, result: Result, ended: int, total: int) -> None:
    note(f"[{ended:{len(str(total))}}/{total}] {job.labelled(run_line(result), ', ')}")


@contextmanager
def open_bench(
    kind: str,
    identity: Sequence[str],
    *,
    out: Path | None,
    fresh: bool,
    jobs: int | None,
    scheduler: str | None,
    patience: int,
    referee: Path | None = None,
    tell: Callable[[Job, Result, int, int], object] = show_run,
    follower: Follower | None = None,
) -> Iterator[Bench]:
    """`identity` is all the words that decide how a seed plays. The default folder is named after them."""
    if referee is not None and not (referee := expanded(referee).absolute()).is_file():
        raise BadInput(f"there is no referee script at {referee}")
    words = [kind, *identity, *([str(referee)] if referee else [])]
    inputs, mark = Inputs(words), fingerprint(words)
    folder = Path("checkpoints", f"{kind}-{mark[:8]}") if out is None else expanded(out)
    with hire(jobs, scheduler, follower) as crew, claim(folder, mark, inputs, fresh=fresh, warn=note):
        note(f"Playing in {folder}")
        yield Bench(folder, crew, referee, patience, tell, inputs, follower or Follower())


def require_one_format(json: bool, csv: bool) -> None:
    if json and csv:
        raise BadInput("choose --json or --csv; both files are written in any case")


def publish(folder: Path, model: BaseModel, rows: str, table: Iterable[str], *, json: bool, csv: bool) -> None:
    """Write both files, and print the form that was asked for."""
    document = model.model_dump_json(indent=2) + "\n"
    write_atomically(folder / "results.json", document.encode())
    write_atomically(folder / "results.csv", rows.encode("utf-8-sig"))  # the mark tells a spreadsheet the encoding
    print(document if json else rows if csv else "".join(f"{printable(line)}\n" for line in table), end="")
    note(f"Details: {folder / 'results.json'} and results.csv")
