"""Everything that is read from a cartridge once: dex, rules, atlas and trainers' teams."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from ledgehop.core.conditions import Gone, ItemCondition
from ledgehop.core.dex import EvolutionMethod, Move
from ledgehop.core.keys import Talk
from ledgehop.core.maps import Area, Atlas, Barrier, Habitat, Role, Terrain, Thing
from ledgehop.core.state import KnownMove, Pokemon
from ledgehop.core.story import GiftPokemon, Prize, Revival, Trade
from ledgehop.games.gen1.dex_by_id import DexById
from ledgehop.games.gen1.exits import ExitReader
from ledgehop.games.gen1.ground import Ground
from ledgehop.games.gen1.layout import BACK_OUTSIDE, PLATEAU, Layout, read_layouts
from ledgehop.games.gen1.profile import Profile, ThingScript
from ledgehop.games.gen1.rom import Rom, bcd
from ledgehop.games.gen1.rules import Gen1Rules
from ledgehop.games.gen1.things import ThingReader
from ledgehop.games.gen1.wild import read_fish, read_wild
from ledgehop.games.indexing import city_of, index_areas, outsides, require_cast, sections

_EACH_WITH_A_LEVEL = _NO_MORE_TRAINERS = 0xFF
_SIGNATURE_SLOT = 2


class World:
    def __init__(self, data: bytes, profile: Profile) -> None:
        self.rom = rom = Rom(data)
        self.profile = profile
        self.by_id = DexById(rom, profile)
        self.rules = Gen1Rules(rom, profile.tables, self.by_id, profile.variety)
        self.layouts = read_layouts(rom, profile.tables, profile.map_names)
        self.areas = {area.id: area for area in self._read_areas()}
        self.atlas = Atlas(
            index_areas(self.areas.values()),
            profile.parcel,
            profile.lever,
            profile.league,
            story_items=profile.story_items,
            gift_pokemon=tuple(self._read_gifts()),
            gift_items=profile.offers.gift_items,
            revivals=tuple(self._read_revivals()),
            trades=tuple(self._read_trades()),
            prizes=tuple(self._read_prizes()),
            coin_seller=profile.offers.coin_seller,
        )
        self.team = lru_cache(maxsize=None)(self._read_team)

    def check(self) -> None:
        """Read now what is otherwise read when needed, so that a broken table shows before play."""
        for trainer in self.atlas.things(Role.TRAINER, Role.LEADER):
            if trainer.trainer is not None and not self.team(*trainer.trainer, trainer.badge):
                raise ValueError(f"{trainer} has no team")
        require_cast(self.atlas)

    def _species_at(self, offset: int) -> str:
        return self.by_id.species[self.rom[offset]].name

    def _read_gifts(self) -> Iterator[GiftPokemon]:
        for gift in self.profile.offers.gift_pokemon:
            species, level = self._species_at(gift.species_at), self.rom[gift.level_at]
            yield GiftPokemon(
                species,
                level,
                gift.giver,
                gift.given,
                price=gift.price,
                needs=gift.needs,
                choice=gift.choice,
                earned_by=gift.earned_by,
            )

    def _read_revivals(self) -> Iterator[Revival]:
        for revival in self.profile.offers.revivals:
            species, level = self._species_at(revival.species_at), self.rom[revival.level_at]
            yield Revival(species, level, revival.giver, revival.fossil, revival.under_way)

    def _read_trades(self) -> Iterator[Trade]:
        for trade in self.profile.offers.trades:
            species = self.by_id.species[self.rom[trade.species_at]]
            evolved = (way.into for way in species.evolutions if trade.evolves and way.method is EvolutionMethod.TRADE)
            yield Trade(next(evolved, species.name), self._species_at(trade.wanted_at), trade.giver, trade.given)

    def _read_prizes(self) -> Iterator[Prize]:
        for prize in self.profile.offers.prizes:
            species, level = self._species_at(prize.species_at), self.rom[prize.level_at]
            yield Prize(species, level, prize.giver, bcd(self.rom.read(prize.coins_at, 2)), prize.option)

    def _read_areas(self) -> Iterator[Area]:
        rom, profile, tables = self.rom, self.profile, self.profile.tables
        wild = {number: read_wild(rom, tables, self.by_id, number) for number in self.layouts}
        grounds = {
            number: Ground(rom, profile, layout, has_wild=Habitat.LAND in wild[number][1])
            for number, layout in self.layouts.items()
        }
        thing_reader, exit_reader = ThingReader(rom, profile, self.by_id), ExitReader(rom, tables, grounds)
        outside_of = _outsides(self.layouts)
        section = sections({layout.name: self._town_map_entry(number) for number, layout in self.layouts.items()})
        landings = {
            rom[row]: rom.follow(row + 2)
            for row in range(tables.landings, tables.landings + 4 * tables.landing_count, 4)
        }
        for number, ground in grounds.items():
            layout, script = ground.layout, ground.script
            things = thing_reader.read(layout)
            encounters, rates = wild[number]
            fish = read_fish(rom, tables, self.by_id, number) if Terrain.WATER in ground.terrain else []
            outside = outside_of.get(number, "")
            yield Area(
                number,
                layout.name,
                layout.width,
                layout.height,
                ground.terrain,
                ground.cliffs(),
                ground.leaps(),
                exit_reader.read(ground, things),
                (*ground.barriers(), *_figures_in_the_way(things, script.figures)),
                ground.lever_gates(),
                ground.stairs(),
                ground.shallows(),
                things,
                (*encounters, *fish),
                rates,
                script.safari,
                None if script.haunted_without is None else ItemCondition(script.haunted_without),
                outside,
                city=city_of(outside),
                bikeable=layout.tileset.number in (PLATEAU, *rom.until(tables.bike_tilesets)),
                surfable=script.surfable,
                escapable=script.escapable and layout.tileset.number in rom.until(tables.rope_tilesets),
                landing=(rom[landings[number] + 3], rom[landings[number] + 2]) if number in landings else None,
                section=section[layout.name],
            )

    def _town_map_entry(self, number: int) -> int:
        """The pointer to the name that the town map shows for a map."""
        if self.profile.tables.town_map is None:
            return number
        rom, (outdoors, indoors) = self.rom, self.profile.tables.town_map
        if outdoors + 3 * number < indoors:
            return rom.word(outdoors + 3 * number + 1)
        return next((rom.word(row + 2) for row in rom.offsets(indoors, 4) if number < rom[row]), number)

    def _read_team(self, trainer_class: int, party: int, badge: str | None) -> tuple[Pokemon, ...]:
        rom, tables = self.rom, self.profile.tables
        at = rom.follow(tables.trainer_parties + 2 * (trainer_class - 1))
        for _ in range(party - 1):
            at += len(rom.until(at, 0)) + 1
        row = rom.until(at, 0)
        members = (
            zip(row[1::2], row[2::2], strict=True) if row[0] == _EACH_WITH_A_LEVEL else ((row[0], s) for s in row[1:])
        )
        team = [self.rules.typical(self.by_id.species[species], level) for level, species in members]

        signature_moves = []
        if badge is not None and tables.leader_moves is not None:
            signature_moves.append(
                rom.read(tables.leader_moves + 2 * [b.name for b in self.profile.badges].index(badge), 2)
            )
        if tables.league_moves is not None:
            signature_moves += [
                bytes([4, move]) for kind, move in rom.rows(tables.league_moves, 2) if kind == trainer_class
            ]
        for member, move in signature_moves:
            if member < len(team):
                team[member] = _with_move(team[member], _SIGNATURE_SLOT, self.by_id.moves[move])
        for member, slot, move in self._trainer_moves(trainer_class, party):
            if member <= len(team):
                team[member - 1] = _with_move(team[member - 1], slot - 1, self.by_id.moves[move])
        return tuple(team)

    def _trainer_moves(self, trainer_class: int, party: int) -> list[bytes]:
        """Rows of a member, a slot and a move, counted from 1."""
        at = self.profile.tables.trainer_moves
        while at is not None and self.rom[at] != _NO_MORE_TRAINERS:
            rows = self.rom.rows(at + 2, 3, end=0)
            if self.rom.read(at, 2) == bytes([trainer_class, party]):
                return rows
            at += 3 + 3 * len(rows)
        return []


def _with_move(pokemon: Pokemon, slot: int, move: Move) -> Pokemon:
    return replace(pokemon, moves=(*pokemon.moves[:slot], KnownMove(move, move.pp), *pokemon.moves[slot + 1 :]))


def _outsides(layouts: Mapping[int, Layout]) -> dict[int, str]:
    outdoors = {number: layout.name for number, layout in layouts.items() if layout.outdoors}
    doors = {n: [warp.to_map for warp in layout.warps if warp.to_map != BACK_OUTSIDE] for n, layout in layouts.items()}
    return outsides(outdoors, doors)


def _figures_in_the_way(things: tuple[Thing, ...], figures: Mapping[int, ThingScript]) -> Iterator[Barrier]:
    """A figure that can leave is a barrier, so that the router can plan to make it leave, or name it."""
    for thing in things:
        if thing.actor is not None and thing.flag is not None and not thing.wanders and thing.role is not Role.BOULDER:
            script = figures.get(thing.actor, ThingScript())
            keys = script.leaves_by or ((Talk(thing.name),) if thing.role in (Role.ITEM, Role.POKEMON) else ())
            yield Barrier(
                (thing.place.cell,), Gone(thing.place.map, thing.name), keys, script.leaves_with, script.wants
            )
