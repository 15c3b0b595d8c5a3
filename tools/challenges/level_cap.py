from ledgehop.core.game import Readings
from ledgehop.core.maps import Thing
from ledgehop.tools.challenges.challenge import Challenge

__all__ = ["LevelCap"]


class LevelCap(Challenge):
    """Nobody enters a gym leader's battle, or the league, above the level of its strongest Pokémon."""

    name = "level-cap"

    def level_cap(self, game: Readings, trainer: Thing) -> int | None:
        league = [game.atlas.thing(*member) for member in game.atlas.league]
        capping = [trainer] if trainer.badge is not None else league if trainer in league[:1] else []
        return max((pokemon.level for each in capping for pokemon in game.team(each)), default=None)
