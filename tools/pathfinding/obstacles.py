"""What stands in the way on each map, given the story so far."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from ledgehop.core.conditions import Condition, FieldMoveCondition, Gone, ItemCondition
from ledgehop.core.dex import ItemKind
from ledgehop.core.game import Readings
from ledgehop.core.keys import PushBoulder
from ledgehop.core.maps import Area, Barrier, Cell, Place, Role, Terrain, Thing, Underpass
from ledgehop.core.permissions import Permissions
from ledgehop.tools.pathfinding.grid import SHUT

__all__ = ["DIG", "FLY", "LACKING_FRAMES", "STRENGTH", "SURF", "Obstacles", "Sealed", "Tolls"]

SURF, STRENGTH, FLY, DIG = map(FieldMoveCondition, ("Surf", "Strength", "Fly", "Dig"))

Sealed = Collection[Barrier | Thing]
"""Barriers and boulders that a walk failed to get past."""

_BOULDER_FRAMES = 900
_TRAINER_FRAMES, _FOE_FRAMES = 1000, 500
"""A battle, and each Pokémon in it. They take longer than that, but their experience saves training."""
_WANDERER_FRAMES = 120
LACKING_FRAMES = 50_000


class Tolls(NamedTuple):
    """All that decides a map's costs, so it can key a cache."""

    cells: tuple[tuple[Cell, int], ...]
    surf: bool
    ride: bool
    repel: bool
    beneath: Underpass | None = None
    """Where the player stands under a bridge."""


