"""A run's challenges, taken together."""

from dataclasses import dataclass

from ledgehop.core.battle import BattleKind
from ledgehop.core.dex import Species
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area, Thing
from ledgehop.core.state import Bag, Pokemon
from ledgehop.tools.challenges.challenge import Challenge

__all__ = ["Rulebook"]


@dataclass(frozen=True)
class Rulebook:
    """What any challenge forbids is forbidden. Goals and tools ask this, and never which challenge is played."""

    game: Readings
    challenges: tuple[Challenge, ...] = ()

    @property
    def allows_reloads(self) -> bool:
        return all(each.allows_reloads for each in self.challenges)

    @property
    def needs_nicknames(self) -> bool:
        return any(each.needs_nicknames for each in self.challenges)

    @property
    def faints_are_final(self) -> bool:
        return any(each.faints_are_final for each in self.challenges)

    def usable(self, bag: Bag, battle: BattleKind = BattleKind.TRAINER) -> Bag:
        """The part of a bag that may be used in a battle of this kind."""
        return {
            item: count
            for item, count in bag.items()
            if all(each.allows_item(item, battle) for each in self.challenges)
        }

    def allows_fighter(self, pokemon: Pokemon) -> bool:
        return all(each.allows_fighter(self.game, pokemon) for each in self.challenges)

    def allows_catch(self, species: Species, area: Area) -> bool:
        return all(each.allows_catch(self.game, species, area) for each in self.challenges)

    def level_cap(self, trainer: Thing) -> int | None:
        caps = (each.level_cap(self.game, trainer) for each in self.challenges)
        return min((cap for cap in caps if cap is not None), default=None)

    def watch(self) -> None:
        for each in self.challenges:
            each.watch(self.game)
