"""English FireRed and LeafGreen."""

from functools import cache

from ledgehop.core.conditions import EventCondition
from ledgehop.core.maps import Parcel
from ledgehop.games.gen3.frlg import addresses, memory, numbering
from ledgehop.games.gen3.frlg.events import EVENTS
from ledgehop.games.gen3.frlg.names import FIGURE_NAMES, MAP_NAMES
from ledgehop.games.gen3.frlg.retail_names import RETAIL_CLASSES, RETAIL_TRAINERS
from ledgehop.games.gen3.frlg.scripts import LEVER, scripts
from ledgehop.games.gen3.frlg.story import GIVERS, RETURNING, STORY_ITEMS
from ledgehop.games.gen3.frlg.symbols import Build
from ledgehop.games.gen3.profile import Badge, Profile, SeekerFacts

__all__ = ["profile"]

_BADGES = (
    Badge("Boulder", "pewter_gym", "Flash"),
    Badge("Cascade", "cerulean_gym", "Cut"),
    Badge("Thunder", "vermilion_gym", "Fly"),
    Badge("Rainbow", "celadon_gym", "Strength"),
    Badge("Soul", "fuchsia_gym", "Surf"),
    Badge("Marsh", "saffron_gym", "Rock Smash"),
    Badge("Volcano", "cinnabar_gym", "Waterfall"),
    Badge("Earth", "viridian_gym"),
)
_TOWNS = tuple(MAP_NAMES[number] for number in range(0x300, 0x30B))
_LEAGUE = ("Lorelei", "Bruno", "Agatha", "Lance")
_KANTO_SPECIES = 151
_RESPAWN_CELLS = {
    **{name: (7, 4) for name in MAP_NAMES.values() if name.endswith("_pokecenter")},
    "reds_house_1f": (8, 5),
    "indigo_plateau_lobby": (13, 12),
    "one_island_pokecenter": (5, 4),
    "trainer_tower_lobby": (4, 11),
}
_SEEKER = SeekerFacts(item=362, trainers=221, stages=(0x896, 0x897, 0x82C, 0x844), charge=0x638, ready=0x63A)
"""Teams grow at Celadon, at Fuchsia, in the Hall of Fame, and once Celio has the Sapphire."""


@cache
def profile(build: Build) -> Profile:
    return Profile(
        build.game,
        addresses.tables(build),
        addresses.routines(build),
        memory.RAM,
        memory.SAVE,
        memory.OFFSETS,
        memory.CURSORS,
        memory.FLAGS,
        numbering.SIZES,
        numbering.IDS,
        numbering.TILES,
        numbering.MAPS,
        numbering.MENUS,
        addresses.sites(build),
        MAP_NAMES,
        FIGURE_NAMES,
        EVENTS,
        _BADGES,
        _TOWNS,
        Parcel(
            giver=("viridian_mart", "Clerk"),
            fetched=EventCondition("got_oaks_parcel"),
            recipient=("oaks_lab", "Oak"),
            delivered=EventCondition("oak_got_parcel"),
        ),
        scripts(),
        lever=EventCondition("mansion_switch_on"),
        lever_name=LEVER,
        league=(*((f"{name.lower()}s_room", name) for name in _LEAGUE), ("champions_room", "Rival")),
        story_items=STORY_ITEMS,
        givers=GIVERS,
        respawn_cells=_RESPAWN_CELLS,
        retail_classes=RETAIL_CLASSES,
        retail_trainers=RETAIL_TRAINERS,
        regional_dex=(_KANTO_SPECIES, EventCondition("got_national_dex")),
        returning=RETURNING,
        seeker=_SEEKER,
    )
