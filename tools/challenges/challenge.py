"""What every challenge is."""

from collections.abc import Mapping, Sequence

from ledgehop.core.battle import BattleKind
from ledgehop.core.dex import Item, Species
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Thing
from ledgehop.core.state import Pokemon
from ledgehop.core.user_classes import NotesArguments

__all__ = ["Challenge", "Record"]

Record = Mapping[str, Sequence[Mapping[str, str | int | None]]]
"""Tables by their titles, each a list of rows: `{"Deaths": [{"name": "ACE", "level": 12}]}`."""


class Challenge(NotesArguments):
    """A rule that a whole run keeps. Subclass it, override what it forbids, and keep any state in attributes.

    The questions are also asked while planning, so answering one must change nothing. Only `watch` keeps the score.
    """

    allows_reloads = True
    """False forbids going back to a checkpoint, and a soft reset too."""
    allows_team = True
    """False says that `allows_fighter` is true of one Pokémon only, so that a team is refused before play."""
    one_catch_an_area = False
    """True says that `allows_catch` is false in an area after a catch there, so that a second is refused likewise."""
    needs_nicknames = False
    faints_are_final = False
    """The bot then plays for nobody to faint, and not for speed."""

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def label(self) -> str:
        """Names it in a run's header and checkpoints: its name, with its arguments if it has any."""
        return f"{self.name}({self._listed(*self._arguments)})" if self._arguments else self.name

    def allows_item(self, item: Item, battle: BattleKind) -> bool:
        """Whether an item from the bag may be used in a battle of this kind."""
        return True

    def allows_fighter(self, game: Readings, pokemon: Pokemon) -> bool:
        """Whether one of the player's Pokémon may fight."""
        return True

    def allows_member(self, game: Readings, pokemon: Pokemon) -> bool:
        """Whether one of the player's Pokémon may be in the party. If not, it is taken to a PC at once."""
        return True

    def allows_catch(self, game: Readings, species: Species, area: Area) -> bool:
        """Whether a wild Pokémon may be caught: the one being faced, or else the next one to be met there."""
        return True

    def is_only_chance(self, game: Readings, species: Species, area: Area) -> bool:
        """Whether meeting such a wild Pokémon there uses up a catch. The bot then catches one that is of use."""
        return False

    def level_cap(self, game: Readings, trainer: Thing) -> int | None:
        """The highest level that a member of the party may have on facing this trainer."""
        return None

    def watch(self, game: Readings) -> None:
        """Called whenever the game waits for the player. `RuleBroken(cause)` ends the run, and gets the name added."""

    def record(self) -> Record:
        """What it has kept count of, for the run's summary and report."""
        return {}
