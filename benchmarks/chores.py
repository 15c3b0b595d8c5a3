"""Gives saves from all through Red and Blue three random chores each, and checks the files that come back.

    python benchmarks/chores.py checkpoints/sweep/*/runs/*/ --saves 40 --jobs 2

The saves are made through the game's menu, with random options, at evenly spaced checkpoints of finished runs; games
and starters take turns. A checkpoint that allows fewer than three kinds of chore (before the first Pokémon, inside the
League) gives way to a random one. What is possible is decided before play, and no chore that holds already is given.
A place is in reach if the router knows a way there, and from there to the last healer, that uses nothing up.

  catch     a species not yet owned that makes a tenth of the grass of a place in reach, and is no higher in level than
            the party's best; with five balls, or with ¥2000 and a seller of balls in reach
  train     a party member by one to three levels, with grass and a healer in reach
  buy       one to five more of what a shop in reach sells, for at most a third of the money, with room in the bag
  heal      with a healer in reach
  go to     another town, route or cave in reach
  lead      with any member but the first
  deposit   any member but the strongest, those who know an HM move and those who could learn one that is in the bag
            and that nobody knows, with a healer's PC in reach
  withdraw  a boxed Pokémon, or the one just deposited, with a healer's PC in reach

Each chore has to hold in the bytes of game.sav. If it does not, and a later chore may have undone it (travel undoes
heal, go to and buy; the PC undoes lead, deposit and withdraw), it has to hold in a save made at its own checkpoint.
Nothing is lost if every Pokémon is there with its species, level and moves, the options and the original file are
unchanged, nothing was thrown away or sold, and only medicine, battle items, repels, ropes and ordinary balls are fewer.
"""

import argparse
import random
import shlex
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, cycle, zip_longest
from pathlib import Path
from typing import NamedTuple

import orjson
from savefile import SaveFile
from trials import LEDGEHOP, cartridge_of, main, parser, read_checkpoint, restored, tally

from ledgehop.cartridge import find_cartridges
from ledgehop.core.dex import Dex, ItemKind, Species
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.core.maps import Habitat, Place
from ledgehop.core.names import title
from ledgehop.core.permissions import CAREFUL
from ledgehop.core.state import Pokemon
from ledgehop.runner.folder import GAME_SAVE, START_SAVE, checkpoint_paths, read_header
from ledgehop.runner.saves import save_game
from ledgehop.tools import Destination, MissionContext
from ledgehop.tools.hunting import hunting_grounds
from ledgehop.tools.router import Router
from ledgehop.tools.shopping import open_shops

_CHORES = 3
_MOST_DRAWS = 100
_HANG_SECONDS = 600
_OPTIONS = [speed | battle for speed in (1, 3, 5) for battle in (0x00, 0x40, 0x80, 0xC0)]
_SUPPLIES = {ItemKind[k] for k in ("BALL", "POTION", "CURE", "REVIVE", "ETHER", "ELIXIR", "BOOST", "REPEL", "ROPE")}
_TRAVEL = {"catch", "train", "buy", "heal", "go", "deposit", "withdraw"}
_UNDONE_BY = dict.fromkeys(("heal", "go", "buy"), _TRAVEL) | {
    "lead": {"deposit", "withdraw"},
    "deposit": {"withdraw"},
    "withdraw": {"deposit"},
}


class Chore(NamedTuple):
    phrase: str
    holds: Callable[[SaveFile], bool]
    needs: tuple[Destination, ...] = ()
    member: Species | None = None
    """Who has to be in the party for it."""

    @property
    def kind(self) -> str:
        return self.phrase.partition(" ")[0]


class Result(NamedTuple):
    label: str
    badges: int
    phrases: list[str]
    faults: list[str]
    undone: int = 0


class _Elsewhere:
    """The game as it would be with the player in another place."""

    def __init__(self, game: Readings, place: Place) -> None:
        self._game, self.position, self.actors = game, lambda: place, dict

    def __getattr__(self, name: str) -> object:
        return getattr(self._game, name)


def there_and_back(ctx: MissionContext, destination: Destination) -> bool:
    if (route := ctx.router.plan(destination)) is None:
        return False
    back = Router(_Elsewhere(ctx.game, route.legs[-1].start))
    back.permissions = CAREFUL
    return back.plan(Destination.place(ctx.game.home())) is not None


def _among(group: str, species: Species, level: int = 0) -> Callable[[SaveFile], bool]:
    return lambda save: any(each.species == species.number and each.level >= level for each in getattr(save, group))


def _rested(dex: Dex, save: SaveFile) -> bool:
    return all(each.fit and all(pp >= dex.moves[move].pp for move, pp in each.moves.items()) for each in save.party)


def _opens_ways(game: Readings, pokemon: Pokemon) -> bool:
    """Without it, a later chore's place might be out of reach."""
    taught = {move for member in game.party() for move, _ in member.moves}
    untaught = {item.move for item in game.bag() if item.move is not None and item.move.permanent} - taught
    return any(move.permanent for move, _ in pokemon.moves) or bool(untaught & pokemon.species.machines)


