"""Hopwick Vale, the practice game. Its source is in `practice/`, where "map.symbol" names a place in a drawing."""

from types import ModuleType

from ledgehop.core.conditions import BadgeCondition, Condition, EventCondition, FieldMoveCondition, ItemCondition
from ledgehop.core.keys import Key, PairedSwitches, PushBoulder, Talk, Touch, UseBeside
from ledgehop.core.maps import Barrier, Parcel, Role
from ledgehop.core.story import StoryItem
from ledgehop.games.gen1.offers import OfferScripts
from ledgehop.games.gen1.practice import built as latest
from ledgehop.games.gen1.practice.first_build import built as first
from ledgehop.games.gen1.practice.offers import OFFERS, SALTMERE_GIFTS
from ledgehop.games.gen1.profile import Badge, Door, Fixture, LeverDoor, Profile, Script, Site, Tables, ThingScript
from ledgehop.games.gen1.red_blue.ram import RAM
from ledgehop.games.gen1.things import LEVER

__all__ = ["FIRST_BUILD", "PRACTICE"]

_SPECIES_IN_SCRIPT = 1
_URNS = ("Urn", "Urn 2", "Urn 3", "Urn 4")
_HAS_STARTER = EventCondition("got_starter")
_SLEEPER = ThingScript(role=Role.POKEMON, leaves_by=(UseBeside("Reed Pipe"),), leaves_with=ItemCondition("Reed Pipe"))


def _scripts(built: ModuleType) -> dict[str, Script]:
    def gate(event: str, *keys: Key, needs: Condition | None = None, wants: str = "") -> Door:
        [(block, shut, opened, _)] = built.GATES[event]
        return Door(block, EventCondition(event), shut, opened, keys, needs, wants)

    def guard(open_when: Condition, *symbols: str, wants: str = "") -> tuple[Barrier, ...]:
        return (Barrier(tuple(built.CELLS[symbol] for symbol in symbols), open_when, wants=wants),)

    def starter(symbol: int) -> ThingScript:
        return ThingScript(role=Role.STARTER, species_at=built.SCRIPTS[f"wardens_lodge.{symbol}"] + _SPECIES_IN_SCRIPT)

    plate = PushBoulder("old_mill", built.CELLS["old_mill.x"], EventCondition("mill_plate_pressed"))
    return {
        "fernby_town": Script(guards=guard(_HAS_STARTER, "fernby_town.1", "fernby_town.2", wants="a starter")),
        "wardens_lodge": Script(figures={1 + symbol: starter(symbol) for symbol in (1, 2, 3)}),
        "fernby_gym": Script(guards=guard(_HAS_STARTER, "fernby_gym.1", wants="a starter")),
        "route_1": Script(doors=(gate("delivered_parcel", wants="the parcel delivered"),)),
        "saltmere_store": Script(
            signs={built.CELLS["saltmere_store.v"]: ThingScript("Vending Machine", Role.VENDING_MACHINE)}
        ),
        "route_3": Script(figures={1: _SLEEPER}),
        "old_mill": Script(
            doors=(
                gate("mill_plate_pressed", plate, needs=FieldMoveCondition("Strength")),
                gate("mill_door_unlocked", Touch(), needs=ItemCondition("Mill Key")),
                gate("second_switch_found", PairedSwitches(_URNS, _URNS, EventCondition("first_switch_found"))),
            ),
            lever_doors=tuple(LeverDoor(*gate) for gate in built.GATES["mill_lever_on"]),
        ),
        "summit_hall": Script(
            guards=guard(BadgeCondition("Anchor"), "summit_hall.1"),
            doors=(gate("beat_summit_hall_ysolde", Talk("Ysolde")),),
        ),
    }


def _profile(built: ModuleType, offers: OfferScripts) -> Profile:
    figures = {number: name for name, number in built.FIGURES.items()}
    return Profile(
        "practice",
        Tables(**built.TABLES, stray_base_stats={}),
        RAM,
        tuple((Site[name], ((address,),)) for name, address in built.SITES.items()),
        tuple(built.MAPS),
        first_indoor_map=built.MAPS["wardens_lodge"],
        figure_names=tuple(figures.get(number, "") for number in range(max(figures) + 1)),
        events=built.EVENTS,
        badges=(Badge("Feather", "fernby_gym", "Cut"), Badge("Anchor", "saltmere_gym", "Surf")),
        parcel=Parcel(
            giver=("post_office", "Postmaster"),
            fetched=EventCondition("got_parcel"),
            recipient=("wardens_lodge", "Warden"),
            delivered=EventCondition("delivered_parcel"),
        ),
        scripts=_scripts(built),
        fixtures={
            built.SCRIPTS["fernby_clinic.p"]: Fixture("PC", Role.COMPUTER),
            built.SCRIPTS["old_mill.z"]: Fixture(LEVER),
            **{built.SCRIPTS[f"old_mill.{symbol}"]: Fixture("Urn", from_below=False) for symbol in (1, 2, 3, 4)},
        },
        lever=EventCondition("mill_lever_on"),
        keyboard_signs=" 0123456789-?!.,/:'",
        league=(("summit_hall", "Ysolde"), ("summit_roof", "Halvard")),
        story_items={
            **{f"HM0{number}": StoryItem(given=EventCondition(f"got_hm0{number}")) for number in range(1, 5)},
            "Parcel": StoryItem(wanted_on="wardens_lodge"),
            "Cane Rod": StoryItem(given=EventCondition("got_rod")),
            "Reed Pipe": StoryItem(given=EventCondition("got_pipe")),
            "Scooter": StoryItem(given=EventCondition("got_scooter")),
            "Mill Key": StoryItem(spent=EventCondition("mill_door_unlocked")),
        },
        offers=offers,
        evolving_name_at=built.VARIABLES["subject"],
    )


PRACTICE = _profile(latest, OFFERS)
FIRST_BUILD = _profile(first, OfferScripts(gift_items=SALTMERE_GIFTS))
