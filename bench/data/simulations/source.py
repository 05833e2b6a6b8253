"""The `simulate` entries of a suite's `datasets`."""

from typing import Annotated, Any

from pydantic import Field

from missmark.core.errors import InputError, unknown
from missmark.data.masks.entry import OneOrMore
from missmark.data.masks.identity import changed_settings, setting_words
from missmark.data.simulations.dataset import Simulated
from missmark.data.simulations.pattern_mixture import PatternMixture
from missmark.data.simulations.pinwheel import Pinwheel
from missmark.data.simulations.plane import Burger, Circles, HalfMoons, Plane
from missmark.data.simulations.population import Simulation
from missmark.data.simulations.regression import Bowl, GaussianLinear, Step, Wave
from missmark.data.sources import Loading

SIMULATIONS: dict[str, type[Simulation]] = {
    "half-moons": HalfMoons,
    "circles": Circles,
    "pinwheel": Pinwheel,
    "burger": Burger,
    "gaussian-linear": GaussianLinear,
    "pattern-mixture": PatternMixture,
    "bowl": Bowl,
    "wave": Wave,
    "step": Step,
}
MOST_CELLS = 200_000_000
COMMON_KEYS = ("simulate", "rows", "validation_rows", "test_rows", "name")
Size = Annotated[int, Field(ge=10)]


class Simulate:
    """Rows drawn from a known distribution, afresh for each split."""

    def __init__(
        self,
        simulate: str,
        rows: Annotated[list[Size], Field(min_length=1, max_length=100), OneOrMore] | None = None,
        validation_rows: Size | None = None,
        test_rows: Size | None = None,
        name: str | None = None,
        **settings: Any,
    ) -> None:
        if simulate not in SIMULATIONS:
            raise unknown("simulation", simulate, SIMULATIONS)
        cls = SIMULATIONS[simulate]
        if issubclass(cls, Plane) and (features := settings.pop("features", 2)) != 2:
            raise InputError(f"features: {simulate} always has 2, got {features!r:.60}")
        self.kind, self.name = simulate, name
        self.settings = changed_settings(cls, settings, COMMON_KEYS)
        self.simulation = cls(**self.settings)
        self.rows = list(dict.fromkeys(rows or [cls.training_rows]))
        self.held_out = {
            "validation_rows": validation_rows or cls.held_out_rows,
            "test_rows": test_rows or cls.held_out_rows,
        }
        cells = (max(self.rows) + sum(self.held_out.values())) * self.simulation.features
        if cells > MOST_CELLS:
            raise InputError(f"rows: a simulation has at most {MOST_CELLS:,} cells, not {cells:,}")

    def load(self, loading: Loading) -> list[Simulated]:
        family = self.name or self._family()
        plain = isinstance(self.simulation, Plane) and self.rows == [Plane.training_rows]
        sized = len(self.rows) > 1 or not (self.name or plain)
        validation, test = self.held_out.values()
        return [
            Simulated(
                f"{family} n={rows}" if sized else family,
                family,
                self.kind,
                self.simulation,
                (rows, validation, test),
            )
            for rows in self.rows
        ]

    def _family(self) -> str:
        width = [] if isinstance(self.simulation, Plane) else [f"d={self.simulation.features}"]
        usual = self.simulation.held_out_rows
        changed = {key: value for key, value in self.settings.items() if key != "features"}
        changed |= {key: rows for key, rows in self.held_out.items() if rows != usual}
        return " ".join([self.kind, *width, *setting_words(changed)])


def summaries() -> dict[str, str]:
    """Each simulation's name, with a line about it."""
    return {name: str(cls.__doc__).partition("\n")[0] for name, cls in SIMULATIONS.items()}