def _withdrawal(species: Species, healer: Destination) -> Chore:
    return Chore(f"withdraw {species.name}", _among("party", species), (healer,))


def candidates(ctx: MissionContext, healer: Destination, dice: random.Random) -> Iterator[Chore]:
    """All that the rules allow, if the places that each needs are in reach."""
    game, party, bag = ctx.game, ctx.game.party(), ctx.game.bag()
    best, clerks = max(pokemon.level for pokemon in party), open_shops(ctx)
    lands = [ground for ground in hunting_grounds(ctx) if ground.habitat is Habitat.LAND and not ground.area.safari]
    grass = {g: g.destination() for g in lands if g.area.wild_needs is None or g.area.wild_needs.holds(game)}
    any_grass = Destination("grass", stances=tuple(stance for each in grass.values() for stance in each.stances))
    has_balls = sum(count for item, count in bag.items() if item.kind is ItemKind.BALL and item.price) >= 5
    ball_shop = Destination.nearest("balls", (c for c in clerks if any(i.kind is ItemKind.BALL for i in c.stock)))

    yield Chore("heal", partial(_rested, game.dex), (healer,))
    for ground, place in grass.items() if has_balls or game.money() >= 2000 else ():
        for species in dict.fromkeys(each.species for each in ground.encounters if not game.owns(each.species)):
            met = [each for each in ground.encounters if each.species is species]
            if sum(each.share for each in met) >= 0.1 and all(each.level <= best for each in met):
                needs = (place, healer) if has_balls else (place, healer, ball_shop)
                yield Chore(f"catch {species.name}", _among("everyone", species), needs)
    for clerk in clerks:
        for item in clerk.stock:
            wanted = bag.get(item, 0) + (more := dice.randint(1, 5))
            if more * item.price <= game.money() // 3 and wanted <= 99 and (item in bag or game.bag_room()):
                stocked = partial(lambda number, least, save: save.bag[number] >= least, item.id, wanted)
                yield Chore(f"buy {wanted} {item.name}", stocked, (Destination.thing(clerk),))
    for area in game.atlas.areas:
        if area.outdoors or area.encounters:
            arrived = partial(lambda number, save: save.map == number, area.id)
            yield Chore(f"go to {title(area.name)}", arrived, (Destination.area(area),))
    for slot, pokemon in enumerate(party):
        species, level = pokemon.species, min(pokemon.level + dice.randint(1, 3), 100)
        yield Chore(
            f"train {species.name} to {level}", _among("everyone", species, level), (any_grass, healer), species
        )
        if slot:
            leads = partial(lambda number, save: save.party[0].species == number, species.number)
            yield Chore(f"lead with {species.name}", leads, (), species)
        if pokemon.level < best and not _opens_ways(game, pokemon):
            gone = partial(lambda present, save: not present(save), _among("party", species))
            yield Chore(f"deposit {species.name}", gone, (healer,), species)
    yield from (_withdrawal(species, healer) for species in game.stored_pokemon())


def draw_chores(ctx: MissionContext, start: SaveFile, dice: random.Random) -> list[Chore]:
    """Each of another kind, and every kind as likely as the next. Fewer than three if the save allows no more."""
    ctx.permissions = CAREFUL
    healer, frames_to = Destination.nearest("a healer", ctx.locations.healers()), ctx.router.survey()
    left = [
        chore
        for chore in candidates(ctx, healer, dice)
        if not chore.holds(start) and all(frames_to(place) is not None for place in chore.needs)
    ]
    chores: list[Chore] = []
    while left and len(chores) < _CHORES:
        kind = dice.choice(sorted({chore.kind for chore in left}))
        left.remove(chore := dice.choice([chore for chore in left if chore.kind == kind]))
        if all(there_and_back(ctx, place) for place in chore.needs):
            chores.append(chore)
            left = [other for other in left if other.kind != kind]
            if kind == "deposit":
                left = [
                    *(other for other in left if other.member is not chore.member),
                    _withdrawal(chore.member, healer),
                ]
    return chores


def losses(before: SaveFile, after: SaveFile, dex: Dex) -> Iterator[str]:
    if not after.sound:
        yield "game.sav has a bad checksum"
    if after.options != before.options:
        yield f"the options were {before.options:#04x} and are {after.options:#04x}"
    left = list(after.everyone)
    for old in before.everyone:
        name = dex.species[old.species].name
        if (new := next((each for each in left if each[:2] == old[:2]), None)) is None:
            yield f"{name} is gone, or has evolved"
            continue
        left.remove(new)
        yield from (f"{name} forgot {dex.moves[move].name}" for move in old.moves if move not in new.moves)
        if new.level < old.level:
            yield f"{name} fell from level {old.level} to {new.level}"
    for number, count in (before.items - after.items).items():
        item = dex.items[number]
        if item.kind not in _SUPPLIES or item.name == "Master Ball":
            yield f"{count} × {item.name} gone"


