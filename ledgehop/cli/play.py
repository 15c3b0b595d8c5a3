"""`ledgehop play`."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cartridge import Cartridge, Save, load_cartridge, load_save, practice_cartridge
from ledgehop.cli.account import accounting
from ledgehop.cli.agent import open_rescuer
from ledgehop.cli.exits import cancel_on_signals
from ledgehop.cli.options import (
    Allow,
    Challenges,
    Data,
    Fresh,
    LoseShinies,
    MaxEncounters,
    NoReload,
    RunDir,
    Seed,
    StorylineName,
    naming_cartridge,
    note_cartridge,
)
from ledgehop.cli.progress import show_progress
from ledgehop.cli.viewing import NO_VIEWER, Viewer, watchable
from ledgehop.core.clock import game_time
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.user_files import expanded, read_model
from ledgehop.goals import NewGameGoal
from ledgehop.goals.chains import unchained
from ledgehop.missions import Mission, check_mission, load_mission
from ledgehop.missions.adapting import (
    catch_up,
    challenges_of_run,
    fit_to_cartridge,
    followed_by,
    policies_in_turn,
    policy_of_run,
)
from ledgehop.missions.storylines import load_storyline
from ledgehop.runner import MissionContext, open_run, run_mission
from ledgehop.runner.challenges import labels_of
from ledgehop.runner.files import Summary
from ledgehop.runner.folder import read_header
from ledgehop.runner.recall import Outline, has_begun
from ledgehop.runner.saves import preview
from ledgehop.runner.steps import steps_of
from ledgehop.tools import Policy

_AFTER_PRACTICE = """
That was Hopwick Vale, the practice game. To play your own English Red, Blue, Yellow, FireRed, LeafGreen or Emerald:
  ledgehop play red.gb          (in a checkout: make play CARTRIDGE=red.gb)"""


@watchable
def play(
    cartridge: Annotated[
        Path | None,
        typer.Argument(
            help="Your dump of Red, Blue, Yellow, FireRed, LeafGreen or Emerald. Default: the practice game."
        ),
    ] = None,
    storyline: StorylineName = None,
    until: Annotated[
        str | None, typer.Option(metavar="MISSION", help="Stop after this mission of the storyline.")
    ] = None,
    mission: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Play this mission after start_game, or after --until. Repeat it for more."),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Pick up from your own battery save. It is only read.")
    ] = None,
    allow: Allow = None,
    challenge: Challenges = None,
    max_encounters: MaxEncounters = None,
    lose_shinies: LoseShinies = False,
    no_reload: NoReload = False,
    data: Data = None,
    seed: Seed = None,
    starter: Annotated[str | None, typer.Option(metavar="NAME", help="The first Pokémon.")] = None,
    run_dir: RunDir = None,
    fresh: Fresh = False,
    rescue: Annotated[bool, typer.Option("--rescue", help="When a goal is stuck, let a model try.")] = False,
    model: Annotated[str | None, typer.Option(metavar="NAME", help="With --rescue, as for `agent`.")] = None,
    url: Annotated[str | None, typer.Option(metavar="ADDRESS", help="With --rescue, as for `agent`.")] = None,
    mode: Annotated[str | None, typer.Option("--mode", metavar="MODE", help="With --rescue, as for `agent`.")] = None,
    viewer: Viewer = NO_VIEWER,
) -> None:
    """Play a storyline or a mission. The same command resumes."""
    dump = practice_cartridge() if cartridge is None else load_cartridge(cartridge)
    rescuer = None
    if rescue:
        rescuer = open_rescuer(dump, model, url, mode)
    elif (model, url, mode) != (None, None, None):
        raise BadInput("--model, --url and --mode go with --rescue")
    story = load_storyline(dump.game, storyline)
    missions = story.until(until or (story.missions[0].name if mission else None))
    battery = None if save is None else load_save(save)
    with naming_cartridge(cartridge):
        missions = _fitted(missions, dump, battery, data)
        whole_story = _fitted(list(story.missions), dump, battery, data) if storyline else []
    own = [load_mission(path) for path in mission or ()]
    missions, policy = followed_by(missions, own), policy_of_run(story, own) or Policy()
    challenges = challenges_of_run(story, own, challenge or ())
    told = [*whole_story, *missions[: len(missions) - len(own)]] if storyline else []
    policies = policies_in_turn(missions, policy)
    if battery is None:
        _require_opening(missions)

    def default_folder(spell: Callable[[list[str], int], str]) -> Path:
        parts = (
            dump.game,
            storyline and spell([story.name], 40),
            spell([each.name for each in own], 60),
            own and until and spell([until], 200),
            dump.modified and dump.sha1[:8],
            battery and f"save{battery.sha1[:8]}",
            *map(fold, CAREFUL.allowing(allow or ()).folder_words),
            spell(labels_of(challenges), 60),
            no_reload and "noreload",
            data and spell([data.resolve().name], 40),
            starter and fold(starter),
            f"seed{seed or 0}",
        )
        return Path("checkpoints", "-".join(part for part in parts if isinstance(part, str) and part))

    if run_dir is None:
        run_dir, shared = default_folder(_distinct), default_folder(_folded)
        if own and run_dir != shared and not run_dir.exists() and has_begun(shared, own[0].name):
            run_dir = shared  # release 0.1.0 played it there
        fresh = fresh or (cartridge is None and _is_spent(run_dir, dump))

    def prepare(ctx: MissionContext) -> None:
        _check(ctx, missions)
        if rescuer is not None:
            rescuer.attach(ctx)

    with (
        naming_cartridge(cartridge),
        accounting(dump, battery, run_dir) as follow,
        open_run(
            dump,
            run_dir,
            save=battery,
            seed=seed,
            starter=starter,
            fresh=fresh,
            allow=allow or (),
            policy=policy,
            challenges=challenges,
            max_encounters=max_encounters,
            lose_shinies=lose_shinies,
            reloads=not no_reload,
            data=data,
            prepare=prepare,
        ) as ctx,
        cancel_on_signals(ctx.game.clock),
        viewer.attached(ctx, {each.name: each.goals for each in missions}),
    ):
        follow(ctx)
        note_cartridge(ctx, cartridge)
        Outline.of((each.name, each.goals) for each in told).record(ctx, expanded(run_dir))
        done_before = dict(ctx.progress.done)
        with show_progress(ctx, bool(battery) + sum(len(steps_of(each.goals, each.name)) for each in missions)):
            for each, own_policy in zip(missions, policies, strict=True):
                ctx.policy = own_policy
                run_mission(each.goals, ctx, each.name, rescue=rescuer)
        badges, reloads = len(ctx.game.badges()), ctx.progress.counts["reloads"]
        took = game_time(ctx.game.clock.frame)
        print(f"Done in {took} of game time. Badges: {badges}. Reloads: {reloads}. Run folder: {run_dir}")
        if ctx.progress.done == done_before:
            print("Every goal was done already; --fresh plays again.")
    if cartridge is None and not own and storyline is None:
        print(_AFTER_PRACTICE)


def _folded(names: list[str], longest: int) -> str:
    return "-".join(map(fold, names))[:longest]


def _distinct(names: list[str], longest: int) -> str:
    """Folding drops emoji and the marks that tell バ from パ, and a long name is cut. A checksum stands for those."""
    whole = "-".join(map(fold, names))
    if (
        len(whole) <= longest
        and whole.isascii()
        and all(any(map(str.isalpha, fold(name))) or name.isdecimal() for name in names)
    ):
        return whole
    checksum = hashlib.sha1("/".join(names).encode(errors="replace")).hexdigest()[:8]
    return f"{whole.encode('ascii', 'ignore').decode()[:longest]}-{checksum}".lstrip("-")


def _fitted(missions: list[Mission], dump: Cartridge, battery: Save | None, data: Path | None) -> list[Mission]:
    """Worked out from the files alone, so that a resumed run has the same goals."""
    if battery is None and not dump.modified:
        return missions
    with open_run(dump, data=data) if battery is None else preview(dump, battery, data=data) as start:
        missions = fit_to_cartridge(missions, start.catalog)
        return missions if battery is None else catch_up(missions, start)


def _require_opening(missions: list[Mission]) -> None:
    if not any(isinstance(goal, NewGameGoal) for mission in missions for goal in unchained(mission.goals)):
        raise BadInput(
            'none of these missions begins a game; put "start_game" first in MISSION_SEQUENCE, or pass --save'
        )


def _is_spent(run_dir: Path, dump: Cartridge) -> bool:
    """The practice game takes seconds, so a finished run of it, or one of an unknown build, is simply played again."""
    try:
        header = read_header(run_dir)
        if header.game != dump.game:
            return False
        is_shipped = dump.in_build(header.cartridge_sha1).sha1 == header.cartridge_sha1
        return not is_shipped or read_model(run_dir / "summary.json", Summary).outcome == "done"
    except BadInput:
        return False


def _check(ctx: MissionContext, missions: list[Mission]) -> None:
    rules = ctx.rulebook.challenges
    if problems := [problem for mission in missions for problem in check_mission(mission, ctx.catalog, rules)]:
        raise BadInput("\n".join(problems))
