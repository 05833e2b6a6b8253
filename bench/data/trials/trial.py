"""A trial keeps the test rows and the hidden values; strategies get only its `Problem`."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from missmark.core.errors import Unsupported
from missmark.core.hashing import derive_seed, fingerprint
from missmark.core.layout import Layout
from missmark.core.problem import Predictor, Problem, Rows
from missmark.data.masks.mask import Holes, Mask
from missmark.data.table import Dataset, Sample
from missmark.data.trials.encoding import Encoder, PixelEncoder, TargetScale, frozen


@dataclass(frozen=True, eq=False)
class Oracle(Problem):
    """What the `bayes` reference gets in place of a problem."""

    bayes: Callable[[], Predictor] = field(kw_only=True)


def split_seed(dataset: Dataset, seed: int, split: int) -> int:
    """A split's seed. A learning curve's sizes share it, so that they have the same test holes."""
    return derive_seed(seed, getattr(dataset, "family_fingerprint", dataset.fingerprint), split)


class View:
    """A sample's rows, with or without the mask's holes, under an encoder fitted in training."""

    def __init__(self, sample: Sample, x: np.ndarray, metric: str, seed: int) -> None:
        categorical = [bool(each.levels) for each in sample.columns]
        self.encoder = (
            PixelEncoder(x.shape[1]) if sample.image else Encoder(x[sample.train], categorical)
        )
        self.target = TargetScale(sample.y[sample.train], len(sample.classes))

        def encoded(rows: np.ndarray) -> Rows:
            weights = None
            if sample.weights is not None:  # with a mean of one, so that penalties keep their force
                weights = frozen(sample.weights[rows] / sample.weights[sample.train].mean())
            y = frozen(self.target.encode(sample.y[rows]))
            return Rows(frozen(self.encoder.encode(x[rows])), y, weights)

        train, validation = encoded(sample.train), encoded(sample.validation)
        layout = Layout(self.encoder.levels, image=sample.image)
        self.problem = Problem(train, validation, layout, len(sample.classes), metric, seed)
        self.test_x = frozen(self.encoder.encode(x[sample.test]))


class Trial:
    def __init__(self, sample: Sample, mask: Mask, metric: str, seed: int) -> None:
        self.sample, self.metric = sample, metric
        whole = sample if sample.whole_train is None else replace(sample, train=sample.whole_train)
        self.holes: Holes = mask.draw(whole, seed)
        self.seed = derive_seed(seed, mask.train.label)
        self.masked = View(sample, self._masked_x(), metric, self.seed)
        self.raw_test_x = self._masked_x(sample.test)
        self.facts = {
            "missing_rate": self.holes.rate,
            "native_missing_rate": float(np.isnan(sample.x).mean()),
            "n_train": len(sample.train),
            "n_test": len(sample.test),
            "n_features": sample.x.shape[1],
            "split_fingerprint": fingerprint(sample.train, sample.validation, sample.test),
            "mask_fingerprint": fingerprint(np.packbits(self.holes.hidden)),
        }

    @property
    def truth(self) -> np.ndarray:
        """The rows with as few holes as are known."""
        return self.sample.x if self.sample.complete is None else self.sample.complete

    @cached_property
    def unmasked(self) -> View:
        return View(self.sample, self.truth, self.metric, self.seed)

    def oracle(self) -> Oracle:
        return Oracle(**vars(self.masked.problem), bayes=lambda: _Bayes(self._bayes(), self.masked))

    @cached_property
    def bayes_prediction(self) -> np.ndarray | None:
        """The Bayes predictor's output for the test rows, in the target's units, if it is known."""
        try:
            return self._bayes()(self.raw_test_x)
        except Unsupported:
            return None

    def _bayes(self) -> Callable[[np.ndarray], np.ndarray]:
        if self.sample.bayes is None:
            raise Unsupported("only a simulation has a known Bayes predictor")
        return self.sample.bayes(self.holes.test_mechanism)

    def _masked_x(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return np.where(self.holes.hidden[rows], np.nan, self.sample.x[rows])


class _Bayes(Predictor):
    def __init__(self, function: Callable[[np.ndarray], np.ndarray], view: View) -> None:
        self._function, self._view = function, view

    def predict(self, x: np.ndarray) -> np.ndarray:
        return self._view.target.encode(self._function(self._view.encoder.decode(x)))
