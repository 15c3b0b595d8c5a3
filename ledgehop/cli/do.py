"""`ledgehop do`."""

import hashlib
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cartridge import Cartridge, load_cartridge, load_save
from ledgehop.cli.exits import cancel_on_signals, printable
from ledgehop.cli.options import Fresh, RunDir, Seed, note_cartridge
from ledgehop.cli.progress import show_progress
from ledgehop.cli.viewing import NO_VIEWER, Viewer, watchable
from ledgehop.core.errors import GoalFailed
from ledgehop.core.names import NameIndex
from ledgehop.core.permissions import CAREFUL
from ledgehop.missions.chores import FORMS, parse_chores
from ledgehop.runner import open_run, run_mission
from ledgehop.runner.changes import Belongings
from ledgehop.runner.folder import GAME_SAVE
from ledgehop.runner.saves import preview

_ALLOWANCES = {
    "evolve": "evolve",
    "forget": "forget",
    "master-ball": "master_ball",
    "one-time": "one_time_encounters",
    "tm": "machines",
    "toss": "toss",
}


@watchable
def do(
    cartridge: Annotated[Path, typer.Argument(help="Your own dump of Red, Blue or FireRed, bare or in a zip.")],
    chores: Annotated[list[str], typer.Argument(help=f"Each in quotes: {'; '.join(FORMS)}.".replace("[", r"\["))],
    save: Annotated[Path, typer.Option(metavar="FILE", help="Your battery save. It is only read.")],
    allow: Annotated[
        list[str] | None, typer.Option(metavar="WHAT", help=f"Allow what cannot be undone: {', '.join(_ALLOWANCES)}.")
    ] = None,
    seed: Seed = None,
    run_dir: RunDir = None,
    fresh: Fresh = False,
    viewer: Viewer = NO_VIEWER,
) -> None:
    """Do chores on your own save, and leave the result as game.sav in the run folder. The same command resumes."""
    dump, battery = load_cartridge(cartridge), load_save(save)
    allowances = NameIndex("allowance", _ALLOWANCES)
    allowed = {allowances[word]: True for words in allow or () for word in words.split(",")}
    permissions = replace(CAREFUL, **allowed)
    with preview(dump, battery) as start:
        goals = parse_chores(chores, start.catalog, start.game, permissions)
        before = Belongings.of(start.game)
    if run_dir is None:
        asked = [dump.sha1, battery.sha1, *sorted(allowed), *(goal.key() for goal in goals)]
        job = hashlib.sha1("\n".join(asked).encode()).hexdigest()[:8]
        run_dir = Path("checkpoints", f"{dump.game}-chores-{job}-seed{seed or 0}")

    try:
        with open_run(dump, run_dir, save=battery, seed=seed, fresh=fresh) as ctx, cancel_on_signals(ctx.game.clock):
            note_cartridge(ctx, cartridge)
            ctx.permissions = permissions
            with viewer.attached(ctx, {"chores": goals}), show_progress(ctx, 1 + len(goals)):
                run_mission(goals, ctx, "chores")
    except GoalFailed:
        _list_changes(dump, run_dir, before)
        raise
    _list_changes(dump, run_dir, before)


def _list_changes(dump: Cartridge, run_dir: Path, before: Belongings) -> None:
    """From the file that the user gets, which also shows that the game loads it."""
    path = run_dir.expanduser() / GAME_SAVE
    if path.is_file():
        with preview(dump, load_save(path)) as end:
            changes = Belongings.of(end.game).changes_since(before)
        print(
            "What changed:" if changes else "Nothing changed.", *(f"  {printable(line)}" for line in changes), sep="\n"
        )
        print(f"Your game is in {path}. The original is untouched.")
