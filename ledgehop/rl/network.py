"""The policy's trunk: a CNN for each picture, an MLP for each vector, and a GRU over the recent steps."""

import torch
from gymnasium import spaces
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

_FEATURES = 256


class Trunk(BaseFeaturesExtractor):
    """Small enough to train on one core."""

    def __init__(self, observation_space: spaces.Dict) -> None:
        super().__init__(observation_space, _FEATURES)
        shapes = {key: space.shape or () for key, space in observation_space.items()}
        self.branches = nn.ModuleDict({key: _branch(key, shape) for key, shape in shapes.items()})
        with torch.no_grad():
            width = sum(self.branches[key](torch.zeros(1, *shape)).shape[1] for key, shape in shapes.items())
        self.joint = nn.Sequential(nn.Linear(width, _FEATURES), nn.LayerNorm(_FEATURES), nn.ReLU())

    def forward(self, observations: dict[str, torch.Tensor]) -> torch.Tensor:
        features = [branch(observations[key]) for key, branch in self.branches.items()]
        joined: torch.Tensor = self.joint(torch.cat(features, dim=1))
        return joined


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
