"""Making a MaskablePPO, and keeping it in a file."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

from ledgehop.core.errors import BadInput
from ledgehop.rl.buttons import Mask
from ledgehop.rl.env import AnyEnv, Observation
from ledgehop.rl.network import Trunk
from ledgehop.rl.settings import Progress
from ledgehop.runner.files import write_atomically

DISCOUNT = 0.99
_ROLLOUT_STEPS, _BATCH = 2048, 128
_PROGRESS = "progress.json"
_MAX_MODEL_BYTES = 256 * 1024 * 1024


def pick_device(name: str) -> torch.device:
    """With "auto", a GPU if there is one."""
    present = {"cuda": torch.cuda.is_available(), "mps": torch.backends.mps.is_available(), "cpu": True}
    if name == "auto":
        return torch.device(next(kind for kind, there in present.items() if there))
    try:
        device = torch.device(name.lower())
    except RuntimeError:
        raise BadInput(f"there is no device {name!r}; choose from auto, {', '.join(present)}") from None
    if not present.get(device.type) or (device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count()):
        raise BadInput(f"torch finds no {name} device on this machine")
    return device


def new_model(
    env: AnyEnv | VecEnv, device: str, *, seed: int = 0, cloned: bool = False, steps: int = _ROLLOUT_STEPS
) -> MaskablePPO:
    """A `cloned` policy is trained gently, or the first noisy updates would undo what it was taught."""
    envs = env.num_envs if isinstance(env, VecEnv) else 1
    steps = min(steps, _ROLLOUT_STEPS)
    batches = max(steps // _BATCH, 1)
    rollout = max(ceil(steps / envs / batches) * batches, 2)  # whole batches: a last one of one step has no spread
    return MaskablePPO(
        "MultiInputPolicy",
        env,
        learning_rate=3e-5 if cloned else 3e-4,
        n_steps=rollout,
        batch_size=rollout * envs // batches,
        n_epochs=3,
        gamma=DISCOUNT,
        ent_coef=0.0 if cloned else 0.01,
        target_kl=0.03,
        policy_kwargs={"features_extractor_class": Trunk, "net_arch": {"pi": [], "vf": [64]}},
        seed=seed,
        device=pick_device(device),
    )


def save_model(model: MaskablePPO, progress: Progress, path: Path) -> None:
    """Stable-Baselines3's own format, with one more member."""
    stream = io.BytesIO()
    model.save(stream)
    with zipfile.ZipFile(stream, "a") as archive:
        archive.writestr(_PROGRESS, progress.model_dump_json())
    write_atomically(path, stream.getvalue())


def read_progress(path: Path) -> Progress:
    with _opened(path) as archive:
        return Progress.model_validate_json(archive.read(_PROGRESS))


def load_model(model: MaskablePPO, path: Path) -> None:
    """Reads the tensors alone. `MaskablePPO.load` would unpickle the rest, and so run whatever the file holds."""
    with _opened(path) as archive:
        for name, owner in (("policy", model.policy), ("policy.optimizer", model.policy.optimizer)):
            owner.load_state_dict(torch.load(io.BytesIO(archive.read(f"{name}.pth")), "cpu", weights_only=True))
    model.num_timesteps = read_progress(path).steps


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise BadInput(f"there is no trained policy at {path}")
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_MODEL_BYTES:
                raise BadInput(f"{path} is too large for a policy (the limit is {_MAX_MODEL_BYTES >> 20} MiB)")
            yield archive
    except BadInput:
        raise
    except Exception:  # zipfile, pydantic and torch each have many ways to fail
        raise BadInput(f"{path} is damaged, or is not a policy for this environment") from None


def act(model: MaskablePPO, observation: Observation, mask: Mask, dice: np.random.Generator | None) -> int:
    """An action drawn from the policy; without dice, its likeliest."""
    allowed = np.flatnonzero(mask)
    if len(allowed) == 1:
        return int(allowed[0])
    policy = model.policy
    with torch.inference_mode():
        batch = {key: torch.as_tensor(array[None], device=model.device) for key, array in observation.items()}
        latent = policy.mlp_extractor.forward_actor(policy.extract_features(batch))  # type: ignore[arg-type]
        logits = policy.action_net(latent)[0].cpu().numpy()[allowed]
    return int(allowed[np.argmax(logits if dice is None else logits + dice.gumbel(size=len(allowed)))])
