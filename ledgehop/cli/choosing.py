"""Which cartridge a probe looks at when none is given."""

import sys
from collections.abc import Iterable
from pathlib import Path

from ledgehop import cartridge as cartridges
from ledgehop.core.errors import BadInput
from ledgehop.core.names import Name, NameIndex, title
from ledgehop.runner.folder import read_header
from ledgehop.tools.gamedata.catalog import Catalog, Kind

_NOUNS = {"center": "city"}


def choose_cartridge(
    path: Path | None, run: Path | None = None, name: Name | None = None, *kinds: Kind
) -> cartridges.Cartridge:
    """The one that was given, or else the first at hand that played the run or has the name."""
    if path is not None:
        return cartridges.load_cartridge(path)
    games = Catalog.shipped_games()
    if run is not None:
        games = [read_header(run.expanduser()).game]
    elif name is not None:
        catalogs = [Catalog.shipped(game) for game in games]
        names_in(catalogs, *kinds)[name]  # refuses, with suggestions, a name that no game has
        games = [catalog.game for catalog in catalogs if name in names_in([catalog], *kinds)]
    dumps = cartridges.find_cartridges()
    for game in games:
        if game in dumps or game == "practice":
            print(f"Using {title(game)}", file=sys.stderr)
            return cartridges.load_cartridge(dumps[game]) if game in dumps else cartridges.practice_cartridge()
    needed = " or ".join(map(title, games))
    raise BadInput(f"that needs {needed}: pass --cartridge, or put a dump in {cartridges.cartridge_folder()}")


def names_in(catalogs: Iterable[Catalog], *kinds: Kind) -> NameIndex[str]:
    """The usual spellings of several kinds of name, in one index."""
    names = [each for catalog in catalogs for kind in kinds for each in catalog.names[kind].items()]
    return NameIndex(
        " or ".join(_NOUNS.get(kind, kind) for kind in kinds),
        {name: name for name, _ in names},
        [(other, name) for name, others in names for other in others],
    )
