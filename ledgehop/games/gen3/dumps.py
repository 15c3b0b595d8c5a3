"""What is wrong with a dump whose header names a game of the third generation, and whose checksum is unknown."""

from ledgehop.games import headers

CARTRIDGE_BYTES, ENGLISH = 16 * 1024 * 1024, "E"


def why_refused(name: str, game_code: str, if_modified: str, data: bytes) -> str | None:
    """None if it is another game's. `game_code` is without the letter for the language."""
    code = headers.game_code(data)
    if not code.startswith(game_code):
        return None
    if not code.endswith(ENGLISH):
        return f"is {name} in another language"
    if len(data) != CARTRIDGE_BYTES:
        fault = "truncated or trimmed" if len(data) < CARTRIDGE_BYTES else "oversized (an overdump, or a hack)"
        return f"is {fault}: it has {len(data):,} bytes, and {name} has {CARTRIDGE_BYTES:,}"
    return f"is a modified or damaged dump of {name} {if_modified}"
