"""English Red and Blue."""

from ledgehop.core.conditions import EventCondition
from ledgehop.core.maps import Parcel, Role
from ledgehop.games.gen1.profile import Badge, Fixture, Profile
from ledgehop.games.gen1.red_blue import addresses
from ledgehop.games.gen1.red_blue.events import EVENTS
from ledgehop.games.gen1.red_blue.names import FIGURE_NAMES, MAP_NAMES, TRAINER_CLASSES
from ledgehop.games.gen1.red_blue.offers import offers
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.games.gen1.red_blue.scripts import STARTERS_AT, scripts
from ledgehop.games.gen1.red_blue.story import STORY_ITEMS
from ledgehop.games.gen1.things import LEVER
from ledgehop.games.gen1.variety import Gen1Variety

__all__ = ["BLUE", "RED"]

_BADGES = (
    Badge("Boulder", "pewter_gym", "Flash"),
    Badge("Cascade", "cerulean_gym", "Cut"),
    Badge("Thunder", "vermilion_gym", "Fly"),
    Badge("Rainbow", "celadon_gym", "Strength"),
    Badge("Soul", "fuchsia_gym", "Surf"),
    Badge("Marsh", "saffron_gym"),
    Badge("Volcano", "cinnabar_gym"),
    Badge("Earth", "viridian_gym"),
)
_FIXTURES = {
    0x62516: Fixture("PC", Role.COMPUTER),
    0x1EB6E: Fixture("Cell Separator"),
    0x5DDFC: Fixture("Trash Can", from_below=False),
    0x1EA17: Fixture("Quiz"),
    **dict.fromkeys((0x44316, 0x52037, 0x5227A, 0x52420), Fixture(LEVER)),
}
_VARIETY = Gen1Variety(drifts=range(47, 58))
"""As measured in grass and in a cave, with a margin. The music that is playing shifts it a little."""
_LEAGUE = (
    ("loreleis_room", "Lorelei"),
    ("brunos_room", "Bruno"),
    ("agathas_room", "Agatha"),
    ("lances_room", "Lance"),
    ("champions_room", "Rival"),
)


def _profile(name: str, shift: int) -> Profile:
    """Blue is Red with one bank's contents a byte further on."""
    return Profile(
        name,
        addresses.tables(shift),
        RAM,
        addresses.sites(shift),
        MAP_NAMES,
        first_indoor_map=MAP_NAMES.index("reds_house_1f"),
        figure_names=FIGURE_NAMES,
        events=EVENTS,
        badges=_BADGES,
        parcel=Parcel(
            giver=("viridian_mart", "Clerk"),
            fetched=EventCondition("got_oaks_parcel"),
            recipient=("oaks_lab", "Oak"),
            delivered=EventCondition("oak_got_parcel"),
        ),
        scripts=scripts(shift),
        fixtures=_FIXTURES,
        starters_at=STARTERS_AT,
        lever=EventCondition("mansion_switch_on"),
        league=_LEAGUE,
        pauses=addresses.PAUSES,
        story_items=STORY_ITEMS,
        offers=offers(shift),
        retail_classes=TRAINER_CLASSES,
        discards=addresses.DISCARDS,
        keyboard_signs=" ×():;[]-?!♂♀/.,",
        select_moves_items=True,
        fly_map_goes_back=True,
        variety=_VARIETY,
    )


RED = _profile("red", shift=0)
BLUE = _profile("blue", shift=1)
