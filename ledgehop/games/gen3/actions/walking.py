"""Steps, turns and talks on the map."""

from collections.abc import Callable, Sequence

from ledgehop.core.emulator import Buttons
from ledgehop.core.maps import Area, Cell, Direction, Role
from ledgehop.core.state import SaveList
from ledgehop.games.gen3.actions.mach_bike import AT_REST, Control, Gear, Track, plan_ride
from ledgehop.games.gen3.actions.pad import Pad
from ledgehop.games.gen3.ground import Ground
from ledgehop.games.gen3.profile import Site
from ledgehop.games.gen3.readings.field import FieldReader
from ledgehop.games.gen3.readings.memory import Memory
from ledgehop.games.gen3.readings.save_lists import SaveLists
from ledgehop.games.gen3.waiting.watcher import Watcher
from ledgehop.games.gen3.world import World

_LONGEST_STEP, _SHORTEST_STEP = 44, 4
_PUSH_FRAMES, _LONGEST_TRICK = 24, 80
_ON_MACH_BIKE, _ON_ACRO_BIKE, _UNDERWATER = 0x02, 0x04, 0x10
_TRICK, _GEAR = 0x08, 0x0A
"""Offsets in the player's avatar."""
_BUNNY_HOP = 3


class Walking:
    def __init__(
        self, memory: Memory, world: World, save_lists: SaveLists, field: FieldReader, watcher: Watcher, pad: Pad
    ) -> None:
        self._byte, self._read = memory.byte, memory.read
        self._ram, self._flags = world.profile.ram, world.profile.flags
        self._memory, self._lists, self._field = memory, save_lists, field
        self._watcher, self._pad = watcher, pad
        self._world, self._tiles = world, world.profile.tiles

    def interact(self) -> None:
        self._pad.press("a")

    def walk(self, steps: Sequence[Direction]) -> int:
        self._lists.require_sound(SaveList.PARTY)  # every step goes through it, for poison and eggs
        area, cells = self._field.area(), [self._field.position().cell]
        for direction in steps:
            cells.append(direction.of(cells[-1]))
            if (cells[-2], direction) in area.leaps or not area.contains(cells[-1]):
                break
        steps, avatar = steps[: len(cells) - 1], self._byte(self._ram.avatar)
        if self._tiles.two_bicycles and avatar & _ON_MACH_BIKE:
            return self._ride_mach_bike(steps, self._track(area, cells, steps))
        if self._tiles.two_bicycles and avatar & _ON_ACRO_BIKE:
            return self._ride_acro_bike(self._world.grounds[area.id], cells, steps)
        runs = self._memory.flag(self._flags.running_shoes) and not self._watcher.idle_buttons()
        with_it: Buttons = ("b",) if runs and not avatar & _UNDERWATER else ()  # there, B asks to come up
        for taken, direction in enumerate(steps):
            # The next direction goes down as soon as a step has begun, so that no frame is lost between steps.
            if not self._set_off((direction.button, *with_it), after_a_step=taken > 0):
                return taken
        return len(steps)

    def _track(self, area: Area, cells: Sequence[Cell], steps: Sequence[Direction]) -> Track:
        ground, people = self._world.grounds[area.id], self._field.actors()
        posts = {cell for thing, cell in people.items() if not thing.wanders and thing.role is not Role.BOULDER}
        fast = self._field.fast_cells()

        def buffer(cell: Cell) -> Direction | None:
            stops = (way for way in Direction if way.of(cell) in posts or ground.is_plain_wall(way.of(cell)))
            return None if cell in fast else next(stops, None)

        warps = any(
            exit.cell == cells[-1] if exit.automatic else (exit.cell, exit.push) == (cells[-2], steps[-1])
            for exit in (area.exits if steps else ())
            if exit.automatic or ground.is_warp(exit.cell)
        )
        buffers = [buffer(cell) for cell in cells]
        if steps and (cells[-2], steps[-1]) in area.leaps:
            buffers[-1] = None  # the ride ends further on
        return Track(steps, [cell in fast for cell in cells[1:]], buffers, warps)

    def _ride_mach_bike(self, steps: Sequence[Direction], track: Track) -> int:
        plan, taken, after_a_step = plan_ride(track), 0, False
        while (control := plan[taken].get(self._gear())) is not None:
            if control in (Control.PEDAL, Control.COAST):
                held: Buttons = (steps[taken].button,) if control is Control.PEDAL else ()
                if not self._set_off(held, after_a_step=after_a_step):
                    break
                taken, after_a_step = taken + 1, True
            else:
                wall = track.buffers[taken] if control is Control.BUMP else None
                if not self._hold(() if wall is None else (wall.button,), lambda: self._gear() == AT_REST):
                    break
                after_a_step = False
        return taken

    def _gear(self) -> Gear:
        return Gear(*self._read(self._ram.avatar + _GEAR, 2))

    def _ride_acro_bike(self, ground: Ground, cells: Sequence[Cell], steps: Sequence[Direction]) -> int:
        def hopping() -> bool:
            return self._byte(self._ram.avatar + _TRICK) == _BUNNY_HOP

        for taken, direction in enumerate(steps):
            bumpy = ground.behaviour(cells[taken + 1]) == self._tiles.bumpy_slope
            jumps = ground.cycling.takes_side_jump(cells[taken], direction)
            stops = jumps or (bumpy and not hopping())
            if stops and self._watcher.until_waiting().site is not Site.OVERWORLD:
                return taken
            if jumps and self._field.facing() in (direction, direction.opposite):
                self.face(Direction.LEFT if direction.dy else Direction.UP)
            if bumpy and not self._hold(("b",), hopping):
                return taken
            held: Buttons = (direction.button, "b") if bumpy or jumps else (direction.button,)
            if not self._set_off(held, after_a_step=taken > 0 and not stops):
                return taken
        return len(steps)

    def _hold(self, held: Buttons, done: Callable[[], bool]) -> bool:
        for _ in range(_LONGEST_TRICK):
            if done():
                return True
            self._watcher.clock.tick(1, held)
            if self._byte(self._ram.controls_locked):
                break
        return False

    def _set_off(self, held: Buttons, *, after_a_step: bool) -> bool:
        """The figure's place changes as a step begins."""
        place = self._field.player_figure() + 0x10
        start, frames = self._read(place, 4), _SHORTEST_STEP - 1 if after_a_step else 1
        for _ in range(_LONGEST_STEP):
            self._watcher.clock.tick(frames, held)
            if self._byte(self._ram.controls_locked):
                return False
            if self._read(place, 4) != start:
                return True
            frames = 1
        return False

    def face(self, direction: Direction) -> None:
        for _ in range(3):
            if self._field.facing() is direction or self._watcher.until_waiting().site is not Site.OVERWORLD:
                return
            self._pad.press(direction.button)  # any longer, and the turn becomes a step
            self._watcher.idle(1)
            self._watcher.until_waiting()

    def push(self, direction: Direction) -> None:
        for _ in range(_PUSH_FRAMES):
            self._watcher.clock.tick(1, (direction.button,))
            if self._byte(self._ram.controls_locked):
                return
