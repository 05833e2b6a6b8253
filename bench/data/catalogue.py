"""Tables known by name. `suites/catalogue.yaml` lists them."""

from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Literal

import yaml

from missmark.core.errors import InputError, about, unknown
from missmark.data.images import source as images
from missmark.data.options import RowCap
from missmark.data.raw import Raw
from missmark.data.repositories import connect
from missmark.data.sources import Loading, data_folder
from missmark.data.table import Table


@dataclass(frozen=True)
class Listing:
    """One table of the catalogue, whose first lines explain the fields."""

    about: str
    rows: int
    features: int
    target: str
    credit: str
    profile: list[float] = field(default_factory=list)
    classes: int = 0
    missing: float = 0.0
    constant: int = 0
    categorical: list[str] | Literal["all"] = field(default_factory=list)
    drop: dict[str, list[int]] = field(default_factory=dict)
    bundled: str | None = None
    openml: int | None = None
    uci: int | None = None


@cache
def listings() -> dict[str, Listing]:
    text = files("missmark.suites").joinpath("catalogue.yaml").read_bytes()
    return {name: Listing(**fields) for name, fields in yaml.safe_load(text).items()}


def summaries() -> dict[str, str]:
    """Each table's name with one line about it."""
    return {
        name: f"{table.rows} x {table.features}, "
        + (f"{table.classes} classes" if table.classes else "regression")
        + (f", {table.missing:.1%} missing" if table.missing else "")
        + f": {table.about}"
        for name, table in listings().items()
    } | images.summaries()


@dataclass
class CatalogueSource:
    """A table of the catalogue, by name."""

    catalogue: str
    name: str | None = None
    max_rows: RowCap = None

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.build import build_table
        from missmark.data.recognition import recognise

        if self.catalogue in images.KNOWN:
            return [*images.ImageSource(self.catalogue, self.name, self.max_rows).load(loading)]
        if self.catalogue not in listings():
            raise unknown("data set", self.catalogue, summaries())
        listing = listings()[self.catalogue]
        with about(self.catalogue):
            raw = self._find(listing, loading)
            with about(raw.source):
                raw, options = recognise(raw, listing)
                options.name, options.max_rows = self.name or self.catalogue, self.max_rows
                return [build_table(raw, options)]

    def _find(self, listing: Listing, loading: Loading) -> Raw:
        if listing.bundled:
            return _bundled(listing.bundled)
        if raw := _local(self.catalogue, listing.target):
            return raw
        from missmark.data.remote.tables import openml_table, uci_table

        try:
            if listing.uci:
                return uci_table(connect("UCI", loading), listing.uci)
            assert listing.openml
            return openml_table(connect("OpenML", loading), listing.openml)
        except InputError as error:
            raise InputError(f"{error}, or put {self.catalogue}.csv in MISSMARK_DATA") from None


def _bundled(function: str) -> Raw:
    import sklearn.datasets

    unscaled = {"scaled": False} if function == "load_diabetes" else {}
    bunch = getattr(sklearn.datasets, function)(as_frame=True, **unscaled)
    if "target_names" in bunch:
        bunch.frame["target"] = bunch.target_names[bunch.target]
    return Raw(bunch.frame, source=f"sklearn.datasets.{function}")


def _local(name: str, target: str) -> Raw | None:
    from missmark.data.formats.files import SUFFIXES, read_file

    if not (folder := data_folder()):
        return None
    for path in [*sorted(folder.glob(f"{name}.*")), *sorted(folder.glob(f"*/{name}.*"))]:
        if path.name.removeprefix(name) in SUFFIXES:
            place = f"{path.relative_to(folder).as_posix()} in MISSMARK_DATA"
            with about(place):
                raw = read_file(path, target)
            raw.source = place
            return raw
    return None
