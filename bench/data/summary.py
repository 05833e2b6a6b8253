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
    holed = {c.get("dates", c["name"]): c["missing"] for c in columns if c["missing"]}
    most_first = sorted(holed, key=lambda name: -holed[name])
    shares = some([f"{name} {_percent(holed[name])}" for name in most_first])
    dates = list(dict.fromkeys(column["dates"] for column in columns if "dates" in column))
    left_out = [f"{name} ({why})" for name, why in about.get("left_out", {}).items()]
    if len(left_out) > MOST_LISTED + 1:
        left_out[MOST_LISTED:] = [some(list(about["left_out"])[MOST_LISTED:])]
    presence = [column["name"] for column in columns if column.get("read_as") == "presence"]
    labelled = [column for column in columns if column["levels"] and column["name"] not in presence]
    facts = [
        ("target", ", ".join(filter(None, [about.get("target"), dataset.task, task]))),
        ("numbers", some([c["name"] for c in columns if not c["levels"] and "dates" not in c])),
        ("dates", some(dates)),
        ("categories", some([f"{c['name']} ({c['levels']})" for c in labelled])),
        ("filled in?", some(presence)),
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


def some(items: list[str]) -> str:
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _percent(share: float) -> str:
    return "<0.1%" if share < 0.001 else f"{share:.1%}"
