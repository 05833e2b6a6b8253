"""How long each built-in strategy and learner takes, from its times on a few small tables.

`timings.yaml` has the CPU seconds of one trial on a `small` table, on a `long` and a `wide` one of
ten times the rows or columns, on one with many `classes`, and of a `stack` of several trials.
"""

import math
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from missmark.core.declaration import Declaration

FILE = Path(__file__).with_suffix(".yaml")
ROWS, COLUMNS, CLASSES, STACK, UNITS = 500, 8, 10, 4, 50
"""What was measured: the small table, the classes, the trials of a stack and the hidden units."""

NETWORK_ROW_POWER = 0.6
"""A network takes more steps on a longer table, but not in proportion."""
ROW_POWERS = {"Knn": 1.3, "MaskedAutoencoder": 0.5, "NotMiwae": 0.8, "Remask": 0.6, "TabM": 0.8}
COLUMN_POWERS = {
    "GaussianEm": 2.0,
    "GaussianImputer": 2.0,
    "MaskedAutoencoder": 1.5,
    "Mice": 2.2,
    "MicePmm": 1.8,
    "NeuMiss": 1.5,
    "PatternOls": 2.0,
    "SoftImpute": 2.0,
}
"""The powers that set the time of a very large table, where they are not one."""
TAKE_CODES = {"GradientBoosting", "MaskedAutoencoder", "MissForest"}
"""Their time grows with the columns, and the others' with the one-hot inputs."""
SHARED_FITS = {"miwae": "Miwae"}
"""The fit that a group shares, which the times of its other strategies leave out."""
MOST_OVERHEAD = 0.9


class Shape(NamedTuple):
    rows: int
    columns: int
    width: int
    """The number of inputs in a one-hot encoded row."""
    classes: int


@dataclass(frozen=True)
class Timing:
    name: str
    small: float
    long: float
    wide: float
    classes: float | None = None
    stack: float | None = None

    def seconds(self, shape: Shape) -> float:
        """A fixed part and a part that grows with the rows, each growing with the columns. It
        passes through the measured times, unless one of those fell as the table grew."""
        usual = NETWORK_ROW_POWER if self._overhead_share > 0.3 else 1.0
        row_power, column_power = ROW_POWERS.get(self.name, usual), COLUMN_POWERS.get(self.name, 1)
        by_rows = min(max((self.long - self.small) / (10**row_power - 1), 0), self.small)
        fixed, widening = self.small - by_rows, max(self.wide - self.small, 0)
        # More columns are taken to slow the work on the rows first, as far as its power allows.
        of_rows = min(widening, by_rows * (10**column_power - 1))
        if not fixed:
            row_power = max(math.log10(self.long / self.small), row_power)
        columns = (shape.columns if self.name in TAKE_CODES else shape.width) / COLUMNS
        wider = (columns**column_power - 1) / (10**column_power - 1)
        seconds = fixed + (widening - of_rows) * wider
        seconds += (by_rows + of_rows * wider) * (shape.rows / ROWS) ** row_power
        slowing = max((self.classes or 0) / self.small - 1, 0)
        return max(seconds, self.small / 4) * (
            1 + slowing * max(shape.classes - 2, 0) / (CLASSES - 2)
        )

    def overhead(self, shape: Shape) -> float:
        """The part of `seconds` that the networks of a stack pay only once between them."""
        narrow = shape._replace(columns=COLUMNS, width=COLUMNS, classes=0)
        return self._overhead_share * min(self.seconds(narrow), self.seconds(shape))

    @property
    def _overhead_share(self) -> float:
        if self.stack is None:
            return 0.0
        return min(max((STACK - self.stack / self.small) / (STACK - 1), 0), MOST_OVERHEAD)


def timing_of(declaration: Declaration) -> Timing | None:
    """None for a plugin, and for a built-in that has not been timed."""
    return _timings().get(class_name(declaration))


def shared_timing_of(declaration: Declaration) -> Timing | None:
    return _timings().get(SHARED_FITS.get(declaration.group, ""))


def class_name(declaration: Declaration) -> str:
    """A built-in's, by which `timings.yaml` knows it."""
    return declaration.defined.partition(":")[2] if isinstance(declaration.defined, str) else ""


@cache
def _timings() -> dict[str, Timing]:
    return {name: Timing(name, **times) for name, times in yaml.safe_load(FILE.read_text()).items()}
