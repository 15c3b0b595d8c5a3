"""What Yellow's map scripts do otherwise than Red's."""

from dataclasses import replace

from ledgehop.core.conditions import EventCondition
from ledgehop.core.maps import Cell, Role
from ledgehop.games.gen1.profile import Script, ThingScript
from ledgehop.games.gen1.red_blue.scripts import RIVAL_1, RIVAL_2, ScriptOffsets, kanto_scripts

_KANTO = kanto_scripts(
    ScriptOffsets(
        viridian_stock=0x0233B,
        viridian_spinners=0x74153,
        hideout_b2f_spinners=0x44F0D,
        hideout_b3f_spinners=0x4530B,
        celadon_elevator=0x48555,
        hideout_elevator=0x459AD,
        silph_elevator=0x45A65,
        route_12_snorlax=0x594CC,
        route_16_snorlax=0x5980C,
    )
)
_STARTER_AT = 0x1CB66
_ROCKET = 30


def _recast(map_name: str, figures: dict[int, ThingScript]) -> Script:
    script = _KANTO.get(map_name, Script())
    return replace(script, figures={**script.figures, **figures})


def _same_rival(map_name: str, actor: int, kind: int, party: int) -> dict[int, ThingScript]:
    """Until Pokémon Tower he has one team, whatever his Eevee is to become."""
    return {actor: replace(_KANTO[map_name].figures[actor], rival_parties=None, party=(kind, party))}


def _later_rival(map_name: str, actor: int, first_party: int) -> dict[int, ThingScript]:
    return {actor: replace(_KANTO[map_name].figures[actor], rival_parties=(RIVAL_2, first_party))}


def _jessie(place: str, party: int, *ambush: Cell) -> ThingScript:
    """She stands for the pair, who fight as one trainer."""
    return ThingScript(beaten=EventCondition(f"beat_{place}_jessie_james"), party=(_ROCKET, party), ambush=ambush)


def _quizmasters() -> dict[int, ThingScript]:
    """Each refuses to fight until his quiz has been answered."""
    trainers = _KANTO["cinnabar_gym"].figures
    return {
        n + 2: replace(trainers[n + 2], needs=EventCondition(f"cinnabar_gym_gate{n}_unlocked")) for n in range(1, 7)
    }


_FOSSILS = _KANTO["mt_moon_b2f"].figures
_CASTS = {
    "oaks_lab": {
        1: ThingScript("Rival", beaten=EventCondition("battled_rival_in_oaks_lab"), party=(RIVAL_1, 1)),
        2: ThingScript(role=Role.STARTER, species_at=_STARTER_AT),  # the rival takes this ball, and Oak gives Pikachu
    },
    "route_22": _same_rival("route_22", 1, RIVAL_1, 2) | _later_rival("route_22", 2, 8),
    "mt_moon_b2f": {
        2: replace(_jessie("mt_moon", 42, (3, 5)), sought_at=(3, 6)),
        6: ThingScript(),
        7: _FOSSILS[6],
        8: _FOSSILS[7],
    },
    "cerulean_city": _same_rival("cerulean_city", 1, RIVAL_1, 3),
    "melanies_house": {1: ThingScript("Melanie")},
    "route_24": {9: ThingScript("Damian")},
    "ss_anne_2f": _same_rival("ss_anne_2f", 2, RIVAL_2, 1),
    "rocket_hideout_b4f": {3: _jessie("rocket_hideout", 43, (24, 14), (25, 14))},
    "pokemon_tower_2f": _later_rival("pokemon_tower_2f", 1, 2),
    "pokemon_tower_7f": {1: _jessie("pokemon_tower", 44, (10, 12), (11, 12))},
    "silph_co_7f": _later_rival("silph_co_7f", 9, 5),
    "silph_co_11f": {6: _jessie("silph_co", 45, (1, 3), (2, 3), (3, 3))},
    "cinnabar_gym": _quizmasters(),
}

SCRIPTS = _KANTO | {map_name: _recast(map_name, figures) for map_name, figures in _CASTS.items()}
SCRIPTS["rocket_hideout_b4f"] = replace(SCRIPTS["rocket_hideout_b4f"], doors=())  # nothing bars the way to Giovanni
for _house in ("bills_house", "pokemon_fan_club"):  # where Pikachu may be left behind
    SCRIPTS[_house] = replace(SCRIPTS[_house], escapable=False)
