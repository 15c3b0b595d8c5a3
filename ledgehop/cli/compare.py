"""`ledgehop compare`."""

import shlex
from typing import Annotated

import typer

from ledgehop.cli import benches
from ledgehop.core.errors import BadInput
from ledgehop.lab.comparison import Comparison
from ledgehop.lab.inputs import named_files
from ledgehop.lab.jobs import PATIENCE_SECONDS
from ledgehop.lab.tally import Tally, as_csv

_SIDE = 'A mission file, settings in quotes such as "--starter Charmander", or `play` for the defaults.'


@benches.passing_on
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help=_SIDE)],
    b: Annotated[str, typer.Argument(metavar="B", help="Likewise.")],
    arguments: Annotated[list[str] | None, typer.Argument(help="For both sides, as for `batch`.")] = None,
    seeds: benches.Seeds = 20,
    first_seed: benches.FirstSeed = 0,
    jobs: benches.Jobs = None,
    scheduler: benches.Scheduler = None,
    out: benches.Out = None,
    referee: benches.Referee = None,
    patience: benches.Patience = PATIENCE_SECONDS,
    fresh: benches.Fresh = False,
    json: benches.Json = False,
    csv: benches.Csv = False,
) -> None:
    """Play two missions or settings on the same seeds, and say whether they differ by more than noise."""
    benches.require_one_format(json, csv)
    shared = arguments or []
    if shared and _is_cartridge(a) and not _is_cartridge(b):  # it came first, as it does for `play`
        a, b, shared = b, shared[0], [a, *shared[1:]]
    commands = {side: benches.command_line(shared, _words(text)) for side, text in (("A", a), ("B", b))}
    identity = [*commands["A"], "against", *commands["B"]]
    with benches.open_bench(
        "compare", identity, out=out, fresh=fresh, jobs=jobs, scheduler=scheduler, patience=patience, referee=referee
    ) as bench:
        numbers = range(first_seed, first_seed + seeds)
        played = bench.play(
            [bench.job(commands[side], seed, side, label=side) for seed in numbers for side in commands]
        )
        runs = {"A": played[::2], "B": played[1::2]}
        comparison = Comparison.of(*(Tally.of(commands[side], runs[side]) for side in commands))
        table = [*(f"{side}: ledgehop {shlex.join(commands[side])}" for side in commands), "", *comparison.table()]
        benches.publish(bench.folder, comparison, as_csv(runs), table, json=json, csv=csv)


def _is_cartridge(side: str) -> bool:
    return not side.lower().endswith(".py") and bool(named_files([side])) and not side.startswith("-")


def _words(side: str) -> list[str]:
    if side and not side.startswith("-") and side.partition(" ")[0] not in benches.PLAYING_COMMANDS:
        if side.lower().endswith(".py"):
            return ["--mission", side]
        if _is_cartridge(side):
            return [side]
        raise BadInput(f'{side!r} is neither a mission file, a cartridge, nor settings such as "--starter NAME"')
    if side.startswith("--") and len(side.split()) == 1 and "=" not in side:
        raise BadInput(f'A and B come first, and a setting stands in quotes with its value: "{side} …"')
    try:
        return shlex.split(side)
    except ValueError as error:
        raise BadInput(f"cannot read {side!r} as settings: {error}") from None
