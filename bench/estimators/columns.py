"""Turn what a user passes to an estimator into numbers and level codes, and back."""

from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_array

from missmark.core.errors import InputError, unknown
from missmark.data.table import Column


class Coder:
    """In a DataFrame, text, categories and booleans are categorical, like the columns named so."""

    def __init__(self, x: Any, categorical: Collection[str | int]) -> None:
        frame = _as_frame(x, has_levels=bool(categorical))
        names = list(frame.columns)
        for column in categorical:
            if column not in names and column not in range(len(names)):
                raise unknown("categorical column", column, names)
        self.levels: dict[int, pd.Index] = {}
        for j, name in enumerate(names):
            column = frame.iloc[:, j].infer_objects()
            if column.dtype.kind in "mMc":
                raise InputError(f"column {name!r} has type {column.dtype}: convert it to numbers")
            named = name in categorical or (j in categorical and j not in names)
            if named or not _holds_numbers(column, name):
                self.levels[j] = pd.Index(sorted(column.dropna().unique(), key=str), dtype=object)
        self.columns = tuple(
            Column(str(name), tuple(map(str, self.levels.get(j, ()))))
            for j, name in enumerate(names)
        )

    def encode(self, x: Any) -> np.ndarray:
        """A level that was never seen gets the code -1."""
        frame = _as_frame(x, has_levels=bool(self.levels))
        codes = np.empty(frame.shape)
        for j, (name, column) in enumerate(frame.items()):
            if j in self.levels:
                found, labels = pd.factorize(column)
                known = {_spelling(level): code for code, level in enumerate(self.levels[j])}
                codes[:, j] = np.array(
                    [*(known.get(_spelling(label), -1) for label in labels), np.nan]
                )[found]
                continue
            try:
                codes[:, j] = pd.to_numeric(column).to_numpy(float, na_value=np.nan)
            except (ValueError, TypeError) as error:
                raise InputError(f"column {name!r} held numbers in training: {error}") from None
            if np.isinf(codes[:, j]).any():
                raise InputError(f"column {name!r} holds infinity; use NaN for a missing value")
        return codes

    def fill(self, x: Any, filled: np.ndarray) -> Any:
        """A copy of `x` with its holes taken from the codes in `filled`."""
        frame = _as_frame(x, has_levels=bool(self.levels)).copy()
        for j, codes in enumerate(np.nan_to_num(filled).T):
            column, holes = frame.iloc[:, j], frame.iloc[:, j].isna().to_numpy()
            if j not in self.levels:
                frame.isetitem(j, np.where(holes, codes, pd.to_numeric(column).astype(float)))
            elif len(self.levels[j]) and holes.any():
                fills = self.levels[j][codes.astype(int).clip(0)]
                frame.isetitem(j, _with_levels(column, holes, fills))
        return frame if isinstance(x, pd.DataFrame) else frame.to_numpy(copy=True)


def _spelling(level: Any) -> str:
    """Holes turn a column's 3 into 3.0, and another reader may give "3"."""
    return (
        str(int(level))
        if isinstance(level, float | np.floating) and float(level).is_integer()
        else str(level)
    )


def _with_levels(column: pd.Series, holes: np.ndarray, fills: pd.Index) -> pd.Series:
    filled = column.astype(object).mask(holes, fills).infer_objects()
    if not isinstance(column.dtype, pd.CategoricalDtype):
        return filled
    new = [level for level in fills[holes].unique() if level not in column.cat.categories]
    return filled.astype((column.cat.add_categories(new) if new else column).dtype)


def _as_frame(x: Any, has_levels: bool) -> pd.DataFrame:
    if isinstance(x, pd.DataFrame) and x.size:
        return x
    if has_levels:
        return pd.DataFrame(check_array(x, dtype=None, ensure_all_finite=False))
    return pd.DataFrame(check_array(x, dtype=np.float64, ensure_all_finite="allow-nan"))


def _holds_numbers(column: pd.Series, name: object) -> bool:
    """A number column with a stray marker in it must not silently turn into categories."""
    if isinstance(column.dtype, pd.CategoricalDtype) or column.dtype.kind == "b":
        return False
    if column.dtype.kind in "iuf":
        return True
    seen = column.dropna()
    if pd.api.types.infer_dtype(seen) == "boolean":
        return False
    odd = seen[pd.to_numeric(seen, errors="coerce").isna()]
    wordy = odd[~odd.astype(str).str.fullmatch(r"\s*[-+]?\d[\d.,]*\s*")]  # 26,1 is not
    if len(odd) and len(wordy) < len(seen) / 2:
        raise InputError(
            f"column {name!r} is mostly numbers but also holds {odd.iloc[0]!r}: "
            "use missmark.read_table, make it a number or NaN, or name the column in `categorical`"
        )
    return odd.empty
