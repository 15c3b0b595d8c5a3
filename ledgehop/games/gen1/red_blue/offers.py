"""Kanto's gifts, fossils, trades and prizes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ledgehop.core.conditions import Condition, EventCondition, Gone, SpeciesOwned
from ledgehop.core.game import Readings
from ledgehop.core.story import CoinSeller, GiftItem
from ledgehop.games.gen1.offers import GiftScript, OfferScripts, PrizeScript, RevivalScript, TradeScript
from ledgehop.games.gen1.red_blue.ram import RAM

_event = EventCondition

_LAB_FOSSIL = 8 * (0xD70F - RAM.events)
"""The fossil's item number is a byte among the story flags just below the events."""
_TRADE_BYTES = 14
TRADERS = {
    0: ("route_11_gate_2f", "Youngster", "traded_on_route11"),
    1: ("route_2_trade_house", "Gameboy Kid", "traded_on_route2"),
    3: ("cinnabar_lab_fossil_room", "Scientist 2", "traded_in_fossil_room"),
    4: ("vermilion_trade_house", "Little Girl", "traded_in_vermilion"),
    5: ("route_18_gate_2f", "Youngster", "traded_on_route18"),
    6: ("cerulean_trade_house", "Gambler", "traded_in_cerulean"),
    7: ("cinnabar_lab_trade_room", "Gramps", "traded_with_lab_gramps"),
    8: ("cinnabar_lab_trade_room", "Beauty", "traded_with_lab_beauty"),
    9: ("underground_path_route_5", "Little Girl", "traded_on_route5"),
}
"""By the row of the table. Nobody offers row 2."""
_PRIZE_COUNTERS = ("Prize Counter", "Prize Counter 2")
_COIN_SELLER = CoinSeller(
    ("game_corner", "Clerk"),
    "Coin Case",
    ((50, 1000),),
    9999,
    tops_up_below=9990,
    slot_machine=("game_corner", "Slot Machine"),
)


@dataclass(frozen=True)
class AtTheLab(Condition):
    fossil: str

    def holds(self, game: Readings) -> bool:
        number = sum(game.event(_LAB_FOSSIL + bit) << bit for bit in range(8))
        return game.event("gave_fossil_to_lab") and number == game.dex.items[self.fossil].id

    def __str__(self) -> str:
        return f"the {self.fossil} at the lab"


class OfferOffsets(NamedTuple):
    """Where the scripts name each species and level. A pair is the species, then the level."""

    lapras: tuple[int, int]
    eevee: tuple[int, int]
    hitmonlee: tuple[int, int]
    hitmonchan: tuple[int, int]
    magikarp: tuple[int, int]
    fossils: Mapping[str, int]
    revived_level: int
    trades: int
    prize_counters: tuple[int, int]
    """Each has three species, an end mark and three prices."""
    prize_levels: int


def offers(shift: int) -> OfferScripts:
    offsets = OfferOffsets(
        lapras=(0x51DAD, 0x51DAC),
        eevee=(0x1DD49, 0x1DD48),
        hitmonlee=(0x5CF17, 0x5CF2F),
        hitmonchan=(0x5CF5F, 0x5CF77),
        magikarp=(0x49320, 0x4931F),
        fossils={"Dome Fossil": 0x6106C, "Helix Fossil": 0x61068, "Old Amber": 0x61064},
        revived_level=0x75DB5 + shift,
        trades=0x71B7B,
        prize_counters=(0x52859, 0x52864),
        prize_levels=0x5298B,
    )
    return kanto_offers(offsets, TRADERS)


def kanto_offers(at: OfferOffsets, traders: Mapping[int, tuple[str, str, str]]) -> OfferScripts:
    reviver = ("cinnabar_lab_fossil_room", "Scientist")
    return OfferScripts(
        _gift_pokemon(at),
        _gift_items(),
        tuple(
            RevivalScript(reviver, name, AtTheLab(name), species, at.revived_level)
            for name, species in at.fossils.items()
        ),
        tuple(_trade(at.trades + _TRADE_BYTES * row, *trader) for row, trader in traders.items()),
        _prizes(at),
        _COIN_SELLER,
    )


def _gift_pokemon(at: OfferOffsets) -> tuple[GiftScript, ...]:
    roof_house = ("celadon_mansion_roof_house", "Ball")
    chosen, master_beaten = _event("got_hitmonlee") | _event("got_hitmonchan"), _event("beat_karate_master")
    return (
        GiftScript(("silph_co_7f", "Lapras Keeper"), _event("got_lapras"), *at.lapras),
        GiftScript(roof_house, Gone(*roof_house), *at.eevee),
        GiftScript(("fighting_dojo", "Ball"), chosen, *at.hitmonlee, needs=master_beaten, choice="dojo"),
        GiftScript(("fighting_dojo", "Ball 2"), chosen, *at.hitmonchan, needs=master_beaten, choice="dojo"),
        GiftScript(("mt_moon_pokecenter", "Middle Aged Man"), _event("bought_magikarp"), *at.magikarp, price=500),
    )


def _gift_items() -> tuple[GiftItem, ...]:
    chosen, nerd_beaten = _event("got_dome_fossil") | _event("got_helix_fossil"), _event("beat_mt_moon_exit_super_nerd")
    return (
        GiftItem("Old Rod", ("vermilion_old_rod_house", "Fishing Guru"), _event("got_old_rod")),
        GiftItem("Good Rod", ("fuchsia_good_rod_house", "Fishing Guru"), _event("got_good_rod")),
        GiftItem("Super Rod", ("route_12_super_rod_house", "Fishing Guru"), _event("got_super_rod")),
        GiftItem("Coin Case", ("celadon_diner", "Gym Guide"), _event("got_coin_case")),
        GiftItem("Old Amber", ("museum_1f", "Scientist 2"), _event("got_old_amber")),
        GiftItem("Dome Fossil", ("mt_moon_b2f", "Dome Fossil"), chosen, needs=nerd_beaten, choice="fossil"),
        GiftItem("Helix Fossil", ("mt_moon_b2f", "Helix Fossil"), chosen, needs=nerd_beaten, choice="fossil"),
        GiftItem("Exp.All", ("route_15_gate_2f", "Scientist"), _event("got_exp_all"), needs=SpeciesOwned(50)),
    )


def _trade(at: int, map_name: str, name: str, done: str) -> TradeScript:
    return TradeScript((map_name, name), _event(done), species_at=at + 1, wanted_at=at)


def _prizes(offsets: OfferOffsets) -> tuple[PrizeScript, ...]:
    return tuple(
        PrizeScript(
            ("game_corner_prize_room", name),
            option,
            species_at=at + option,
            level_at=offsets.prize_levels + 2 * (3 * counter + option),
            coins_at=at + 4 + 2 * option,
        )
        for counter, (name, at) in enumerate(zip(_PRIZE_COUNTERS, offsets.prize_counters, strict=True))
        for option in range(3)
    )
