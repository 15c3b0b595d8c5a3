"""`ledgehop tune`."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.main import get_command

from ledgehop.agents import Model, ServedModel, Stopped
from ledgehop.agents.servers import DEFAULT_CONTEXT, DEFAULT_TIMEOUT, DEFAULT_URL
from ledgehop.cartridge import Cartridge, load_cartridge, practice_cartridge
from ledgehop.cli import benches
from ledgehop.cli.agent import open_model
from ledgehop.cli.exits import printable
from ledgehop.cli.play import play
from ledgehop.cli.reading import GameToRead
from ledgehop.core.errors import BadInput
from ledgehop.core.extras import require
from ledgehop.core.user_files import expanded
from ledgehop.lab.jobs import PATIENCE_SECONDS
from ledgehop.runner import MissionContext
from ledgehop.runner.challenges import fresh_challenges
from ledgehop.runner.files import write_atomically

if TYPE_CHECKING:
    from ledgehop.lab.revising import Look, Proposer
    from ledgehop.lab.revision_results import RevisionResult
    from ledgehop.lab.stages import Subject
    from ledgehop.lab.tuning_results import TuningResult

_RECHECK_SEEDS, _LOOK_AHEAD = 12, 1
_USAGE = "ledgehop tune mission.py [CARTRIDGE], or ledgehop tune --storyline FOLDER [CARTRIDGE]"


@dataclass(frozen=True)
class _Target:
    """A mission file or a storyline, with all that the command does differently for the two."""

    subject: "Subject"
    identity: list[str]
    recheck: int
    output: Path
    write: Callable[[bool], Path | None]
    """Writes it, tuned or not. Returns where an earlier output that was edited is kept."""


@benches.passing_on
def tune(
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            help="A mission file or --storyline, and as for `play`: a cartridge, --until, --starter, --save."
        ),
    ] = None,
    trials: Annotated[
        int, typer.Option(metavar="N", min=1, max=10_000, help="Settings or proposals in each stage.")
    ] = 24,
    seeds: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="Seeds to search on.")] = 8,
    recheck: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=1,
            max=1000,
            help=f"Other seeds for a winner. In a storyline or with --model: {_RECHECK_SEEDS}.",
        ),
    ] = None,
    confirm: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="Further seeds for the winner.")] = 20,
    look_ahead: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1000, help=f"Missions played after a stage. Default: {_LOOK_AHEAD}."),
    ] = None,
    first_seed: benches.FirstSeed = 0,
    failure_cost: Annotated[
        float, typer.Option(metavar="TIMES", min=1, max=1000, help="A failure counts as so many runs of the defaults.")
    ] = 3,
    at_once: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="Trials that advance together.")] = 4,
    output: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="For the result. Default: NAME_tuned.py or NAME_tuned beside it."),
    ] = None,
    model: Annotated[
        str | None, typer.Option(metavar="NAME", help="Let this model propose changes, in place of the marks.")
    ] = None,
    url: Annotated[str | None, typer.Option(metavar="ADDRESS", help="With --model, as for `agent`.")] = None,
    timeout: Annotated[
        int | None, typer.Option(metavar="SECONDS", min=1, max=10**6, help="With --model, as for `agent`.")
    ] = None,
    context: Annotated[
        int | None, typer.Option(metavar="TOKENS", min=256, max=2**21, help="With --model, as for `agent`.")
    ] = None,
    jobs: benches.Jobs = None,
    scheduler: benches.Scheduler = None,
    out: benches.Out = None,
    patience: benches.Patience = PATIENCE_SECONDS,
    fresh: benches.Fresh = False,
    json: benches.Json = False,
) -> None:
    """Search what is marked as open, or a model's proposals, and write the winner. The same command resumes."""
    require("tune", "optuna")
    from ledgehop.lab.racing import Effort
    from ledgehop.lab.revising import Reviser
    from ledgehop.lab.tuning import Tuner

    if math.isnan(failure_cost):
        raise BadInput("--failure-cost must be a number")
    mission, command = _split(benches.command_line(arguments or []))
    if model is None and (url, timeout, context) != (None, None, None):
        raise BadInput("--url, --timeout and --context go with --model")
    output, by_marks = output and expanded(output), model is None
    if mission is None:
        target = _storyline(command, look_ahead or _LOOK_AHEAD, output, out and expanded(out), by_marks=by_marks)
    elif look_ahead is not None:
        raise BadInput("--look-ahead goes with a storyline; a mission file is always played to its end")
    else:
        target = _mission(mission, command, output, by_marks=by_marks)
    numbers = range(first_seed, first_seed + seeds + confirm + (recheck or target.recheck))
    effort = Effort(trials, at_once, numbers[:seeds], numbers[seeds + confirm :], numbers[seeds : seeds + confirm])
    with ExitStack() as stack:
        asked = None
        if model is not None:
            asked = open_model(model, url or DEFAULT_URL, timeout or DEFAULT_TIMEOUT, context or DEFAULT_CONTEXT)
            if isinstance(asked, ServedModel):
                stack.enter_context(closing(asked)).connect()
        bench = stack.enter_context(
            benches.open_bench(
                "tune",
                target.identity if asked is None else [*target.identity, f"proposals of {asked.name}"],
                out=out,
                fresh=fresh,
                jobs=jobs,
                scheduler=scheduler,
                patience=patience,
                tell=lambda *_: None,
            )
        )
        result: TuningResult | RevisionResult
        if asked is None:
            result = Tuner(bench, effort, failure_cost, benches.note).tune(target.subject)
        else:
            look, propose = _proposing(asked, command, bench.folder, fresh=fresh)
            try:
                result = Reviser(bench, effort, failure_cost, benches.note, look).revise(target.subject, propose)
            except Stopped as stop:
                raise Stopped(f"{stop}; nothing is lost, and the same command carries on") from None
        document = result.model_dump_json(indent=2)
        write_atomically(bench.folder / "results.json", f"{document}\n".encode())
        if (kept := target.write(result.adopted)) is not None:
            benches.note(f"The earlier {target.output.name} may have been edited, and is kept as {kept}")
    print(document if json else "\n".join(map(printable, result.table(target.output))))


