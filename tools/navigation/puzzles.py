"""Opening what is shut: trees, doors, switches, sleepers and boulders."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import product

from ledgehop.core.errors import NavigationError
from ledgehop.core.keys import (
    Board,
    CoverPlates,
    CrackIce,
    InTurn,
    Key,
    PairedSwitches,
    PushBoulder,
    StepOn,
    Talk,
    Touch,
    UseBeside,
    UseMove,
)
from ledgehop.core.maps import Area, Barrier, Cell, Direction, Place, Role, Stance, Thing
from ledgehop.core.names import title
from ledgehop.tools.dialogue.context import MissionContext
from ledgehop.tools.dialogue.loop import settle
from ledgehop.tools.menus.bag import make_room
from ledgehop.tools.menus.party import use_field_move, use_item
from ledgehop.tools.navigation.repels_and_bicycle import mount, repel
from ledgehop.tools.pathfinding.boulder_fields import BoulderField
from ledgehop.tools.pathfinding.boulders import Push, distance, solve_pushes
from ledgehop.tools.pathfinding.destinations import Destination
from ledgehop.tools.pathfinding.grid import SHUT
from ledgehop.tools.pathfinding.thin_ice import sheet_of, steps_over

__all__ = ["Locksmith", "turn_to"]

_MOST_SWITCH_ROUNDS = 60
_NEAR = 4
_STEPS_A_PUSH, _PUSHES_WORTH_RIDING = 3, 6


def turn_to(ctx: MissionContext, direction: Direction) -> None:
    """The game may count a turn as a step, which can end a Repel or bring a wild Pokémon."""
    ctx.game.face(direction)
    settle(ctx)


@dataclass(frozen=True)
class Locksmith:
    ctx: MissionContext
    reach: Callable[[Destination], object]
    """Travels, and raises `NavigationError` if it cannot."""

    def open(self, area: Area, barrier: Barrier, towards: Direction | None = None) -> None:
        """The player stands next to the barrier, which lies `towards`, if its first key is used on the spot."""
        for key in barrier.keys:
            if not barrier.open_when.holds(self.ctx.game):
                self.turn(area, key, towards)

    def turn(self, area: Area, key: Key, towards: Direction | None = None) -> None:
        ctx, game = self.ctx, self.ctx.game
        if isinstance(key, Talk | PushBoulder) and key.done is not None and key.done.holds(game):
            return
        ctx.note("puzzle", key=key.move if isinstance(key, UseMove) else type(key).__name__, map=area.name)
        match key:
            case UseMove() | Touch() if towards is not None:
                turn_to(ctx, towards)
                if isinstance(key, UseMove):
                    use_field_move(ctx, key.move)
                else:
                    game.interact()
                    settle(ctx)
            case UseMove(move):
                use_field_move(ctx, move)
            case StepOn(cells):
                self.reach(Destination(title(area.name), stances=tuple(Stance(Place(area.name, *at)) for at in cells)))
            case CrackIce():
                self._crack_ice(area, key)
            case UseBeside(item):
                use_item(ctx, game.dex.items[item])
            case Talk(name, answer):
                self._talk(game.atlas.thing(key.map or area.name, name), answer)
            case Board(name, answers):
                self.reach(Destination.thing(area.named[name]))
                game.interact()
                settle(ctx, answers=answers(game))
            case InTurn(keys):
                for each in keys:
                    self.turn(area, each)
            case PairedSwitches():
                self._find_switches(area, key)
            case PushBoulder():
                self._deliver_boulder(key)
            case CoverPlates():
                self._cover_plates(area, key)

    def _talk(self, thing: Thing, answer: int = 0) -> None:
        if thing.role is not Role.FIXTURE:
            make_room(self.ctx)
        self.reach(Destination.thing(thing))
        if self.ctx.game.present(thing):
            self.ctx.game.interact()
            with self.ctx.intending(fight_wild=True):
                settle(self.ctx, answers=(answer,))

    def _find_switches(self, area: Area, key: PairedSwitches) -> None:
        game = self.ctx.game
        opened = next(barrier.open_when for barrier in area.barriers if key in barrier.keys)
        spots = [area.named[name] for name in key.names]
        for _ in range(_MOST_SWITCH_ROUNDS):
            if key.next_switch is None:
                self._guess_switches(area, key, spots)
            else:
                self._talk(spots[key.next_switch(game) % len(spots)])
            if opened.holds(game):
                return

    def _guess_switches(self, area: Area, key: PairedSwitches, spots: list[Thing]) -> None:
        game = self.ctx.game
        untried = [area.named[name] for name in key.first_candidates]
        while untried:
            first = min(untried, key=lambda spot: distance(spot.place.cell, game.position().cell))
            untried.remove(first)
            self._talk(first)
            if key.first_found.holds(game):
                others = (spot for spot in reversed(spots) if spot is not first)
                self._talk(min(others, key=lambda spot: distance(spot.place.cell, first.place.cell)))
                return

    def _crack_ice(self, area: Area, key: CrackIce) -> None:
        """From where the player stands on it, if that still works. Else from the start, on fresh ice."""
        game, sheet = self.ctx.game, sheet_of(area, key.last)

        def steps_from_here() -> list[Direction] | None:
            whole = {cell for cell in sheet if not game.cleared(Place(area.name, *cell))}
            return steps_over(whole, game.position().cell, key.last)

        if game.position().cell not in sheet or not steps_from_here():
            if any(game.cleared(Place(area.name, *cell)) for cell in sheet):
                self.reach(Destination.out_of(area))
                return
            self.reach(Destination.place(Place(area.name, *key.start)))
        if (steps := steps_from_here()) is None:
            raise NavigationError(f"no walk cracks all the ice up to {Place(area.name, *key.last)}")
        game.walk(steps)
        settle(self.ctx)

    def _deliver_boulder(self, key: PushBoulder) -> None:
        game = self.ctx.game
        area = game.atlas.areas[key.map]
        for _ in range(3):
            places = self._figures(area)
            boulders = [thing for thing in places if thing.role is Role.BOULDER and key.name in (None, thing.name)]
            boulders.sort(key=lambda thing: distance(places[thing], key.to))
            for boulder, start, aside in self._openings(area, boulders, places):
                pushes = self._solve(area, boulder, start, to=key.to, aside=aside)
                if pushes and self._try(Destination.place(Place(area.name, *pushes[0].stand))):
                    self._push(area, self._solve(area, boulder, game.position().cell, to=key.to, aside=aside) or [])
                    if key.done.holds(game):
                        return
            self.put_boulders_back(area)
        raise NavigationError(f"no boulder can be pushed to {Place(area.name, *key.to)}")

    def _openings(
        self, area: Area, boulders: list[Thing], places: dict[Thing, Cell]
    ) -> Iterator[tuple[Thing, Cell, bool]]:
        """Which boulder to try, from where, and whether its neighbours may move. From here comes first."""
        here = self.ctx.game.position()
        for aside, boulder in product((False, True), boulders[:3]) if here.map == area.name else ():
            yield boulder, here.cell, aside
        for aside, boulder in product((False, True), boulders):
            yield from ((boulder, stance.place.cell, aside) for stance in area.stances(places[boulder]))

    def shove(self, area: Area, boulder: Thing, reach: Collection[Cell]) -> bool:
        """Push a boulder aside, so that one of some cells can be reached."""
        pushes = self._solve(area, boulder, self.ctx.game.position().cell, reach=reach)
        if pushes:
            self._push(area, pushes)
        return bool(pushes)

    def clear_way(self, area: Area, reach: Collection[Cell]) -> bool:
        """As `shove`, where it takes several boulders, or rocks have to go too."""
        pushes = self._field(area).clear_way(self.ctx.game.position().cell, reach)
        if pushes:
            self._push(area, pushes)
        return bool(pushes)

    def _field(self, area: Area) -> BoulderField:
        figures, obstacles, grid = self._figures(area), self.ctx.router.obstacles(), self.ctx.router.grid(area)
        boulders = [cell for thing, cell in figures.items() if thing.role is Role.BOULDER]
        shut = {cell: barrier for barrier in obstacles.shut_barriers(area) for cell in barrier.cells}
        rocks = [cell for cell, each in shut.items() if obstacles.can_open(each) and isinstance(each.keys[0], UseMove)]
        walls = {*shut, *figures.values()}.difference(boulders, rocks)
        return BoulderField(grid, grid.costs((cell, SHUT) for cell in walls), boulders, rocks)

    def _cover_plates(self, area: Area, key: CoverPlates) -> None:
        game = self.ctx.game
        for _ in range(3):
            self.reach(Destination.area(area))
            self._push(area, self._field(area).cover(game.position().cell, key.plates) or [])
            if key.done.holds(game):
                return
            self.put_boulders_back(area)
        raise NavigationError(f"the boulders of {title(area.name)} cannot be brought onto its plates")

    def put_boulders_back(self, area: Area) -> None:
        """Leaving the map does that."""
        if self.ctx.game.position().map == area.name:
            self.reach(Destination.out_of(area))

    def _try(self, destination: Destination) -> bool:
        try:
            self.reach(destination)
        except NavigationError:
            return False
        return True

    def _figures(self, area: Area) -> dict[Thing, Cell]:
        game = self.ctx.game
        if game.position().map == area.name:
            return dict(game.actors())
        return {thing: thing.place.cell for thing in area.things if thing.actor and game.present(thing)}

    def _solve(
        self,
        area: Area,
        boulder: Thing,
        player: Cell,
        *,
        to: Cell | None = None,
        reach: Collection[Cell] = (),
        aside: bool = False,
    ) -> list[Push] | None:
        """With `aside`, boulders near this one may be moved too."""
        figures, grid = self._figures(area), self.ctx.router.grid(area)
        start = figures.pop(boulder, None)
        if start is None or player in figures.values():
            return None
        near = [
            cell for t, cell in figures.items() if aside and t.role is Role.BOULDER and distance(cell, start) <= _NEAR
        ]
        shut = [
            cell for barrier in self.ctx.router.obstacles().shut_barriers(area) for cell in barrier.cells if cell != to
        ]
        costs = grid.costs((cell, SHUT) for cell in (*shut, *figures.values()) if cell not in near)
        return (
            solve_pushes(grid, costs, player, start, to=to, reach=reach, others=near)
            if costs[grid.index(player)]
            else None
        )

    def _push(self, area: Area, pushes: list[Push]) -> None:
        ctx, game = self.ctx, self.ctx.game
        for done, (stand, direction, rocks) in enumerate(pushes):
            for rock in rocks:
                self.reach(Destination.place(Place(area.name, *rock)))
            # No single walk between pushes is worth a Repel or the bicycle, but together they are.
            if len(pushes) - done >= _PUSHES_WORTH_RIDING and game.position().map == area.name:
                mount(ctx, area)
            repel(ctx, area, [push.stand for push in pushes[done:]] * _STEPS_A_PUSH)
            for _ in range(4):  # a wild Pokémon may come between turning and pushing
                if game.position().map != area.name or direction.of(stand) not in game.actors().values():
                    break
                facing = None if game.strong() else direction  # some games let Strength be used only at a boulder
                self.reach(Destination("a boulder", stances=(Stance(Place(area.name, *stand), facing),)))
                if not game.strong():
                    use_field_move(ctx, "Strength")
                game.push(direction)
                settle(ctx)
            else:
                return  # a trainer has walked into the way
