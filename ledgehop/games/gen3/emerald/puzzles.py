"""What Hoenn's maps do to the ground, where no table shows it."""

from ledgehop.games.gen3.profile import Script

PUZZLE_EVENTS: dict[str, int] = {}


def puzzles() -> dict[str, Script]:
    return {}
