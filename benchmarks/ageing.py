"""Makes a folder of saves as real play leaves them, from checkpoints all through finished runs of one game.

    python benchmarks/ageing.py checkpoints/sweep/red/runs/*/ --saves 50 --out aged/red
    python benchmarks/ageing.py checkpoints/sweep/red/runs/*/ --saves 5 --midgame --out aged/midgame

The checkpoints are evenly spaced, and the runs take turns. From each, the bot travels to a random cell of an odd place
within reach: a cave, open water, Cycling Road, the Safari Zone, the league, a gym or tall grass. There it walks at
random, fights what it meets, may mount the Bicycle, and has buttons pressed at random. It picks random options and
saves through the game's menu. If the play fails, or ends where the game cannot save, it is drawn again. `hoarding.py`
then edits the bytes: a full bag, party, box, PC; duplicates and clones; no money; things to lose; glitches and eggs.

With --midgame there is no random play. The saves have from one to seven badges, and are only given TMs, a Master Ball
and an unevolved Pokémon where they have none.

Beside each NN.sav, NN.json says what was done to it and what was in reach, for `chores.py` to draw from. A save that
is in the folder already is kept, so the same command carries on after an interruption.
"""

import argparse
from bisect import bisect_left
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

from hoarding import Hoarder
from save_editor import editor_of
from trials import AgedSave, cartridge_of, main, parser, restored

from ledgehop.core.dex import ItemKind
from ledgehop.core.errors import BadInput, Blackout, GoalFailed
from ledgehop.core.maps import Area, Direction, Habitat, Place, Role, Terrain
from ledgehop.core.state import TravelMode
from ledgehop.runner.folder import checkpoint_paths
from ledgehop.runner.saves import save_game
from ledgehop.tools import Destination, MissionContext, Policy, go, settle, use_item

_MOST_DRAWS = 6
_PLAY_FRAMES = {"firered": 2500, "leafgreen": 2500, "emerald": 2500}
_USUAL_PLAY_FRAMES = 14_000
_GEN1_OPTIONS = [speed | battle for speed in (1, 3, 5) for battle in (0x00, 0x40, 0x80, 0xC0)]
_BUTTONS = ("up", "down", "left", "right", "a", "b")
_FIGHTING = Policy(wild="smart")
_WEIGHTS = {"league": 8, "Cycling Road": 8, "Safari Zone": 4, "water": 3, "cave": 2, "gym": 1, "grass": 1}
"""Places that few checkpoints can reach count for more."""


def oddities(ctx: MissionContext, area: Area) -> dict[str, list[tuple[int, int]]]:
    """The cells of each kind of odd place on a map."""
    ground = area.cells(Terrain.FLOOR) + area.cells(Terrain.WILD)
    kinds = {
        "league": area.name in [name for name, _ in ctx.game.atlas.league[:1]],
        "Cycling Road": area.name.replace("_", "") == "route17",
        "Safari Zone": area.safari,
        "cave": Habitat.LAND in area.encounter_rates and not area.outdoors and not area.safari,
        "gym": any(thing.role is Role.LEADER for thing in area.things),
    }
    found = {kind: ground for kind, applies in kinds.items() if applies}
    return found | ({"water": area.cells(Terrain.WATER), "grass": area.cells(Terrain.WILD)} if area.outdoors else {})


def odd_place(ctx: MissionContext, frames: int, dice: Random) -> tuple[str, Destination] | None:
    frames_to, found = ctx.router.survey(), {}
    areas = [area for area in ctx.game.atlas.areas if frames_to(Destination.area(area)) in range(frames)]
    for area in dice.sample(areas, len(areas)):
        for kind, cells in oddities(ctx, area).items():
            places = (Destination.place(Place(area.name, *cell)) for cell in dice.sample(cells, min(len(cells), 4)))
            if kind not in found and (near := next((p for p in places if frames_to(p) in range(frames)), None)):
                found[kind] = near
    return dice.choices(list(found.items()), [_WEIGHTS[kind] for kind in found])[0] if found else None


