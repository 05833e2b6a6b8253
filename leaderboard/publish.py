"""`missmark report`: one leaderboard from the runs of a suite, or a site from several suites."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from missmark.core.errors import InputError
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.merging.destination import install
from missmark.leaderboard.merging.folders import REPORT_RECORD, Run, write_run
from missmark.leaderboard.page import render
from missmark.leaderboard.report import write_report
from missmark.leaderboard.selection import merged, read_suites, with_only
from missmark.leaderboard.verdict import verdict
from missmark.leaderboard.wording import file_names
from missmark.store.files import write_atomically


@dataclass(frozen=True)
class Published:
    index: Path  # the page to open
    boards: dict[str, Leaderboard]  # by suite
    warnings: list[str]  # plain text


def publish(
    runs: list[Path],
    out: Path,
    against: Path | None = None,
    *,
    only: Sequence[str] = (),
    metric: str | None = None,
) -> Published:
    """Merge the runs by suite name, and write their pages, tables and plots under `out`.

    The suites of `against` join those of the same name, and its others are left out. `only`
    keeps these entries and the references, and `metric` ranks by another metric.
    """
    if only or metric:
        _keep_whole([*runs, *filter(None, [against])], out)
    by_suite = read_suites(runs, against)
    suites, warnings = merged(with_only(by_suite, only) if only else by_suite, metric)
    own_folder = {folder.resolve() for folder in runs} == {out.resolve()} and not against
    try:
        if own_folder and not (out / REPORT_RECORD).exists():
            boards = {suites[0].name: _report(suites[0], out)}
        else:
            with TemporaryDirectory() as draft:
                boards = _build(suites, Path(draft))
                install(Path(draft), out)
    except OSError as error:
        raise InputError(f"cannot write the report to {out}: {error}") from None
    return Published(out / "index.html", boards, warnings)


def _keep_whole(sources: list[Path], out: Path) -> None:
    """A report may hold the only copy of its results, so a part of them must not replace it."""
    read = {folder for source in sources for folder in (source.resolve(), source.resolve().parent)}
    if out.resolve() in read and (out / REPORT_RECORD).exists():
        raise InputError(
            f"--only and --metric would rewrite the results in {out}; choose another --out"
        )


def _build(suites: list[Run], root: Path) -> dict[str, Leaderboard]:
    if len(suites) == 1:
        write_run(suites[0], root)
        return {suites[0].name: _report(suites[0], root)}
    folders = file_names(run.name for run in suites)
    strategies = [n for run in suites for n in run.results.query("~reference")["strategy"].unique()]
    boards = {}
    for run in suites:
        (root / folders[run.name]).mkdir()
        write_run(run, root / folders[run.name])  # first, so that the page can link to it
        boards[run.name] = _report(run, root / folders[run.name], strategies)
    listed = [(folders[name], name, board, verdict(board)) for name, board in boards.items()]
    index = render("site.html.jinja", title="Leaderboards", suites=listed)
    write_atomically(root / "index.html", index)
    return boards


def _report(run: Run, out: Path, site_strategies: Sequence[str] | None = None) -> Leaderboard:
    return write_report(
        run.results,
        run.manifests,
        out,
        pictures=run.pictures,
        paper=True,
        site_strategies=site_strategies,
    )
