"""Tables known by name."""

import os
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from missmark.data.options import Options, RowCap
from missmark.data.sources import Loading, source
from missmark.data.table import Table
from missmark.errors import InputError, unknown


@cache
def entries() -> dict[str, dict[str, Any]]:
    return yaml.safe_load(files("missmark.suites").joinpath("catalogue.yaml").read_bytes())


def summaries() -> dict[str, str]:
    return {name: entry["about"] for name, entry in entries().items()}


@source("catalogue")
@dataclass
class CatalogueSource:
    """A table of the catalogue, by name."""

    catalogue: str
    name: str | None = None
    max_rows: RowCap = None

    def load(self, loading: Loading) -> list[Table]:
        import pandas as pd
        import sklearn.datasets

        from missmark.data.build import build_table

        if self.catalogue not in entries():
            raise unknown("data set", self.catalogue, entries())
        entry = entries()[self.catalogue]
        if "bundled" in entry:
            unscaled = {"scaled": False} if self.catalogue == "diabetes" else {}
            frame = getattr(sklearn.datasets, entry["bundled"])(as_frame=True, **unscaled).frame
        else:
            folder = Path(os.environ.get("MISSMARK_DATA", "."))
            if not (path := next(folder.glob(f"*/{self.catalogue}.csv.gz"), None)):
                raise InputError(f"{self.catalogue} is not in MISSMARK_DATA")
            frame = pd.read_csv(path, keep_default_na=False, na_values=[""])
        categorical = entry.get("categorical", ())
        options = Options(
            target=entry["target"],
            task="classification" if "classes" in entry else "regression",
            drop=entry.get("drop", ()),
            categorical=tuple(frame if categorical == "all" else categorical),
            name=self.name,
            max_rows=self.max_rows,
        )
        return [build_table(frame, options, self.catalogue, entry["credit"])]
