"""`ledgehop agent`."""

import hashlib
import math
import sys
import unicodedata
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated, get_args

import typer

from ledgehop.agents import Baseline, Model, Presses, Rescuer, ServedModel, Settings, Stopped, draw_lessons, run_agent
from ledgehop.agents.benchmark import DEFAULT_TRIALS, MOST_TRIALS
from ledgehop.agents.mission_file import MISSION_FILE
from ledgehop.agents.models import BASELINES
from ledgehop.agents.servers import DEFAULT_CONTEXT, DEFAULT_MODEL, DEFAULT_TIMEOUT, DEFAULT_URL
from ledgehop.agents.settings import AIDS, DEFAULT_DECISIONS, ModeName, aids_named
from ledgehop.agents.situations import SITUATIONS
from ledgehop.cartridge import Cartridge, Save, load_cartridge, load_save, practice_cartridge
from ledgehop.cli.account import accounting
from ledgehop.cli.agent_benchmark import run_benchmark, situations_named
from ledgehop.cli.exits import cancel_on_signals, printable
from ledgehop.cli.options import Allow, Challenges, Fresh, LoseShinies, RunDir, Seed, note_cartridge
from ledgehop.cli.progress import show_progress
from ledgehop.cli.viewing import NO_VIEWER, Viewer, watchable
from ledgehop.core.clock import MINUTE, game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex, fold
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.prompts import Free
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, storyline
from ledgehop.missions.adapting import fit_to_cartridge
from ledgehop.runner import MissionContext, open_run
from ledgehop.runner.challenges import labels_of

_MODES: NameIndex[ModeName] = NameIndex("mode", {mode: mode for mode in get_args(ModeName)})
_LONGEST_MINUTES = 1_000_000


