"""The commands. Each imports what it needs when it runs, so that the others start at once."""

import atexit
import gc
import signal
import sys

import typer

from missmark.cli.authoring import check, new
from missmark.cli.deploying import fit, predict
from missmark.cli.listing import show_list
from missmark.cli.publishing import compare, report, verify
from missmark.cli.running import run
from missmark.core.errors import InputError

app = typer.Typer(
    help="Which way of handling missing values predicts best, and at what cost?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (run, fit, predict, report, compare, verify, new, check):
    app.command()(command)
app.command("list")(show_list)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Nearly all objects here come from imports and are never garbage, so look for it less often,
    # and not at all on the way out.
    gc.set_threshold(10_000)
    atexit.register(gc.freeze)
    try:
        app()
    except InputError as error:
        print(f"missmark: {error}", file=sys.stderr)
        sys.exit(2)
