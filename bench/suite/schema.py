"""The keys of a suite file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, ValidationError

from missmark.core.errors import InputError, unknown
from missmark.suites import CAPACITIES, CORE_STRATEGIES, REFERENCES

MOST_SPLITS = 10_000
Name = Annotated[str, Field(min_length=1, max_length=200)]
Splits = Annotated[int, Field(ge=1, le=MOST_SPLITS)]
Masks = Annotated[list[dict[str, Any]], Field(min_length=1)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class LearnerEntry(Strict):
    use: str | None = None
    estimator: str | dict[Literal["regression", "classification"], str] | None = None
    name: Name | None = None
    params: dict[str, Any] = {}
    tune: dict[str, Any] = {}


class StrategyEntry(LearnerEntry):
    imputer: str | None = None
    indicator: bool | None = None
    training: dict[str, Any] = {}
    capacities: Annotated[list[Any], Field(min_length=1)] | None = None
    optional: bool = False
    """Whether the suite goes on without it where its optional package is absent."""


class DatasetOptions(Strict):
    """The keys of a `datasets` entry that hold for any data source."""

    masks: Masks | None = None
    splits: Splits | None = None
    train_rows: Any = None
    tuning: bool = False
    """Whether a strategy was tuned on it, so that the leaderboard also ranks without it."""


class SuiteFile(Strict):
    name: Name
    description: str = ""
    seed: int = 0
    splits: Splits = 10
    datasets: Annotated[list[str | dict[str, Any]], Field(min_length=1)]
    masks: Masks = [{"mechanism": "none"}]
    capacities: Annotated[list[Any], Field(min_length=1)] = list(CAPACITIES)
    strategies: Annotated[list[str | dict[str, Any]], Field(min_length=1)] = list(CORE_STRATEGIES)
    references: list[str] = list(REFERENCES)
    metric: str | None = None
    timeout: PositiveFloat | None = None
    plugins: list[str] = []
    predictions: bool = True


def validated[Model: BaseModel](model: type[Model], given: object) -> Model:
    if not isinstance(given, Mapping):
        raise InputError(f"expected keys and values, got {given!r:.60}")
    for key in given:
        if key not in model.model_fields:
            raise unknown("key", key, model.model_fields)
    try:
        return model.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        got = "" if first["type"] == "missing" else f", got {first['input']!r:.60}"
        raise InputError(f"{first['loc'][0]}: {first['msg']}{got}") from None
