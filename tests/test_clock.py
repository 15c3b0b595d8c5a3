"""The clock's input log, budgets, cancellation and observers."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledgehop.core.clock import MINUTE, Clock, game_time
from ledgehop.core.errors import Cancelled, OutOfFrames


class Tape:
    """An emulator that only records what is held on each frame."""

    def __init__(self):
        self.frames = []

    def run(self, frames, buttons):
        self.frames += [buttons] * frames

    def load_state(self, state):
        self.frames = list(state)


def unrolled(holds):
    return [buttons for frames, buttons in holds for _ in range(frames)]


def run_out(clock):
    for _ in range(10 * MINUTE):
        clock.tick()


@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from([(), ("a",), ("up", "b")]), st.booleans())))
def test_the_log_is_what_was_played_whenever_it_is_taken(ticks):
    clock, log = Clock(Tape()), []
    for frames, buttons, take in ticks:
        clock.tick(frames, buttons)
        log += clock.take_holds() if take else []
    assert unrolled(log + clock.take_holds()) == clock.emulator.frames
    assert clock.frame == len(clock.emulator.frames)


def test_an_unbroken_hold_is_one_entry():
    clock = Clock(Tape())
    for buttons in [("a",), ("a",), (), ("a",)]:
        clock.tick(2, buttons)
    assert clock.take_holds() == [(4, ("a",)), (2, ()), (2, ("a",))]


def test_going_back_forgets_the_abandoned_input():
    clock = Clock(Tape())
    clock.tick(3, ("a",))
    kept, state = clock.take_holds(), tuple(clock.emulator.frames)
    clock.tick(5, ("b",))
    clock.restore(state, 3)
    clock.tick(2, ("b",))
    assert unrolled(kept + clock.take_holds()) == clock.emulator.frames == [("a",)] * 3 + [("b",)] * 2


@pytest.mark.parametrize(("outer", "inner", "blamed"), [(100, 30, "the step"), (30, 100, "the goal")])
def test_the_tightest_budget_wins_and_ends_with_its_block(outer, inner, blamed):
    clock = Clock(Tape())
    with pytest.raises(OutOfFrames, match=blamed), clock.budget(outer, "the goal"), clock.budget(inner, "the step"):
        run_out(clock)
    assert clock.frame == 30
    run_out(clock)
    assert clock.frame == 30 + 10 * MINUTE


def test_the_outer_budget_still_counts_after_an_inner_one():
    clock = Clock(Tape())
    with pytest.raises(OutOfFrames, match="the goal"), clock.budget(100, "the goal"):
        with clock.budget(30, "the step"):
            clock.tick(10)
        run_out(clock)
    assert clock.frame == 100


def test_no_frame_passes_once_cancelled():
    clock = Clock(Tape())
    clock.tick()
    clock.cancel()
    for _ in range(2):
        with pytest.raises(Cancelled):
            clock.tick()
    assert clock.frame == 1


def test_observers_look_every_ten_seconds():
    clock, seen = Clock(Tape()), []
    clock.observers.append(lambda: seen.append(clock.frame))
    run_out(clock)
    assert len(seen) == 60


def test_game_time():
    assert [game_time(frames) for frames in (0, 60, 61 * MINUTE)] == ["0:00:00", "0:00:01", "1:01:00"]
