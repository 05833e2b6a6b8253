"""Shorthand for declaring options."""

from pathlib import Path
from typing import Annotated, Any

import typer


def option(text: str, metavar: str | None = None, *names: str, panel: str | None = None) -> Any:
    return typer.Option(
        *names, help=text, metavar=metavar, show_default=False, rich_help_panel=panel
    )


def argument(text: str, metavar: str) -> Any:
    return typer.Argument(help=text, metavar=metavar, show_default=False)


Plugins = Annotated[list[Path] | None, option("Load a plugin file; may be repeated.", "FILE")]
Workers = Annotated[
    int | None, option("Default: one a core. 0 runs in this process, without Ray.", "N")
]
