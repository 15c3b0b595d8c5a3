"""What FireRed hands out once. Its key items have a pocket of their own, so none is ever in the way or in the PC."""

from ledgehop.core.conditions import EventCondition, SpeciesOwned
from ledgehop.core.story import GiftItem, StoryItem
from ledgehop.games.gen3.givers import Donor, GameCorner, Givers, Lab

_event = EventCondition

_GIFTS = {
    **{f"HM0{number}": f"got_hm0{number}" for number in range(1, 7)},
    "S.S. Ticket": "got_ss_ticket",
    "Bike Voucher": "got_bike_voucher",
    "Bicycle": "got_bicycle",
    "Poké Flute": "got_poke_flute",
    "Tea": "got_tea",
}
STORY_ITEMS = {name: StoryItem(given=_event(event)) for name, event in _GIFTS.items()}

GIVERS = Givers(
    pokemon=(
        Donor(("silph_co_7f", "Lapras Keeper"), _event("got_lapras")),
        Donor(("celadon_mansion_roof_house", "Ball"), _event("got_eevee")),
        Donor(("mt_moon_pokecenter", "Balding Man"), _event("bought_magikarp")),
        *(
            Donor(("fighting_dojo", ball), _event("got_dojo_prize"), "dojo", needs=_event("beat_karate_master"))
            for ball in ("Ball", "Ball 2")
        ),
    ),
    items=(
        GiftItem("Old Rod", ("vermilion_old_rod_house", "Fisher"), _event("got_old_rod")),
        GiftItem("Good Rod", ("fuchsia_good_rod_house", "Fisher"), _event("got_good_rod")),
        GiftItem("Super Rod", ("route_12_super_rod_house", "Fisher"), _event("got_super_rod")),
        GiftItem("Coin Case", ("celadon_diner", "Balding Man"), _event("got_coin_case")),
        GiftItem("Vs Seeker", ("vermilion_pokecenter", "Cooltrainer"), _event("got_vs_seeker")),
        GiftItem("Exp. Share", ("route_15_gate_2f", "Scientist"), _event("got_exp_share"), needs=SpeciesOwned(50)),
        GiftItem("Old Amber", ("museum_1f", "Scientist"), _event("got_old_amber")),
        *(
            GiftItem(fossil, ("mt_moon_b2f", fossil), _event("got_fossil"), choice="fossil")
            for fossil in ("Dome Fossil", "Helix Fossil")
        ),
    ),
    traders=(
        ("route_2_trade_house", "Gameboy Kid"),
        ("cerulean_trade_house", "Old Man"),
        ("underground_path_route_5", "Little Girl"),
        ("vermilion_trade_house", "Little Girl"),
        ("route_11_gate_2f", "Youngster"),
        ("route_18_gate_2f", "Boy"),
        ("cinnabar_lab_trade_room", "Old Man"),
        ("cinnabar_lab_trade_room", "Woman"),
        ("cinnabar_lab_fossil_room", "Boy"),
    ),
    lab=Lab(
        ("cinnabar_lab_fossil_room", "Scientist"),
        {"Helix Fossil": 1, "Dome Fossil": 2, "Old Amber": 3},
        fossil_variable=0x4069,
        stage_variable=0x406A,
    ),
    game_corner=GameCorner(
        ("game_corner", "Worker 2"),
        ("game_corner_prize_room", "Worker"),
        ("game_corner", "Slot Machine"),
        "Coin Case",
        "got_coin_case",
        most_coins=9999,
    ),
)

RETURNING = {0x81: 0x2BC, 0x52: 0x2BD, 0x82: 0x2BE, 0x5D: 0x2BF}
"""Mewtwo and the birds, which only fly off when the player runs."""