@watchable
def agent(
    cartridge: Annotated[
        Path | None, typer.Argument(help="Your own dump, bare or in a zip. Default: the practice game.")
    ] = None,
    model: Annotated[
        str, typer.Option(metavar="NAME", help="A model of the server, or a baseline: random or scripted.")
    ] = DEFAULT_MODEL,
    mode: Annotated[
        str | None, typer.Option("--mode", metavar="MODE", help="goals, actions or buttons. Default: actions.")
    ] = None,
    task: Annotated[
        str, typer.Option(metavar="WORDS", help="A wish. Without --until, the model says when it is met.")
    ] = "",
    until: Annotated[str | None, typer.Option(metavar="MISSION", help="Stop once this mission's ends are met.")] = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="AID", help=f"Switch off: {', '.join(AIDS)}, or all advisers.")
    ] = None,
    max_decisions: Annotated[int, typer.Option(metavar="N", min=0, help="Over the whole run.")] = DEFAULT_DECISIONS,
    max_game_minutes: Annotated[float | None, typer.Option(metavar="N", help="Over the whole run.")] = None,
    max_minutes: Annotated[float | None, typer.Option(metavar="N", help="By the wall clock, from this start.")] = None,
    screen: Annotated[bool, typer.Option("--screen", help="Show the model the screen.")] = False,
    vision_model: Annotated[
        str | None, typer.Option(metavar="NAME", help="This model describes the screen to the other.")
    ] = None,
    url: Annotated[str, typer.Option(metavar="ADDRESS", help="Ollama, or an OpenAI-compatible server.")] = DEFAULT_URL,
    vision_url: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Default: the same as --url.")] = None,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="For one answer.")] = DEFAULT_TIMEOUT,
    context: Annotated[
        int, typer.Option(metavar="TOKENS", min=256, max=2**21, help="The window that Ollama is asked for.")
    ] = DEFAULT_CONTEXT,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Pick up from your save. It is only read.")] = None,
    allow: Allow = None,
    challenge: Challenges = None,
    lose_shinies: LoseShinies = False,
    seed: Seed = None,
    starter: Annotated[str | None, typer.Option(metavar="NAME", help="The first Pokémon, as an objective.")] = None,
    run_dir: RunDir = None,
    fresh: Fresh = False,
    learn_from: Annotated[
        list[Path] | None, typer.Option(metavar="RUN", help="Start with notes from this run's trace. Repeat for more.")
    ] = None,
    benchmark: Annotated[
        bool, typer.Option("--benchmark", help="Score the model on short situations, beside the baselines.")
    ] = False,
    situation: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=f"With --benchmark, only these: {', '.join(SITUATIONS)}.")
    ] = None,
    trials: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MOST_TRIALS, help=f"With --benchmark. Default: {DEFAULT_TRIALS}."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="With --benchmark, print one JSON object.")] = False,
    viewer: Viewer = NO_VIEWER,
) -> None:
    """Let a language model play, by goals, offered actions or single buttons. The same command resumes."""
    amounts = {"--max-game-minutes": max_game_minutes, "--max-minutes": max_minutes, "--timeout": timeout}
    for option, amount in amounts.items():
        if amount is not None and not 0 < amount <= _LONGEST_MINUTES:
            raise BadInput(f"{option} takes a number above 0 and up to {_LONGEST_MINUTES:,}, not {amount:g}")
    if benchmark:
        of_a_run = {
            "--mode": mode,
            "--task": task,
            "--until": until,
            "--max-decisions": max_decisions != DEFAULT_DECISIONS,
            "--max-game-minutes": max_game_minutes,
            "--max-minutes": max_minutes,
            "--save": save,
            "--allow": allow,
            "--challenge": challenge,
            "--starter": starter,
            "--run-dir": run_dir,
            "--fresh": fresh,
            "--learn-from": learn_from,
            "--lose-shinies": lose_shinies,
        }
        _refuse(of_a_run, "does not go with --benchmark, whose situations are fixed and leave no run folder")
    else:
        _refuse({"--situation": situation, "--trials": trials, "--json": as_json}, "goes only with --benchmark")
    situations = situations_named(situation or (), sees=screen or vision_model is not None)
    task = " ".join(printable(unicodedata.normalize("NFC", task)).split())
    settings = Settings(
        _MODES["actions" if mode is None else mode],
        task,
        open_ended=bool(task) and until is None,
        without=aids_named(without or ()),
        screen=screen,
        max_decisions=max_decisions,
        max_frames=None if max_game_minutes is None else math.ceil(max_game_minutes * MINUTE),
        max_seconds=None if max_minutes is None else 60 * max_minutes,
    )
    dump = practice_cartridge() if cartridge is None else load_cartridge(cartridge)
    missions, battery = _missions(dump, until), None if save is None else load_save(save)
    rules = labels_of(challenges := [*(challenge or ()), *missions[0].challenges])
    lessons = draw_lessons(learn_from, dump.game) if learn_from else None
    with ExitStack() as stack:

        def connected(name: str, address: str, *, vision: bool) -> Model:
            chosen = open_model(name, address, timeout, context)
            if isinstance(chosen, ServedModel):
                stack.enter_context(closing(chosen)).connect(vision=vision)
            elif vision:
                raise BadInput(f"{chosen.name} is a baseline, and cannot see the screen")
            return chosen

        player = connected(model, url, vision=screen)
        describer = None if vision_model is None else connected(vision_model, vision_url or url, vision=True)
        if benchmark:
            count = trials or DEFAULT_TRIALS
            run_benchmark(dump, missions, player, describer, settings, situations, count, seed, viewer, as_json=as_json)
            return
        teachers = [] if lessons is None else lessons.runs
        run_dir = run_dir or _folder(dump, player, settings, battery, starter, seed, allow or [], rules, teachers)
        if lessons is not None and not lessons.ranked:
            print("The earlier runs show nothing to learn: no trouble, no choice and no fight.", file=sys.stderr)
        presses, ending = Presses(), None

        def saves(ctx: MissionContext) -> bool:
            """Saving takes presses, and from inside a battle it would take the rest of the battle too."""
            ended = ending is not None and (ending.reached or not (task or until))
            return ended and settings.mode != "buttons" and isinstance(ctx.game.prompt(), Free)

        opened = open_run(
            dump,
            run_dir,
            save=battery,
            seed=seed,
            starter=starter,
            fresh=fresh,
            allow=allow or (),
            challenges=challenges,
            lose_shinies=lose_shinies,
            prepare=presses.attach,
            saves=saves,
        )
        steps = {mission.name: list(unchained(mission.goals)) for mission in missions}
        listed = {} if settings.mode == "goals" else steps
        try:
            with (
                accounting(dump, battery, run_dir) as follow,
                opened as ctx,
                cancel_on_signals(ctx.game.clock),
                viewer.attached(ctx, listed),
            ):
                follow(ctx)
                note_cartridge(ctx, cartridge)
                with show_progress(ctx, sum(map(len, steps.values()))):
                    ending = run_agent(
                        ctx, player, missions, settings, describer=describer, presses=presses, lessons=lessons
                    )
                badges = len(ctx.game.badges()) if ctx.game.started() else 0
                if not ending.reached and (task or until):
                    raise Stopped(ending.why)
        except Stopped as stop:
            _summarise(ctx, presses, settings, run_dir)
            how = "the same command" if ending is None else "a larger budget"
            raise Stopped(f"{stop}; nothing is lost, and {how} carries on") from None
    print(f"{'Done' if ending.reached else 'Stopped'}: {ending.why}. Badges: {badges}.")
    _summarise(ctx, presses, settings, run_dir)