def save_after(run: Path, chores_done: int) -> bytes:
    def done(path: Path) -> int:
        return sum(key.startswith("chores/") for key in read_checkpoint(path)[0].done)

    with restored(next(path for path in checkpoint_paths(run) if done(path) == chores_done)) as ctx:
        return save_game(ctx, None)


def judge(run: Path, battery: bytes, chores: list[Chore], dex: Dex) -> tuple[list[str], int]:
    """The faults of a run that left a save, and how many of its chores a later one undid."""
    rom = cartridge_of(run).data
    before, after = (SaveFile((run / name).read_bytes(), rom) for name in (START_SAVE, GAME_SAVE))
    faults, undone = list(losses(before, after, dex)), 0
    if (run / START_SAVE).read_bytes() != battery:
        faults.append("start.sav is not the original")
    events = [orjson.loads(line) for line in (run / "trace.jsonl").read_bytes().splitlines()]
    faults += [f"the trace has {event}" for event in events if event["event"] in ("toss", "sell")]
    finished = not any(event["event"] == "goal_failed" for event in events)
    for number, chore in enumerate(chores if finished else (), 1):
        if not chore.holds(after):
            may_be_undone = any(later.kind in _UNDONE_BY.get(chore.kind, ()) for later in chores[number:])
            if may_be_undone and chore.holds(SaveFile(save_after(run, number), rom)):
                undone += 1
            else:
                faults.append(f"{chore.phrase!r} does not hold")
    return faults, undone


def trial(options: argparse.Namespace, number: int, source: Path) -> Result:
    dice, paths = random.Random(f"{options.seed}/{number}"), checkpoint_paths(source)
    path = paths[int((number + dice.random()) / options.saves * len(paths))]
    for _ in range(_MOST_DRAWS):
        with restored(path) as ctx:
            if ctx.game.started() and ctx.game.party():
                battery, dex, badges = save_game(ctx, dice.choice(_OPTIONS)), ctx.game.dex, len(ctx.game.badges())
                if len(chores := draw_chores(ctx, SaveFile(battery, cartridge_of(source).data), dice)) == _CHORES:
                    break
        path = dice.choice(paths)
    else:
        raise BadInput(f"no checkpoint of {source} allows {_CHORES} chores")

    original, run, phrases = options.out / f"{number:02}.sav", options.out / f"{number:02}", [c.phrase for c in chores]
    original.write_bytes(battery)
    command = [*LEDGEHOP, "do", str(find_cartridges()[read_header(source).game]), *phrases, "--save", str(original)]
    command += ["--run-dir", str(run), "--seed", str(options.seed), "--fresh"]
    label = f"save {number}, from {path}\n    {shlex.join(command[2:])}"
    try:
        ended = subprocess.run(command, capture_output=True, text=True, timeout=_HANG_SECONDS)
    except subprocess.TimeoutExpired:
        return Result(label, badges, phrases, [f"still playing after {_HANG_SECONDS} s"])
    faults, undone = judge(run, battery, chores, dex) if (run / GAME_SAVE).is_file() else (["there is no game.sav"], 0)
    if ended.returncode:
        faults.append(f"exit {ended.returncode}: {ended.stderr.strip()}")
    if original.read_bytes() != battery:
        faults.append("the original was changed")
    return Result(label, badges, phrases, faults, undone)


def in_turns(runs: list[Path]) -> Iterator[Path]:
    """Games alternate, and then starters."""
    groups: dict[tuple[str, str], list[Path]] = {}
    for run in runs:
        if (header := read_header(run)).game not in ("red", "blue"):
            raise BadInput(f"{run} is not a run of Red or Blue")
        groups.setdefault((header.starter or "", header.game), []).append(run)
    return cycle(filter(None, chain(*zip_longest(*(groups[key] for key in sorted(groups))))))


def benchmark(options: argparse.Namespace, _scratch: Path) -> bool:
    sources, results = in_turns(options.runs), []
    options.out.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        for result in pool.map(partial(trial, options), range(options.saves), sources):
            results.append(result)
            if result.faults:
                print(result.label, *result.faults, sep="\n    ", flush=True)
    badges, passed = Counter(result.badges for result in results), sum(not result.faults for result in results)
    print(f"\nSaves by badges: {', '.join(f'{count} with {won}' for won, count in sorted(badges.items()))}")
    print(f"Chores: {tally(Counter(phrase.partition(' ')[0] for result in results for phrase in result.phrases))}")
    print(f"Done, then undone by a later chore: {sum(result.undone for result in results)}")
    print(f"All chores done and nothing lost: {passed} of {len(results)} saves. Their runs are in {options.out}")
    return passed == len(results)


if __name__ == "__main__":
    arguments = parser(__doc__, "--saves", 40)
    arguments.add_argument("runs", nargs="+", type=Path, metavar="RUN", help="folders of finished runs")
    arguments.add_argument("--out", type=Path, default=Path("checkpoints/chores"), metavar="DIR")
    main(benchmark, arguments.parse_args())
