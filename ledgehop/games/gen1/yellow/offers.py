"""Yellow's gifts and trades: Red's, with other traders and the three starters."""

from dataclasses import dataclass, replace

from ledgehop.core.conditions import BadgeCondition, Condition, EventCondition
from ledgehop.core.game import Readings
from ledgehop.games.gen1.offers import GiftScript
from ledgehop.games.gen1.red_blue.offers import TRADERS, OfferOffsets, kanto_offers
from ledgehop.games.gen1.yellow.ram import RAM

_FRIENDSHIP = 8 * (0xD46F - RAM.events)
"""Pikachu's is a byte among the story flags below the events."""
_TRADERS = {row: trader for row, trader in TRADERS.items() if row not in (4, 6)} | {
    5: ("route_18_gate_2f", "Cook", "traded_on_route18")
}
_OFFSETS = OfferOffsets(
    lapras=(0x51DD6, 0x51DD5),
    eevee=(0x1D652, 0x1D651),
    hitmonlee=(0x5CE0D, 0x5CE25),
    hitmonchan=(0x5CE55, 0x5CE6D),
    magikarp=(0xF21C2, 0xF21C1),
    fossils={"Dome Fossil": 0x61058, "Helix Fossil": 0x61054, "Old Amber": 0x61050},
    revived_level=0x75630,
    trades=0x71C1D,
    prize_counters=(0x527BA, 0x527C5),
    prize_levels=0x528EB,
)


@dataclass(frozen=True)
class PikachuFriendship(Condition):
    least: int

    def holds(self, game: Readings) -> bool:
        return _friendship(game) >= self.least

    def found(self, game: Readings) -> str:
        return f"it at {_friendship(game)}"

    def __str__(self) -> str:
        return f"Pikachu's friendship at {self.least}"


def _friendship(game: Readings) -> int:
    return sum(game.event(_FRIENDSHIP + bit) << bit for bit in range(8))


_STARTERS = (
    GiftScript(
        ("melanies_house", "Melanie"),
        EventCondition("got_bulbasaur"),
        0x1CF8C,
        0x1CF8B,
        needs=PikachuFriendship(147),
        earned_by="Pikachu",
    ),
    GiftScript(("route_24", "Damian"), EventCondition("got_charmander"), 0x515AF, 0x515AE),
    GiftScript(
        ("vermilion_city", "Officer Jenny"),
        EventCondition("got_squirtle"),
        0xF1A45,
        0xF1A44,
        needs=BadgeCondition("Thunder"),
    ),
)
_KANTO = kanto_offers(_OFFSETS, _TRADERS)

OFFERS = replace(
    _KANTO,
    gift_pokemon=(*_KANTO.gift_pokemon, *_STARTERS),
    trades=tuple(replace(trade, evolves=True) for trade in _KANTO.trades),
)
