"""`ledgehop do`."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cartridge import load_cartridge, load_save, variety_of
from ledgehop.cli.account import accounting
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
    naming_cartridge,
    note_cartridge,
)
from ledgehop.cli.progress import show_progress
from ledgehop.cli.viewing import NO_VIEWER, Viewer, watchable
from ledgehop.core.errors import BadInput
from ledgehop.core.names import fold
from ledgehop.core.permissions import ALLOWANCES, CAREFUL
from ledgehop.core.user_files import expanded
from ledgehop.goals import Goal
from ledgehop.missions.chores import FORMS, Forecast, as_missions, forecast_chores, parse_chores
from ledgehop.missions.chores.completion import completions
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.challenges import fresh_challenges, labels_of
from ledgehop.runner.folder import newest_checkpoint
from ledgehop.runner.run import OWN_MISSIONS
from ledgehop.runner.saves import preview
from ledgehop.runner.steps import SUB_GOAL, steps_of
from ledgehop.tools.challenges.rulebook import Rulebook
from ledgehop.tools.gamedata.catalog import Catalog


def _complete(ctx: typer.Context, incomplete: str) -> list[str]:
    """With the names of the cartridge's game if that has been typed, and else with Red's."""
    try:
        game = load_cartridge(ctx.params.get("cartridge") or "").game
    except (BadInput, OSError):
        game = Catalog.shipped_games()[0]
    return completions(incomplete, Catalog.shipped(game).knowing(variety_of(game)))


@watchable
def do(
    cartridge: Annotated[Path, typer.Argument(help="Your dump of Red, Blue, Yellow, FireRed, LeafGreen or Emerald.")],
    chores: Annotated[
        list[str],
        typer.Argument(help=f"Each in quotes: {'; '.join(FORMS)}.".replace("[", r"\["), autocompletion=_complete),
    ],
    save: Annotated[Path, typer.Option(metavar="FILE", help="Your battery save. It is only read.")],
    allow: Allow = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the goals and what they may cost, and play nothing.")
    ] = False,
    challenge: Challenges = None,
    max_encounters: MaxEncounters = None,
    lose_shinies: LoseShinies = False,
    no_reload: NoReload = False,
    data: Data = None,
    seed: Seed = None,
    run_dir: RunDir = None,
    fresh: Fresh = False,
    viewer: Viewer = NO_VIEWER,
) -> None:
    """Do chores on your own save, and leave the result as game.sav in the run folder. The same command resumes."""
    dump, battery = load_cartridge(cartridge), load_save(save)
    permissions, rules = CAREFUL.allowing(allow or ()), labels_of(challenge or ())
    with naming_cartridge(cartridge), preview(dump, battery, data=data) as start:
        start.rulebook = Rulebook(start.game, fresh_challenges(rules))
        if dry_run:
            _print_forecasts(forecast_chores(chores, start, permissions), start.game.money())
            return
        goals = parse_chores(chores, start, permissions)
        missions = as_missions(goals, start)
    if run_dir is None:
        allowed = sorted(ALLOWANCES[word] for word in permissions.folder_words)
        asked = [dump.lasting_sha1, battery.sha1, *allowed, *(goal.key() for goal in goals)]
        asked += ["--no-reload"] * no_reload + ([] if data is None else [f"--data={data.resolve().name}"])
        job = hashlib.sha1("\n".join(asked).encode(errors="replace")).hexdigest()[:8]
        run_dir = Path("checkpoints", "-".join([dump.game, "chores", job, *map(fold, rules), f"seed{seed or 0}"]))
    if not fresh:
        _require_extension(missions, expanded(run_dir))

    with (
        accounting(dump, battery, run_dir) as follow,
        open_run(
            dump,
            run_dir,
            save=battery,
            seed=seed,
            fresh=fresh,
            allow=allow or (),
            challenges=rules,
            max_encounters=max_encounters,
            lose_shinies=lose_shinies,
            reloads=not no_reload,
            data=data,
        ) as ctx,
        cancel_on_signals(ctx.game.clock),
    ):
        follow(ctx)
        note_cartridge(ctx, cartridge)
        with viewer.attached(ctx, missions), show_progress(ctx, 1 + sum(map(len, missions.values()))):
            for name, each in missions.items():
                run_mission(each, ctx, name)


def _print_forecasts(forecasts: Sequence[Forecast], money: int) -> None:
    for number, forecast in enumerate(forecasts, start=1):
        print(f"{number}. {forecast.words[:1].upper()}{forecast.words[1:]}")
        print(f"   Goal: {forecast.goal.key()}")
        for note in forecast.notes:
            print(f"   {note}")
        if forecast.costs:
            print(f"   May cost: {'; '.join(forecast.costs)}")
        for allowance, reason in forecast.needs.items():
            print(f"   Needs --allow {allowance}: it {reason}")
    print(f"The save has ¥{money}. Battles on the way may cost medicine too. Nothing was played.")
    if needed := dict.fromkeys(allowance for forecast in forecasts for allowance in forecast.needs):
        print(f"To play these, add --allow {','.join(needed)}")


def _require_extension(missions: Mapping[str, Sequence[Goal]], folder: Path) -> None:
    """Other chores would begin with whatever the folder's earlier ones have spent."""
    newest = newest_checkpoint(folder)
    done = (key for key in (newest.done if newest else ()) if key.partition("/")[0] not in OWN_MISSIONS)
    played = dict.fromkeys(key.partition(SUB_GOAL)[0] for key in done)  # a planner's goals stand for their chore
    asked = [step.key for name, goals in missions.items() for step in steps_of(goals, name)]
    if other := next((key for at, key in enumerate(played) if key not in asked[at : at + 1]), None):
        raise BadInput(
            f"the run in {folder} has done {other.partition('/')[2]}, and these chores do not go on from there; "
            "list the folder's chores first and add to them, or choose another --run-dir"
        )
