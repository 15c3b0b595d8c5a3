"""Who and what stands on a map, named so that a mission can ask for it."""

from collections.abc import Iterator
from dataclasses import replace

from ledgehop.core.conditions import BadgeCondition, EventCondition
from ledgehop.core.dex import Item
from ledgehop.core.keys import UseBeside
from ledgehop.core.maps import Direction, Place, Role, Thing
from ledgehop.games.gen1.dex_by_id import DexById
from ledgehop.games.gen1.layout import Figure, Layout
from ledgehop.games.gen1.profile import Profile, Tables, ThingScript
from ledgehop.games.gen1.rom import Rom
from ledgehop.games.indexing import numbered

FIRST_TRAINER_CLASS = 200
"""An opponent number above this is a trainer class; below, a species."""
LEVER = "Statue"
ELEVATOR_PANEL = "Panel"

_HEALER_SCRIPT, _CLERK_SCRIPT = 0xFF, 0xFE
_LOADS_TRAINER_HEADER = b"\x08\x21"
_FARTHEST_SIGHT = {Direction.DOWN: 3, Direction.UP: 4, Direction.RIGHT: 4, Direction.LEFT: 5}
"""A trainer has to be on the screen to see the player. In its top row, the game gets the distance wrong."""


def _hidden_events(rom: Rom, tables: Tables) -> dict[int, int]:
    """By the map's number, where its list begins."""
    if tables.hidden_events is None:
        return {rom[row]: rom.follow(row + 1) for row in rom.offsets(tables.hidden_event_maps, 3)}
    maps = rom.until(tables.hidden_event_maps)
    return {number: rom.follow(tables.hidden_events + 2 * index) for index, number in enumerate(maps)}