def _proposing(model: Model, command: list[str], folder: Path, *, fresh: bool) -> "tuple[Look, Proposer]":
    from ledgehop.agents.proposer import ModelProposer
    from ledgehop.agents.stored_answers import StoredAnswers

    given = _as_play_reads(command)
    dump, data = _cartridge(given), given["data"] and Path(given["data"])

    def look(run: Path) -> AbstractContextManager[MissionContext]:
        return GameToRead(dump, None, None, run).opened(data)

    stored = StoredAnswers(model, folder / "answers", fresh=fresh)
    return look, ModelProposer(stored, look, fresh_challenges(given["challenge"] or ()))


def _mission(path: Path, command: list[str], output: Path | None, *, by_marks: bool) -> _Target:
    """Its marks are one stage, so the confirmation is all the recheck that they need."""
    from ledgehop.lab.goal_list import GoalList
    from ledgehop.lab.marked_mission import MarkedMission
    from ledgehop.lab.tuned_output import require_room_for_mission, write_mission

    marked, file = MarkedMission(path, command), output or path.with_name(f"{path.stem}_tuned.py")
    if by_marks:
        marked.require_marks()
    else:
        GoalList.read(marked.file, marked.source(tuned=False))  # so that it is refused before any play
    require_room_for_mission(file, path)
    identity, recheck = [*command, str(path.absolute())], 0 if by_marks else _RECHECK_SEEDS
    return _Target(marked, identity, recheck, file, lambda tuned: write_mission(file, marked.source(tuned=tuned)))


def _storyline(
    command: list[str], look_ahead: int, output: Path | None, out: Path | None, *, by_marks: bool
) -> _Target:
    from ledgehop.lab.marked_storyline import MarkedStoryline
    from ledgehop.lab.tuned_output import require_room_for_storyline, write_storyline

    given = _as_play_reads(command)
    if given["storyline"] is None:
        raise BadInput(f"name what to tune: {_USAGE}")
    rest = _without(command, "--storyline", "--until")
    marked = MarkedStoryline(_cartridge(given).game, given["storyline"], given["until"], rest, look_ahead)
    if by_marks:
        marked.require_marks()
    home = marked.home or Path(marked.name)
    folder = output or (home if home.name == marked.name else home.resolve()).with_name(f"{marked.name}_tuned")
    require_room_for_storyline(folder, marked.home, out)
    return _Target(
        marked, command, _RECHECK_SEEDS, folder, lambda tuned: write_storyline(folder, marked.files(tuned=tuned))
    )


def _as_play_reads(command: list[str]) -> dict[str, Any]:
    """Only its own parser knows which words are the values of options, and which is the cartridge."""
    (app := typer.Typer(add_completion=False)).command()(play)
    return get_command(app).make_context("ledgehop play", command[1:]).params


def _cartridge(given: dict[str, Any]) -> Cartridge:
    return practice_cartridge() if given["cartridge"] is None else load_cartridge(given["cartridge"])


def _without(command: list[str], *options: str) -> list[str]:
    pairs = zip(["", *command], command, strict=False)
    return [word for before, word in pairs if before not in options and word.partition("=")[0] not in options]


def _split(command: list[str]) -> tuple[Path | None, list[str]]:
    """The mission file if there is one, bare or after --mission, and the rest."""
    if command[0] != "play":
        raise BadInput(f"only `play` takes a mission to tune, not `{command[0]}`")
    words = [part for word in command for part in (word.split("=", 1) if word.startswith("--mission=") else [word])]
    found = [
        at for at, word in enumerate(words) if at and (word.lower().endswith(".py") or words[at - 1] == "--mission")
    ]
    if len(found) > 1:
        raise BadInput(f"name one mission file: {_USAGE}")
    return (expanded(words.pop(found[0])), [word for word in words if word != "--mission"]) if found else (None, words)
