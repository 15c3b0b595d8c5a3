"""Conditions about the party. Those about badges, items, events and money are in `core.conditions`."""

from collections.abc import Iterator
from dataclasses import dataclass

from ledgehop.core.conditions import Condition, Mention
from ledgehop.core.errors import BadInput
from ledgehop.core.game import Readings
from ledgehop.core.names import Name
from ledgehop.goals.base import require_count
from ledgehop.goals.findings import species_found
from ledgehop.tools.navigation.chances import chance_against

__all__ = ["FullPartyHPCondition", "MinLevelCondition", "ReadyCondition", "SpeciesCondition"]


@dataclass(frozen=True)
class MinLevelCondition(Condition):
    """The Pokémon in a party slot, counted from 0, has at least a level."""

    slot: int
    level: int

    def __post_init__(self) -> None:
        require_count("slot", self.slot, 0, 5)
        require_count("level", self.level, 1, 100)

    def holds(self, game: Readings) -> bool:
        party = game.party()
        return self.slot < len(party) and party[self.slot].level >= self.level

    def found(self, game: Readings) -> str:
        party = game.party()
        return f"{party[self.slot]} in slot {self.slot}" if self.slot < len(party) else f"a party of {len(party)}"

    def __str__(self) -> str:
        return f"slot {self.slot} at level {self.level}"


@dataclass(frozen=True)
class FullPartyHPCondition(Condition):
    def holds(self, game: Readings) -> bool:
        return all(pokemon.hp == pokemon.max_hp for pokemon in game.party())

    def found(self, game: Readings) -> str:
        return ", ".join(str(pokemon) for pokemon in game.party() if pokemon.hp != pokemon.max_hp)

    def __str__(self) -> str:
        return "the party at full HP"


@dataclass(frozen=True)
class SpeciesCondition(Condition):
    """The Pokédex lists a species as caught, or with `in_party`, one is in the party now."""

    species: Name
    in_party: bool = False

    def holds(self, game: Readings) -> bool:
        species = game.dex.species[self.species]
        return any(pokemon.species is species for pokemon in game.party()) if self.in_party else game.owns(species)

    def mentions(self) -> Iterator[Mention]:
        yield "species", self.species

    def found(self, game: Readings) -> str:
        return species_found(game, game.dex.species[self.species])

    def __str__(self) -> str:
        return f"{self.species} {'in the party' if self.in_party else 'caught'}"


@dataclass(frozen=True)
class ReadyCondition(Condition):
    """The rested party's estimated chance against a trainer is high enough, or the trainer is beaten."""

    trainer: str
    target_map: Name | None = None
    chance: float = 0.9

    def __post_init__(self) -> None:
        if not isinstance(self.chance, float | int) or not 0 <= self.chance <= 1:
            raise BadInput(f"chance is a share from 0 to 1, not {self.chance!r}")

    def holds(self, game: Readings) -> bool:
        trainer = game.atlas.trainer(self.trainer, self.target_map)
        beaten = trainer.beaten is not None and trainer.beaten.holds(game)
        return beaten or chance_against(game, trainer, rested=True) >= self.chance

    def mentions(self) -> Iterator[Mention]:
        yield "trainer", self.trainer
        if self.target_map is not None:
            yield "map", self.target_map

    def found(self, game: Readings) -> str:
        chance = chance_against(game, game.atlas.trainer(self.trainer, self.target_map), rested=True)
        return f"a {chance:.0%} chance"

    def __str__(self) -> str:
        return f"a {self.chance:.0%} chance against {self.trainer}"
