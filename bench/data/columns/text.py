"""Cells as Arrow text, which can be searched and converted without a Python loop."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

GLANCE = 200


def as_text(cells: pd.Series) -> pa.ChunkedArray:
    """Each cell's text without the spaces around it; null where there is none."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes = cells.cat.codes.to_numpy()
        return as_text(cells.cat.categories.to_series()).take(pa.array(codes, mask=codes < 0))
    if isinstance(cells.dtype, pd.ArrowDtype) and not pa.types.is_nested(cells.dtype.pyarrow_dtype):
        cells = pa.chunked_array(pa.array(cells)).to_pandas(integer_object_nulls=True)
    text = pc.utf8_trim_whitespace(pa.chunked_array(pa.array(cells.astype("str"))))
    return without(text, [""])


def is_declared_categorical(cells: pd.Series) -> bool:
    if isinstance(cells.dtype, pd.ArrowDtype):
        return pa.types.is_dictionary(cells.dtype.pyarrow_dtype)
    return isinstance(cells.dtype, pd.CategoricalDtype)


def is_text(cells: pd.Series) -> bool:
    return not is_declared_categorical(cells) and pd.api.types.infer_dtype(cells) == "string"


def without(text: pa.ChunkedArray, markers: list[str]) -> pa.ChunkedArray:
    """The text with these values turned into nulls."""
    marked = pc.is_in(text, pa.array(markers, text.type))
    return pc.if_else(marked, None, text) if pc.any(marked).as_py() else text


def matches(text: pa.ChunkedArray, pattern: str) -> pa.ChunkedArray:
    return pc.match_substring_regex(text, f"^(?:{pattern})$")


def all_match(text: pa.ChunkedArray, pattern: str) -> bool:
    """Most columns that do not match show it in their first rows, so those go first."""
    return all(
        pc.all(matches(part, pattern), min_count=0).as_py() for part in (text[:GLANCE], text)
    )


def share_matching(text: pa.ChunkedArray, pattern: str) -> float:
    return pc.mean(matches(text, pattern)).as_py() or 0.0


def distinct(text: pa.ChunkedArray) -> pa.Array:
    return pc.unique(text).drop_null()
