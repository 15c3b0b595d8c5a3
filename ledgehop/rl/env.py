"""The Gymnasium environment."""

import os
import weakref
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, cast

import gymnasium
from gymnasium import spaces

from ledgehop.cartridge import Cartridge, load_cartridge
from ledgehop.core.clock import FRAMES_PER_SECOND
from ledgehop.core.errors import BadInput
from ledgehop.core.names import NameIndex
from ledgehop.core.permissions import CAREFUL, Permissions
from ledgehop.goals.base import require_count
from ledgehop.rl.buttons import STEP_FRAMES, Mask
from ledgehop.rl.endings import EndingLike, find_ending
from ledgehop.rl.rewards import PARTS, Scorer, Weights
from ledgehop.rl.senses import Actions, Observation, Senses
from ledgehop.rl.snapshot import Snapshot, event_names
from ledgehop.rl.starts import Start, StartLike, default_cartridge, find_start
from ledgehop.runner.contexts import new_context
from ledgehop.tools import Policy
from ledgehop.tools.dialogue.context import Progress
from ledgehop.tools.knowledge import Knowledge

Info = dict[str, Any]
Step = tuple[Observation, float, bool, bool, Info]
AnyEnv = gymnasium.Env[Observation, Any]

IDLE_FRAMES = 256
"""A reset idles for up to so many frames, which is how a seed changes the game's luck."""
MOST_IDLE_FRAMES, MOST_STEPS = 100_000, 10_000_000


class _NoShinyCatcher(Policy):
    """The built-in care for a shiny would overrule the learner's orders, and with no ball stop its training."""

    catches_shinies = False


