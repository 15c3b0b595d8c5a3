"""English Emerald."""

from ledgehop.core.maps import Place
from ledgehop.games.gen3.emerald import addresses, memory, numbering
from ledgehop.games.gen3.emerald.events import EVENTS
from ledgehop.games.gen3.emerald.names import FIGURE_NAMES, MAP_NAMES
from ledgehop.games.gen3.emerald.offers import GIVERS, OFFER_SCRIPTS, RETURNING, STORY_ITEMS
from ledgehop.games.gen3.emerald.puzzles import puzzles
from ledgehop.games.gen3.emerald.safari import SAFARI_SCRIPTS
from ledgehop.games.gen3.emerald.scripts import ELITE_FOUR, scripts
from ledgehop.games.gen3.emerald.tiles import TILES
from ledgehop.games.gen3.profile import Badge, Profile, combined

__all__ = ["PROFILE"]

_BADGES = (
    Badge("Stone", "rustboro_gym", "Cut"),
    Badge("Knuckle", "dewford_gym", "Flash"),
    Badge("Dynamo", "mauville_gym", "Rock Smash"),
    Badge("Heat", "lavaridge_gym_1f", "Strength"),
    Badge("Balance", "petalburg_gym", "Surf"),
    Badge("Feather", "fortree_gym", "Fly"),
    Badge("Mind", "mossdeep_gym", "Dive"),
    Badge("Rain", "sootopolis_gym_1f", "Waterfall"),
)
_TOWNS = tuple(MAP_NAMES[number] for number in (*range(9, 16), *range(9)))

PROFILE = Profile(
    "emerald",
    addresses.TABLES,
    addresses.ROUTINES,
    memory.RAM,
    memory.SAVE,
    memory.OFFSETS,
    memory.CURSORS,
    memory.FLAGS,
    numbering.SIZES,
    numbering.IDS,
    TILES,
    numbering.MAPS,
    numbering.MENUS,
    addresses.SITES,
    MAP_NAMES,
    FIGURE_NAMES,
    EVENTS,
    _BADGES,
    _TOWNS,
    parcel=None,
    scripts=combined(scripts(), puzzles(), OFFER_SCRIPTS, SAFARI_SCRIPTS),
    lever=None,
    lever_name="",
    league=(*((f"{name.lower()}s_room", name) for name in ELITE_FOUR), ("champions_room", "Wallace")),
    story_items=STORY_ITEMS,
    givers=GIVERS,
    returning=RETURNING,
    same_dice_after_reset=True,
    safari_urge=3,
    town_squares={Place("ever_grande_city", 27, 49): (28, 11)},
    other_landings={Place("ever_grande_city", 18, 6): EVENTS["reached_pokemon_league"]},
)
