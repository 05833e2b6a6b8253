"""The convolutional classifiers of Ipsen et al. (2022)."""

from itertools import pairwise

from torch import Tensor, nn

from missmark.core.layout import ImageShape
from missmark.core.training import Activation
from missmark.nn.modules import ACTIVATIONS

CHANNELS = 16, 32, 64
GATED_BLOCKS = {"cnn4": 0, "cnn8": 4}


class Gated(nn.Module):
    """h + conv(h) * sigmoid(another conv(h)), as in Dauphin et al. (2017)."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.both = nn.Conv2d(channels, 2 * channels, 3, padding=1)

    def forward(self, h: Tensor) -> Tensor:
        return h + nn.functional.glu(self.both(h), dim=1)


class Cnn(nn.Module):
    """Three convolutions of kernel and stride 2, and a dense layer. Gates follow the second."""

    takes_stacks = False

    def __init__(
        self, capacity: str, image: ImageShape, outputs: int, activation: Activation
    ) -> None:
        super().__init__()
        self.image, self.activation = image, activation
        widths = pairwise([image.channels, *CHANNELS])
        self.halvings = nn.ModuleList(nn.Conv2d(old, new, 2, stride=2) for old, new in widths)
        for convolution in self.halvings:  # torch's own start lets the signal fade with depth
            nn.init.kaiming_normal_(convolution.weight, nonlinearity="relu")  # type: ignore[arg-type]
        self.gates = nn.Sequential(*(Gated(CHANNELS[1]) for _ in range(GATED_BLOCKS[capacity])))
        self.dense = nn.Linear(CHANNELS[-1] * (image.height // 8) * (image.width // 8), outputs)
        self.floats_per_row = (8 + 6 * len(self.gates)) * image.height * image.width

    def forward(self, rows: Tensor) -> Tensor:
        h, activate = rows.unflatten(1, self.image), ACTIVATIONS[self.activation]
        if not self.gates:  # the last rows and columns would never reach the output
            h = h[..., : self.image.height // 8 * 8, : self.image.width // 8 * 8]
        first, second, third = self.halvings
        h = self.gates(activate(second(activate(first(h)))))
        return self.dense(activate(third(h)).flatten(1))
