"""Yellow's maps, figures and story flags, where they are not Red's."""

from ledgehop.games.gen1.red_blue import events, names

MAP_NAMES = (
    *("melanies_house" if name == "cerulean_trade_house" else name for name in names.MAP_NAMES),
    "summer_beach_house",
)

_NEW_FIGURES = (
    "Pikachu", "Officer Jenny", "Sandshrew", "Oddish", "Bulbasaur", "Jigglypuff", "Clefairy", "Chansey", "Jessie",
    "James",
)  # fmt: skip
_FIRST_OBJECT = names.FIGURE_NAMES.index("Ball")
FIGURE_NAMES = (*names.FIGURE_NAMES[:_FIRST_OBJECT], *_NEW_FIGURES, *names.FIGURE_NAMES[_FIRST_OBJECT:])

_ONLY_IN_RED = (
    "beat_rocket_hideout_4_trainer_0",
    "beat_rocket_hideout_4_trainer_1",
    "rocket_hideout_4_door_unlocked",
    "traded_in_vermilion",
    "traded_in_cerulean",
)
EVENTS = {name: number for name, number in events.EVENTS.items() if name not in _ONLY_IN_RED} | {
    "completed_catch_training": 0x02D,
    "got_bulbasaur": 0x0A8,
    "beat_pokemon_tower_jessie_james": 0x111,
    "got_squirtle": 0x147,
    "got_charmander": 0x54F,
    "got_dome_fossil": 0x578,
    "beat_mt_moon_jessie_james": 0x57A,
    "beat_rocket_hideout_jessie_james": 0x6A2,
    "beat_silph_co_jessie_james": 0x784,
}
