"""`missmark new` and `missmark check`."""

import textwrap
from pathlib import Path
from typing import Annotated, Literal

import typer

from missmark.cli.options import argument
from missmark.core.console import plain_console


def new(
    name: Annotated[str, argument("Of the strategy, and of the folder to make.", "NAME")],
    kind: Annotated[
        Literal["imputer", "estimator", "layer"], typer.Option(help="What to start from.")
    ] = "imputer",
) -> None:
    """Start a strategy plugin."""
    from missmark.authoring.scaffold import write_plugin

    file = write_plugin(name, kind, Path())
    print(
        f"Edit {file}, then:\n"
        f"  missmark check {file}\n"
        f"  missmark run toy2d --plugin {file} --against published\n"
        f"After `pip install -e ./{name}`, it needs no --plugin."
    )


def check(
    name: Annotated[str, argument("A strategy's name, or a plugin file.", "NAME|FILE")],
) -> None:
    """Test a strategy against the contract."""
    from missmark.authoring.conformance import findings, strategy_names

    console, faults = plain_console(), 0
    started = Path(name, f"{name.rstrip('/').replace('-', '_')}.py")  # as `new` lays it out
    for each in strategy_names(started if started.is_file() else name):
        task = None
        for finding in findings(each, {}):
            if finding.task != task:
                task = finding.task
                console.print(f"{each}, {task}", style="bold")
            mark, style = ("FAIL", "red") if finding.fault else ("ok  ", None)
            mark = "skip" if finding.skipped else mark
            console.print(f"  {mark} {finding.check}", style=style, soft_wrap=True)
            if finding.fault:
                console.print(textwrap.indent(finding.fault, " " * 7), soft_wrap=True)
                faults += 1
    console.print(f"Checks that failed: {faults}." if faults else "It keeps the contract.")
    raise typer.Exit(bool(faults))
