"""`ledgehop check`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cartridge import load_cartridge, variety_of
from ledgehop.cli.exits import printable
from ledgehop.cli.options import Data, StorylineName, naming_cartridge
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex, title
from ledgehop.core.user_files import read_model
from ledgehop.missions import Mission, check_mission, load_mission
from ledgehop.missions.storylines import storyline as missions_of
from ledgehop.probes import open_probe
from ledgehop.runner.contexts import locations_for
from ledgehop.tools.gamedata.catalog import Catalog
from ledgehop.tools.gamedata.location_files import CATALOG_FILE, users_folder

_LATER_GAMES = ("FireRed", "LeafGreen", "Yellow", "Emerald")


def check(
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Mission files.")] = None,
    storyline: StorylineName = None,
    game: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="red, blue, firered, leafgreen, yellow, emerald or practice. Default: the best fit."
        ),
    ] = None,
    cartridge: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Read the names from this dump, as LeafGreen and a randomised game need."),
    ] = None,
    data: Data = None,
) -> None:
    """Find a mission's wrong names, and what is not sold or does not live where it says. Needs no cartridge."""
    if not files and storyline is None:
        raise BadInput("name a mission file, or pass --storyline")
    catalogs = _catalogs(game, cartridge, None if data is None else users_folder(data))
    judgements = [] if storyline is None else [partial(_judge_storyline, storyline)]
    judgements += [partial(_judge_file, file) for file in files or ()]
    complaints = []
    for judge in judgements:
        try:
            print(printable(judge(catalogs)))
        except BadInput as error:
            complaints.append(str(error))
    if complaints:
        raise BadInput("\n".join(complaints))
    if data is not None and cartridge is None:
        print(printable(f"The places in {data} were not checked; that takes --cartridge."))


def _catalogs(game: str | None, cartridge: Path | None, data: Path | None) -> list[Catalog]:
    games = Catalog.shipped_games()
    if game is not None:
        games = [NameIndex("game", {name: name for name in games})[game]]
    if cartridge is not None:
        dump = load_cartridge(cartridge)
        if game is not None and games != [dump.game]:
            raise BadInput(f"{cartridge} is {title(dump.game)}, but --game says {title(games[0])}")
        with naming_cartridge(cartridge), open_probe(dump) as ctx:
            return [Catalog.of(ctx.game, locations_for(dump, ctx.game, data))]
    if data is not None and (data / CATALOG_FILE).exists():
        own = read_model(data / CATALOG_FILE, Catalog).game
        if own not in games:
            raise BadInput(f"{data / CATALOG_FILE} is of {title(own)}, not of {' or '.join(map(title, games))}")
        games = [own]
    return [Catalog.shipped(name, data).knowing(variety_of(name)) for name in games]


def _judge_file(file: Path, catalogs: list[Catalog]) -> str:
    mission = load_mission(file)
    return _verdict(str(file), [(catalog, [mission]) for catalog in catalogs])


def _judge_storyline(name: str, catalogs: list[Catalog]) -> str:
    """Its sequence may name shipped missions, so it is read once for each game, and some games may lack them."""
    candidates, refusals = [], {}
    for catalog in catalogs:
        try:
            candidates.append((catalog, missions_of(catalog.game, name=name)))
        except BadInput as error:
            refusals[title(catalog.game)] = str(error)
    if not candidates:
        raise BadInput(_summed_up(refusals))
    return _verdict(name, candidates)


def _summed_up(refusals: dict[str, str]) -> str:
    """A fault in a file is the same for every game. A name that a sequence lacks gets each game's own suggestion."""
    faults = [refusal for refusal in refusals.values() if "MISSION_SEQUENCE:" not in refusal]
    if faults or len(set(refusals.values())) == 1:
        return next(iter(faults or refusals.values()))
    lines = (f"{game}: {refusal}" for game, refusal in refusals.items())
    return "\n  ".join(["the storyline fits no game (--game picks one):", *lines])


def _verdict(label: str, candidates: list[tuple[Catalog, list[Mission]]]) -> str:
    """`candidates` has each game's names, with the missions as they would be played in it."""
    missions = {title(catalog.game): own for catalog, own in candidates}
    problems = {
        title(catalog.game): [problem for mission in own for problem in check_mission(mission, catalog)]
        for catalog, own in candidates
    }
    # The later games stock their shops and fields otherwise, which must not excuse a mistake in a mission for Red.
    meant_for_red = len(candidates) > 1 and _has_every_name(*candidates[0])
    best = min(
        (game for game in problems if game not in _LATER_GAMES or not meant_for_red),
        key=lambda game: len(problems[game]),
    )
    if found := problems[best]:
        guess = " (the game that it fits best; --game picks another)" if len(candidates) > 1 else ""
        heading = f"{label} has {_count(len(found), 'problem')} in {best}{guess}:"
        hint = [
            f"It has none in {game}; if it is meant for that, pass --game."
            for game in _LATER_GAMES
            if problems.get(game) == []
        ][:1]
        raise BadInput("\n  ".join([heading, *found, *hint]))
    *others, last = (game for game in problems if not problems[game])
    fitting = f"{', '.join(others)} and {last}" if others else last
    first = next(iter(problems))
    caveat = "" if first == best or best == "Practice" else f" It does not fit {first}: {problems[first][0]}"
    goals = sum(len(mission.goals) for mission in missions[best])
    return f"{label}: {_count(goals, 'goal')}, no problems in {fitting}.{caveat}"


def _has_every_name(catalog: Catalog, missions: list[Mission]) -> bool:
    return not any(goal.unknown_names(catalog) for mission in missions for goal in mission.goals)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
