"""Who and what stands on a map, named so that a mission can ask for it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from ledgehop.core.conditions import BadgeCondition, Cleared, EventCondition, FieldMoveCondition, Gone
from ledgehop.core.keys import Talk, UseMove
from ledgehop.core.maps import Barrier, Direction, Place, Role, Thing
from ledgehop.games.gen3.blocks import cells_of
from ledgehop.games.gen3.bytecode import Op, reachable_commands
from ledgehop.games.gen3.dex_by_id import DexById
from ledgehop.games.gen3.ground import Behaviour, Ground
from ledgehop.games.gen3.layout import Figure, Sign
from ledgehop.games.gen3.profile import Override, Profile
from ledgehop.games.gen3.rom import Rom
from ledgehop.games.gen3.trainers import Trainers
from ledgehop.games.indexing import numbered

ELEVATOR_PANEL = "Panel"

_GIFT, _EVENT_FOE = 0x8000, 0x8004
"""The variables in which a script names an item or a species."""
_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
_WANDERS = {*range(0x02, 0x07), *range(0x19, 0x35), 0x50}
_LOOKS = {
    3: (_UP, _DOWN), 4: (_UP, _DOWN), 5: (_LEFT, _RIGHT), 6: (_LEFT, _RIGHT), 7: (_UP,), 8: (_DOWN,), 9: (_LEFT,),
    10: (_RIGHT,), 13: (_DOWN, _UP), 14: (_LEFT, _RIGHT), 15: (_UP, _LEFT), 16: (_UP, _RIGHT), 17: (_DOWN, _LEFT),
    18: (_DOWN, _RIGHT),
}  # fmt: skip
"""By kind of movement. Any other looks every way."""
_APPROACHES = {1: _UP, 2: _DOWN, 3: _RIGHT, 4: _LEFT}
_HIDDEN_ITEM, _UNDERFOOT = 7, 1 << 31


class ThingReader:
    def __init__(self, rom: Rom, profile: Profile, by_id: DexById, trainers: Trainers) -> None:
        self._rom, self._profile, self._by_id, self._trainers = rom, profile, by_id, trainers
        self._ids, self._flags = profile.ids, profile.flags
        self._roles = {profile.ids.nurse_sprite: Role.HEALER, profile.ids.boulder_sprite: Role.BOULDER}

    def read(self, ground: Ground) -> tuple[Thing, ...]:
        layout = ground.layout
        things = [
            self._figure(ground, figure) for figure in layout.figures if figure.sprite not in self._ids.cleared_by
        ]
        things = [each for thing in things for each in self._unpacked(thing)]
        things += self._later_fights(ground, things)
        things += [
            Thing(met[0], Place(layout.name, *met[1]), Role.PERSON, thing.actor, thing.flag)
            for thing in things
            if (met := ground.script.overrides.get(thing.actor or 0, Override()).first_met_as)
        ]
        things += [self._sign(ground, sign) for sign in layout.signs if not sign.script & _UNDERFOOT]
        for cell in cells_of(ground.behaviours == Behaviour.COMPUTER):
            things.append(Thing("PC", Place(layout.name, *cell), Role.COMPUTER, approach=_UP))
        things = [self._on_slope(ground, thing) for thing in things]
        return numbered(thing for thing in things if layout.contains(thing.place.cell))

    def barriers(self, ground: Ground, things: tuple[Thing, ...]) -> Iterator[Barrier]:
        """A figure that can leave is a barrier, so that the router can plan to make it leave, or name it."""
        layout = ground.layout
        for figure in layout.figures:
            if move := self._ids.cleared_by.get(figure.sprite):
                cleared = Cleared(Place(layout.name, *figure.cell))
                yield Barrier((figure.cell,), cleared, (UseMove(move),), FieldMoveCondition(move))
        for thing in things:
            if thing.actor and thing.flag is not None and not thing.wanders and thing.role is not Role.BOULDER:
                override = ground.script.overrides.get(thing.actor, Override())
                keys = override.leaves_by or ((Talk(thing.name),) if thing.role in (Role.ITEM, Role.POKEMON) else ())
                yield Barrier(
                    (thing.place.cell,), Gone(layout.name, thing.name), keys, override.leaves_with, override.wants
                )

    def _unpacked(self, thing: Thing) -> list[Thing]:
        """A bag of starters stands for each of them."""
        if thing.role is not Role.STARTER or thing.species is not None:
            return [thing]
        return [replace(thing, name=species.name, species=species) for species in self._by_id.bagged_starters]

    def _on_slope(self, ground: Ground, thing: Thing) -> Thing:
        """A player who has braked there always faces downhill."""
        above = _UP.of(thing.place.cell)
        sloping = ground.behaviour(above) in self._profile.tiles.slopes and ground.open(above)
        return replace(thing, approach=_DOWN) if sloping and thing.approach is None else thing

    def _later_fights(self, ground: Ground, things: list[Thing]) -> list[Thing]:
        """Until its day comes, nobody is waylaid, so such a fight has a line of sight only if it says what it needs."""
        overrides, kind = ground.script.overrides, self._trainers.trainer_class
        return [
            replace(
                thing,
                trainer=(kind(later.trainer), later.trainer),
                beaten=later.beaten,
                needs=later.needs,
                line_of_sight=() if later.needs is None else thing.line_of_sight,
            )
            for thing in things
            if (later := overrides.get(thing.actor or 0, Override()).returns_as) and later.trainer
        ]

    def _facts(self, script: int) -> dict[int, int]:
        """The first shop, trainer and wild foe that a script can reach, by opcode, and each variable's first value."""
        facts: dict[int, int] = {}
        for op, arguments, _ in reachable_commands(self._rom, script):
            if op in (Op.SHOP, Op.BATTLE, Op.SET_WILD_FOE):
                facts.setdefault(op, arguments[0])
            elif op in (Op.SET, Op.SET_OR_COPY):
                facts.setdefault(*arguments)
        return facts

    def _figure(self, ground: Ground, figure: Figure) -> Thing:
        names, by_id, sprite = self._profile.figure_names, self._by_id, figure.sprite
        override, facts = ground.script.overrides.get(figure.actor, Override()), self._facts(figure.script)
        thing = Thing(
            names[sprite] if sprite < len(names) else "Person",
            Place(ground.layout.name, *figure.cell),
            self._roles.get(sprite, Role.PERSON),
            figure.actor,
            figure.flag or None,
            wanders=override.steps_aside or (figure.movement in _WANDERS and figure.roams),
        )
        foe = facts.get(Op.SET_WILD_FOE)
        if (
            sprite >= self._ids.first_pokemon_sprite
            and (named := by_id.species.get(facts.get(_EVENT_FOE, 0)))
            and figure.flag
        ):
            foe = foe or (facts[_EVENT_FOE] if named.name.replace("-", " ") == thing.name else None)
        if override.role is Role.STARTER and self._flags.offered_starter is not None:
            foe = facts[self._flags.offered_starter]
        if foe is not None and override.role is not Role.PERSON:
            species = by_id.species[foe]
            thing = replace(thing, name=species.name, role=Role.POKEMON, species=species)
        elif sprite == self._ids.ball_sprite and (item := by_id.items.get(facts.get(_GIFT, 0))) is not None:
            thing = replace(thing, name=item.name, role=Role.ITEM, item=item)
        elif (trainer := override.trainer or facts.get(Op.BATTLE)) is not None:
            thing = self._trainer(ground, figure, thing, trainer)
        elif Op.SHOP in facts:
            thing = self._clerk(figure, thing, override)
        return self._overridden(thing, override)

    def _clerk(self, figure: Figure, thing: Thing, override: Override) -> Thing:
        lists = {arguments[0] for op, arguments, _ in reachable_commands(self._rom, figure.script) if op == Op.SHOP}
        stocks = [tuple(self._by_id.items[number] for number in self._rom.halves_until(at, 0)) for at in sorted(lists)]
        *early, last = sorted(stocks, key=len)
        early_stock = tuple(zip(override.grows_with, early, strict=False))
        return replace(thing, role=Role.CLERK, stock=last, early_stock=early_stock)

    def _trainer(self, ground: Ground, figure: Figure, thing: Thing, number: int) -> Thing:
        kind = self._trainers.trainer_class(number)
        name, shown = self._trainers.names(number)
        thing = replace(thing, name=name, shown_as=shown, role=Role.TRAINER, trainer=(kind, number))
        thing = replace(thing, double=self._trainers.is_pair(number))
        badge = next((badge.name for badge in self._profile.badges if badge.gym == ground.layout.name), None)
        if kind == self._ids.leader_class and badge is not None:
            return replace(thing, role=Role.LEADER, badge=badge, beaten=BadgeCondition(badge))
        sight = [
            cell
            for way in (Direction if figure.sees_all_round else _LOOKS.get(figure.movement, Direction))
            for cell in takewhile(ground.open, (way.of(figure.cell, far) for far in range(1, figure.sight + 1)))
        ]
        ambushes = [each.cell for each in ground.layout.triggers if (number,) in self._battles(each.script)]
        ambushes = [] if ground.script.sparring else ambushes
        lurks = bool(ambushes and figure.flag and not figure.script)
        return replace(
            thing, beaten=EventCondition(self._flags.trainers + number), line_of_sight=(*sight, *ambushes), lurks=lurks
        )

    def _battles(self, script: int) -> list[tuple[int, ...]]:
        return [arguments for op, arguments, _ in reachable_commands(self._rom, script) if op == Op.BATTLE]

    def _sign(self, ground: Ground, sign: Sign) -> Thing:
        place = Place(ground.layout.name, *sign.cell)
        if sign.kind == _HIDDEN_ITEM and (item := self._by_id.items.get(sign.script & 0xFFFF)) is not None:
            flag = self._flags.hidden_items + (sign.script >> 16 & 0xFF)
            return Thing(f"Hidden {item.name}", place, Role.HIDDEN_ITEM, flag=flag, item=item)
        name = ELEVATOR_PANEL if ground.script.floors else "Sign"
        thing = Thing(name, place, Role.FIXTURE, approach=_APPROACHES.get(sign.kind))
        return self._overridden(thing, ground.script.overrides.get(sign.cell, Override()))

    def _overridden(self, thing: Thing, override: Override) -> Thing:
        return replace(
            thing,
            name=override.name or thing.name,
            role=override.role or thing.role,
            needs=override.needs,
            beaten=thing.beaten if override.beaten is None else override.beaten,
            stock=thing.stock or tuple(self._by_id.dex.items[name] for name in override.sells),
        )
