"""Values for what a save can hold and the dex does not list. Each is made once, since they compare by identity."""

from functools import cache

from ledgehop.core.battle import Fighter
from ledgehop.core.dex import NO_STATS, Effect, Item, Move, Species

GLITCH_TYPE = "Glitch"


@cache
def unplayable(name: str, index: int = 0) -> Species:
    """`index` tells apart those that share a name."""
    return Species(0, name, (GLITCH_TYPE,), NO_STATS, 0, 0, (), frozenset(), (), playable=False)


def glitch_species(index: int) -> Species:
    return unplayable(f"Glitch Pokémon 0x{index:02X}", index)


@cache
def glitch_move(number: int) -> Move:
    """Permanent, so that nothing replaces it."""
    return Move(number, f"Glitch move 0x{number:02X}", GLITCH_TYPE, 0, 0.0, 0, Effect.OTHER, permanent=True)


@cache
def glitch_item(number: int, pocket: str = "") -> Item:
    """Essential, so that nothing sells it or throws it away."""
    return Item(number, f"Glitch item 0x{number:02X}", 0, essential=True, pocket=pocket)


def without_glitch_moves(fighter: Fighter) -> Fighter:
    """A glitch move can crash the game, so it is barred while any other can be used."""
    glitches = [move for move, _ in fighter.moves if move.type == GLITCH_TYPE]
    if not glitches:
        return fighter
    careful = fighter._replace(barred=fighter.barred.union(glitches))
    return careful if careful.usable else fighter
