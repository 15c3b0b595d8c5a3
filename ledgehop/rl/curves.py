"""A picture of how training has gone, drawn from what was logged for TensorBoard."""

import io
from pathlib import Path

from matplotlib.figure import Figure
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from ledgehop.runner.files import write_atomically

_TAUGHT, _PPO = "Steps with the teacher", "Steps of PPO"
_PANELS = (
    ("Chooses as the teacher would", _TAUGHT, {"clone/agreement": "in lessons", "clone/agreement_at_play": "at play"}),
    ("Loss in cloning", _TAUGHT, {"clone/loss": ""}),
    ("Episodes that reach the goal", _PPO, {"rollout/success_rate": ""}),
    ("Steps an episode", _PPO, {"rollout/ep_len_mean": ""}),
    ("Reward in 1,000 steps", _PPO, {"reward_per_1000_steps/all": ""}),
    ("Loss of the critic", _PPO, {"train/value_loss": ""}),
)


def plot_curves(logs: Path, picture: Path) -> None:
    events = EventAccumulator(str(logs), {"scalars": 0}, purge_orphaned_data=False).Reload()
    logged = events.Tags()["scalars"]
    figure = Figure(figsize=(10, 9), layout="constrained")
    for axes, (title, steps, lines) in zip(figure.subplots(3, 2).flat, _PANELS, strict=True):
        axes.set(title=title, xlabel=steps)
        axes.grid(alpha=0.3)
        for tag in filter(logged.__contains__, lines):
            points = {each.step: each.value for each in events.Scalars(tag)}  # a resumed run may log a step again
            axes.plot(*zip(*sorted(points.items()), strict=True), marker=".", label=lines[tag])
        if len(axes.lines) > 1:
            axes.legend()
    stream = io.BytesIO()
    figure.savefig(stream, format="png", dpi=90)
    write_atomically(picture, stream.getvalue())
