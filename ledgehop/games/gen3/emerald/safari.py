"""The Safari Zone, which is entered past a counter and left by a word with the attendant."""

from ledgehop.core.conditions import ItemCondition, MoneyCondition
from ledgehop.core.keys import Board
from ledgehop.core.maps import Exit, Place
from ledgehop.games.gen3.emerald.offers import POKEBLOCK_CASE
from ledgehop.games.gen3.profile import Guard, Override, Script

__all__ = ["SAFARI_SCRIPTS"]

_ATTENDANT, _FEE, _LEAVING_FRAMES = "Attendant", 500, 400
_COUNTER = Guard((8, 4), ItemCondition(POKEBLOCK_CASE) & MoneyCondition(_FEE), f"the {POKEBLOCK_CASE} and ¥{_FEE}")
_LOBBY = Place("route_121_safari_zone_entrance", 9, 4)
_WAY_OUT = Exit((32, 35), _LOBBY, None, _LEAVING_FRAMES, None, Board(_ATTENDANT, lambda _game: (0,)))

SAFARI_SCRIPTS = {
    _LOBBY.map: Script(guards=(_COUNTER,)),
    "safari_zone_south": Script({1: Override(_ATTENDANT)}, exits=(_WAY_OUT,), safari=True),
    **{
        f"safari_zone_{part}": Script(safari=True)
        for part in ("north", "northwest", "southwest", "northeast", "southeast")
    },
}
