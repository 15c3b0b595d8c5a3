"""`ledgehop rl`."""

from collections import Counter
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from typing import TYPE_CHECKING, Annotated

import typer

from ledgehop.cli.exits import printable
from ledgehop.core.errors import BadInput, GoalFailed
from ledgehop.core.extras import require
from ledgehop.core.names import title
from ledgehop.core.user_files import expanded
from ledgehop.missions import check_mission, load_mission

if TYPE_CHECKING:
    from ledgehop.rl.evaluation import Episode, Evaluation

rl = typer.Typer(no_args_is_help=True, help="Record demonstrations, train a policy and evaluate it.")

_TRAINING_MODULES = ("gymnasium", "torch", "sb3_contrib", "tensorboard")

Cartridge = Annotated[Path | None, typer.Argument(help="Your own dump, bare or in a zip. Default: the practice game.")]
Start = Annotated[
    str | None, typer.Option(metavar="WHERE", help="A mission, run folder, checkpoint or save. Default: start_game.")
]
Goal = Annotated[
    str | None, typer.Option(metavar="WHAT", help='Ends an episode: a mission, a map, or a chore such as "beat Brock".')
]
Starter = Annotated[str | None, typer.Option(metavar="NAME", help="The first Pokémon, when a mission is the start.")]
Actions = Annotated[str | None, typer.Option(metavar="KIND", help="buttons (the default) or offers.")]
MaxSteps = Annotated[int | None, typer.Option(metavar="N", min=1, help="Cuts an episode off.")]
Device = Annotated[str, typer.Option(metavar="NAME", help="auto takes a GPU if there is one; or cpu, cuda, mps.")]


@rl.command()
def demos(
    cartridge: Cartridge = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where they go.")] = Path("checkpoints/demos"),
    start: Start = None,
    goal: Goal = None,
    mission: Annotated[Path | None, typer.Option(metavar="FILE", help="Play this, not the storyline.")] = None,
    starter: Starter = None,
    actions: Actions = None,
    max_steps: MaxSteps = 100_000,
    episodes: Annotated[int, typer.Option(metavar="N", min=1, max=100_000)] = 5,
    seed: Annotated[int, typer.Option(metavar="N", min=0, max=2**31, help="The first episode's.")] = 0,
) -> None:
    """Record the missions' play as observations and actions of the environment."""
    require("gym", "gymnasium")
    from ledgehop.rl.demos import record_episode
    from ledgehop.rl.env import LedgehopEnv

    missions = None if mission is None else [load_mission(mission)]
    options = {"start": start, "goal": goal, "starter": starter, "actions": actions, "max_steps": max_steps}
    given = {name: value for name, value in options.items() if value is not None}
    with closing(LedgehopEnv(cartridge, **given)) as env:  # type: ignore[arg-type]
        if problems := [problem for each in missions or () for problem in check_mission(each, env.ctx.catalog)]:
            raise BadInput("\n".join(problems))
        counts: Counter[str] = Counter()
        for each in range(seed, seed + episodes):
            if (summary := record_episode(env, expanded(out), each, missions)) is None:
                print(f"Seed {each}: recorded already")
                continue
            ending = summary["failure"] or ("reached the goal" if summary["is_success"] else "ended")
            print(printable(f"Seed {each}: {summary['steps']:,} steps, {ending}"), flush=True)
            counts.update(steps=summary["steps"], failures=summary["failure"] is not None)
    print(f"{counts['steps']:,} new steps in {out}")
    if counts["failures"]:
        raise GoalFailed(f"the teacher gave up in {counts['failures']} of {episodes} episodes")