class LedgehopEnv(gymnasium.Env[Observation, Any]):
    """An episode begins at `start`, and ends when `goal` holds or after `max_steps`."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": FRAMES_PER_SECOND / STEP_FRAMES}  # noqa: RUF012

    def __init__(
        self,
        cartridge: str | os.PathLike[str] | Cartridge | None = None,
        start: StartLike = "start_game",
        goal: EndingLike = None,
        *,
        actions: Actions = "buttons",
        weights: Weights | Mapping[str, float] | None = None,
        max_steps: int | None = 2048,
        starter: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise BadInput(f"there is no render mode {render_mode!r}; choose rgb_array")
        if max_steps is not None:
            require_count("max_steps", max_steps, 1, MOST_STEPS)
        if not isinstance(cartridge, Cartridge):
            cartridge = default_cartridge(start) if cartridge is None else load_cartridge(cartridge)
        self.cartridge, self.max_steps, self.starter, self.render_mode = cartridge, max_steps, starter, render_mode
        self.actions = NameIndex[Actions]("kind of actions", {"buttons": "buttons", "offers": "offers"})[actions]
        self.weights = weights if isinstance(weights, Weights) else Weights.of(weights or {})
        self._weights = asdict(self.weights)

        self.ctx = new_context(cartridge, starter=starter)
        self.ctx.policy = _NoShinyCatcher()
        self.game = game = self.ctx.game
        self._clock = game.clock
        # Not in `close`, since Stable-Baselines3's checks go on playing after it.
        weakref.finalize(self, game.clock.emulator.close)
        self.ending = find_ending(self.ctx, goal)
        self.start = find_start(cartridge, start, starter)
        self.from_save = False
        """Whether this episode goes on from somebody's own save."""
        self._begin_at(self.start)
        self.knowledge = Knowledge.of(game)
        self.senses = Senses(self.ctx, self.actions)
        self.controls = self.senses.controls
        self.layout = self.senses.vector.layout
        """Where each part of the observation's `vector` lies."""
        self.action_space = spaces.Discrete(self.controls.count)
        self.observation_space = cast("spaces.Space[Observation]", spaces.Dict(dict(self.senses.boxes)))
        self.shapes: dict[str, tuple[int, ...]] = {key: box.shape for key, box in self.senses.boxes.items()}
        self._begun = False

    @property
    def snapshot(self) -> Snapshot:
        return self.senses.snapshot

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """The options are `start`, for this episode alone, and `idle_frames`, in place of the seed's choice."""
        super().reset(seed=seed)
        options = options or {}
        if unknown := set(options) - {"start", "idle_frames"}:
            raise BadInput(f"reset has no option {min(unknown)!r}; choose from start, idle_frames")
        idle_frames = options.get("idle_frames", int(self.np_random.integers(IDLE_FRAMES)))
        require_count("idle_frames", idle_frames, 0, MOST_IDLE_FRAMES)
        self._begin_at(find_start(self.cartridge, options.get("start", self.start), self.starter))
        self.game.idle(idle_frames)
        observation = self.senses.begin()
        self.ending.begin()
        self._first, self._scorer = self.snapshot, Scorer(self.knowledge, self.snapshot)
        self._totals: Counter[str] = Counter()
        self._steps, self._begun = 0, True
        return observation, self._info()

    def here(self) -> Start:
        """The present state, for a later episode to begin at."""
        return Start.of(self._clock, from_save=self.from_save, done=self.ctx.progress.done)

    def _begin_at(self, start: Start) -> None:
        start.restore(self._clock)
        self.ctx.progress, self.ctx.missions = Progress(done=dict.fromkeys(start.done, start.frame)), {}
        if start.from_save != self.from_save:
            self.from_save, self.ctx.permissions = start.from_save, CAREFUL if start.from_save else Permissions()

    def step(self, action: Any) -> Step:
        if not self._begun:
            raise gymnasium.error.ResetNeeded("call reset before step")
        if not 0 <= (action := int(action)) < self.controls.count:
            raise BadInput(f"there is no action {action}; choose from 0 to {self.controls.count - 1}")
        observation = self.senses.step(action)
        self._clock.take_holds()  # or the input log would grow without end
        self._steps += 1

        counts = self._scorer.count(self.snapshot)
        counts["new_map"], counts["new_tile"] = self.senses.new_map, self.senses.new_tile
        reached = counts["goal"] = self.snapshot.place is not None and self.ending.reached()
        parts = {part: weight * counts.get(part, 0.0) for part, weight in self._weights.items()}
        self._totals.update({part: value for part, value in parts.items() if value})
        truncated = not reached and self.max_steps is not None and self._steps >= self.max_steps
        info = self._info() | {"reward_parts": parts}
        if reached or truncated:
            info |= {"is_success": reached, "summary": self.summary()}
        return observation, float(sum(parts.values())), reached, truncated, info

    def action_masks(self) -> Mask:
        """Which actions answer the present prompt. At least one does."""
        if not self._begun:
            raise gymnasium.error.ResetNeeded("call reset before action_masks")
        return self.senses.mask.copy()

    def action_names(self) -> list[str]:
        """The buttons, or the offers of this moment."""
        return list(self.controls.names)

    def summary(self) -> Info:
        """What the episode has achieved so far."""
        fresh = self.snapshot.story.events - self._first.story.events
        last_map = [] if self.snapshot.place is None else [self.snapshot.place.map]  # an episode may end in a doorway
        return {
            "steps": self._steps,
            "reward_parts": {part: float(self._totals[part]) for part in PARTS},
            "maps": tuple(dict.fromkeys([*self.senses.footprints.maps, *last_map])),
            "events": tuple(sorted(name for number, name in event_names(self.game.dex).items() if number in fresh)),
            "badges": tuple(badge for badge in self.snapshot.badges if badge not in self._first.badges),
            "level": max((pokemon.level for pokemon in self.snapshot.party), default=0),
        }

    def render(self) -> Any:
        return self._clock.emulator.screen().copy() if self.render_mode == "rgb_array" else None

    def _info(self) -> Info:
        return {
            "action_mask": self.action_masks(),
            "map": "" if self.snapshot.place is None else self.snapshot.place.map,
        }


def core_of(env: AnyEnv) -> LedgehopEnv:
    if not isinstance(core := env.unwrapped, LedgehopEnv):
        raise BadInput(f"{env} is not a ledgehop environment")
    return core
