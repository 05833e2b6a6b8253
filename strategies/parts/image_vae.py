"""The autoencoder for images: two convolutional networks. Tensors are draws by rows by pixels.

Difference: the encoder is given the mask too, since a zero in a hole looks like a black pixel.
"""

import math
from types import SimpleNamespace

import torch
from torch import Tensor, nn

from missmark.core.layout import ImageShape, Layout
from missmark.nn.modules import ACTIVATIONS, Mlp, Plain
from missmark.strategies.parts.autoencoder import Autoencoder
from missmark.strategies.parts.pixels import ContinuousBernoulli, DiscretisedLogistic, Pixels


class ImageVae(Autoencoder):
    likelihood: Pixels

    def __init__(self, layout: Layout, settings: SimpleNamespace) -> None:
        assert layout.image
        logistic = settings.pixels == "logistic"
        super().__init__(
            settings,
            DiscretisedLogistic(settings.smallest_sd) if logistic else ContinuousBernoulli(),
        )
        image, outputs = layout.image, self.likelihood.outputs
        self.encoder = Plain(Encoder(image, settings), torch.zeros(1, 2 * layout.width))
        self.decoder = Plain(Decoder(image, outputs, settings), torch.zeros(1, settings.latent))
        self.floats_per_draw = image.pixels * settings.channels // 4 + 4 * outputs * layout.width

    @staticmethod
    def arrange(rows: Tensor) -> Tensor:
        return rows.unsqueeze(-3)

    def encode(self, values: Tensor, observed: Tensor) -> Tensor:
        return self.encoder(torch.cat([values, observed], -1).squeeze(-3)).mT

    def decode(self, z: Tensor) -> Tensor:
        return self.decoder(z.flatten(-2).mT).unflatten(-2, z.shape[-2:])


class Encoder(nn.Module):
    takes_stacks = False

    def __init__(self, image: ImageShape, settings: SimpleNamespace) -> None:
        super().__init__()
        self.image, self.activation = image, settings.activation
        wide, narrow = settings.channels, math.ceil(settings.channels / 2)
        self.first = nn.Conv2d(2 * image.channels, narrow, 4, stride=2, padding=1)
        self.second = nn.Conv2d(narrow, wide, 4, stride=2, padding=1)
        width = wide * (image.height // 4) * (image.width // 4)
        self.dense = Mlp([width, *settings.hidden, 2 * settings.latent], self.activation)

    def forward(self, rows: Tensor) -> Tensor:
        activate = ACTIVATIONS[self.activation]
        h = activate(self.first(rows.unflatten(1, (-1, *self.image[1:]))))
        return self.dense(activate(self.second(h)).flatten(1).T).T


class Decoder(nn.Module):
    """It shuffles channels into pixels, which is faster than transposed convolution."""

    takes_stacks = False

    def __init__(self, image: ImageShape, outputs: int, settings: SimpleNamespace) -> None:
        super().__init__()
        self.image, self.activation = image, settings.activation
        wide = settings.channels
        self.start = math.ceil(image.height / 4), math.ceil(image.width / 4), math.ceil(wide / 2)
        self.dense = Mlp(
            [settings.latent, *settings.hidden, math.prod(self.start)], self.activation
        )
        self.first = nn.Conv2d(self.start[-1], wide, 3, padding=1)
        self.second = nn.Conv2d(wide, 16 * outputs * image.channels, 3, padding=1)

    def forward(self, z: Tensor) -> Tensor:
        activate = ACTIVATIONS[self.activation]
        # With channels last in memory, the convolutions are several times faster.
        h = activate(self.dense(z.T)).T.contiguous().unflatten(1, self.start).movedim(-1, 1)
        h = nn.functional.pixel_shuffle(self.second(activate(self.first(h))), 4)
        return h[..., : self.image.height, : self.image.width].flatten(1)
