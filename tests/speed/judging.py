"""`remask` and `blend` against the published methods, on tables that played no part in tuning.

    python tests/speed/judging.py FOLDER [ROUNDS]

In a round, every judging table gets one more trial: a complete one under the next mechanism, and
one with holes of its own on the next split. Three rounds give each table every mechanism. The
tuning tables are run once too, only to see that no new method fails there. It resumes.
"""

import sys
from pathlib import Path

import pandas as pd

import missmark
from missmark.data.catalogue import listings
from missmark.leaderboard.board import rank
from missmark.leaderboard.cells import prepare
from missmark.leaderboard.selection import merged, read_suites
from missmark.suite.finding import find_suite
from missmark.suites import CORE_STRATEGIES

TUNING = [entry["catalogue"] for entry in find_suite("arena", {})[0].datasets if "tuning" in entry]
MECHANISMS = ("mcar", "mar-logistic", "self-mask-probit")
NEW = [
    *("lightgbm", "xgboost", "catboost", "forest", "tabm"),
    *("knn", "soft-impute", "mice-pmm", "masked-autoencoder", "complete-case"),
]
PUBLISHED = [*CORE_STRATEGIES, "supmiwae+mask", "zero+mask", "missforest+mask+boosting", *NEW]
OURS = ["remask", "blend"]
ROWS = 1000


def run(folder, tables, strategies, mechanism, splits, workers):
    mask = {"mechanism": mechanism} | ({} if mechanism == "none" else {"rate": 0.3})
    suite = {
        "name": "judging",
        "datasets": [{"catalogue": name, "max_rows": ROWS} for name in tables],
        "masks": [mask],
        "capacities": [50],
        "strategies": strategies,
        "references": ["constant"],
        "splits": splits,
    }
    results = missmark.run(suite, out=folder, workers=workers, device="cpu", quiet=True)
    print(folder.name, results["status"].value_counts().to_dict(), flush=True)
    return folder


def run_rounds(root, tables, strategies, rounds, workers):
    complete = [name for name in tables if not listings()[name].missing]
    native = [name for name in tables if name not in complete]
    folders = []
    for number, mechanism in enumerate(MECHANISMS):
        due = [name for place, name in enumerate(complete) if (number - place) % 3 < rounds]
        folders.append(run(root / mechanism, due, strategies, mechanism, 1, workers))
    return [*folders, run(root / "own", native, strategies, "none", rounds, workers)]


def report(folders):
    ((joined,), _) = merged(read_suites(folders))
    cells = prepare(joined.results, joined.manifests).query("headline")
    whole, single = rank(cells), rank(cells[cells["entry"] != "blend"])
    errors = cells.pivot_table("error", "dataset", "entry")
    table = pd.DataFrame(
        {
            "elo": single.table["elo"],
            "may be best": single.table["tied_on_new_tables"],
            "remask wins": whole.wins.loc["remask"],
            "blend wins": whole.wins.loc["blend"],
            "remask's error": errors.rdiv(errors["remask"], axis=0).median() - 1,
            "blend's error": errors.rdiv(errors["blend"], axis=0).median() - 1,
            "seconds": whole.table["seconds"],
        }
    ).loc[whole.entries("ranked").index]
    print(f"{whole.trials} trials on {whole.datasets} tables; errors are on the median table")
    print(table.to_string(float_format="{:.3f}".format))
    by_mechanism = {name: rank(rows).table["win_rate"] for name, rows in cells.groupby("mechanism")}
    print(pd.DataFrame(by_mechanism).loc[table.index[:8]].to_string(float_format="{:.2f}".format))


def main(root, rounds=3, workers=None):
    real = [name for name, listing in listings().items() if not listing.bundled]
    judging = [name for name in real if name not in TUNING]
    report(run_rounds(root / "judging", judging, [*PUBLISHED, *OURS], rounds, workers))
    run_rounds(root / "tuning", TUNING, [*NEW, *OURS], 1, workers)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
