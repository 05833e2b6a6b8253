"""`missmark list`."""

from typing import Annotated, Literal

import typer
from rich.table import Table

from missmark.cli.options import Plugins
from missmark.core.console import plain_console
from missmark.core.registry import Registry
from missmark.suite.plugins import load_plugin


def show_list(
    what: Annotated[
        Literal["strategies", "learners", "suites", "datasets", "mechanisms"], typer.Argument()
    ],
    plugin: Plugins = None,
) -> None:
    """Show the strategies, learners, suites, data sets or mechanisms that can be named."""
    for file in plugin or ():
        load_plugin(file)
    table = Table(box=None, show_header=False, pad_edge=False)
    table.add_column(style="bold", no_wrap=True)
    for name, summary in _summaries(what).items():
        table.add_row(name, summary)
    plain_console().print(table)


def _summaries(what: str) -> dict[str, str]:
    if what in ("strategies", "learners"):
        from missmark.suite.registry import LEARNERS, STRATEGIES

        return _registered(STRATEGIES if what == "strategies" else LEARNERS)
    if what == "mechanisms":
        from missmark.data.masks.contract import MECHANISMS

        return _registered(MECHANISMS)
    if what == "suites":
        from missmark.suite.yaml_text import parse_yaml
        from missmark.suites import built_in_suites

        files = sorted(built_in_suites().items())
        return {name: parse_yaml(path.read_bytes())["description"] for name, path in files}
    from missmark.data import catalogue
    from missmark.data.simulations import source

    simulations = {f"{{simulate: {name}}}": text for name, text in source.summaries().items()}
    return catalogue.summaries() | simulations


def _registered(registry: Registry) -> dict[str, str]:
    broken = {name: f"FAILED TO LOAD: {reason}" for name, reason in registry.broken().items()}
    return registry.summaries() | broken
