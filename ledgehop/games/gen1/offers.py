"""What people hand over. A profile says who and when, and the cartridge says which species."""

from dataclasses import dataclass

from ledgehop.core.conditions import Condition
from ledgehop.core.story import CoinSeller, GiftItem

Giver = tuple[str, str]
"""A map and a name. Every field that ends in `_at` is an offset in the cartridge file."""


@dataclass(frozen=True)
class GiftScript:
    giver: Giver
    given: Condition
    species_at: int
    level_at: int
    price: int = 0
    needs: Condition | None = None
    choice: str = ""
    earned_by: str = ""


@dataclass(frozen=True)
class RevivalScript:
    giver: Giver
    fossil: str
    under_way: Condition
    species_at: int
    level_at: int


@dataclass(frozen=True)
class TradeScript:
    giver: Giver
    given: Condition
    species_at: int
    wanted_at: int
    evolves: bool = False
    """Whether a species that evolves by trade does so as it arrives."""


@dataclass(frozen=True)
class PrizeScript:
    giver: Giver
    option: int
    species_at: int
    level_at: int
    coins_at: int
    """Four decimal digits in two bytes, the high ones first."""


@dataclass(frozen=True)
class OfferScripts:
    gift_pokemon: tuple[GiftScript, ...] = ()
    gift_items: tuple[GiftItem, ...] = ()
    revivals: tuple[RevivalScript, ...] = ()
    trades: tuple[TradeScript, ...] = ()
    prizes: tuple[PrizeScript, ...] = ()
    coin_seller: CoinSeller | None = None
