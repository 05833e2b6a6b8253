"""The autoencoder for a table: two dense networks. Tensors are features by draws by rows.

Difference: each network has a linear shortcut from its input to its output. The model can then
reach probabilistic PCA at once, and spend its steps on what is not linear.
"""

from collections.abc import Sequence
from types import SimpleNamespace

from torch import Tensor

from missmark.core.layout import Layout
from missmark.core.training import Activation
from missmark.nn.modules import Dense, Mlp
from missmark.strategies.parts.autoencoder import Autoencoder, pick
from missmark.strategies.parts.likelihood import TableLikelihood

RAW_SD_OF_CELLS, RAW_SD_OF_Z = -0.7, -0.5
"""Where the sds start, before softplus. From larger ones, many steps go on shrinking them."""


class MlpWithShortcut(Mlp):
    def __init__(self, widths: Sequence[int], activation: Activation) -> None:
        super().__init__(widths, activation)
        self.shortcut = Dense(widths[0], widths[-1])
        self.shortcut.weight.data *= 0.3

    def forward(self, x: Tensor) -> Tensor:
        return super().forward(x) + self.shortcut.forward(x)


class TableVae(Autoencoder):
    likelihood: TableLikelihood

    def __init__(self, layout: Layout, settings: SimpleNamespace) -> None:
        super().__init__(settings, TableLikelihood(layout.levels, settings.smallest_sd))
        latent, hidden, activation = settings.latent, settings.hidden, settings.activation
        network = MlpWithShortcut if settings.shortcuts and hidden else Mlp
        self.encoder = network([self.likelihood.width, *hidden, 2 * latent], activation)
        self.decoder = network([latent, *hidden, self.likelihood.n_outputs], activation)
        numbers = self.likelihood.n_numbers
        self.encoder.output_bias[latent:] += RAW_SD_OF_Z
        self.decoder.output_bias[numbers : 2 * numbers] += RAW_SD_OF_CELLS
        self.floats_per_draw = sum(hidden) + 2 * self.likelihood.n_outputs

    @staticmethod
    def arrange(rows: Tensor) -> Tensor:
        return rows.mT.unsqueeze(-2).contiguous()

    def encode(self, values: Tensor, observed: Tensor) -> Tensor:
        return self.encoder.forward(values.squeeze(-2))

    def decode(self, z: Tensor) -> Tensor:
        return self.decoder.forward(z.flatten(-2)).unflatten(-1, z.shape[-2:])

    def cell_noise(self, noise: Tensor) -> Tensor:
        """Any random numbers beyond those of z are for drawing the cells."""
        return noise[..., self.settings.latent :, :, :]

    def fill(
        self, decoded: Tensor, noise: Tensor, chosen: Tensor, fresh: Tensor
    ) -> tuple[Tensor, Tensor]:
        """What each z_k adds to the single imputation, and whole rows for the chosen ones."""
        return self.likelihood.expectation(decoded), self.likelihood.draw(
            pick(decoded, chosen), fresh
        )
