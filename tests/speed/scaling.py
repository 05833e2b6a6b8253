"""Every strategy, learner and command on a small table, and on ten times its rows or columns.

`python tests/speed/scaling.py [NAME...]` also writes the strategies' and learners' times to
`bench/engine/timings.yaml`, from which a run's time is estimated. Do so after a change of speed.
"""

import contextlib
import io
import sys
import time

import numpy as np
import pandas as pd
import yaml
from measuring import show

import missmark
from missmark import learners, strategies
from missmark.api.fit import fit
from missmark.api.predict import predict
from missmark.cli.main import app
from missmark.data.sources import Loading
from missmark.data.trials.trial import Trial
from missmark.engine import timings
from missmark.engine.plan import plan
from missmark.engine.randomness import steady_environment
from missmark.engine.scheduler import ScheduledFit, Scheduler
from missmark.engine.timings import CLASSES, COLUMNS, ROWS, STACK, UNITS
from missmark.engine.tuning import fit_cell
from missmark.engine.workers import steady_arithmetic
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve

SHAPES = {
    "small": (ROWS, COLUMNS, 0),
    "long": (10 * ROWS, COLUMNS, 0),
    "wide": (ROWS, 10 * COLUMNS, 0),
    "classes": (ROWS, COLUMNS, CLASSES),
    "stack": (ROWS, COLUMNS, 0),
}
LEARNERS = {"mlp": learners.MLP, **learners.BUILT_IN}
NOT_TIMED = {"bayes", "tabicl", "tabpfn"}
"""These need a simulation, or weights from the network."""


def table(rows, columns, classes=0):
    """Columns that share a few factors, and a target that is not linear in them."""
    rng = np.random.default_rng(0)
    factors = rng.normal(size=(rows, 4))
    x = factors @ rng.normal(size=(4, columns)) + rng.normal(size=(rows, columns))
    y = np.tanh(factors[:, 0]) + factors[:, 1] * factors[:, 2] / 2 + rng.normal(size=rows) / 4
    labels = pd.qcut(y, classes, labels=False).astype(str) if classes else y
    return pd.DataFrame(x).add_prefix("x").assign(y=labels)


def entries():
    """Each name's entry in a suite. An imputer is followed by `linear`, and a learner follows
    `zero`, which both take next to no time. `miwae` comes first, and so pays for the shared fit."""
    found = {}
    for name in sorted(strategies.BUILT_IN, key=lambda name: (name != "miwae", name == "blend")):
        declaration = strategies.BUILT_IN[name]
        capacities = ["linear" if declaration.kind == "imputer" else UNITS]
        found[name] = {"use": name} | ({"capacities": capacities} if declaration.network else {})
    for name, declaration in LEARNERS.items():
        if not (declaration.needs_images or declaration.install_command):
            capacities = [UNITS if name == "mlp" else name]
            found[name] = {"use": "zero", "name": f"zero then {name}", "capacities": capacities}
    return {name: entry for name, entry in found.items() if name not in NOT_TIMED}


def applies(shape, name):
    declaration = strategies.BUILT_IN.get(name)
    if shape == "classes":
        return not declaration or not declaration.network
    if shape == "stack":
        trains = declaration and declaration.network and declaration.gives != "filled"
        return name in ("mlp", "miwae") or bool(trains)
    return True


def cpu_seconds(work, *arguments, **options):
    started = time.process_time()
    work(*arguments, **options)
    return time.process_time() - started


