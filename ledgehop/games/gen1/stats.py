"""The first generation's five stats, as the core's six."""

from ledgehop.core.dex import Stats


def with_one_special(hp: int, attack: int, defense: int, speed: int, special: int) -> Stats:
    return Stats(hp, attack, defense, speed, special, special)


def decode_ivs(packed: bytes) -> Stats:
    """Two bytes hold four of them. That of HP is made of the lowest bit of each."""
    four = [*divmod(packed[0], 16), *divmod(packed[1], 16)]
    return with_one_special(sum((iv & 1) << bit for bit, iv in enumerate(reversed(four))), *four)
