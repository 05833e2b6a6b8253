"""`report --against`: join runs to baselines, even if the user's copy of some tables differs."""

from collections.abc import Collection
from dataclasses import replace
from shlex import quote

from missmark.core.errors import InputError
from missmark.leaderboard.cells import datasets_of
from missmark.leaderboard.merging.folders import Run


def with_baselines(baselines: Run, runs: list[Run]) -> list[Run]:
    """The runs to merge. A differing table stays only if the user ran the baselines on it."""
    theirs = {name: d.get("fingerprint") for name, d in datasets_of(baselines.manifests).items()}
    own = datasets_of([manifest for run in runs for manifest in run.manifests])
    differing = [
        name for name in theirs if name in own and own[name].get("fingerprint") != theirs[name]
    ]
    lacking = [
        name for name in differing if not _entries([baselines], name) <= _entries(runs, name)
    ]
    reason = (
        f"your copy differs from that of {baselines.folder}; to compute the baselines on it, add "
        f"--against {quote(str(baselines.folder))} to your missmark run"
    )
    if lacking and len(lacking) == len(own):
        raise InputError(f"{', '.join(lacking)}: {reason}")
    kept = [_without(run, lacking) for run in runs]
    first, *rest = kept[0].manifests
    unavailable = first.get("unavailable_datasets", {}) | dict.fromkeys(lacking, reason)
    kept[0] = replace(kept[0], manifests=[first | {"unavailable_datasets": unavailable}, *rest])
    return [_without(baselines, differing), *kept]


def _entries(runs: list[Run], dataset: str) -> set[tuple[str, str]]:
    rows = [
        run.results[(run.results["dataset"] == dataset) & ~run.results["reference"]] for run in runs
    ]
    return {pair for each in rows for pair in zip(each["strategy"], each["capacity"], strict=True)}


def _without(run: Run, datasets: Collection[str]) -> Run:
    manifests = [
        each | {"datasets": [d for d in each.get("datasets", []) if d["name"] not in datasets]}
        for each in run.manifests
    ]
    results = run.results[~run.results["dataset"].isin(datasets)]
    pictures = [each for each in run.pictures if each["dataset"] not in datasets]
    return Run(run.folder, results, manifests, pictures)