class ThingReader:
    def __init__(self, rom: Rom, profile: Profile, by_id: DexById) -> None:
        self._rom, self._profile, self._by_id = rom, profile, by_id
        tables = profile.tables
        self._shown_classes = rom.names(tables.trainer_names, tables.trainer_class_count)
        self._classes = profile.retail_classes or self._shown_classes
        self._hiding_flags = {(row[0], row[1]): flag for flag, row in enumerate(rom.rows(tables.hideable_actors, 3))}
        self._hidden_items = {tuple(row): flag for flag, row in enumerate(rom.rows(tables.hidden_item_places, 3))}
        self._hidden_events = _hidden_events(rom, tables)

    def read(self, layout: Layout) -> tuple[Thing, ...]:
        script = self._profile.script(layout.name)
        things = [
            self._with_script(self._figure(layout, actor, figure), script.figures.get(actor))
            for actor, figure in enumerate(layout.figures, 1)
        ]
        for cell in layout.signs:
            sign = Thing(ELEVATOR_PANEL if script.elevator else "Sign", Place(layout.name, *cell), Role.FIXTURE)
            things.append(self._with_script(sign, script.signs.get(cell)))
        return numbered([*things, *self._hidden(layout)])

    def _figure(self, layout: Layout, actor: int, figure: Figure) -> Thing:
        thing = Thing(
            self._profile.figure_names[figure.picture],
            Place(layout.name, *figure.cell),
            actor=actor,
            flag=self._hiding_flags.get((layout.number, actor)),
            wanders=figure.wanders,
        )
        if figure.item is not None:
            item = self._by_id.items[figure.item]
            return replace(thing, name=item.name, role=Role.ITEM, item=item)
        if figure.opponent is not None:
            return self._opponent(layout, thing, figure, *figure.opponent)
        if self._rom[figure.text] == _HEALER_SCRIPT:
            return replace(thing, role=Role.HEALER)
        if self._rom[figure.text] == _CLERK_SCRIPT:
            return replace(thing, role=Role.CLERK, stock=self._stock(figure.text))
        return replace(thing, role=Role.BOULDER) if figure.picture == self._profile.boulder_picture else thing

    def _opponent(self, layout: Layout, thing: Thing, figure: Figure, kind: int, party: int) -> Thing:
        rom = self._rom
        if kind <= FIRST_TRAINER_CLASS:
            species = self._by_id.species[kind]
            return replace(thing, name=species.name, role=Role.POKEMON, species=species)
        kind -= FIRST_TRAINER_CLASS
        name, shown = self._classes[kind - 1], self._shown_classes[kind - 1]
        thing = replace(
            thing, name=name, shown_as=None if shown == name else shown, role=Role.TRAINER, trainer=(kind, party)
        )
        badge = next((badge for badge in self._profile.badges if badge.gym == layout.name), None)
        if badge is not None and thing.actor == 1:
            return replace(thing, role=Role.LEADER, badge=badge.name, beaten=BadgeCondition(badge.name))
        if rom.read(figure.text, 2) != _LOADS_TRAINER_HEADER:
            return thing
        header = rom.follow(figure.text + 2)
        if rom[header] != thing.actor:
            return thing
        event = 8 * (rom.word(header + 2) - self._profile.ram.events) + rom[header]
        facings = Direction if figure.facing is None else (figure.facing,)
        reach = {facing: min(rom[header + 1] >> 4, _FARTHEST_SIGHT[facing]) for facing in facings}
        sight = [facing.of(figure.cell, far + 1) for facing in facings for far in range(reach[facing])]
        return replace(thing, beaten=EventCondition(event), line_of_sight=tuple(filter(layout.contains, sight)))

    def _stock(self, script: int) -> tuple[Item, ...]:
        return tuple(self._by_id.items[number] for number in self._rom.until(script + 2))

    def _with_script(self, thing: Thing, script: ThingScript | None) -> Thing:
        if script is None:
            return thing
        thing = replace(thing, name=script.name or thing.name, role=script.role or thing.role, needs=script.needs)
        if script.beaten is not None:
            party = script.rival_parties or script.party or thing.trainer
            thing = replace(thing, role=Role.TRAINER, beaten=script.beaten, trainer=party)
        if script.ambush:
            thing = replace(thing, line_of_sight=script.ambush, lurks=True)
        if script.sought_at is not None:
            thing = replace(thing, place=Place(thing.place.map, *script.sought_at))
        if script.species_at is not None:
            species = self._by_id.species[self._rom[script.species_at]]
            thing = replace(thing, name=species.name, species=species)
        if script.role is Role.POKEMON:
            alarm = next(
                (self._by_id.dex.items[key.item] for key in script.leaves_by if isinstance(key, UseBeside)), None
            )
            thing = replace(thing, species=self._by_id.dex.species[thing.name], item=alarm)
        if script.stock_at is not None:
            thing = replace(thing, role=Role.CLERK, stock=self._stock(script.stock_at))
        if script.role is Role.VENDING_MACHINE and (drinks := self._profile.tables.vending_stock) is not None:
            stock = tuple(self._by_id.items[number] for number in self._rom.read(drinks, 12)[::4])
            thing = replace(thing, stock=stock, approach=Direction.UP)
        return thing

    def _hidden(self, layout: Layout) -> Iterator[Thing]:
        rom, singled_out = self._rom, self._profile.script(layout.name).fixtures
        if layout.number not in self._hidden_events:
            return
        for row in rom.offsets(self._hidden_events[layout.number], 6):
            y, x, argument, bank = rom.read(row, 4)
            place = Place(layout.name, x, y)
            if (flag := self._hidden_items.get((layout.number, y, x))) is not None:
                item = self._by_id.items[argument]
                yield Thing(f"Hidden {item.name}", place, Role.HIDDEN_ITEM, flag=flag, item=item)
            elif fixture := singled_out.get(place.cell) or self._profile.fixtures.get(rom.follow(row + 4, bank)):
                yield Thing(fixture.name, place, fixture.role, approach=Direction.UP if fixture.from_below else None)
