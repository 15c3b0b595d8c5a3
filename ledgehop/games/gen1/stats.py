"""The first generation's five stats, as the core's six, and its growth rates."""

from ledgehop.core.dex import Stats

_POLYNOMIALS = (
    (1, 1, 0, 0, 0),
    (3, 4, 10, 0, -30),
    (3, 4, 20, 0, -70),
    (6, 5, -15, 100, -140),
    (4, 5, 0, 0, 0),
    (5, 4, 0, 0, 0),
)
GROWTH_CURVES = tuple(
    tuple(max(over * n**3 // under + square * n**2 + linear * n + constant, 0) for n in range(101))
    for over, under, square, linear, constant in _POLYNOMIALS
)
"""By the growth rate in a species' base stats: the experience with which each level begins."""
_SHINY_BITS, _SHINY_IVS = 0x2FFF, 0x2AAA


def is_shiny(packed: bytes) -> bool:
    """Whether these IVs shine in Gold and Silver."""
    return int.from_bytes(packed, "big") & _SHINY_BITS == _SHINY_IVS


def with_one_special(hp: int, attack: int, defense: int, speed: int, special: int) -> Stats:
    return Stats(hp, attack, defense, speed, special, special)


def decode_ivs(packed: bytes) -> Stats:
    """Two bytes hold four of them. That of HP is made of the lowest bit of each."""
    four = [*divmod(packed[0], 16), *divmod(packed[1], 16)]
    return with_one_special(sum((iv & 1) << bit for bit, iv in enumerate(reversed(four))), *four)
