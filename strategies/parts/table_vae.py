"""The autoencoder for a table: two dense networks. Tensors are features by draws by rows."""

from types import SimpleNamespace

from torch import Tensor

from missmark.core.layout import Layout
from missmark.nn.modules import Mlp
from missmark.strategies.parts.autoencoder import Autoencoder, pick
from missmark.strategies.parts.likelihood import TableLikelihood


class TableVae(Autoencoder):
    likelihood: TableLikelihood

    def __init__(self, layout: Layout, settings: SimpleNamespace) -> None:
        super().__init__(settings, TableLikelihood(layout.levels, settings.smallest_sd))
        latent, hidden, activation = settings.latent, settings.hidden, settings.activation
        self.encoder = Mlp([self.likelihood.width, *hidden, 2 * latent], activation)
        self.decoder = Mlp([latent, *hidden, self.likelihood.n_outputs], activation)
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
