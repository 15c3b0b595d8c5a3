"""What the goal at hand asks of the game's prompts. It narrows the run's policy, and never replaces it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ledgehop.core.battle import Fighter, Purpose
from ledgehop.core.conditions import Condition
from ledgehop.core.dex import Evolution, Item, Species
from ledgehop.core.filters import Filter
from ledgehop.core.maps import Thing
from ledgehop.core.state import Pokemon

__all__ = ["Intent"]


@dataclass(frozen=True)
class Intent:
    catch: tuple[Species, ...] = ()
    """Caught on sight."""
    min_level: int = 0
    """Of those in `catch`, the lower ones are left alone."""
    where: Filter | None = None
    """Of those in `catch`, only one that passes is caught, and no risk is taken with it."""
    nickname: str | None = None
    """For the Pokémon that the goal is after."""
    collecting: bool = False
    """Whatever the Pokédex lacks is caught on sight too."""
    later_use: Callable[[Fighter], Purpose | None] = field(default=lambda _: None, compare=False)
    """What a later goal could use a wild Pokémon for, which saves it the search."""
    ball: Item | None = None
    """The only ball to throw. By default, any that a shop sells."""
    single_chance: bool = False
    """What is to be caught will not come again, so nobody runs from it while a ball is left."""
    quiet: bool = False
    """Text, turns and walks stay out of the trace, which a long hunt would flood."""
    fight_wild: bool = False
    trainee_named: bool = False
    """The goal asks for the lead to get this battle's experience, so that is worth the partners' potions."""
    forget: int | None = None
    """The slot of the move that gives way to a new one."""
    evolution: Evolution | None = None
    """Of the ways that its species has, the only one that a Pokémon is let go."""
    lead_chosen: bool = False
    """The party's order is the goal's business, so a walk leaves it alone."""
    visiting_menu: bool = False
    """More steps from the start menu follow, so each leaves it open."""
    meeting: Species | None = None
    """What the person being talked to hands over."""
    stop: Condition | None = None
    """Ends a scene early. The game's ending never hands control back."""
    trained_for: frozenset[Thing] | None = None
    """If not None, a walk turns back before any trainer who looks too strong, except these."""
    boxing: bool = False
    """The walk is the one that takes to a PC those who may not stay in the party."""
    rematch: bool = False
    """A champion who is short of money, with no trainer left to beat, breaks off to play the league."""

    def unwanted_evolution(self, pokemon: Pokemon) -> Evolution | None:
        """The way that it would go as it is now, if the goal is after another."""
        ways = pokemon.species.evolutions
        if self.evolution is None or self.evolution not in ways or self.evolution.suits(pokemon):
            return None
        return next(way for way in ways if way.suits(pokemon))
