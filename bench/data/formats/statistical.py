"""Files of Stata, SPSS and SAS. ReadStat turns every declared missing value into a hole."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from missmark.data.limits import check_size
from missmark.data.raw import Raw

READERS = {
    ".dta": "read_dta",
    ".sav": "read_sav",
    ".zsav": "read_sav",
    ".por": "read_por",
    ".sas7bdat": "read_sas7bdat",
    ".xpt": "read_xport",
}


def read_statistical(path: Path, suffix: str) -> Raw:
    import pyreadstat

    read = getattr(pyreadstat, READERS[suffix])
    try:
        _, about = read(str(path), metadataonly=True)
        # Transport files do not state their number of rows.
        rows = about.number_rows or len(read(str(path), usecols=about.column_names[:1])[0])
        check_size(rows, len(about.column_names))
        frame, about = read(str(path))
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError) as error:
        raise ValueError(error) from None
    raw = Raw(frame)
    for name, labels in about.variable_value_labels.items():
        values = sorted(frame[name].dropna().unique())
        labelled = [value for value in values if value in labels]
        if 2 * len(labelled) > len(values):
            frame[name] = pd.Categorical(frame[name], values).rename_categories(
                _levels(values, labels)
            )
        elif labelled:  # a measurement with a top code, or a scale with labels at its ends
            shown = ", ".join(f"{_code(value)} ({labels[value]})" for value in labelled[:3])
            raw.notes.append(f"{name}: most values have no label, so {shown} keep their codes")
    return raw


def _levels(values: list[Any], labels: Mapping[Any, str]) -> list[str]:
    """Codes that share a label stay apart, whichever of them this file happens to hold."""
    words = {value: _code(value) for value in values} | {
        value: label.strip() for value, label in labels.items() if label.strip()
    }
    uses = Counter(words.values())
    return [words[v] if uses[words[v]] == 1 else f"{words[v]} ({_code(v)})" for v in values]


def _code(value: Any) -> str:
    return str(value).removesuffix(".0")
