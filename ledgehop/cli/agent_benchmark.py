"""`ledgehop agent --benchmark`."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ledgehop.agents import Model, Settings
from ledgehop.agents.benchmark import Benchmark, Results, Score, Sight
from ledgehop.agents.situations import SITUATIONS
from ledgehop.cartridge import Cartridge
from ledgehop.cli.exits import cancel_on_signals, printable
from ledgehop.cli.viewing import Viewer
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex
from ledgehop.missions import Mission
from ledgehop.runner import open_run


def situations_named(words: Iterable[str], *, sees: bool) -> list[str]:
    index = NameIndex("situation", {name: name for name in SITUATIONS})
    names = [index[word] for each in words for word in each.split(",") if word.strip()]
    if "describe" in names and not sees:
        raise BadInput("describe needs a model that sees: pass --screen or --vision-model")
    return names or list(SITUATIONS)


def run_benchmark(
    dump: Cartridge,
    missions: Sequence[Mission],
    player: Model,
    describer: Model | None,
    settings: Settings,
    situations: Sequence[str],
    trials: int,
    seed: int | None,
    viewer: Viewer,
    *,
    as_json: bool,
) -> None:
    def tell(score: Score) -> None:
        """A real model takes minutes, and what it has scored should outlast an interruption."""
        if score.player == player.name:
            print(printable(f"{score.objective}: {score.met} of {score.trials}"), file=sys.stderr, flush=True)

    with (
        TemporaryDirectory(prefix="ledgehop-benchmark-") as scratch,
        open_run(dump, seed=seed) as ctx,
        cancel_on_signals(ctx.game.clock),
        viewer.attached(ctx, {}),
    ):
        results = Benchmark(ctx, missions, player, settings, describer, Path(scratch)).run(situations, trials, tell)
    print(results.model_dump_json(indent=2) if as_json else "\n".join(map(printable, _lines(results))))


def _lines(results: Results) -> Iterator[str]:
    if scores := results.scores:
        players = list(dict.fromkeys(score.player for score in scores))
        rows = [["Situation", "Mode", *players, "Decisions", "Bad answers", "Tokens", "Seconds"]]
        for objective, mode in dict.fromkeys((score.objective, score.mode) for score in scores):
            rows.append([objective, mode, *_cells([each for each in scores if each.objective == objective], players)])
        yield from _aligned([*rows, ["All", "", *_cells(scores, players)]])
        yield f"The last four columns are those of {players[0]}, summed over its trials."
    if results.sight is not None:
        yield from [""] * bool(scores)
        yield from _sight(results.sight)


def _cells(scores: Sequence[Score], players: Sequence[str]) -> list[str]:
    by_player = [[score for score in scores if score.player == player] for player in players]
    met = (f"{sum(each.met for each in own)}/{sum(each.trials for each in own)}" for own in by_player)
    costs = zip(*((each.decisions, each.bad_answers, each.tokens, each.seconds) for each in by_player[0]), strict=True)
    return [*met, *(f"{sum(cost):,.0f}" for cost in costs)]


def _sight(sight: Sight) -> Iterator[str]:
    yield from _aligned(
        [
            ["Describing the screen", sight.model, "By chance"],
            ["Names the scene", f"{sight.scenes}/{sight.frames}", f"{sight.scenes_by_chance:g}"],
            ["Reads the words", f"{sight.words_read}/{sight.words}", f"{sight.words_by_chance:g}"],
        ]
    )
    yield f"That took {sight.tokens:,} tokens and {sight.seconds:,.0f} seconds."
    yield "By chance is the score of the same descriptions against the other frames."


def _aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
