"""A suite's masks: which cells of a sample get hidden."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from missmark.core.errors import InputError, about
from missmark.core.hashing import derive_rng, fingerprint
from missmark.data.masks.contract import Mechanism
from missmark.data.masks.entry import COMMON_KEYS, has_rate, read_rules
from missmark.data.masks.rule import Rule
from missmark.data.table import Sample

REHEARSAL_ROWS = 500


@dataclass(frozen=True, eq=False)
class Holes:
    hidden: np.ndarray
    """Shaped like the sample's `x`; true at the cells that were observed and are now hidden."""
    rate: float
    """The achieved share of observed cells hidden, among the mask's columns, over all rows."""
    test_mechanism: Mechanism
    """The fitted mechanism of the test rows, for `Sample.bayes`."""


@dataclass(frozen=True, eq=False)
class Mask:
    train: Rule
    """For training and validation rows, and for test rows unless `test` is given."""
    test: Rule | None = None

    @property
    def mechanism(self) -> str:
        return self.train.name

    @property
    def rate(self) -> float | None:
        return self.train.rate

    @property
    def label(self) -> str:
        return self.train.label + (f" test=({self.test.label})" if self.test else "")

    @property
    def code_fingerprint(self) -> str:
        return fingerprint([rule.code_fingerprint for rule in self._rules])

    @property
    def _rules(self) -> list[Rule]:
        return [self.train, self.test] if self.test else [self.train]

    def check(self, sample: Sample) -> None:
        """Raise `InputError` if the mask cannot be laid on this data set."""
        self._check_rules(sample)
        if any(rule.is_plugin for rule in self._rules):
            # Rehearse on a few rows, so that a faulty plugin shows before any training.
            train, rest = sample.train[:REHEARSAL_ROWS], sample.test[:REHEARSAL_ROWS]
            self._draw(replace(sample, train=train, validation=rest[:0], test=rest), seed=0)

    def draw(self, sample: Sample, seed: int) -> Holes:
        self._check_rules(sample)
        return self._draw(sample, seed)

    def _check_rules(self, sample: Sample) -> None:
        for rule in self._rules:
            with about(f"mask {self.label!r}"):
                rule.check(sample)

    def _draw(self, sample: Sample, seed: int) -> Holes:
        def rng(purpose: str) -> np.random.Generator:
            return derive_rng(int(seed), self.train.label, purpose)

        fitted = self.train.fit(sample, rng("fit"))
        # The same random stream, so that a test rule with only another rate keeps the weights.
        test_fitted = self.test.fit(sample, rng("fit")) if self.test else fitted
        hidden = np.zeros(sample.x.shape, dtype=bool)
        observed = np.zeros(len(sample.columns), dtype=np.int64)
        for name, part, rule, chosen in (
            ("train", sample.train, self.train, fitted),
            ("validation", sample.validation, self.train, fitted),
            ("test", sample.test, self.test or self.train, test_fitted),
        ):
            for numbers, cells in rule.apply(chosen, sample, part, rng(name)):
                hidden[numbers] = cells
                observed += (~np.isnan(sample.x[numbers])).sum(axis=0)
        counted = np.zeros(len(sample.columns), dtype=bool)
        for rule in self._rules:
            counted |= rule.maskable(sample) & (rule.name != "none")
        return Holes(hidden, float(hidden.sum() / (observed[counted].sum() or 1)), test_fitted)


def expand_masks(entry: Mapping[str, Any]) -> list[Mask]:
    """One mask for each rate of an entry of a suite's `masks`."""
    if not isinstance(entry, Mapping):
        raise InputError(f"a mask looks like {{mechanism: mcar, rate: 0.3}}, got {entry!r:.60}")
    own = {key: value for key, value in entry.items() if key != "test"}
    rules = read_rules(own)
    if "test" not in entry:
        return [Mask(rule) for rule in rules]
    with about("test"):
        return [
            Mask(rule, None if test.label == rule.label else test)
            for rule in rules
            for test in read_rules(_test_entry(own | {"rate": rule.rate}, entry["test"]))
        ]


def _test_entry(own: Mapping[str, Any], test: Any) -> dict[str, Any]:
    """The test rows' entry inherits the training one's keys, except another mechanism's own."""
    if isinstance(test, str):
        test = {"mechanism": test}
    elif isinstance(test, int | float | list):
        test = {"rate": test}
    if not isinstance(test, Mapping) or "test" in test:
        raise InputError(f"give a mechanism, a rate, none, or a mask's keys; got {test!r:.60}")
    name = str(test.get("mechanism", own["mechanism"]))
    kept = {key: own[key] for key in own if key in COMMON_KEYS or name == own["mechanism"]}
    return {**kept, **({} if has_rate(name) else {"rate": None}), **test}
