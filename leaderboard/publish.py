"""`missmark report`: one leaderboard from the runs of a suite, or a site from several suites."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from missmark.core.errors import InputError
from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.merging.destination import install
from missmark.leaderboard.merging.folders import REPORT_RECORD, Run, read_runs, write_run
from missmark.leaderboard.merging.merge import merge
from missmark.leaderboard.page import render
from missmark.leaderboard.report import write_report
from missmark.leaderboard.verdict import verdict
from missmark.leaderboard.wording import file_names
from missmark.store.files import write_atomically


@dataclass(frozen=True)
class Published:
    index: Path  # the page to open
    boards: dict[str, Leaderboard]  # by suite
    warnings: list[str]  # plain text


def publish(runs: list[Path], out: Path, against: Path | None = None) -> Published:
    """Merge the runs by suite name, and write their pages, tables and plots under `out`.

    The suites of `against` join those of the same name, and its others are left out.
    """
    if not runs:
        raise InputError("give at least one run folder")
    by_suite = defaultdict(list)
    for folder in {folder.resolve(): folder for folder in runs}.values():
        for run in read_runs(folder):
            by_suite[run.name].append(run)
    if against:
        baselines = {run.name: run for run in read_runs(against)}
        for name, group in by_suite.items():
            if name not in baselines:
                raise InputError(f"{against} has no suite {name!r}; it has {', '.join(baselines)}")
            group.insert(0, baselines[name])
    merged = [merge(group) for group in by_suite.values()]
    suites = [run for run, _ in merged]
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
    return Published(out / "index.html", boards, [line for _, lines in merged for line in lines])


def _build(suites: list[Run], root: Path) -> dict[str, Leaderboard]:
    if len(suites) == 1:
        write_run(suites[0], root)
        return {suites[0].name: _report(suites[0], root)}
    folders = file_names(run.name for run in suites)
    strategies = [n for run in suites for n in run.results.query("~reference")["strategy"].unique()]
    boards = {}
    for run in suites:
        boards[run.name] = _report(run, root / folders[run.name], strategies)
        write_run(run, root / folders[run.name])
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