def time_entries(shape, named):
    """One scheduler runs them in turn, so that a shared fit is paid for once, as in a job."""
    source = {"frame": table(*SHAPES[shape]), "target": "y", "name": shape}
    suite = {
        "datasets": [source],
        "splits": STACK if shape == "stack" else 1,
        "masks": [{"mechanism": "mcar", "rate": 0.3}],
        "capacities": [UNITS],
        "strategies": list(named.values()),
        "references": [],
    }
    file, folder = find_suite(suite, {})
    (planned,) = plan(resolve(file, Loading(folder)))
    scheduler, mask = Scheduler(), planned.cells[0].mask
    views = [
        Trial(planned.dataset.sample(0, split), mask, planned.metric, split).masked
        for split in range(suite["splits"])
    ]

    async def fit_and_predict(cell):
        view = views[cell.split]
        predictor = await fit_cell(cell.config, cell.learner, view.problem)
        predictor.predict_validation(view.problem), predictor.predict(view.test_x)

    def run(cells):
        for task in scheduler.run([ScheduledFit(fit_and_predict(c), c.split) for c in cells]):
            if task.error:
                raise task.error

    for name, entry in named.items():
        cells = [
            cell
            for cell in planned.cells
            if cell.config.name == entry.get("name", name)
            and (not cell.learner or cell.capacity == str(entry["capacities"][0]))
        ]
        for each in (cells[0].config, cells[0].learner):
            _ = each and each.declaration.cls  # imports are not timed
        with steady_environment():
            yield name, cpu_seconds(run, cells)


def time_methods(names=()):
    named = {name: entry for name, entry in entries().items() if name in (names or [name])}
    dict(time_entries("small", {"mlp": entries()["mlp"]}))  # torch's first step is slow
    seconds = {name: {} for name in named}
    for shape in SHAPES:
        chosen = {name: entry for name, entry in named.items() if applies(shape, name)}
        for name, taken in time_entries(shape, chosen) if chosen else ():
            seconds[name][shape] = float(f"{taken:.2g}")
            print(f"{shape}, {name}: {taken:.2g} s", file=sys.stderr)
    show(
        f"CPU seconds a trial on {ROWS} rows by {COLUMNS} columns; on ten times the rows or "
        f"columns; with {CLASSES} classes; and for {STACK} trials together",
        pd.DataFrame(seconds).T,
    )
    return seconds


def report_quietly(run, site):
    with contextlib.redirect_stdout(io.StringIO()):
        app(["report", str(run), "--out", str(site)], standalone_mode=False)


def time_commands(folder, frame):
    """With cheap strategies, so that the time is the commands' own."""
    file, out, model = folder / "table.csv", folder / "run", folder / "model.joblib"
    x = frame.drop(columns="y")
    x = x.mask(np.random.default_rng(0).random(x.shape) < 0.3)
    x.assign(y=frame["y"]).to_csv(file, index=False)
    options = {"only": ["zero", "mice"], "capacities": ["linear"], "splits": 3}
    imputer, regressor = missmark.make_imputer("zero"), missmark.make_regressor("constant-ols")
    return {
        "run": cpu_seconds(
            missmark.run, file, target="y", out=out, workers=0, quiet=True, **options
        ),
        "report": cpu_seconds(report_quietly, out, folder / "site"),
        "fit": cpu_seconds(fit, out, model, None, (), Loading(folder)),
        "predict": cpu_seconds(predict, model, file, folder / "scored.csv"),
        "imputer.fit": cpu_seconds(imputer.fit, x),
        "imputer.transform": cpu_seconds(imputer.transform, x),
        "regressor.fit": cpu_seconds(regressor.fit, x, frame["y"]),
        "regressor.predict": cpu_seconds(regressor.predict, x),
    }


def main(folder):
    time_methods()
    seconds = {}
    for number, shape in enumerate(("small", "small", "long", "wide")):  # the first imports
        (own := folder / str(number)).mkdir()
        rows, columns, _ = SHAPES[shape]
        seconds[shape] = time_commands(own, table(10 * rows, columns))
    show(f"CPU seconds on {10 * ROWS} rows by {COLUMNS} columns, and on ten times either", seconds)


if __name__ == "__main__":
    steady_arithmetic()
    measured = yaml.safe_load(timings.FILE.read_text())
    for name, seconds in time_methods(sys.argv[1:]).items():
        measured[timings.class_name((LEARNERS | strategies.BUILT_IN)[name])] = seconds
    heading = "# CPU seconds, as written by tests/speed/scaling.py. timings.py explains them.\n"
    lines = yaml.safe_dump(measured, default_flow_style=None, sort_keys=False, width=100)
    timings.FILE.write_text(heading + lines)
