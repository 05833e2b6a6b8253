"""A simulation at one training size, as a data set."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from missmark.core.errors import InputError
from missmark.core.hashing import derive_rng, fingerprint
from missmark.data.simulations.population import Simulation
from missmark.data.table import Column, Sample, Task

PARTS = ("train", "validation", "test")


@dataclass(frozen=True, eq=False)
class Simulated:
    name: str
    family: str
    """The name without the training size."""
    kind: str
    simulation: Simulation
    sizes: tuple[int, int, int]
    """Training, validation and test rows."""

    @property
    def task(self) -> Task:
        return "classification" if self.simulation.classes else "regression"

    @property
    def shape(self) -> tuple[int, int]:
        return sum(self.sizes), self.simulation.features

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.family_fingerprint, self.sizes)

    @property
    def family_fingerprint(self) -> str:
        """The same at every size. Masks seeded from it pair their holes along a learning curve."""
        return fingerprint("simulate", self.kind, self._settings)

    @property
    def _settings(self) -> dict[str, Any]:
        return asdict(self.simulation)  # type: ignore[call-overload]

    def sample(self, seed: int, split: int) -> Sample:
        if split < 0:
            raise InputError(f"{self.name} has no split {split}")

        def rng(purpose: str) -> np.random.Generator:
            return derive_rng(int(seed), self.family_fingerprint, int(split), purpose)

        population = self.simulation.population(rng("parameters"), split)
        parts = [population.draw(n, rng(part)) for part, n in zip(PARTS, self.sizes, strict=True)]
        complete = np.concatenate([part.complete for part in parts])
        own = [part.missing for part in parts if part.missing is not None]
        train, validation, test = np.split(np.arange(len(complete)), np.cumsum(self.sizes[:2]))
        return Sample(
            x=np.where(np.concatenate(own), np.nan, complete) if own else complete,
            y=np.concatenate([part.y for part in parts]),
            columns=tuple(Column(f"x{number + 1}") for number in range(self.shape[1])),
            classes=tuple(str(label) for label in range(self.simulation.classes)),
            train=train,
            validation=validation,
            test=test,
            complete=complete if own else None,
            bayes=population.bayes,
        )

    def describe(self) -> dict[str, Any]:
        sizes = "{:,} training, {:,} validation and {:,} test rows".format(*self.sizes)
        return {
            "credit": self.simulation.credit,
            "notes": [f"simulated afresh for each split: {sizes}"],
            "missing_rate": self.simulation.missing_rate,
            "family": self.family,
            "simulation": self.kind,
            "settings": self._settings,
            "training_rows": self.sizes[0],
        }
