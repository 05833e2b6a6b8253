"""The estimates of time, and the jobs that they cut. Nothing here is timed."""

from collections import Counter

import pytest
from problems import suite, table

from missmark import learners, strategies
from missmark.data.sources import Loading
from missmark.engine.costs import Costs
from missmark.engine.forecast import START_SECONDS, forecast_seconds
from missmark.engine.jobs import make_jobs
from missmark.engine.plan import plan
from missmark.engine.timings import CLASSES, COLUMNS, ROWS, Shape, Timing, timing_of
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve

IMPUTERS = ["zero", "mice", "missforest", "miwae"]
OTHERS = ["supmiwae", "learnable", "permutation-invariant", "neumiss", "gradient-boosting"]


def plans_of(names, rows=1000, **changes):
    file, folder = find_suite(suite(names, table(rows), **changes), {})
    return plan(resolve(file, Loading(folder)))


def shape(rows=1, columns=1, classes=0):
    return Shape(rows * ROWS, columns * COLUMNS, columns * COLUMNS, classes)


def test_an_estimate_passes_through_the_measured_times():
    timing = Timing("any", small=2, long=11, wide=15, classes=6)
    shapes = shape(), shape(rows=10), shape(columns=10), shape(classes=CLASSES)
    assert list(map(timing.seconds, shapes)) == pytest.approx([2, 11, 15, 6])


def test_a_fixed_cost_and_one_for_each_cell_extrapolate_exactly():
    timing = Timing("any", small=9 + 1, long=9 + 10, wide=9 + 10)
    assert timing.seconds(shape(rows=20, columns=25)) == pytest.approx(9 + 500)


def test_every_built_in_for_tables_has_been_timed():
    built_in = {**strategies.BUILT_IN, **learners.BUILT_IN, "mlp": learners.MLP}
    untimed = {name for name, declaration in built_in.items() if not timing_of(declaration)}
    assert untimed == {"bayes", "cnn4", "cnn8", "tabicl", "tabpfn"}


def test_a_fit_that_cells_share_is_counted_once():
    def seconds(*names):
        (planned,) = plans_of(list(names), splits=1)
        return Costs(planned).seconds([planned.cells])

    assert seconds("missforest", "missforest+mask") < 1.1 * seconds("missforest")
    assert seconds("miwae", "supmiwae") < 1.1 * seconds("supmiwae")
    assert seconds("supmiwae") > seconds("miwae")


def test_a_grid_on_two_workers_keeps_both_busy_with_large_stacks():
    plans = plans_of(IMPUTERS + OTHERS, splits=20, capacities=[4, 16, 50])
    jobs = make_jobs(plans, bool, 0, None, 2)
    loads = [0.0, 0.0]
    for job in jobs:
        loads[loads.index(min(loads))] += job.seconds
    assert max(loads) < 1.15 * min(loads)
    of_imputers = [job for job in jobs if any(cell.config.name == "zero" for cell in job.cells)]
    assert len(of_imputers) == 2
    for job in of_imputers:
        counts = Counter(cell.config.name for cell in job.cells)
        assert counts == dict.fromkeys([*IMPUTERS, "supmiwae"], 30)
        assert job.cells[0].config.declaration.group == "miwae"


def test_a_single_trial_keeps_its_imputers_apart_so_that_workers_can_share_them():
    plans = plans_of(["zero", "missforest", "miwae"], splits=1, capacities=[16])
    assert len(make_jobs(plans, bool, 0, None, 2)) == 3


def test_finished_cells_correct_the_forecast_of_their_own_entry():
    plans = plans_of(["missforest", "remask"], splits=20)
    costs, first = Costs(plans[0]), [cell for cell in plans[0].cells if cell.split < 10]
    slowing = {"missforest": 10, "remask": 1}
    taken = {cell.key: slowing[cell.config.name] * costs.seconds([[cell]]) for cell in first}
    for name, factor in slowing.items():
        left = {c for c in plans[0].cells if c.config.name == name and c.key not in taken}
        jobs = make_jobs(plans, left.__contains__, 0, None, 1)
        before, after = (forecast_seconds(jobs, plans, t, 1) - START_SECONDS for t in ({}, taken))
        assert after / before == pytest.approx(factor, rel=0.1)
