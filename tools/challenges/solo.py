from ledgehop.core.game import Readings
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.core.state import Pokemon
from ledgehop.tools.challenges.challenge import Challenge

__all__ = ["Solo"]


class Solo(Challenge):
    """Only the starter fights; others only carry HM moves. On a save, the starter is the first of the party."""

    name = "solo"
    allows_team = False
    starter: int | None = None
    """Its identity, which lasts through evolutions."""

    def watch(self, game: Readings) -> None:
        # While a Pokémon is being handed over, its place in the party may be only half written.
        # A soft reset to before the first Pokémon takes that one back.
        if (self.starter is None or not game.party()) and isinstance(game.prompt(), Free | BattleTurn):
            self.starter = _first_of_party(game)

    def allows_fighter(self, game: Readings, pokemon: Pokemon) -> bool:
        return pokemon.identity == (_first_of_party(game) if self.starter is None else self.starter)


def _first_of_party(game: Readings) -> int | None:
    return next((pokemon.identity for pokemon in game.party() if pokemon.playable), None)
