import gc
import warnings
from itertools import islice

import pytest
from problems import suite

from missmark.data.sources import Loading
from missmark.engine.execute import run_job
from missmark.engine.jobs import make_jobs
from missmark.engine.plan import plan
from missmark.suite.finding import find_suite
from missmark.suite.suite import resolve


@pytest.mark.parametrize("events", [1, 3])
def test_a_job_that_is_stopped_midway_warns_of_no_fit_that_never_began(events):
    """As on a full disk. A time-out makes the job report before each step of each fit."""
    tuned = {"use": "pattern-ols", "tune": {"degree": [0, 1, 2]}}
    file, folder = find_suite(suite([tuned], splits=2, timeout=60, references=[]), {})
    resolved = resolve(file, Loading(folder))
    job = make_jobs(plan(resolved), bool, 0, 60, 1, "cpu")[0]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        running = run_job(job, resolved.datasets[0])
        assert len(list(islice(running, events))) == events
        running.close()
        gc.collect()
    assert not [each for each in caught if "never awaited" in str(each.message)]