class Obstacles:
    """One look at the game. With `wishful`, whatever the player lacks is only dear, so that a search can name it.

    No way leads through the sight of a trainer that `shuns` picks.
    """

    def __init__(
        self,
        game: Readings,
        permissions: Permissions,
        sealed: Sealed = (),
        *,
        wishful: bool = False,
        shuns: Callable[[Thing], bool] | None = None,
    ) -> None:
        self._shuns = shuns
        self._game, self._permissions, self._sealed, self._wishful = game, permissions, sealed, wishful
        self._held: dict[Condition, bool] = {}

    def has(self, needs: Condition | None) -> bool:
        if needs is None:
            return True
        if needs not in self._held:
            self._held[needs] = needs.holds(self._game) and self._allowed(needs)
        return self._held[needs]

    def _allowed(self, needs: Condition) -> bool:
        """Where no move may be forgotten, an HM goes only into an empty slot, and never for a mere shortcut."""
        if self._permissions.forget or not isinstance(needs, FieldMoveCondition):
            return True
        move, party = self._game.dex.moves[needs.move], self._game.party()
        has_room = any(move in mon.species.machines and len(mon.moves) < self._game.limits.moves for mon in party)
        return any(mon.knows(move) for mon in party) or (has_room and needs != FLY)

    @cached_property
    def lever(self) -> bool:
        lever = self._game.atlas.lever
        return lever is not None and lever.holds(self._game)

    @cached_property
    def moving_boulders(self) -> bool:
        """Whether a barrier is being opened with boulders, which go back to their places if the player leaves."""
        keys = (key for each in self._sealed if isinstance(each, Barrier) for key in each.keys)
        return any(isinstance(key, PushBoulder) for key in keys)

    @cached_property
    def _rides(self) -> bool:
        return any(item.kind is ItemKind.BICYCLE for item in self._game.bag())

    @cached_property
    def _repelled_below(self) -> int:
        """The level from which wild Pokémon appear in spite of the bag's Repels."""
        game = self._game
        at_hand = game.repel_steps() or any(item.kind is ItemKind.REPEL for item in game.bag())
        return party[0].level if at_hand and (party := game.party()) else 0

    def _repels(self, area: Area) -> bool:
        return bool(area.encounter_rates) and all(each.level < self._repelled_below for each in area.encounters)

    def can_open(self, barrier: Barrier) -> bool:
        if self._is_pokemon(barrier.open_when) and not self._permissions.one_time_encounters:
            return False
        return bool(barrier.keys) and barrier not in self._sealed and self.has(barrier.needs)

    def _is_pokemon(self, need: Condition | None) -> bool:
        return isinstance(need, Gone) and self._game.atlas.thing(need.map, need.name).role is Role.POKEMON

    def shut_barriers(self, area: Area) -> list[Barrier]:
        may_choose = self._permissions.one_time_encounters
        binding = (barrier for barrier in area.barriers if not (barrier.forces_choice and may_choose))
        return [barrier for barrier in binding if not barrier.open_when.holds(self._game)]

    def barriers_in_the_way(self, area: Area, occupied: Collection[Cell]) -> list[Barrier]:
        """Those that are shut, but for the figures who have left their posts."""
        shut = self.shut_barriers(area)
        return [each for each in shut if not isinstance(each.open_when, Gone) or each.cells[0] in occupied]

    def watchers(self, area: Area) -> list[Thing]:
        """The trainers who will challenge a player in their sight."""
        game = self._game
        unbeaten = (t for t in area.things if t.line_of_sight and t.beaten is not None and not t.beaten.holds(game))
        return [t for t in unbeaten if game.present(t) or (t.lurks and (t.needs is None or t.needs.holds(game)))]

    def on_arrival(self, area: Area, lever: bool | None) -> Tolls:
        """A map as it is when entered: everybody at their post."""
        game = self._game
        figures = {
            t: t.place.cell for t in area.things if t.actor and not t.wanders and (t.flag is None or game.present(t))
        }
        return self._tolls(area, figures.items(), lever)

    def here(self, area: Area, *, patient: bool = True) -> Tolls:
        """The current map as it is now. Unless `patient`, nobody is expected to step aside."""
        tolls = self._tolls(area, self._game.actors().items(), self.lever, patient)
        if area.underpasses:
            cell = self._game.position().cell
            around = (each for each in area.underpasses if cell in each.cells and each.level.holds(self._game))
            tolls = tolls._replace(beneath=next(around, None))
        cracked = [(cell, SHUT) for cell in sorted(area.thin_ice) if self._game.cleared(Place(area.name, *cell))]
        return tolls._replace(cells=(*tolls.cells, *cracked)) if cracked else tolls

    def _tolls(
        self, area: Area, figures: Collection[tuple[Thing, Cell]], lever: bool | None, patient: bool = True
    ) -> Tolls:
        wet = bool(area.surfable and Terrain.WATER in area.terrain)
        if area.mechanism is not None:
            figures = [(thing, cell) for thing, cell in figures if thing.actor not in area.mechanism.moves]
        cells = tuple(self._cells(area, figures, lever, patient))
        return Tolls(
            cells, wet and (self._wishful or self.has(SURF)), area.bikeable and self._rides, self._repels(area)
        )

    def _cells(
        self, area: Area, figures: Collection[tuple[Thing, Cell]], lever: bool | None, patient: bool
    ) -> Iterator[tuple[Cell, int]]:
        barred: set[Cell] = set()
        for barrier in self.barriers_in_the_way(area, {cell for _, cell in figures}):
            if barrier.keys or isinstance(barrier.open_when, Gone):  # whoever stands there steps aside
                barred.update(barrier.cells)
            toll = (
                barrier.frames
                if self.can_open(barrier)
                else self._lacking(barrier.open_when if self.has(barrier.needs) else barrier.needs)
            )
            yield from ((cell, toll) for cell in barrier.cells)
        for thing, cell in figures:
            if thing.role is Role.BOULDER:
                yield (
                    cell,
                    _BOULDER_FRAMES if thing not in self._sealed and self.has(STRENGTH) else self._lacking(STRENGTH),
                )
            elif cell not in barred:
                yield cell, _WANDERER_FRAMES if thing.wanders and patient else SHUT
        for trainer in self.watchers(area):
            shunned = self._shuns is not None and self._shuns(trainer)
            toll = SHUT if shunned else _TRAINER_FRAMES + _FOE_FRAMES * max(len(self._game.team(trainer)), 1)
            yield from ((cell, toll) for cell in trainer.line_of_sight)
        if area.lever_gates is not None:
            yield from ((cell, SHUT) for cell in sorted(area.lever_gates[bool(lever)]))
        if self._wishful and not self.has(SURF):
            toll = self._lacking(SURF)
            yield from ((cell, toll) for cell in area.cells(Terrain.WATER))

    def _lacking(self, need: Condition | None) -> int:
        """The sooner the player could have it, the less it costs, so that the most useful lack is the one named."""
        if not self._wishful:
            return SHUT
        game = self._game
        if isinstance(need, FieldMoveCondition):
            if not game.may_use(need.move):
                return 3 * LACKING_FRAMES
            owned = any(item.move is game.dex.moves[need.move] for item in (*game.bag(), *game.stored_items()))
            return int(LACKING_FRAMES * (0.2 if owned else 0.9))
        if self._is_pokemon(need):  # it can be caught
            return LACKING_FRAMES // 3
        if isinstance(need, Gone):  # that somebody has to leave says less than what a guard beside them asks for
            return LACKING_FRAMES + _WANDERER_FRAMES
        wanted = [
            game.dex.items[leaf.item]
            for leaf in (need.leaves() if need is not None else ())
            if isinstance(leaf, ItemCondition)
        ]
        return LACKING_FRAMES // (3 if any(item in game.stored_items() for item in wanted) else 1)
