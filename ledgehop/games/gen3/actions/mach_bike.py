"""When to pedal and when to coast, so that the Mach Bike keeps to a path and stops at its end."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from ledgehop.core.maps import Direction


class Gear(NamedTuple):
    """As the game keeps it."""

    pace: int
    """Of the next step that is pedalled."""
    speed: int
    """How many cells the bicycle rolls on, once the pad is let go."""


class Control(Enum):
    PEDAL = auto()
    COAST = auto()
    PAUSE = auto()
    """Let go where the bicycle does not roll on yet, so that the next step is a first one again."""
    BUMP = auto()
    """Stop dead against a wall."""


class Track(NamedTuple):
    steps: Sequence[Direction]
    fast: Sequence[bool]
    """For each step, whether it takes full speed."""
    buffers: Sequence[Direction | None]
    """For each cell, from the first to the last: a side on which there is something to stop against."""
    warps: bool
    """Whether the last step leaves the map through a door or the like, at any speed."""


AT_REST = Gear(0, 0)
_GEARS = (AT_REST, Gear(1, 0), Gear(1, 1), Gear(2, 1), Gear(2, 2), Gear(2, 3))
_STEP_FRAMES, _FULL_PACE = (16, 8, 4), 2
_PAUSE_FRAMES, _BUMP_FRAMES, _MISHAP_FRAMES = 9, 40, 10_000


def plan_ride(track: Track) -> list[dict[Gear, Control]]:
    """For each cell of the track, what is quickest in each gear. Nothing is listed where the ride is over."""
    plan: list[dict[Gear, Control]] = []
    onward: dict[Gear, int] = {}
    for at in range(len(track.steps), -1, -1):
        frames: dict[Gear, int] = {}
        plan.append(controls := {})
        for gear in _GEARS:
            options: list[tuple[int, Control | None]] = []
            if at < len(track.steps):
                options += [(cost + onward[after], control) for control, cost, after in _steps(track, at, gear)]
            else:
                options.append((0 if track.warps else gear.speed * _MISHAP_FRAMES, None))
            if gear.speed and track.buffers[at] is not None:
                options.append((_BUMP_FRAMES + frames[AT_REST], Control.BUMP))
            elif gear != AT_REST and not gear.speed:
                options.append((_PAUSE_FRAMES + frames[AT_REST], Control.PAUSE))
            frames[gear], best = min(options, key=lambda option: option[0])
            if best is not None:
                controls[gear] = best
        onward = frames
    return plan[::-1]


def _steps(track: Track, at: int, gear: Gear) -> Iterator[tuple[Control, int, Gear]]:
    last = at == len(track.steps) - 1

    def frames(pace: int) -> int:
        """A last step onto a cracked floor is meant to fall through it."""
        too_slow = track.fast[at] and not last and pace < _FULL_PACE
        return _STEP_FRAMES[pace] + _MISHAP_FRAMES * too_slow

    yield Control.PEDAL, frames(gear.pace), Gear(min(gear.pace + 1, _FULL_PACE), gear.pace + gear.pace // 2)
    if gear.speed and at and track.steps[at] is track.steps[at - 1] and not (last and track.warps):
        yield Control.COAST, frames(gear.speed - 1), Gear(gear.speed - 1, gear.speed - 1)
