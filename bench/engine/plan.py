"""List a suite's cells, each with the key under which its result is stored."""

from dataclasses import dataclass
from typing import Any

from missmark.core.errors import InputError, about
from missmark.core.hashing import fingerprint
from missmark.core.labels import NO_LEARNER
from missmark.core.learner import Learner
from missmark.data.learning_curve import CurvePoint
from missmark.data.masks.mask import Mask
from missmark.data.table import Dataset, Sample, Table
from missmark.data.trials.encoding import MOST_ENCODED_LEVELS
from missmark.store.columns import PROTOCOL_VERSION
from missmark.store.predictions import RowNames
from missmark.suite.strategy_config import StrategyConfig
from missmark.suite.suite import Suite

MOST_CELLS = 2_000_000


@dataclass(frozen=True, eq=False, slots=True)
class Cell:
    """One strategy, followed by one learner, on one trial."""

    key: str
    """Changes with anything that could change the result, but not with names or their order."""
    trial_key: str
    split: int
    mask: Mask
    config: StrategyConfig
    learner: Learner | None

    @property
    def capacity(self) -> str:
        return self.learner.label if self.learner else NO_LEARNER


@dataclass(frozen=True, eq=False)
class DatasetPlan:
    """The cells of one data set."""

    dataset: Dataset
    metric: str
    cells: list[Cell]
    rows: int
    """Training, validation and test rows of a split."""
    width: int
    """The number of inputs in a one-hot encoded row."""
    images: bool
    row_names: RowNames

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
            "capacity": cell.capacity,
            "reference": bool(cell.config.declaration.reference),
            "metric": self.metric,
            "protocol": PROTOCOL_VERSION,
            "data_fingerprint": self.dataset.fingerprint,
            "strategy_fingerprint": cell.config.fingerprint,
            "learner_fingerprint": cell.learner.fingerprint if cell.learner else "",
        }


def plan(suite: Suite) -> list[DatasetPlan]:
    """A strategy and a learner that cannot work together, or on a data set, make no cell."""
    count = sum(
        len(configs[dataset.task].learners_for(dataset.task, images=True))
        * suite.splits_of(dataset)
        * len(suite.masks_of(dataset))
        for dataset in suite.datasets
        for configs in suite.strategies.values()
    )
    if count > MOST_CELLS:
        raise InputError(f"the suite has {count:,} cells, and the limit is {MOST_CELLS:,}")
    return [_plan_dataset(suite, dataset) for dataset in suite.datasets]


def unpaired(suite: Suite, plans: list[DatasetPlan]) -> list[str]:
    """A notice of the strategies that no capacity can follow; an error if that is all of them."""
    planned = {cell.config.name for each in plans for cell in each.cells}
    declared = {
        name: configs["regression"].declaration for name, configs in suite.strategies.items()
    }
    ranked = [
        name
        for name, declaration in declared.items()
        if not declaration.reference and suite.selection.names(name)
    ]
    if not (left := [name for name in ranked if name not in planned]):
        return []
    reason = f"none of the capacities can follow {', '.join(left)} on these data sets"
    if len(left) == len(ranked):
        raise InputError(f"{reason}; add one such as 50")
    return [f"Left out: {reason}."]


def _plan_dataset(suite: Suite, dataset: Dataset) -> DatasetPlan:
    seed, metric = suite.file.seed, suite.metric(dataset.task)
    masks, splits = suite.masks_of(dataset), suite.splits_of(dataset)
    with about(f"data set {dataset.name!r}"):
        sample = dataset.sample(seed, splits - 1)  # the last split, to check that it exists
        for mask in masks:
            mask.check(sample)
    images = sample.image is not None
    configs = [each[dataset.task] for each in suite.strategies.values()]
    cells = []
    for mask in masks:
        pairs = [
            (config, learner, config.identity(learner))
            for config in configs
            if _applies(config, mask, sample)
            for learner in config.learners_for(dataset.task, images)
        ]
        grid = PROTOCOL_VERSION, dataset.fingerprint, seed, metric, mask.label
        holes = mask.code_fingerprint
        for split in range(splits):
            trial = fingerprint(grid, holes, split)
            cells += [
                Cell(trial + key, trial, split, mask, config, learner)
                for config, learner, key in pairs
            ]
    rows = len(sample.train) + len(sample.validation) + len(sample.test)
    width = sum(min(len(column.levels), MOST_ENCODED_LEVELS) or 1 for column in sample.columns)
    names = RowNames(sample.row_numbers, _typed_classes(dataset) or sample.classes)
    return DatasetPlan(dataset, metric, cells, rows, width, images, names)


def _typed_classes(dataset: Dataset) -> tuple[object, ...]:
    """A table's labels in the type that they came in, such as integers."""
    table = dataset.table if isinstance(dataset, CurvePoint) else dataset
    return table.schema.classes if isinstance(table, Table) and table.schema else ()


def _applies(config: StrategyConfig, mask: Mask, sample: Sample) -> bool:
    """`bayes` needs a known Bayes predictor, and `complete-data` needs hidden values to show."""
    match config.declaration.reference:
        case "bayes":
            return sample.bayes is not None
        case "unmasked":
            return mask.label != "none" or sample.complete is not None
    return True
