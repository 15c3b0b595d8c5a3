"""What Emerald hands out once."""

from ledgehop.core.conditions import EventCondition, ItemCondition
from ledgehop.core.story import GiftItem, StoryItem
from ledgehop.games.gen3.emerald.names import MAP_NAMES
from ledgehop.games.gen3.givers import Donor, Givers, Lab
from ledgehop.games.gen3.profile import Override, Script

_event = EventCondition

_GIFTS = {
    **{f"HM0{number}": f"got_hm0{number}" for number in range(1, 9)},
    "Go-Goggles": "got_go_goggles",
    "Devon Scope": "got_devon_scope",
}
STORY_ITEMS = {name: StoryItem(given=_event(event)) for name, event in _GIFTS.items()}

OFFER_EVENTS = {
    "got_old_rod": 0x101, "got_good_rod": 0x0E3, "got_super_rod": 0x098, "got_beldum": 0x12A,
    "chose_root_fossil": 0x14F, "chose_claw_fossil": 0x150, "entered_hall_of_fame": 0x864,
    "got_pokeblock_case": 0x05F, "petalburg_mart_grew": 0x128, "met_devon_employee": 0x11F,
}  # fmt: skip

POKEBLOCK_CASE = "Pokéblock Case"
_CHOSE_A_FOSSIL = _event("chose_root_fossil") | _event("chose_claw_fossil")
_OVERSEAS = (
    "ss_tidal",
    "battle_frontier",
    "artisan_cave",
    "southern_island",
    "faraway_island",
    "birth_island",
    "navel_rock",
)
_BEHIND_BRAILLE = ("sealed_chamber_inner_room", "desert_ruins", "island_cave", "ancient_tomb")
GIVERS = Givers(
    pokemon=(
        Donor(("weather_institute_2f", "Scientist"), _event("got_castform"), needs=_event("freed_weather_institute")),
        Donor(("stevens_house", "Ball"), _event("got_beldum"), needs=_event("entered_hall_of_fame")),
    ),
    items=(
        GiftItem("Old Rod", ("dewford_town", "Fisherman"), _event("got_old_rod")),
        GiftItem("Good Rod", ("route_118", "Fisherman"), _event("got_good_rod")),
        GiftItem("Super Rod", ("mossdeep_house_3", "Fisherman"), _event("got_super_rod")),
        GiftItem(
            "Exp. Share",
            ("devon_corp_3f", "Mr. Stone"),
            _event("got_exp_share"),
            needs=_event("delivered_stevens_letter"),
        ),
        GiftItem(POKEBLOCK_CASE, ("lilycove_contest_lobby", "Receptionist"), _event("got_pokeblock_case")),
        *(
            GiftItem(fossil, ("mirage_tower_4f", fossil), _CHOSE_A_FOSSIL, choice="fossil")
            for fossil in ("Root Fossil", "Claw Fossil")
        ),
    ),
    traders=(
        ("rustboro_house_1", "Camper"),
        ("fortree_house_1", "Ninja Boy"),
        ("pacifidlog_house_3", "Man"),
        ("battle_frontier_lounge_6", "Beauty"),
    ),
    lab=Lab(
        ("devon_corp_2f", "Fossil Scientist"),
        {"Root Fossil": 1, "Claw Fossil": 2},
        fossil_variable=0x40C5,
        stage_variable=0x40C4,
    ),
    other_sources={
        **dict.fromkeys(("Chikorita", "Cyndaquil", "Totodile"), "as the prize for a complete Hoenn Pokédex"),
        **dict.fromkeys(("Pichu", "Igglybuff", "Azurill", "Wynaut"), "by hatching an egg"),
        **dict.fromkeys(("Latias", "Latios"), "while it roams"),
        **dict.fromkeys(("Kyogre", "Groudon"), "in a cave that moves with the weather"),
        "Sudowoodo": "by watering it in the Battle Frontier",
        "Shuckle": "by smashing rocks",
        "Nosepass": "by smashing rocks",
        "Feebas": "on six hidden cells of Route 119's river",
    },
    unplayed_ways={
        **{name: "the ferry" for name in MAP_NAMES.values() if name.startswith(_OVERSEAS)},
        **dict.fromkeys(_BEHIND_BRAILLE, "a Braille riddle"),
    },
)

RETURNING = {0x3A7: 0x1BB, 0x3A8: 0x1BC, 0x3A9: 0x1BD, 0x50: 0x1C0}
"""The three Regis and Rayquaza, which only leave when the player runs."""

_UNSEEN = Override(needs=ItemCondition("Devon Scope"), leaves_with=ItemCondition("Devon Scope"))
_MARTS_GROW = {"oldale": "got_pokedex", "petalburg": "petalburg_mart_grew", "rustboro": "met_devon_employee"}
OFFER_SCRIPTS = {
    **{f"{town}_mart": Script({1: Override(grows_with=(_event(event),))}) for town, event in _MARTS_GROW.items()},
    "devon_corp_2f": Script({5: Override("Fossil Scientist")}),
    "devon_corp_3f": Script({3: Override("Mr. Stone")}),
    "lilycove_contest_lobby": Script({1: Override("Receptionist")}),
    "mirage_tower_4f": Script({1: Override("Root Fossil"), 2: Override("Claw Fossil")}),
    "route_119": Script(dict.fromkeys((35, 36), _UNSEEN)),
    "route_120": Script(dict.fromkeys(range(37, 42), _UNSEEN)),
}
