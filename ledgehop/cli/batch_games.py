"""The games of a batch: one command line for each cartridge that its arguments name."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ledgehop.cartridge import load_cartridge, practice_cartridge
from ledgehop.core.errors import BadInput
from ledgehop.core.names import title
from ledgehop.lab.inputs import PATH_OPTIONS, named_files

_CARTRIDGE_ENDINGS = (".gb", ".gbc", ".gba", ".zip")


class BatchGame(NamedTuple):
    name: str
    """Of the folder of its runs. Empty if it is the only game, whose runs need no folder of their own."""
    label: str
    command: list[str]


def games_of(command: Sequence[str]) -> list[BatchGame]:
    """In the order given. Each has all the other arguments. A cartridge that cannot be played is refused here."""
    places = [at for at, word in enumerate(command) if command[at - 1] not in PATH_OPTIONS and _is_cartridge(word)]
    dumps = {at: load_cartridge(command[at]) for at in places}
    if len(dumps) < 2:
        return [BatchGame("", title(next(iter(dumps.values()), practice_cartridge()).game), list(command))]
    editions, first_of, games = Counter(dump.game for dump in dumps.values()), dict[str, int](), []
    for at, dump in dumps.items():
        if (first := first_of.setdefault(dump.sha1, at)) != at:
            raise BadInput(f"{command[first]} and {command[at]} are the same cartridge; for more runs, raise --seeds")
        name, label = dump.game, title(dump.game)
        if editions[dump.game] > 1:
            name, label = f"{name}-{dump.sha1[:8]}", f"{label} {dump.sha1[:8]}"
        own = command[at] if named_files([command[at]]) else f"./{command[at]}"  # a bare word would pass for a name
        words = [
            own if other == at else word for other, word in enumerate(command) if other == at or other not in dumps
        ]
        games.append(BatchGame(name, label, words))
    return games


def _is_cartridge(word: str) -> bool:
    """By its ending, so that a misspelt one is told as such, or else by its contents."""
    if word.startswith("-"):
        return False
    if Path(word).suffix.lower() in _CARTRIDGE_ENDINGS:
        return True
    with suppress(BadInput):
        return any(map(load_cartridge, named_files([word, f"./{word}"]).values()))
    return False
