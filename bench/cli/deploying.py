"""`missmark fit` and `missmark predict`."""

import shlex
from functools import partial
from pathlib import Path
from typing import Annotated

from missmark.cli.options import Plugins, argument, option
from missmark.core.console import plain_console

MOST_REMARKS = 20


def fit(
    run: Annotated[Path, argument("The folder of a run of one table.", "RUN")],
    out: Annotated[Path, option("Default: model.joblib.", "FILE")] = Path("model.joblib"),
    strategy: Annotated[
        str | None, option("An entry of the leaderboard. Default: the first.", "NAME")
    ] = None,
    plugin: Plugins = None,
    imports: Annotated[
        list[str] | None,
        option("Trust this strategy's import path; may be repeated.", "NAME", "--import"),
    ] = None,
    data: Annotated[
        Path | None, option("The table, or the folder where its path starts, if moved.", "PATH")
    ] = None,
) -> None:
    """Train a run's best strategy on all rows of its table, and save the model."""
    from missmark.api import fit as fitting
    from missmark.data.sources import Loading
    from missmark.engine.workers import steady_arithmetic
    from missmark.store.folder import suite_folder
    from missmark.suite.plugins import load_plugin

    steady_arithmetic()
    for file in plugin or ():
        load_plugin(file)
    say, run = partial(plain_console().print, soft_wrap=True), run.expanduser()
    folder, table_file = (data, None) if data and data.is_dir() else (suite_folder(run), data)
    loading = Loading(folder or Path.cwd(), say)
    fitting.fit(run, out.expanduser(), strategy, imports or (), loading, table_file)
    say(f"Saved {out}. To score new rows:\n  missmark predict {shlex.quote(str(out))} FILE")


def predict(
    model: Annotated[Path, argument("A file that missmark fit saved.", "MODEL")],
    file: Annotated[Path, argument("A table with the model's columns, in any order.", "FILE")],
    out: Annotated[Path, option("Default: scored.csv.", "FILE")] = Path("scored.csv"),
    sheet: Annotated[str | None, option("The sheet of a workbook.", "NAME")] = None,
    decimal: Annotated[str | None, option("The decimal mark, . or ,", "MARK")] = None,
) -> None:
    """Score new rows with a saved model. Loading a model runs code, so use only your own."""
    from missmark.api import predict as predicting
    from missmark.engine.workers import steady_arithmetic
    from missmark.leaderboard.wording import counted

    steady_arithmetic()
    scored = predicting.predict(model, file.expanduser(), out.expanduser(), sheet, decimal)
    say = partial(plain_console().print, soft_wrap=True)
    say(f"Scored {counted(scored.rows, 'row')} with {scored.entry}, into {out}")
    for note in scored.notes:
        say(f"  {note}")
    if scored.drift:
        say("These rows differ from the training rows, so the run's scores may not hold:")
    for remark in scored.drift[:MOST_REMARKS]:
        say(f"  {remark}", style="yellow")
    if len(scored.drift) > MOST_REMARKS:
        say(f"  and {len(scored.drift) - MOST_REMARKS} more")
