"""What one look at the game's memory shows, in the same terms for every game."""

from collections.abc import Iterable
from typing import Literal, NamedTuple


class Pokemon(NamedTuple):
    identity: str
    """Hidden values that outlast evolving, renaming and boxing."""
    species: str
    family: str
    nickname: str | None
    level: int
    fainted: bool = False
    could_be_starter: bool = False
    egg: bool = False
    traits: tuple[tuple[str, object], ...] = ()
    """What a hunt may ask for: the IVs, shininess, and whatever else this game's Pokémon have."""

    def __str__(self) -> str:
        return f"{self.nickname} ({self.species} L{self.level})" if self.nickname else f"{self.species} L{self.level}"


class Place(NamedTuple):
    map: int
    area: str
    forgives_defeat: bool = False
    """True in Oak's lab, where losing is no blackout."""


class Battle(NamedTuple):
    kind: Literal["none", "wild", "trainer", "ghost", "tutorial"]
    foe: str = ""
    family: str = ""
    """The wild Pokémon's."""
    level_cap: int | None = None
    """For a gym leader, and for the league's first member."""


class Move(NamedTuple):
    position: int
    """An index into `Look.out`."""
    name: str


NO_BATTLE = Battle("none")


class Look(NamedTuple):
    place: Place
    party: tuple[Pokemon, ...] | None
    """None while the game is half way through writing it, as are `stored` and `battle`."""
    stored: tuple[Pokemon, ...] | None = ()
    bag: tuple[tuple[str, int], ...] = ()
    has_ball: bool = False
    badges: int = 0
    hall_of_fame_entries: int = 0
    nurse_heals: bool = False
    battle: Battle | None = NO_BATTLE
    out: tuple[str | None, ...] = ()
    """The identity of the player's Pokémon at each position of the battle."""
    move: Move | None = None
    """The player's. It may linger after a switch, so only a change means that a move was used."""
    flute: str | None = None
    """Being played in battle. Flutes are the only items that work there and are not used up."""

    @property
    def owned(self) -> tuple[Pokemon, ...]:
        return (self.party or ()) + (self.stored or ())


def families(evolutions: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The lowest species number of its family, for each species that has relatives."""
    relatives: dict[int, set[int]] = {}
    for pair in evolutions:
        family = set(pair).union(*(relatives.get(species, ()) for species in pair))
        relatives.update(dict.fromkeys(family, family))
    return {species: min(family) for species, family in relatives.items()}


def decode(text: bytes, letters: dict[int, str], end: int) -> str:
    return "".join(letters.get(byte, "?") for byte in text.partition(bytes([end]))[0])
