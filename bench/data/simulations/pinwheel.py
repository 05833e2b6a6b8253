"""The pinwheel of Johnson et al. 2016, with the settings of Ipsen, Mattei and Frellsen 2022."""

from dataclasses import dataclass

import numpy as np

from missmark.data.simulations.kernels import Kernels
from missmark.data.simulations.plane import Plane, unit_vectors
from missmark.data.simulations.population import Drawn

SCALE, RADIAL_SD, SIDEWAYS_SD, TWIST = 10, 0.3, 0.05, 0.25


@dataclass
class Pinwheel(Plane):
    """Four spiral arms, one for each class."""

    classes = 4

    def draw(self, rows: int, rng: np.random.Generator) -> Drawn:
        for_labels, for_places = rng.spawn(2)
        labels = for_labels.integers(self.classes, size=rows)
        radial, sideways = for_places.standard_normal((rows, 2)).T
        centres, across = _arms(labels, radial)
        return Drawn(centres + sideways[:, None] * across, labels)

    def kernels(self) -> Kernels:
        # At one radius the points lie on a line. Each kernel spreads that line along the arm as
        # far as its neighbours, so that the kernels join into a smooth density.
        nodes, gap = np.linspace(-6, 6, 721, retstep=True)
        labels, radial = np.repeat(range(self.classes), len(nodes)), np.tile(nodes, self.classes)
        centres, across = _arms(labels, radial)
        along = (_arms(labels, radial + gap)[0] - _arms(labels, radial - gap)[0]) / 2
        spreads = np.stack([across, along], axis=2)
        return Kernels(centres, spreads @ spreads.transpose(0, 2, 1), -(radial**2) / 2, labels)


def _arms(labels: np.ndarray, radial: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Points on the arms' centre lines, at radial z-scores, and a vector of one sd across each."""
    radius = 1 + RADIAL_SD * radial
    angles = -(labels * np.pi / 2 + TWIST * np.exp(radius))
    across = SCALE * SIDEWAYS_SD * unit_vectors(angles + np.pi / 2)
    return SCALE * radius[:, None] * unit_vectors(angles), across
