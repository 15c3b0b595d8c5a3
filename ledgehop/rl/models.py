"""Making a MaskablePPO, and keeping it in a file."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from pathlib import Path
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.vec_env import VecEnv

from ledgehop.core.errors import BadInput
from ledgehop.rl.buttons import Mask
from ledgehop.rl.folder import Trained
from ledgehop.rl.legend import Layout
from ledgehop.rl.network import Trunk
from ledgehop.rl.senses import Observation, Senses
from ledgehop.rl.settings import Progress, Settings
from ledgehop.rl.window import Window
from ledgehop.runner.files import write_atomically

Network = MaskableActorCriticPolicy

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
    env: VecEnv, settings: Settings, layout: Layout, device: str, *, seed: int = 0, steps: int = _ROLLOUT_STEPS
) -> MaskablePPO:
    """A cloned policy is trained gently, or the first noisy updates would undo what it was taught."""
    envs, cloned = env.num_envs, bool(settings.demos or settings.clone)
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
        policy_kwargs=_architecture(settings, layout),
        seed=seed,
        device=pick_device(device),
    )


def _architecture(settings: Settings, layout: Layout) -> dict[str, Any]:
    if settings.version == 1:
        return {"features_extractor_class": Trunk, "net_arch": {"pi": [], "vf": [64]}}
    return {
        "features_extractor_class": Trunk,
        "features_extractor_kwargs": {"layout": layout},
        "net_arch": {"pi": [128], "vf": [64]},
        "activation_fn": torch.nn.ReLU,
    }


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
        model.policy.load_state_dict(_tensors(archive, "policy"))
        model.policy.optimizer.load_state_dict(_tensors(archive, "policy.optimizer"))
    model.num_timesteps = read_progress(path).steps


def load_network(trained: Trained, senses: Senses, layout: Layout, device: str) -> Network:
    """For play alone. `layout` is that of the vector that it was trained on."""
    vector = spaces.Box(0, 1, (max(part.stop for part in layout.values()),), np.float32)
    observations = spaces.Dict({**senses.boxes, "vector": vector, "recent": Window(senses).box})
    with _opened(trained.file) as archive:
        architecture = _architecture(trained.settings, layout)
        network = Network(observations, spaces.Discrete(senses.controls.count), lambda _: 0.0, **architecture)
        network.load_state_dict(_tensors(archive, "policy"))
    return network.to(pick_device(device)).eval()


def _tensors(archive: zipfile.ZipFile, name: str) -> Any:
    return torch.load(io.BytesIO(archive.read(f"{name}.pth")), "cpu", weights_only=True)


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


@contextmanager
def one_thread() -> Iterator[None]:
    """One observation at a time gains nothing from more, and the runs of a batch would fight over the cores."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


def act(policy: Network, observation: Observation, mask: Mask, dice: np.random.Generator | None) -> int:
    """An action drawn from the policy; without dice, its likeliest."""
    allowed = np.flatnonzero(mask)
    if len(allowed) == 1:
        return int(allowed[0])
    with torch.inference_mode():
        batch = {key: torch.as_tensor(array[None], device=policy.device) for key, array in observation.items()}
        latent = policy.mlp_extractor.forward_actor(policy.extract_features(batch))  # type: ignore[arg-type]
        logits = policy.action_net(latent)[0].cpu().numpy()[allowed]
    return int(allowed[np.argmax(logits if dice is None else logits + dice.gumbel(size=len(allowed)))])
