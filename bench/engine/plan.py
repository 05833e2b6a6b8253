"""List a suite's cells, each with the key under which its result is stored."""

from dataclasses import dataclass
from typing import Any

from missmark.core.capacity import CONVOLUTIONAL, Capacity, capacity_label
from missmark.core.errors import InputError, about
from missmark.core.hashing import fingerprint
from missmark.data.masks.mask import Mask
from missmark.data.table import Dataset, Sample
from missmark.data.trials.encoding import MOST_ENCODED_LEVELS
from missmark.store.columns import PROTOCOL_VERSION
from missmark.suite.strategy_config import StrategyConfig
from missmark.suite.suite import Suite

MOST_CELLS = 2_000_000


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    key: str
    """Changes with anything that could change the result, and with no name or position."""
    split: int
    mask: Mask
    config: StrategyConfig
    capacity: Capacity


@dataclass(frozen=True, eq=False)
class DatasetPlan:
    """The cells of one data set."""

    dataset: Dataset
    metric: str
    width: int
    """Of a row, once it is one-hot encoded."""
    cells: list[Cell]
    images: bool

    def labels(self, cell: Cell) -> dict[str, Any]:
        """The columns of a result that are known before any work."""
        return {
            "dataset": self.dataset.name,
            "task": self.dataset.task,
            "split": cell.split,
            "mask": cell.mask.label,
            "mechanism": cell.mask.mechanism,
            "rate": cell.mask.rate,
            "strategy": cell.config.name,
            "capacity": capacity_label(cell.capacity),
            "reference": bool(cell.config.declaration.reference),
            "metric": self.metric,
            "protocol": PROTOCOL_VERSION,
            "data_fingerprint": self.dataset.fingerprint,
            "strategy_fingerprint": cell.config.fingerprint,
        }


def plan(suite: Suite) -> list[DatasetPlan]:
    per_trial = sum(
        len(configs[dataset.task].capacities(suite.capacities))
        for dataset in suite.datasets
        for configs in suite.strategies.values()
    )
    if (count := per_trial * suite.file.splits * len(suite.masks)) > MOST_CELLS:
        raise InputError(f"the suite has {count:,} cells, and the limit is {MOST_CELLS:,}")
    return [_part(suite, dataset) for dataset in suite.datasets]


def _part(suite: Suite, dataset: Dataset) -> DatasetPlan:
    seed, splits, metric = suite.file.seed, suite.file.splits, suite.metric(dataset.task)
    with about(f"data set {dataset.name!r}"):
        sample = dataset.sample(seed, splits - 1)  # the last, in case there are not so many
        for mask in suite.masks:
            mask.check(sample)
        configs = [each[dataset.task] for each in suite.strategies.values()]
        if not all(_capacities(config, suite, sample) for config in configs):
            raise InputError("cnn4 and cnn8 are for images: add a capacity such as 50")
    cells = []
    for mask in suite.masks:
        methods = [
            (config, capacity, fingerprint(config.fingerprint, capacity))
            for config in configs
            if _applies(config, mask, sample)
            for capacity in _capacities(config, suite, sample)
        ]
        grid = (
            PROTOCOL_VERSION,
            dataset.fingerprint,
            seed,
            metric,
            mask.label,
            mask.code_fingerprint,
        )
        for split in range(splits):
            trial = fingerprint(grid, split)
            cells += [Cell(trial + key, split, mask, *method) for *method, key in methods]  # type: ignore[arg-type]
    width = sum(min(len(column.levels), MOST_ENCODED_LEVELS) or 1 for column in sample.columns)
    return DatasetPlan(dataset, metric, width, cells, sample.image is not None)


def _capacities(config: StrategyConfig, suite: Suite, sample: Sample) -> list[Capacity]:
    offered = config.capacities(suite.capacities)
    return [each for each in offered if sample.image or each not in CONVOLUTIONAL]


def _applies(config: StrategyConfig, mask: Mask, sample: Sample) -> bool:
    """A reference is left out where it could show nothing."""
    match config.declaration.reference:
        case "bayes":
            return sample.bayes is not None
        case "unmasked":
            return mask.label != "none" or sample.complete is not None
    return True
