"""A Gymnasium environment with a teacher. Importing this registers `Ledgehop-v0`, and does not import torch."""

from ledgehop.core.extras import require

require("gym", "gymnasium")

import gymnasium  # noqa: E402

from ledgehop.rl.archive import Archive, FromArchive  # noqa: E402
from ledgehop.rl.env import LedgehopEnv  # noqa: E402
from ledgehop.rl.policy_goal import PolicyGoal  # noqa: E402
from ledgehop.rl.rewards import Weights  # noqa: E402
from ledgehop.rl.teacher import Lesson, teach  # noqa: E402
from ledgehop.rl.window import RecentSteps  # noqa: E402
from ledgehop.tools.knowledge import Knowledge  # noqa: E402

__all__ = [
    "Archive",
    "FromArchive",
    "Knowledge",
    "LedgehopEnv",
    "Lesson",
    "PolicyGoal",
    "RecentSteps",
    "Weights",
    "teach",
]

# Without Gymnasium's own wrappers, which would hide `action_masks`.
gymnasium.register("Ledgehop-v0", "ledgehop.rl.env:LedgehopEnv", order_enforce=False, disable_env_checker=True)