def _refuse(options: Mapping[str, object], why: str) -> None:
    if given := next((option for option, value in options.items() if value), None):
        raise BadInput(f"{given} {why}")


def open_rescuer(dump: Cartridge, model: str | None, url: str | None, mode: str | None) -> Rescuer:
    """For `play --rescue`. The server is not called until a goal is stuck."""
    chosen = open_model(DEFAULT_MODEL if model is None else model, url or DEFAULT_URL, DEFAULT_TIMEOUT, DEFAULT_CONTEXT)
    return Rescuer(chosen, _missions(dump, None), _MODES[mode or "actions"])


def open_model(name: str, url: str, timeout: float, context: int) -> Model:
    return Baseline(fold(name)) if fold(name) in BASELINES else ServedModel(name, url, timeout=timeout, context=context)


def _missions(dump: Cartridge, until: str | None) -> list[Mission]:
    missions = storyline(dump.game, until)
    if not dump.modified:
        return missions
    with open_run(dump) as start:
        return fit_to_cartridge(missions, start.catalog)


def _folder(
    dump: Cartridge,
    model: Model,
    settings: Settings,
    battery: Save | None,
    starter: str | None,
    seed: int | None,
    allow: list[str],
    rules: list[str],
    teachers: list[str],
) -> Path:
    """Budgets and `--until` are not in its name, so that larger ones carry the run further."""
    job = [dump.lasting_sha1, battery and battery.sha1, fold(starter or ""), settings.task, sorted(settings.without)]
    allowed = CAREFUL.allowing(allow).folder_words
    mark = hashlib.sha1(repr([*job, settings.screen, model.name, *allowed, *teachers]).encode()).hexdigest()[:6]
    parts = dump.game, settings.mode, fold(model.name)[:30], mark, *map(fold, rules), f"seed{seed or 0}"
    return Path("checkpoints", "-".join(parts))


def _summarise(ctx: MissionContext, presses: Presses, settings: Settings, run_dir: Path) -> None:
    counts, sources = ctx.progress.counts, ", ".join(f"{source} {n}" for source, n in presses.totals().items())
    print(
        f"{counts['decisions']} decisions in {game_time(ctx.game.clock.frame)} of game time. Presses: {sources or 0}."
    )
    print(f"Run folder: {run_dir}")
    if settings.mode == "goals":
        print(f"What worked, as a mission: {run_dir / MISSION_FILE}")
