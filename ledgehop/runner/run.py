"""A run: a cartridge, a seed and a folder."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from typing import NamedTuple

from ledgehop.cartridge import Cartridge, Save
from ledgehop.core.emulator import CLOCK_OPTION
from ledgehop.core.errors import BadInput, Cancelled, GoalFailed
from ledgehop.core.maps import Place
from ledgehop.core.permissions import CAREFUL, Permissions
from ledgehop.core.user_files import expanded
from ledgehop.goals.battles import has_no_way_back
from ledgehop.goals.story import starters
from ledgehop.runner.attempts import pursue, reload
from ledgehop.runner.challenges import fresh_challenges
from ledgehop.runner.contexts import new_context
from ledgehop.runner.files import RunHeader
from ledgehop.runner.folder import GAME_SAVE, START_SAVE, RunFolder, policy_label
from ledgehop.runner.mission import run_mission
from ledgehop.runner.recall import build_for, clock_of
from ledgehop.runner.recorder import Recorder
from ledgehop.runner.saves import ContinueGoal, LeaveLeagueGoal, preview, save_game, wake
from ledgehop.runner.single_chances import SingleChances
from ledgehop.runner.steps import steps_of
from ledgehop.tools import Challenge, MissionContext, Policy
from ledgehop.tools.challenges.rulebook import Rulebook

_LOADING, _LEAVING = OWN_MISSIONS = ("load_save", "leave_league")
"""What a run plays of its own accord."""


class _Start(NamedTuple):
    """How the owner left their save."""

    options: int
    place: Place
    clock_footer: bytes
    """It says how far the cartridge's clock is from the host's, which no run changes. So it goes on each save."""


@contextmanager
def open_run(
    cartridge: Cartridge,
    folder: str | os.PathLike[str] | None = None,
    *,
    save: Save | None = None,
    seed: int | None = None,
    starter: str | None = None,
    fresh: bool = False,
    allow: Iterable[str] = (),
    policy: Policy | None = None,
    challenges: Iterable[str | Challenge] = (),
    max_encounters: int | None = None,
    lose_shinies: bool = False,
    reloads: bool = True,
    data: str | os.PathLike[str] | None = None,
    prepare: Callable[[MissionContext], object] | None = None,
    saves: Callable[[MissionContext], bool] = lambda _: True,
) -> Iterator[MissionContext]:
    """A context for `run_mission`: at power-on, or at the folder's last checkpoint.

    With a `save`, that game is continued, and nothing in it is used up or changed for good but what `allow` names, in
    the words of `--allow`. Leaving writes the summary, and `game.sav` unless the run is interrupted.
    A seed or starter left out is the folder's own. `prepare` sees the context before anything is written or loaded.
    `data` is a folder of location files to lay over the shipped ones. If `saves` says no on the way out, nothing more
    is pressed and there is no `game.sav`. `challenges` are names or objects; the run keeps its score in copies of them.
    """
    permissions = (Permissions() if save is None else CAREFUL).allowing([allow] if isinstance(allow, str) else allow)
    rules = fresh_challenges(challenges)
    clock = None
    if folder is not None and not fresh:
        cartridge, clock = build_for(cartridge, expanded(folder)), clock_of(expanded(folder))
    start = None if save is None else _look_at(cartridge, save, folder, starter)
    ctx = new_context(cartridge, save, seed=seed or 0, data=data, clock=clock)
    game = ctx.game
    with ExitStack() as stack:
        stack.enter_context(closing(game.clock.emulator))
        ctx.starter = None if starter is None else starters(game)[starter].name
        ctx.rulebook, ctx.max_encounters = Rulebook(game, rules), max_encounters
        ctx.stops_for_shinies = not lose_shinies
        ctx.permissions = replace(permissions, reloads=reloads)
        if policy is not None:
            ctx.policy = policy
        if prepare is not None:
            prepare(ctx)
        if folder is None:
            _continue(ctx, save)
            yield ctx
            return

        run_folder = RunFolder(expanded(folder))
        run_folder.lock()
        stack.enter_context(closing(run_folder))
        label = policy_label(ctx.policy)
        if not fresh and (stored := run_folder.stored_header()) is not None:
            ctx.seed = stored.seed if seed is None else seed
            ctx.starter = ctx.starter or stored.starter
            if policy is None and label is None:  # the caller may yet set `ctx.policy`
                label = ctx.awaited_policy = stored.policy
        emulator = game.clock.emulator
        header = RunHeader(
            cartridge_sha1=cartridge.sha1,
            emulator=emulator.name,
            options=dict(emulator.options),
            game=game.name,
            seed=ctx.seed,
            starter=ctx.starter,
            save_sha1=None if save is None else save.sha1,
            allow=[] if save is None else permissions.words,
            policy=label,
            reloads=ctx.permissions.reloads,
            challenges=ctx.rulebook.labels,
        )
        run_folder.attach(ctx, header, fresh=fresh)
        stack.callback(Recorder(ctx).close)
        if save is not None and start is not None:
            run_folder.keep(START_SAVE, save.battery + start.clock_footer)
        try:
            _continue(ctx, save)
            try:
                yield ctx
            except GoalFailed:
                with suppress(GoalFailed):  # what was done before the failure is still the player's
                    _leave_save(ctx, run_folder, start, saves)
                raise
            _leave_save(ctx, run_folder, start, saves)
        except (Cancelled, KeyboardInterrupt, BrokenPipeError):
            run_folder.finish(ctx, "interrupted", None)
            raise
        except Exception as failure:
            run_folder.finish(ctx, "failed", str(failure))
            raise
        run_folder.finish(ctx, "done", None)


def _look_at(cartridge: Cartridge, save: Save, folder: str | os.PathLike[str] | None, starter: str | None) -> _Start:
    """Also refuses a save that the game does not load, or that the run would overwrite."""
    if folder is not None and RunFolder(expanded(folder)).would_overwrite(save.path):
        raise BadInput(f"the run would overwrite {save.path}; choose another --run-dir")
    with preview(cartridge, save) as start:
        if starter is not None and start.game.party():
            raise BadInput(f"{save.path} has its first Pokémon already, so --starter cannot be followed")
        has_clock = CLOCK_OPTION in start.game.clock.emulator.options
        return _Start(start.game.options(), start.game.position(), save.clock_footer if has_clock else b"")


def _continue(ctx: MissionContext, save: Save | None) -> None:
    if save is not None:
        run_mission([ContinueGoal()], ctx, _LOADING)
        for name in ctx.game.damaged():
            ctx.note("damaged_list", name=name)


def _leave_save(
    ctx: MissionContext, run_folder: RunFolder, start: _Start | None, saves: Callable[[MissionContext], bool]
) -> None:
    """No checkpoint follows, so a later run in this folder goes on as if nothing had been saved."""
    if not ctx.game.started() or not saves(ctx):
        return
    chances = SingleChances(ctx)
    wake(ctx)
    if chances.loss():  # the run ended in the middle of that battle
        reload(ctx)
        wake(ctx)
    if loss := chances.loss():
        raise GoalFailed(f"no save was written, since {loss}")
    if start is not None and (here := ctx.game.position()) != start.place and has_no_way_back(ctx.game.atlas, here.map):
        _leave_league(ctx)
    run_folder.keep(GAME_SAVE, save_game(ctx, start and start.options) + (start.clock_footer if start else b""))


def _leave_league(ctx: MissionContext) -> None:
    """With no record and no checkpoint, so that a later run in this folder has to leave again."""
    (step,) = steps_of([LeaveLeagueGoal()], _LEAVING)
    progress = ctx.progress
    progress.mission, progress.goal = _LEAVING, step.goal.key()
    ctx.note("goal_started", mission=progress.mission, goal=progress.goal)
    if (failure := pursue(step, ctx)) is not None:
        raise GoalFailed(f"no save was written, since the player could not leave the league: {failure}")
    ctx.note("goal_done", mission=progress.mission, goal=progress.goal)