@rl.command()
def train(
    cartridge: Cartridge = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The training folder.")] = Path("checkpoints/training"),
    start: Start = None,
    goal: Goal = None,
    starter: Starter = None,
    actions: Actions = None,
    max_steps: MaxSteps = None,
    weight: Annotated[list[str] | None, typer.Option(metavar="PART=X", help="Change a reward part's weight.")] = None,
    demos: Annotated[Path | None, typer.Option(metavar="DIR", help="Begin by cloning these demonstrations.")] = None,
    clone: Annotated[
        int | None, typer.Option(metavar="ROUNDS", help="Rounds in which the teacher corrects the policy. Default: 0.")
    ] = None,
    round_steps: Annotated[int | None, typer.Option(metavar="N", help="Steps a round. Default: 4096.")] = None,
    steps: Annotated[int | None, typer.Option(metavar="N", help="Steps of PPO in all. Default: 100000.")] = None,
    archive: Annotated[
        list[str] | None,
        typer.Option(metavar="WHERE", help="Also start at the checkpoints of a mission, of a run, or of the story."),
    ] = None,
    explore: Annotated[bool, typer.Option("--explore", help="Also start wherever episodes have got to.")] = False,
    openings: Annotated[
        int | None, typer.Option(metavar="N", help="Play a start that is a mission on so many seeds. Default: 1.")
    ] = None,
    envs: Annotated[int | None, typer.Option(metavar="N", help="Games that PPO plays at once. Default: 4.")] = None,
    parallel: Annotated[bool, typer.Option("--parallel", help="Give each of those games a process.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Default: 0.")] = None,
    device: Device = "auto",
) -> None:
    """Train a policy with MaskablePPO, after cloning the teacher if asked. The same command resumes."""
    require("rl", *_TRAINING_MODULES, "matplotlib")
    from ledgehop.rl import training

    training.train(
        out,
        device=device,
        parallel=parallel,
        report=lambda line: print(line, flush=True),
        cartridge=cartridge,
        start=start,
        goal=goal,
        starter=starter,
        actions=actions and actions.lower(),
        max_steps=max_steps,
        weights=dict(map(_weight, weight)) if weight else None,
        demos=demos,
        clone=clone,
        round_steps=round_steps,
        steps=steps,
        archive=archive or None,
        explore=explore or None,
        openings=openings,
        envs=envs,
        seed=seed,
    )
    print(f"Done. The curves are in {out / 'curves.png'}. Next: ledgehop rl evaluate {out}")


def _weight(text: str) -> tuple[str, float]:
    part, _, number = text.partition("=")
    try:
        return part.strip(), float(number)
    except ValueError:
        raise BadInput(f"write a weight as PART=NUMBER, such as new_tile=0.05, not {text!r}") from None


@rl.command()
def evaluate(
    trained: Annotated[Path, typer.Argument(help="A training folder, or its cloned.zip.")] = Path(
        "checkpoints/training"
    ),
    cartridge: Annotated[Path | None, typer.Option(metavar="FILE", help="If the dump has moved.")] = None,
    start: Start = None,
    goal: Goal = None,
    starter: Starter = None,
    max_steps: MaxSteps = None,
    episodes: Annotated[int, typer.Option(metavar="N", min=1, max=10_000)] = 20,
    seed: Annotated[int, typer.Option(metavar="N", help="The first episode's.")] = 0,
    greedy: Annotated[bool, typer.Option("--greedy", help="Take the likeliest action, and draw none.")] = False,
    gif: Annotated[Path | None, typer.Option(metavar="FILE", help="Film the first episode.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print every episode as JSON.")] = False,
    device: Device = "auto",
) -> None:
    """Report a policy's success over seeds, beside a random policy's. What is left out is as in training."""
    require("rl", *_TRAINING_MODULES)
    from ledgehop.rl import evaluation

    result = evaluation.evaluate(
        trained,
        range(seed, seed + episodes),
        greedy=greedy,
        gif=gif and expanded(gif),
        device=device,
        on_episode=(lambda _who, _episode: None) if json else _show_episode,
        cartridge=cartridge,
        start=start,
        goal=goal,
        starter=starter,
        max_steps=max_steps,
    )
    print(result.model_dump_json(indent=2) if json else _table(result))


def _show_episode(who: str, episode: "Episode") -> None:
    ending = "reached the goal" if episode.success else "was cut off"
    print(f"Seed {episode.seed}: {who} {ending} after {episode.steps:,} steps", flush=True)


def _table(result: "Evaluation") -> str:
    def column(episodes: "list[Episode]") -> list[str]:
        won = [each.steps for each in episodes if each.success]
        reward = mean(sum(each.reward_parts.values()) for each in episodes)
        level = median(each.level for each in episodes)
        return [f"{len(won)} of {len(episodes)}", f"{median(won):,.0f}" if won else "-", f"{reward:.1f}", f"{level:g}"]

    labels = [f"Success ({printable(result.goal or 'no goal')})", "Median steps to it", "Mean reward", "Median level"]
    rows = [("", "policy", "random"), *zip(labels, column(result.policy), column(result.random), strict=True)]
    rows += [("Episodes that got to", "", "")]
    rows += [(f"  {title(name)}", str(ours), str(theirs)) for name, (ours, theirs) in result.milestones().items()]
    width = max(len(label) for label, _, _ in rows)
    return "\n" + "\n".join(f"{label:{width}}  {ours:>10}  {theirs:>10}".rstrip() for label, ours, theirs in rows)
