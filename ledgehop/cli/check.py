"""`ledgehop check`."""

from pathlib import Path
from typing import Annotated

import typer

from ledgehop.cli.exits import printable
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex, title
from ledgehop.missions import Mission, check_mission, load_mission
from ledgehop.tools.gamedata.catalog import Catalog

_REMAKE = "FireRed"


def check(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Mission files.")],
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="red, blue, firered or practice. Default: the one that fits best."),
    ] = None,
    cartridge: Annotated[Path | None, typer.Option(metavar="FILE", help="Read the names from this dump.")] = None,
) -> None:
    """Find a mission's wrong names, and what is not sold or does not live where it says. Needs no cartridge."""
    catalogs = _catalogs(game, cartridge)
    complaints = []
    for file in files:
        try:
            print(printable(_verdict(file, catalogs)))
        except BadInput as error:
            complaints.append(str(error))
    if complaints:
        raise BadInput("\n".join(complaints))


def _catalogs(game: str | None, cartridge: Path | None) -> list[Catalog]:
    games = Catalog.shipped_games()
    if game is not None:
        games = [NameIndex("game", {name: name for name in games})[game]]
    if cartridge is None:
        return [Catalog.shipped(name) for name in games]

    from ledgehop.cartridge import load_cartridge
    from ledgehop.probes import read_catalog

    dump = load_cartridge(cartridge)
    if game is not None and games != [dump.game]:
        raise BadInput(f"{cartridge} is {title(dump.game)}, but --game says {title(games[0])}")
    return [read_catalog(dump)]


def _verdict(file: Path, catalogs: list[Catalog]) -> str:
    mission = load_mission(file)
    problems = {title(catalog.game): check_mission(mission, catalog) for catalog in catalogs}
    # The remake stocks its shops and fields otherwise, and that must not excuse a mistake in a mission for Red.
    meant_for_red = len(catalogs) > 1 and _has_every_name(catalogs[0], mission)
    best = min(
        (game for game in problems if game != _REMAKE or not meant_for_red), key=lambda game: len(problems[game])
    )
    if found := problems[best]:
        guess = " (the game that it fits best; --game picks another)" if len(catalogs) > 1 else ""
        heading = f"{file} has {_count(len(found), 'problem')} in {best}{guess}:"
        hint = [f"It has none in {_REMAKE}; if it is meant for that, pass --game."] * (problems.get(_REMAKE) == [])
        raise BadInput("\n  ".join([heading, *found, *hint]))
    *others, last = (game for game in problems if not problems[game])
    fitting = f"{', '.join(others)} and {last}" if others else last
    first = next(iter(problems))
    caveat = "" if first == best or best == "Practice" else f" It does not fit {first}: {problems[first][0]}"
    return f"{file}: {_count(len(mission.goals), 'goal')}, no problems in {fitting}.{caveat}"


def _has_every_name(catalog: Catalog, mission: Mission) -> bool:
    return not any(goal.unknown_names(catalog) for goal in mission.goals)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
