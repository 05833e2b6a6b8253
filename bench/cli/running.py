"""`missmark run`."""

import csv
from pathlib import Path
from typing import Annotated, Any

import typer

from missmark.cli.options import Plugins, Workers, argument, option


def table_option(text: str, metavar: str) -> Any:
    return option(text, metavar, panel="For a table")


def run(
    what: Annotated[
        str,
        argument("A built-in suite's name, a YAML file, or a table.", "SUITE|TABLE"),
    ],
    out: Annotated[Path | None, option("The run folder. Default: runs/NAME.", "DIR")] = None,
    workers: Workers = None,
    address: Annotated[str | None, option("Run on this Ray cluster.", "RAY")] = None,
    device: Annotated[str, option("Where networks train: auto, cpu or cuda.", "NAME")] = "auto",
    plugin: Plugins = None,
    only: Annotated[str | None, option("Compute only these strategies.", "A,B")] = None,
    splits: Annotated[int | None, option("How many splits.", "N")] = None,
    metric: Annotated[
        str | None, option("Rank by rmse, r2, mae, nll, accuracy, auc, pr_auc or brier.", "NAME")
    ] = None,
    mask: Annotated[
        list[str] | None, option("Use this mask, such as mcar:0.3; may be repeated.", "MASK")
    ] = None,
    capacity: Annotated[
        list[str] | None,
        option("Use this capacity, such as linear, 50, 50x50 or forest; may be repeated.", "SIZE"),
    ] = None,
    against: Annotated[
        Path | None, option("Reuse the cells of these results, such as published.", "RUN")
    ] = None,
    no_predictions: Annotated[
        bool, option("Keep no predictions, for a huge run.", "", "--no-predictions")
    ] = False,
    dry_run: Annotated[
        bool, option("Count the cells and estimate the time.", "", "--dry-run")
    ] = False,
    target: Annotated[str | None, table_option("The column to predict.", "COLUMN")] = None,
    budget: Annotated[
        float | None, table_option("End with the best answer after so long.", "SECONDS")
    ] = None,
    every_cell: Annotated[
        bool, option("Stop no strategy early.", "", "--every-cell", panel="For a table")
    ] = False,
    task: Annotated[str | None, table_option("regression or classification.", "TASK")] = None,
    drop: Annotated[list[str] | None, table_option("Columns to leave out.", "A,B")] = None,
    categorical: Annotated[list[str] | None, table_option("Columns of categories.", "A,B")] = None,
    numeric: Annotated[list[str] | None, table_option("Numbers to keep as written.", "A,B")] = None,
    na: Annotated[list[str] | None, table_option("More markers of a hole.", "A,B")] = None,
    group: Annotated[
        str | None,
        table_option(
            "Keep rows equal in it on one side of a split; none splits row by row.", "COLUMN"
        ),
    ] = None,
    time: Annotated[
        str | None, table_option("Train on earlier rows, and test on later ones.", "COLUMN")
    ] = None,
    test: Annotated[str | None, table_option("Test on the rows of this table.", "FILE")] = None,
    weight: Annotated[str | None, table_option("How much each row counts.", "COLUMN")] = None,
    dates: Annotated[
        str | None, table_option("The order in 01/02/03: dmy, mdy or ymd.", "ORDER")
    ] = None,
    decimal: Annotated[str | None, table_option("The decimal mark, . or ,", "MARK")] = None,
    sheet: Annotated[str | None, table_option("The sheet of a workbook.", "NAME")] = None,
    name: Annotated[str | None, table_option("Its name in the results.", "NAME")] = None,
    max_rows: Annotated[int | None, table_option("Use a sample of this many rows.", "N")] = None,
) -> None:
    """Run a suite, or compare the strategies on your own table."""
    from missmark.api import run as api
    from missmark.api.runner import UNAVAILABLE
    from missmark.suite.yaml_text import parse_yaml

    lists = {"drop": drop, "categorical": categorical, "numeric": numeric, "na": na}
    table: dict[str, Any] = {"target": target, "task": task, "group": group, "decimal": decimal}
    table |= {"sheet": sheet, "max_rows": max_rows, "name": name}
    table |= {"time": time, "test": test, "weight": weight, "dates": dates}
    table |= {key: _comma_separated(values) for key, values in lists.items() if values}
    results = api.run(
        what,
        out=out,
        workers=workers,
        address=address,
        device=device,
        plugins=plugin or (),
        only=only or (),
        splits=splits,
        metric=metric,
        mask=mask or None,
        capacities=[parse_yaml(each) if each[:1] in "[{" else each for each in capacity or ()],
        against=against,
        predictions=False if no_predictions else None,
        budget=budget,
        every_cell=every_cell,
        dry_run=dry_run,
        **{key: value for key, value in table.items() if value is not None},
    )
    if results is None:
        return
    if results["status"].isin(["failed", "timeout"]).any() or results.attrs[UNAVAILABLE]:
        raise typer.Exit(1)


def _comma_separated(values: list[str]) -> list[str]:
    """Read as CSV, so that quotes protect a name with a comma in it."""
    return [item for row in csv.reader(values, skipinitialspace=True) for item in row or [""]]
