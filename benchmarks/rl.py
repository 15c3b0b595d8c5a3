"""The environment's speed against a bare PyBoy loop, and the memory that training holds.

    python benchmarks/rl.py speed blue.gb --goal beat_brock
    python benchmarks/rl.py memory --steps 40960

`speed` takes the teacher's episode and a random one. It plays each in the environment and, turn about, on a PyBoy that
only presses the same buttons and draws the same frames. Times are CPU times.
"""

import argparse
import io
import tempfile
import time
import zlib
from contextlib import closing
from pathlib import Path

import numpy as np
from pyboy import PyBoy

from ledgehop.core.prompts import Busy
from ledgehop.rl import LedgehopEnv, Lesson, teach
from ledgehop.rl.buttons import BUTTONS, HELD_FRAMES, STEP_FRAMES
from ledgehop.rl.starts import Start

_TURN_STEPS = 25


def race(env: LedgehopEnv, actions: list[int] | None, steps: int) -> str:
    """Without actions, random ones."""
    env.reset(seed=0)
    dice = np.random.default_rng(0)
    bare = PyBoy(io.BytesIO(env.cartridge.data), window="null", log_level="ERROR", sound_emulated=False)
    bare.set_emulation_speed(0)
    bare.load_state(io.BytesIO(zlib.decompress(Start.of(env.game.clock).packed).partition(b"\n")[2]))
    ours = theirs = 0.0
    for first in range(0, steps, _TURN_STEPS):
        presses = []
        for step in range(first, min(first + _TURN_STEPS, steps)):
            action = actions[step] if actions else dice.choice(np.flatnonzero(env.action_masks()))
            presses.append(None if isinstance(env.snapshot.prompt, Busy) else BUTTONS[action])
            began = time.process_time()
            env.step(action)
            ours += time.process_time() - began
        began = time.process_time()
        for button in presses:
            if button is not None:
                bare.button(button, HELD_FRAMES)
            bare.tick(HELD_FRAMES, False, False)
            bare.tick(STEP_FRAMES - HELD_FRAMES, True, False)
        theirs += time.process_time() - began
        if not np.array_equal(bare.screen.ndarray[:, :, :3], env.render()):
            raise SystemExit(f"the two screens differ after step {first + len(presses)}")
    bare.stop(save=False)
    return f"{steps:,} steps, {steps / ours:.0f}/s against {steps / theirs:.0f}/s bare: {theirs / ours:.1%}"


def speed(cartridge: Path | None, goal: str | None, steps: int) -> None:
    with closing(LedgehopEnv(cartridge, goal=goal, max_steps=steps, render_mode="rgb_array")) as env:
        lessons: list[Lesson] = []
        teach(env, lessons.append, seed=0)
        print("teacher:", race(env, [lesson.action for lesson in lessons], len(lessons)))
        print("random: ", race(env, None, len(lessons)))


def memory(cartridge: Path | None, goal: str | None, steps: int) -> None:
    """Half the steps, and then the rest in a resumed run of the same process. Linux only."""
    from ledgehop.rl.training import train

    def report(line: str) -> None:
        resident = next(row for row in Path("/proc/self/status").read_text().splitlines() if row.startswith("VmRSS"))
        print(f"{int(resident.split()[1]) >> 10:5} MiB  {line}", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        for until in (steps // 2, steps):
            train(folder, cartridge=cartridge, goal=goal, steps=until, max_steps=512, explore=True, report=report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=["speed", "memory"])
    parser.add_argument("cartridge", type=Path, nargs="?")
    parser.add_argument("--goal")
    parser.add_argument("--steps", type=int, default=4096)
    arguments = parser.parse_args()
    {"speed": speed, "memory": memory}[arguments.what](arguments.cartridge, arguments.goal, arguments.steps)


if __name__ == "__main__":
    main()
