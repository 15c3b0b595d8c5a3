"""The policy's trunk: a CNN for each picture, an MLP for each vector, and a GRU over the recent steps."""

import numpy as np
import torch
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from ledgehop.rl.legend import Layout

_FEATURES = 256
_PLACE_ROWS, _PLACE_FEATURES, _PLACE_GAIN = 16381, 48, 10
"""The rows are a prime. With the gain, a few lessons are enough to teach a cell."""
_PATCH_BITS = 2


class Trunk(BaseFeaturesExtractor):
    """Small enough to train on one core. With the vector's `layout`, it also has a table of places."""

    def __init__(self, observation_space: spaces.Dict, layout: Layout | None = None) -> None:
        super().__init__(observation_space, _FEATURES)
        shapes = {key: space.shape or () for key, space in observation_space.items()}
        self.branches = nn.ModuleDict({key: _branch(key, shape) for key, shape in shapes.items()})
        self.places = None if layout is None else _Places(layout)
        with torch.no_grad():
            width = self._features({key: torch.zeros(1, *shape) for key, shape in shapes.items()}).shape[1]
        self.joint = nn.Sequential(nn.Linear(width, _FEATURES), nn.LayerNorm(_FEATURES), nn.ReLU())

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        joined: torch.Tensor = self.joint(self._features(observations))
        return joined

    def _features(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        features = [branch(observations[key]) for key, branch in self.branches.items()]
        if self.places is not None:
            features.append(self.places(observations["vector"]))
        return torch.cat(features, dim=1)


class _Places(nn.Module):
    """Learnt features for the player's cell, and for the cell and its patch at this point of the story.

    The way differs from cell to cell, and an MLP is slow to learn that from coordinates. A cell that was never seen
    adds nothing, which leaves it to the screen.
    """

    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.table = nn.EmbeddingBag(_PLACE_ROWS, _PLACE_FEATURES, mode="sum")
        nn.init.zeros_(self.table.weight)
        self._free = layout["prompt"].start

        # Each key is a weighted sum of the vector's ones and zeros.
        dice = np.random.default_rng(0)
        weights = np.zeros((max(part.stop for part in layout.values()), 3), np.float32)
        x_bits, y_bits = np.split(np.arange(layout["position"].start + 2, layout["position"].stop), 2)
        fine = [*x_bits[-_PATCH_BITS:], *y_bits[-_PATCH_BITS:]]
        for rows in (x_bits, y_bits, layout["map"], layout["events"], layout["badges"]):
            weights[rows] = dice.integers(_PLACE_ROWS, size=weights[rows].shape)
        weights[layout["events"], 0] = weights[layout["badges"], 0] = weights[fine, 2] = 0
        self.weights = nn.Buffer(torch.as_tensor(weights))

    def forward(self, vector: torch.Tensor) -> torch.Tensor:
        keys = (vector.unsqueeze(2) * self.weights).sum(dim=1).long() % _PLACE_ROWS  # a GPU's matmul may round
        features: torch.Tensor = self.table(keys) * vector[:, self._free, None] * _PLACE_GAIN
        return features


class _Recall(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.gru = nn.GRU(inputs, outputs, batch_first=True)

    def forward(self, steps: torch.Tensor) -> torch.Tensor:
        last: torch.Tensor = self.gru(steps)[1][0]
        return last


def _branch(key: str, shape: tuple[int, ...]) -> nn.Module:
    if key == "recent":
        return _Recall(shape[1], 48)
    if key == "screens":  # the first kernel is one walking tile of a Game Boy, at half size
        return _cnn(shape, 128, nn.Conv2d(shape[0], 16, 8, stride=4), nn.Conv2d(16, 32, 3, stride=2))
    if key == "visited":
        return _cnn(shape, 32, nn.Conv2d(shape[0], 8, 4, stride=4), nn.Conv2d(8, 8, 3, stride=2))
    return nn.Sequential(*_dense(shape[0], 192), *_dense(192, 128))


def _cnn(shape: tuple[int, ...], outputs: int, *convolutions: nn.Conv2d) -> nn.Module:
    layers = nn.Sequential(*(layer for each in convolutions for layer in (each, nn.ReLU())), nn.Flatten())
    with torch.no_grad():
        width = layers(torch.zeros(1, *shape)).shape[1]
    return nn.Sequential(*layers, *_dense(width, outputs))


def _dense(inputs: int, outputs: int) -> list[nn.Module]:
    """Normalised, so that a sparse vector and a bright picture weigh alike."""
    return [nn.Linear(inputs, outputs), nn.LayerNorm(outputs), nn.ReLU()]
