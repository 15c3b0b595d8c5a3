from functools import lru_cache

from ledgehop.core.battle import BattleKind, BattleState
from ledgehop.core.clock import game_time
from ledgehop.core.dex import Dex, ItemKind, Species
from ledgehop.core.errors import RuleBroken
from ledgehop.core.game import Readings
from ledgehop.core.maps import Area
from ledgehop.core.names import title
from ledgehop.core.prompts import BattleTurn, Free
from ledgehop.core.state import Pokemon
from ledgehop.tools.challenges.challenge import Challenge, Record

__all__ = ["Nuzlocke"]

_Row = dict[str, str | int | None]
_CATCHABLE = (BattleKind.WILD, BattleKind.SAFARI)


class Nuzlocke(Challenge):
    """From the first Poké Ball on: one encounter an area, nicknames for all, and a faint is a death.

    An area is a place of the town map. One of a family that the Pokédex lists as caught may be passed over.
    """

    name = "nuzlocke"
    allows_reloads = False
    one_catch_an_area = needs_nicknames = faints_are_final = True

    def __init__(self) -> None:
        self.begun = False
        self.encounters: dict[str, _Row] = {}
        """By `Area.section`, once the battle is over."""
        self.deaths: dict[str, _Row] = {}
        """By `_who`."""
        self.excused: set[str] = set()
        """Those who had fainted before the rules began, until they are seen healed."""
        self.meeting: _Row | None = None
        """The wild Pokémon being faced."""
        self.owned_before = 0
        self.foe: str | None = None

    def allows_fighter(self, game: Readings, pokemon: Pokemon) -> bool:
        return not self.deaths or _who(game, pokemon) not in self.deaths

    def allows_member(self, game: Readings, pokemon: Pokemon) -> bool:
        return self.allows_fighter(game, pokemon)

    def allows_catch(self, game: Readings, species: Species, area: Area) -> bool:
        return area.section not in self.encounters

    def is_only_chance(self, game: Readings, species: Species, area: Area) -> bool:
        return self.begun and self.allows_catch(game, species, area) and not _is_duplicate(game, species)

    def watch(self, game: Readings) -> None:
        prompt = game.prompt()
        if not self.begun:
            if not isinstance(prompt, Free | BattleTurn) or not any(item.kind is ItemKind.BALL for item in game.bag()):
                return
            self.begun, self.excused = True, {_who(game, each) for each in _owned(game) if not each.hp}
        if (isinstance(prompt, BattleTurn) or self.meeting is not None) and (battle := game.battle()) is not None:
            self._watch_battle(game, battle)
        self._count_the_dead(game)
        if isinstance(prompt, Free):
            self.foe = None
            self._end_meeting(game)

    def record(self) -> Record:
        return {"Encounters": list(self.encounters.values()), "Deaths": list(self.deaths.values())}

    def _watch_battle(self, game: Readings, battle: BattleState) -> None:
        foe, owner = battle.foe, "a trainer's" if battle.kind is BattleKind.TRAINER else "a wild"
        self.foe = f"{owner} {foe.species.name} L{foe.level}"
        if battle.kind not in _CATCHABLE:
            return
        if self.meeting is None:
            area, self.owned_before = title(_section(game)), len(_owned(game))
            fate = "passed over" if _is_duplicate(game, foe.species) else "not caught"
            self.meeting = {"area": area, "species": foe.species.name, "level": foe.level, "fate": fate}
            self.meeting |= {"time": game_time(game.frames()), "section": _section(game)}
        elif not foe.hp and self.meeting["fate"] == "not caught":
            self.meeting["fate"] = "knocked out"

    def _end_meeting(self, game: Readings) -> None:
        if self.meeting is None:
            return
        row, self.meeting = self.meeting, None
        section = str(row.pop("section"))
        if len(_owned(game)) > self.owned_before:
            if section in self.encounters:
                raise RuleBroken(f"{row['species']} was caught in {row['area']}, and was not the first to be met there")
            row["fate"] = "caught"
        if row["fate"] != "passed over":
            self.encounters.setdefault(section, row)

    def _count_the_dead(self, game: Readings) -> None:
        party = [pokemon for pokemon in game.party() if pokemon.playable]
        if self.excused:
            self.excused -= {_who(game, pokemon) for pokemon in party if pokemon.hp}
        for pokemon in party:
            if not pokemon.hp and (who := _who(game, pokemon)) not in self.deaths and who not in self.excused:
                self.deaths[who] = {
                    "name": pokemon.nickname,
                    "species": pokemon.species.name,
                    "level": pokemon.level,
                    "foe": self.foe if game.in_battle() else "poison",
                    "place": title(game.position().map),
                    "time": game_time(game.frames()),
                }
        if party and not any(pokemon.hp and self.allows_fighter(game, pokemon) for pokemon in party):
            cause = f"against {self.foe}" if game.in_battle() else "from poison"
            raise RuleBroken(f"blacked out in {title(game.position().map)}, {cause}")


def _section(game: Readings) -> str:
    return game.atlas.areas[game.position().map].section


def _owned(game: Readings) -> list[Pokemon]:
    return [*game.party(), *(pokemon for box in game.boxes() for pokemon in box)]


def _who(game: Readings, pokemon: Pokemon) -> str:
    """The first generation's identities are only 16 bits of DVs, so two families may share one."""
    family = _families(game.dex).get(pokemon.species, ())
    return f"{min((each.number for each in family), default=0)}/{pokemon.identity}"


def _is_duplicate(game: Readings, species: Species) -> bool:
    return any(map(game.owns, _families(game.dex).get(species, ())))


@lru_cache(maxsize=4)
def _families(dex: Dex) -> dict[Species, frozenset[Species]]:
    families = {species: frozenset([species]) for species in dex.species}
    for species in dex.species:
        for way in species.evolutions:
            joined = families[species] | families[dex.species[way.into]]
            families.update(dict.fromkeys(joined, joined))
    return families
