"""English Yellow. It has Red's badges, league and key items, and its own addresses."""

from ledgehop.core.maps import Role
from ledgehop.games.gen1.profile import Fixture, Follower, Profile
from ledgehop.games.gen1.red_blue import RED
from ledgehop.games.gen1.things import LEVER
from ledgehop.games.gen1.yellow import addresses
from ledgehop.games.gen1.yellow.names import EVENTS, FIGURE_NAMES, MAP_NAMES
from ledgehop.games.gen1.yellow.offers import OFFERS
from ledgehop.games.gen1.yellow.ram import RAM
from ledgehop.games.gen1.yellow.scripts import SCRIPTS

__all__ = ["YELLOW"]

_FIXTURES = {
    0x626EE: Fixture("PC", Role.COMPUTER),
    0x1E549: Fixture("Cell Separator"),
    0x5DE60: Fixture("Trash Can", from_below=False),
    0x1E3AF: Fixture("Quiz"),
    **dict.fromkeys((0x443B7, 0x52060, 0x522A3, 0x52449), Fixture(LEVER)),
}
_JOLTEON, _FLAREON, _VAPOREON = 1, 2, 3

YELLOW = Profile(
    "yellow",
    addresses.TABLES,
    RAM,
    addresses.SITES,
    MAP_NAMES,
    first_indoor_map=RED.first_indoor_map,
    figure_names=FIGURE_NAMES,
    events=EVENTS,
    badges=RED.badges,
    parcel=RED.parcel,
    scripts=SCRIPTS,
    fixtures=_FIXTURES,
    rival_plans=bytes([_JOLTEON, _FLAREON, _VAPOREON]),
    lever=RED.lever,
    league=RED.league,
    pauses=addresses.PAUSES,
    story_items=RED.story_items,
    offers=OFFERS,
    discards=addresses.DISCARDS,
    keyboard_signs=RED.keyboard_signs,
    select_moves_items=True,
    fly_map_goes_back=True,
    variety=RED.variety,  # its dice were measured to drift as Red's do
    boulder_picture=FIGURE_NAMES.index("Boulder"),
    grass_column=0,
    follower=Follower("Pikachu", actor=15, parked=(0xD42F, 1)),
    refuses_to_evolve=("Pikachu",),
)
