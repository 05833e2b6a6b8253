"""Tell the user how a table was read."""

import textwrap

from missmark.data.table import Dataset

WIDTH = 80
MOST_LISTED = 8


def summarise(dataset: Dataset) -> list[str]:
    """A few lines of at most 80 columns: task, column types, holes and what was left out."""
    about = dataset.describe()
    rows, features = dataset.shape
    task = f"{len(about['classes'])} classes" if about.get("classes") else ""
    columns = about.get("columns", [])
    holed = sorted((c for c in columns if c["missing"]), key=lambda column: -column["missing"])
    shares = _some([f"{column['name']} {_percent(column['missing'])}" for column in holed])
    left_out = [f"{name} ({why})" for name, why in about.get("left_out", {}).items()]
    if len(left_out) > MOST_LISTED + 1:
        left_out[MOST_LISTED:] = [_some(list(about["left_out"])[MOST_LISTED:])]
    facts = [
        ("target", ", ".join(filter(None, [about.get("target"), dataset.task, task]))),
        ("numbers", _some([column["name"] for column in columns if not column["levels"]])),
        ("categories", _some([f"{c['name']} ({c['levels']})" for c in columns if c["levels"]])),
        ("missing", f"{_percent(about['missing_rate'])} of cells: {shares}" if holed else ""),
        ("missing", "none" if columns and not holed else ""),
        *(("left out", line) for line in left_out),
        *(("note", note) for note in about.get("notes", [])),
    ]
    lines = textwrap.wrap(f"{dataset.name}: {rows:,} rows, {features:,} features", WIDTH)
    for label, text in facts:
        margin = f"  {label:<12}"
        lines += textwrap.wrap(
            text,
            WIDTH,
            initial_indent=margin,
            subsequent_indent=" " * len(margin),
            break_on_hyphens=False,
            max_lines=4,
        )
    return lines


def _some(items: list[str]) -> str:
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _percent(share: float) -> str:
    return "<0.1%" if share < 0.001 else f"{share:.1%}"