def play(ctx: MissionContext, dice: Random) -> list[str]:
    game, done = ctx.game, []
    frames = _PLAY_FRAMES.get(game.name, _USUAL_PLAY_FRAMES)
    with game.clock.budget(5 * frames, "ageing"), suppress(Blackout):
        if (odd := odd_place(ctx, frames, dice)) is not None:
            go(ctx, odd[1])
            done.append(odd[0])
        for _ in range(frames // 1000):
            game.walk([dice.choice(list(Direction))] * dice.randint(1, 3))
            settle(ctx, _FIGHTING)
        bicycle = next((item for item in game.bag() if item.kind is ItemKind.BICYCLE), None)
        if bicycle and game.travel_mode() is TravelMode.WALKING and game.atlas.areas[game.position().map].bikeable:
            use_item(ctx, bicycle)
        for _ in range(dice.randint(4, 12)):
            game.clock.tick(dice.randint(2, 12), (dice.choice(_BUTTONS),))
            game.clock.tick(dice.randint(2, 12))
        settle(ctx, _FIGHTING)
    return [*done, game.travel_mode()]


def keep(ctx: MissionContext, checkpoint: Path, path: Path, played: list[str], dice: Random) -> AgedSave:
    game, dump = ctx.game, cartridge_of(checkpoint.parents[1])
    save = editor_of(save_game(ctx, None if game.name in _PLAY_FRAMES else dice.choice(_GEN1_OPTIONS)), dump.data)
    hoarder, frames_to = Hoarder(save, game.dex, dice), ctx.router.survey()
    maps = {area.name: frames_to(Destination.area(area)) for area in game.atlas.areas}
    unbeaten = [
        thing
        for thing in game.atlas.things(Role.TRAINER, Role.LEADER)
        if thing.beaten is not None and not thing.beaten.holds(game) and game.present(thing)
    ]
    aged = AgedSave(
        game=dump.game,
        source=f"{checkpoint.parents[1].name}/{checkpoint.name} ({ctx.starter or 'the usual starter'})",
        place=str(game.position()),
        badges=len(game.badges()),
        history=[*played, *(hoarder.age() if played else hoarder.give_something_to_lose())],
        maps={name: frames for name, frames in maps.items() if frames is not None},
        trainers=[(each.place.map, each.name) for each in unbeaten if frames_to(Destination.thing(each)) is not None],
    )
    aged.write(path, save.battery())
    return aged


def badges_at(checkpoint: Path) -> int:
    with restored(checkpoint) as ctx:
        return len(ctx.game.badges()) if ctx.game.started() else 0


def make(options: argparse.Namespace, number: int) -> str:
    path, run = options.out / f"{number:02}.sav", options.runs[number % len(options.runs)]
    dice, checkpoints = Random(f"{options.seed}/{number}"), checkpoint_paths(run)
    if path.exists():
        return f"{path}: {AgedSave.beside(path)}"
    if options.midgame:
        badges = 1 + round(6 * number / max(options.saves - 1, 1))
        at = bisect_left(checkpoints, badges, key=badges_at)
    else:
        at = int((number + dice.random()) / options.saves * len(checkpoints))
    for _ in range(_MOST_DRAWS):
        at = min(at, len(checkpoints) - 1)
        with restored(checkpoints[at]) as ctx, suppress(GoalFailed):
            if ctx.game.started() and ctx.game.party():
                return f"{path}: {keep(ctx, checkpoints[at], path, [] if options.midgame else play(ctx, dice), dice)}"
        at += 1 if at < len(checkpoints) / 2 else -1
    raise BadInput(f"no save could be made near checkpoint {at} of {run}")


def benchmark(options: argparse.Namespace, _scratch: Path) -> bool:
    options.out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        for line in pool.map(partial(make, options), range(options.saves)):
            print(line, flush=True)
    return True


if __name__ == "__main__":
    arguments = parser(__doc__, "--saves", 50)
    arguments.add_argument("runs", nargs="+", type=Path, metavar="RUN", help="folders of finished runs")
    arguments.add_argument("--midgame", action="store_true", help="saves with 1 to 7 badges, and no random play")
    arguments.add_argument("--out", type=Path, required=True, metavar="DIR")
    main(benchmark, arguments.parse_args())
