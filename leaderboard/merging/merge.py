"""Join the runs of one suite, refusing anything that would make the comparison unfair."""

from shlex import quote

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.core.metrics import SCORES
from missmark.leaderboard.cells import datasets_of
from missmark.leaderboard.merging.capacities import check_capacities
from missmark.leaderboard.merging.folders import Run, describe
from missmark.leaderboard.wording import counted, listed
from missmark.store.columns import CELL, TRIAL

SAME_SCORE = 1e-6  # relative

SAME_SUITE = "Run both from the same suite file and seed."
RENAME = "Give one of them another name."
# Each is a column that must agree between rows with the same keys, those keys, the column's
# meaning in words, and advice.
AGREEMENTS = (
    ("data_fingerprint", ["dataset", "split"], "data", None),
    ("split_fingerprint", ["dataset", "split"], "splits", SAME_SUITE),
    ("mask_fingerprint", TRIAL, "holes", SAME_SUITE),
    ("learner_fingerprint", ["task", "capacity"], "code or settings", RENAME),
    ("metric", ["dataset"], "ranking metrics", "Run both with the same --metric."),
)


def merge(runs: list[Run]) -> tuple[Run, list[str]]:
    """The merged run, and warnings. Of two rows for one cell, the earlier run's is kept."""
    _check_protocols(runs)
    rows = pd.concat(
        [run.results.assign(run=number) for number, run in enumerate(runs)], ignore_index=True
    )
    _check_trials(rows, runs)
    _check_manifests(runs)
    _check_masks(runs)
    check_capacities(runs)
    warnings = _check_duplicates(rows, runs)
    rows = rows.drop_duplicates(CELL, ignore_index=True)

    manifests = []
    for number, run in enumerate(runs):
        # A manifest keeps only the strategies whose rows it supplied, to say where each was timed.
        supplied = set(rows.loc[rows["run"] == number, "strategy"])
        for manifest in run.manifests if supplied or number == 0 else []:
            own = [s for s in manifest.get("strategies", []) if s["name"] in supplied]
            if (trimmed := {**manifest, "strategies": own}) not in manifests:
                manifests.append(trimmed)
    pictures = {tuple(p[key] for key in CELL): p for run in runs[::-1] for p in run.pictures}
    merged = Run(runs[0].folder, rows.drop(columns="run"), manifests, list(pictures.values()))
    return merged, warnings


def _check_protocols(runs: list[Run]) -> None:
    for run in runs[1:]:
        first, other = runs[0].manifests[0]["protocol"], run.manifests[0]["protocol"]
        if first != other:
            raise InputError(
                f"{runs[0].folder} has protocol {first} and {run.folder} has protocol {other}, so "
                "their scores are not comparable. Run both with one version of Missmark."
            )


def _check_trials(rows: pd.DataFrame, runs: list[Run]) -> None:
    for column, keys, what, advice in AGREEMENTS:
        versions = rows[rows[column] != ""].drop_duplicates([*keys, column])
        if len(clashes := versions[versions.duplicated(keys, keep=False)]):
            one, other = (row for _, row in clashes.sort_values(keys).head(2).iterrows())
            where = ", ".join(f"{key} {one[key]}" for key in keys)
            raise _different(runs[one["run"]], runs[other["run"]], what, where, advice)


def _check_manifests(runs: list[Run]) -> None:
    """Runs that share no cell can still mean different things by one name."""
    seen: dict[str, tuple[Run, str | None]] = {}
    for run in runs:
        ranked = set(run.results.loc[~run.results["reference"], "strategy"])
        strategies = [s for m in run.manifests for s in m.get("strategies", [])]
        for kind, records, what, advice in (
            ("dataset", datasets_of(run.manifests).values(), "data", None),
            (
                "strategy",
                [s for s in strategies if s["name"] in ranked],
                "code or settings",
                RENAME,
            ),
        ):
            for record in records:
                where = f"{kind} {record['name']}"
                first, fingerprint = seen.setdefault(where, (run, record.get("fingerprint")))
                if fingerprint != record.get("fingerprint"):
                    raise _different(first, run, what, where, advice)


def _check_masks(runs: list[Run]) -> None:
    """Different strategies under different masks would have no trial to be compared on."""
    for run in runs[1:]:
        others = pd.concat([each.results for each in runs if each is not run]).query("~reference")
        own = run.results.query("~reference")
        if (
            len(own)
            and len(others)
            and not any(own[k].isin(others[k]).any() for k in ("mask", "strategy"))
        ):
            raise InputError(
                f"{runs[0].folder} and {run.folder} have different masks, so they share no trial: "
                f"{listed(list(others['mask'].unique()))} against "
                f"{listed(list(own['mask'].unique()))}.\nRun both with the same --mask."
            )


def _different(one: Run, other: Run, what: str, where: str, advice: str | None) -> InputError:
    advice = advice or (
        "The two copies of the data differ. To rank on yours, give the other as --against "
        f"{quote(str(one.folder))}, to missmark run or missmark report."
    )
    return InputError(
        f"{one.folder} and {other.folder} have different {what} for {where}.\n{advice}"
    )


def _check_duplicates(rows: pd.DataFrame, runs: list[Run]) -> list[str]:
    repeated = rows.duplicated(CELL)
    later = rows[repeated].reset_index(drop=True)
    kept = later[CELL].merge(rows[~repeated], on=CELL, how="left")
    scores = list(SCORES)  # under `--metric`, only runs with predictions get new validation scores
    close = np.isclose(later[scores], kept[scores], rtol=SAME_SCORE, equal_nan=True).all(axis=1)
    conflicts = later[~close | (later["status"] != kept["status"])]
    if len(ranked := conflicts[~conflicts["reference"]]):
        first = ranked.iloc[0]
        raise InputError(
            f"{runs[kept.loc[first.name, 'run']].folder} and {runs[first['run']].folder} have "
            f"conflicting results for {describe(first)}.\n"
            f"{counted(len(ranked), 'cell')} in all, of {listed(list(ranked['strategy'].unique()))}"
            ": leave one run out, or give its strategies other names."
        )
    # Every run recomputes the references, and they decide no rank.
    return [
        f"The runs differ on {counted(count, 'cell')} of the reference {name}; the first are kept."
        for name, count in conflicts["strategy"].value_counts().items()
    ]
