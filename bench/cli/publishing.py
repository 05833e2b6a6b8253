"""`missmark report` and `missmark verify`."""

from pathlib import Path
from typing import Annotated

import typer

from missmark.cli.options import Plugins, Workers, argument, option
from missmark.core.console import plain_console
from missmark.core.errors import InputError


def report(
    runs: Annotated[list[Path], argument("Run folders, earlier reports, or published.", "RUN...")],
    out: Annotated[Path, option("Where to write. Default: site.", "DIR")] = Path("site"),
    against: Annotated[
        Path | None, option("Rank the runs among these results, such as published.", "RUN")
    ] = None,
) -> None:
    """Make one leaderboard from one or more runs."""
    from missmark.leaderboard.publish import publish
    from missmark.leaderboard.terminal import show

    published, console = publish(runs, out, against), plain_console()
    for name, board in published.boards.items():
        console.print(f"{name}\n", style="bold")
        show(board, console)
        console.print()
    for warning in published.warnings:
        console.print(warning, style="yellow")
    console.print(f"Open {published.index}", soft_wrap=True)


def verify(
    run: Annotated[Path, argument("A run folder, a report, or published/SUITE.", "RUN")],
    cells: Annotated[int, typer.Option(min=1, metavar="N", help="How many to compute again.")] = 30,
    plugin: Plugins = None,
    imports: Annotated[
        list[str] | None,
        option("Trust this strategy's import path; may be repeated.", "NAME", "--import"),
    ] = None,
    data: Annotated[Path | None, option("Where the suite's own tables are.", "DIR")] = None,
    workers: Workers = None,
) -> None:
    """Compute a sample of a run's cells again, and compare."""
    from missmark.data.sources import Loading
    from missmark.engine import verify as verifying
    from missmark.engine.workers import steady_arithmetic, worker_count
    from missmark.leaderboard.merging.folders import read_runs
    from missmark.store.folder import suite_folder
    from missmark.suite.plugins import load_plugin

    steady_arithmetic()
    for file in plugin or ():
        load_plugin(file)
    console, runs = plain_console(), read_runs(run)
    loading = Loading(data or suite_folder(run) or Path.cwd(), console.print)
    outcomes = [
        verifying.verify(r, cells, imports or (), loading, worker_count(workers)) for r in runs
    ]
    for outcome in outcomes:
        for what, reason in outcome.left_out.items():
            console.print(f"Not checked: {what}: {reason}")
        for difference in outcome.differences:
            console.print(f"Differs: {difference}", style="red")
    exact, approximate = sum(o.exact for o in outcomes), sum(o.approximate for o in outcomes)
    if not exact + approximate:
        raise InputError(
            f"no cell of {run} can be computed here; see --plugin, --import and --data"
        )
    differing = sum(len(outcome.differences) for outcome in outcomes)
    if absent := sum(outcome.absent for outcome in outcomes):
        console.print(f"Cells of its suite that the run lacks: {absent}.")
    if gains := [gain for outcome in outcomes for gain in outcome.gains]:
        mean = sum(gains) / len(gains)
        console.print(
            f"The hardware or versions differ, so {approximate} cells were allowed "
            f"{verifying.TOLERANCE:.0%}. On average the run's scores are {abs(mean):.1%} "
            f"{'better' if mean > 0 else 'worse'} than those here."
        )
    console.print(
        f"Scores differ in {differing or 'none'} of the {exact + approximate} cells computed again."
    )
    raise typer.Exit(bool(differing))
