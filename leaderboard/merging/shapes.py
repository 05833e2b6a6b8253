"""What the report relies on in a run's JSON files. Other keys pass through unchecked."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Base64Bytes,
    BaseModel,
    ConfigDict,
    Field,
    FiniteFloat,
    PositiveInt,
    model_validator,
)

from missmark.core.metrics import SCORES

Point = tuple[float | None, float | None]
LabelledPoint = tuple[float | None, float | None, float | None]
Axis = Annotated[list[FiniteFloat], Field(min_length=2)]


class Shape(BaseModel):
    model_config = ConfigDict(strict=True)


class Column(Shape):
    name: str
    missing: float
    levels: int = 0
    read_as: str = ""
    na: list[str] = []


class Pattern(Shape):
    missing: list[int]
    share: float


class Hole(Shape):
    """A row of `holes.csv`."""

    column: str
    share_missing: FiniteFloat
    informative: bool | None = None
    shifted_class: str | None = None
    target_shift: FiniteFloat = 0
    error_removed: FiniteFloat = 0
    p_informative: FiniteFloat = 1
    depends_on_others: bool | None = None
    auc_from_others: FiniteFloat = 0.5
    p_depends_on_others: FiniteFloat = 1


class Calibration(Shape):
    bins: list[tuple[FiniteFloat, FiniteFloat]]
    """The mean prediction and the mean outcome."""
    gap: FiniteFloat
    gap_by_chance: FiniteFloat


class Diagnosis(Shape):
    holes: list[Hole]
    class_shares: dict[str, FiniteFloat]
    mask: str
    calibration: dict[str, Calibration]
    usage: dict[str, str]


class Stop(Shape):
    splits: PositiveInt
    leader: str
    gaps: dict[str, Annotated[list[FiniteFloat], Field(min_length=3, max_length=3)]]
    """To each entry that was running then: the gap, and its lower and upper bounds."""

    @model_validator(mode="after")
    def _covers_the_leader(self) -> Self:
        if self.leader not in self.gaps:
            raise ValueError("gaps must have the leader")
        return self


class Race(Shape):
    metric: str
    splits: int
    most_splits: PositiveInt
    finished: bool
    """False if the budget ended it."""
    stopped: dict[str, Stop]
    waiting: list[str]
    """The entries that the budget left without a result."""


class Dataset(Shape):
    name: str
    fingerprint: str | None = None
    family: str | None = None
    tuning: bool = False
    rows: int | None = None
    repeats: PositiveInt | None = None
    features: int | None = None
    missing_rate: float | None = None
    notes: list[str] | None = None
    left_out: dict[str, str] | None = None
    columns: list[Column] | None = None
    patterns: list[Pattern] | None = None
    diagnosis: Diagnosis | None = None
    race: Race | None = None


class Strategy(Shape):
    name: str
    fingerprint: str | None = None
    imputer: bool = False
    indicator: bool = False


class Learner(Shape):
    name: str
    summary: str = ""


class Suite(Shape):
    capacities: list[Any] = []
    metric: str | None = None
    seed: int = 0


class Manifest(Shape):
    format: int
    protocol: int
    name: str
    created: str = ""
    suite: Suite = Suite()
    versions: dict[str, Any] = {}
    hardware: dict[str, Any] = {}
    datasets: list[Dataset] = []
    skipped_datasets: dict[str, str] = {}
    unavailable_datasets: dict[str, str] = {}
    strategies: list[Strategy] = []
    learners: list[Learner] = []


class ManifestFile(Manifest):
    """A run's own manifest, or a merged folder's, which lists those of its runs."""

    runs: Annotated[list[Manifest], Field(min_length=1)] | None = None


class Curve(Shape):
    step: list[float]
    train: list[float | None]
    validation: list[float | None]


class Surface(Shape):
    x: Axis
    y: Axis
    values: list[list[float | None]]
    points: list[LabelledPoint] = []
    imputed: list[LabelledPoint] = []
    samples: list[Point] = []

    @model_validator(mode="after")
    def _fills_the_grid(self) -> Self:
        if [len(row) for row in self.values] != [len(self.x)] * len(self.y):
            raise ValueError("values must have a row for each y and a column for each x")
        return self


class Gallery(Shape):
    shape: tuple[PositiveInt, PositiveInt, PositiveInt, PositiveInt]
    """Rows of images, images a row, height and width."""
    rgb: Base64Bytes

    @model_validator(mode="after")
    def _fills_the_shape(self) -> Self:
        if len(self.rgb) != 3 * math.prod(self.shape):
            raise ValueError("rgb must have three bytes for each pixel of the shape")
        return self


class Outages(Shape):
    rows: PositiveInt
    columns: Annotated[list[str], Field(min_length=1)]
    fewer_by: Literal["restoring", "reweighting"]
    shares: tuple[FiniteFloat, FiniteFloat, FiniteFloat | None]
    """Of cells that are missing: as they are, with more holes, and with fewer."""
    scores: dict[str, list[FiniteFloat | None]] = {}
    """In those three scenarios, and then without each column."""
    failure: str = ""

    @model_validator(mode="after")
    def _covers_the_scenarios(self) -> Self:
        count = len(self.shares) + len(self.columns)
        if any(name not in SCORES or len(each) != count for name, each in self.scores.items()):
            raise ValueError("scores must give known metrics, with a value for each scenario")
        return self


class Picture(Shape):
    dataset: str
    mask: str
    split: int
    strategy: str
    capacity: str
    curve: Curve | None = None
    surface: Surface | None = None
    gallery: Gallery | None = None
    outages: Outages | None = None
