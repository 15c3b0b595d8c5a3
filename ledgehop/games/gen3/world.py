"""Everything that is read from a cartridge once: dex, rules, atlas and trainers."""

from collections.abc import Iterator

from ledgehop.core.maps import Area, Atlas, Cell, Habitat, Place, Role, Terrain
from ledgehop.core.names import pair_id
from ledgehop.core.state import Limits
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.exits import ExitReader
from ledgehop.games.gen3.ground import Ground
from ledgehop.games.gen3.layout import read_layouts
from ledgehop.games.gen3.offers import OfferReader
from ledgehop.games.gen3.profile import Profile
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.rules import Gen3Rules
from ledgehop.games.gen3.things import ThingReader
from ledgehop.games.gen3.trainers import Trainers
from ledgehop.games.gen3.wild import WildTable, read_wild
from ledgehop.games.indexing import city_of, index_areas, outsides, require_cast, sections


class World:
    def __init__(self, data: bytes, profile: Profile) -> None:
        self.rom = rom = Rom(data, profile.ids.opcode_lengths)
        self.profile, tables = profile, profile.tables
        self.limits = Limits(
            party=6,
            moves=4,
            bag=profile.save.pockets[""][1],
            stack=99,
            box=30,
            boxes=14,
            level=100,
            money=999_999,
            league_wins=999,
        )
        self.by_id = DexById(rom, profile)
        self.trainers = Trainers(rom, profile, self.by_id)
        self.rules = Gen3Rules(rom, tables, self.by_id, self.trainers.smart_classes, profile.safari_urge)
        self.layouts = read_layouts(rom, profile)
        homes: dict[int, Cell] = {}
        for group, number, x, y in rom.rows("2B2h2x", tables.homes, profile.sizes.homes):
            homes.setdefault(pair_id(group, number), (x, y))
        self.areas = {area.id: area for area in self._read_areas(homes)}
        areas = index_areas(self.areas.values())
        offers = OfferReader(rom, profile, self.by_id, areas, self.layouts)
        self.atlas = Atlas(
            areas,
            profile.parcel,
            profile.lever,
            profile.league,
            dict(self._respawn_places(homes)),
            profile.story_items,
            gift_pokemon=tuple(offers.gifts()),
            gift_items=profile.givers.items,
            revivals=tuple(offers.revivals()),
            trades=tuple(offers.trades()),
            prizes=tuple(offers.prizes()),
            coin_seller=offers.coin_seller(),
            other_sources=profile.givers.other_sources,
            unplayed_ways=profile.givers.unplayed_ways,
        )

    def check(self) -> None:
        """Read now what is otherwise read when needed, so that a broken table shows before play."""
        for trainer in self.atlas.things(Role.TRAINER, Role.LEADER):
            if trainer.trainer is not None and not self.trainers.team(trainer.trainer[1]):
                raise ValueError(f"{trainer} has no team")
        for species in self.by_id.species.values():
            if any(evolution.into not in self.by_id.dex.species for evolution in species.evolutions):
                raise ValueError(f"{species.name} evolves into no known species")
        require_cast(self.atlas)

    def _respawn_places(self, homes: dict[int, Cell]) -> Iterator[tuple[Place, Place]]:
        """Each home, with the place indoors to which a blackout leads."""
        profile = self.profile
        if profile.tables.respawn_places is None:
            return
        centers = self.rom.rows("2H", profile.tables.respawn_places, profile.sizes.homes)
        for (number, cell), center in zip(homes.items(), centers, strict=True):
            name = self.areas[pair_id(*center)].name
            yield Place(self.areas[number].name, *cell), Place(name, *profile.respawn_cells[name])

    def _read_areas(self, homes: dict[int, Cell]) -> Iterator[Area]:
        rom, profile, layouts = self.rom, self.profile, self.layouts
        wild = {number: WildTable((), {}) for number in layouts} | read_wild(rom, profile.tables, self.by_id)
        self.grounds = grounds = {
            number: Ground(rom, profile, layout, has_wild=Habitat.LAND in wild[number].rates)
            for number, layout in layouts.items()
        }
        thing_reader = ThingReader(rom, profile, self.by_id, self.trainers)
        exit_reader = ExitReader(rom, profile, grounds)
        outside = outsides(
            {number: layout.name for number, layout in layouts.items() if layout.outdoors},
            {number: [warp.to_map for warp in layout.warps] for number, layout in layouts.items()},
        )
        section = sections({layout.name: layout.section for layout in layouts.values()})
        for number, ground in grounds.items():
            layout, things = ground.layout, thing_reader.read(ground)
            table = wild[number] if Terrain.WILD in ground.terrain else wild[number].without(Habitat.LAND)
            yield Area(
                number,
                layout.name,
                layout.width,
                layout.height,
                ground.terrain,
                ground.cliffs(),
                ground.leaps(),
                exit_reader.read(ground, things),
                (*ground.barriers(), *thing_reader.barriers(ground, things)),
                ground.lever_gates(),
                thin_ice=frozenset(ground.thin_ice),
                things=things,
                encounters=table.encounters,
                encounter_rates=table.rates,
                safari=ground.script.safari,
                wild_needs=ground.script.wild_needs,
                outside=outside.get(number, ""),
                city=city_of(outside[number]) if outside.get(number) in profile.towns else None,
                bikeable=layout.bikeable,
                escapable=layout.escapable,
                landing=homes.get(number),
                region=layout.region,
                heights=ground.elevations.heights(),
                section=section[layout.name],
                shallows=ground.shallows(),
                underpasses=ground.underpasses(),
                mechanism=ground.mechanism(),
                footpaths=ground.cycling.footpaths,
                cycle_paths=ground.cycling.cycle_paths,
            )
