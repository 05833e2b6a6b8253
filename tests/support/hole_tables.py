"""Simulated tables whose holes are known to say something, or nothing.

`python tests/support/hole_tables.py [TABLES]` prints the figures of docs/diagnosis.md.
"""

import sys

import numpy as np

from missmark.data.diagnosis.holes import diagnose_holes
from missmark.data.table import Column, Sample

COLUMNS = 8
HOLED = [4, 5, 6, 7]
PLANTED = "x4"
TARGETS = ("linear", "nonlinear", "two classes", "rare class", "four classes")


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


def chances(kind, x, groups, rng):
    """Of a hole in each of the last four columns."""
    if kind == "mar":
        logits = [x[:, 0] + x[:, 1], 1.5 * np.abs(x[:, 1]) - 1, x[:, 0] * x[:, 1], 2 * x[:, 2]]
        return sigmoid(np.column_stack(logits) - 1)
    if kind == "mar together":
        return sigmoid(2 * x[:, [0]] - 1)
    if kind == "mcar in groups":
        return rng.beta(0.3, 0.7, (len(x), 4))[groups]
    rates = np.tile([0.3, 0.5, 0.1, 0.02], (len(x), 1))
    if kind == "self-masking":
        rates[:, 0] = sigmoid(2 * x[:, 4] - 1.4)
    return rates


def simulate(kind, target, seed, rows=1000):
    """A sample, and its groups. A planted hole adds 0.5 noise sds, or 1.2 to the log odds."""
    rng = np.random.default_rng([seed, TARGETS.index(target)])
    groups = np.arange(rows) // (10 if "groups" in kind else 1)
    x = (rng.normal(size=(rows, COLUMNS)) + rng.normal(size=(rows, 1))[groups]) / np.sqrt(2)
    holes = rng.random((rows, 1 if "together" in kind else 4)) < chances(kind, x, groups, rng)
    signal = (x[:, 0] + x[:, 1] - x[:, 2] + x[:, 5]) / 2 + x[:, 4]
    if target == "nonlinear":
        signal = x[:, 0] * x[:, 1] + np.abs(x[:, 1]) + np.sin(2 * x[:, 2]) + x[:, 5] ** 2 / 2
        signal += x[:, 4]
    if "groups" in kind:
        signal += rng.normal(size=rows)[groups]
    planted = holes[:, 0] * (kind == "planted")
    if "class" in target:
        cuts = {"two classes": [0], "rare class": [4], "four classes": [-1.5, 0, 1.5]}[target]
        y = np.digitize(signal + 1.2 * planted + rng.logistic(size=rows), cuts)
        classes = tuple("abcd"[: len(cuts) + 1])
    else:
        y, classes = signal + 0.5 * planted + rng.normal(size=rows), ()
    x[:, HOLED] = np.where(holes, np.nan, x[:, HOLED])
    return sample_of(x, y, classes), groups


def sample_of(x, y, classes=(), columns=None, weights=None):
    columns = columns or tuple(Column(f"x{j}") for j in range(x.shape[1]))
    return Sample(x, y, columns, classes, *np.array_split(np.arange(len(y)), 3), weights=weights)


def rates(kind, target, tables, rows=1000):
    """The shares of tables with each finding."""
    found = []
    for seed in range(tables):
        records = diagnose_holes(*simulate(kind, target, seed, rows), seed=0)
        informative = {r["column"] for r in records if r.get("informative")}
        depends = {r["column"] for r in records if r.get("depends_on_others")}
        either = informative | depends
        found.append([PLANTED in informative, bool(informative), bool(depends), bool(either)])
    return dict(
        zip(("planted", "informative", "depends", "either"), np.mean(found, 0), strict=True)
    )


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 200
    kinds = "planted", "self-masking", "mcar", "mcar together", "mcar in groups"
    for kind in (*kinds, "mar", "mar together"):
        for target in TARGETS:
            shares = rates(kind, target, tables).items()
            print(f"{kind:15} {target:13}", *(f"{name} {s:6.1%}" for name, s in shares), flush=True)
