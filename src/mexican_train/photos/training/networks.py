"""The finder and the reader in PyTorch, with their losses. `reading.py` says what their outputs mean."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from mexican_train.photos.frames import NUMBERS


def _layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)
    )


class _Added(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


class Finder(nn.Module):
    """For each cell: whether a tile's centre is near, the step to it, and that tile's shape."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 32, 2), _Added(32), _layer(32, 64, 2), _Added(64))
        self.middle = nn.Sequential(_layer(64, 96, 2), _Added(96), _Added(96))
        self.coarse = nn.Sequential(_layer(96, 128, 2), _Added(128), _layer(128, 96, size=1))
        self.back = _layer(96, 64)
        self.head = nn.Sequential(_Added(64), nn.Conv2d(64, 8, 1))
        self.head[-1].bias.data[0] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        # The square root brings out tiles in shadow.
        fine = self.fine((pixels.permute(0, 3, 1, 2).float() / 16).sqrt() - 2.6)
        middle = self.middle(fine)
        middle = self.back(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        return self.head(fine + functional.interpolate(middle, scale_factor=2.0))

    def loss(self, pixels: Tensor, nearness: Tensor, shapes: Tensor) -> dict[str, Tensor]:
        out = self(pixels).float()
        missed = (out[:, 0].sigmoid() - nearness).square()
        found = (functional.binary_cross_entropy_with_logits(out[:, 0], nearness, reduction="none") * missed).sum()
        weights, off = (
            nearness.square()[:, None],
            functional.smooth_l1_loss(out[:, 1:], shapes, reduction="none", beta=0.05),
        )
        return {
            "found": 2 * found / weights.sum().clamp(min=1),
            "shape": (off * weights).sum() / weights.sum().clamp(min=1) / 2,
        }


class Reader(nn.Module):
    """For a crop: whether it is of a tile, the correction of its frame, and each half's number."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_layer(3, 16, 2), _layer(16, 24), _layer(24, 48, 2), _Added(48))
        # It learns to mark each pip, which teaches it to count much sooner than the numbers alone would.
        self.pips = nn.Conv2d(48, 1, 1)
        self.coarse = nn.Sequential(_layer(48, 64, 2), _Added(64), _layer(64, 96, 2), _Added(96))
        self.whole = nn.Sequential(
            _layer(96, 24, size=1), nn.Flatten(), nn.Linear(24 * 32, 96), nn.ReLU(), nn.Linear(96, 7)
        )
        self.of_a_half = nn.Sequential(
            nn.Flatten(), nn.Linear(96 * 16, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()
        )
        self.number = nn.Linear(160, NUMBERS)

    def _outputs(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        image = pixels.permute(0, 3, 1, 2).float()
        image = image - image.mean((2, 3), keepdim=True)
        fine = self.fine(image / (image.square().mean((1, 2, 3), keepdim=True).sqrt() + 4))
        coarse = self.coarse(fine)
        halves = torch.stack([coarse[..., :4], coarse[..., 4:].flip(2, 3)], 1).reshape(-1, 96, 4, 4)
        numbers = self.number(self.of_a_half(halves)).reshape(-1, 2 * NUMBERS)
        whole = self.whole(coarse)
        return torch.cat([whole[:, :1], whole[:, 1:] / 8, numbers], 1), self.pips(fine)[:, 0]

    def forward(self, pixels: Tensor) -> Tensor:
        return self._outputs(pixels)[0]

    def loss(
        self, pixels: Tensor, is_tile: Tensor, changes: Tensor, numbers: Tensor, pips: Tensor
    ) -> dict[str, Tensor]:
        out, marked = (part.float() for part in self._outputs(pixels))
        tiles = is_tile > 0
        return {
            "tile": functional.binary_cross_entropy_with_logits(out[:, 0], is_tile),
            "frame": 8 * functional.smooth_l1_loss(out[tiles, 1:7], changes[tiles], beta=0.02),
            "numbers": functional.cross_entropy(out[:, 7:].reshape(-1, NUMBERS), numbers.reshape(-1)),
            "pips": 150 * functional.mse_loss(marked[tiles] / 4, pips[tiles]),
        }
