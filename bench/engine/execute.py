"""Run one job. The same code serves a Ray worker and `--workers 0`."""

import json
import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache
from typing import Any

from missmark.core.errors import Unsupported, own_traceback
from missmark.core.prediction import BrokenContract, checked_point
from missmark.core.problem import Predictor, Problem
from missmark.core.requests import Transform
from missmark.data.table import Dataset
from missmark.data.trials.trial import Trial, View, split_seed
from missmark.engine import scoring
from missmark.engine.events import Event, Finished
from missmark.engine.jobs import Job
from missmark.engine.outage_queue import OutageQueue, Scored
from missmark.engine.pictures import is_plane, pictures
from missmark.engine.plan import Cell
from missmark.engine.provenance import environment
from missmark.engine.randomness import steady_environment
from missmark.engine.scheduler import Account, Busy, OutOfTime, ScheduledFit, Scheduler
from missmark.engine.tuning import fit_cell
from missmark.store.columns import timed_out
from missmark.store.predictions import packed


def run_job(job: Job, dataset: Dataset) -> Iterator[Event]:
    with steady_environment(), ExitStack() as cleanup:
        yield from _Running(job, dataset).events(cleanup)


class _Running:
    def __init__(self, job: Job, dataset: Dataset) -> None:
        self._job = job
        self._views: dict[object, View] = {}
        self._predicts_again: set[object] = set()
        self._held_out, self._sent = cache(scoring.held_out_rows), set[Trial]()
        self._outages = OutageQueue(job.outages)
        sample = cache(lambda split: dataset.sample(job.seed, split))
        self._trial = cache(
            lambda split, mask: Trial(
                sample(split), mask, job.metric, split_seed(dataset, job.seed, split)
            )
        )

    def events(self, cleanup: ExitStack) -> Iterator[Event]:
        tasks = {}
        for declaration in self._job.declarations():
            declaration.cls  # noqa: B018  (imports a built-in before any clock starts)
        for cell in self._job.cells:
            try:
                trial = self._trial(cell.split, cell.mask)
            except Exception as error:
                yield Finished(cell.key, _failure(error, self._job))
                continue
            unmasked = cell.config.declaration.reference == "unmasked"
            view, account = trial.unmasked if unmasked else trial.masked, Account()
            drawn = bool(trial.sample.image) or (cell.split == 0 and is_plane(trial))
            self._views[view.problem.train] = view
            if drawn or self._outages.covers(cell):
                self._predicts_again.add(view.problem.train)
            self._outages.expect(cell, trial)
            task = ScheduledFit(
                self._fit_and_predict(cell, trial, view, account), trial.seed, account
            )
            cleanup.callback(task.fit.close)  # if the run stops first, Python would warn of it
            tasks[task] = cell, trial, view
        scheduler = Scheduler(self._job.timeout, self._on_shared)
        cleanup.callback(scheduler.close)
        for event in scheduler.run(list(tasks)):
            if isinstance(event, Busy):
                yield event.seconds
                continue
            if self._job.timeout:
                yield math.inf  # scoring is the harness's own work
            cell, trial, view = tasks.pop(event)
            complete = self._outages.add(self._scored(event, cell, trial, view), trial)
            yield from (self._finished(scored, trial) for scored in complete)
            event.value = None

    def _finished(self, scored: Scored, trial: Trial) -> Finished:
        cell, result, predictions = scored.cell, trial.facts | scored.result, scored.predictions
        if not (predictions and self._job.predictions):
            return Finished(cell.key, result)
        held_out = None if trial in self._sent else self._held_out(trial)
        self._sent.add(trial)
        return Finished(cell.key, result, cell.trial_key, predictions, held_out)

    def _on_shared(self, problem: Problem, result: object) -> None:
        view = self._views.get(problem.train)  # a learner has other rows
        if not (view and isinstance(result, Transform)):
            return
        if problem.train in self._predicts_again:
            result.remember(view.test_x)
            self._outages.share(problem.train, result)
        else:
            result.settle(view.test_x)

    async def _fit_and_predict(self, cell: Cell, trial: Trial, view: View, account: Account) -> Any:
        problem = trial.oracle() if cell.config.declaration.reference == "bayes" else view.problem
        problem = replace(problem, device=self._job.device)
        predictor = await fit_cell(cell.config, cell.learner, problem)
        validation = predictor.predict_validation(problem)
        started = time.perf_counter()
        test = predictor.predict(view.test_x)
        seconds = time.perf_counter() - started
        account.fit_seconds -= seconds  # the scheduler books all of this call as fitting
        account.predict_seconds += seconds
        predictions = packed(
            checked_point(validation, len(problem.validation.y), problem.n_classes),
            checked_point(test, len(view.test_x), problem.n_classes),
        )
        return predictor, predictions, test, predictor.impute(view.test_x)

    def _scored(self, task: ScheduledFit, cell: Cell, trial: Trial, view: View) -> Scored:
        accounts = task.account.with_shared()
        cost = {
            "fit_seconds": sum(account.fit_seconds for account in accounts),
            "predict_seconds": sum(account.predict_seconds for account in accounts),
        }
        if task.error:
            return Scored(cell, cost | _failure(task.error, self._job))
        (predictor, predictions, test, imputed), held_out = task.value, self._held_out(trial)
        row: dict[str, Any]
        try:
            row = _about(predictor, view) | held_out.scores(predictions, trial.metric)
            row |= scoring.jackknife_scores(trial, held_out, predictions)
            row |= scoring.density_scores(held_out, view, test)
            row |= scoring.excess_risk(trial, view, test)
            row |= scoring.imputation_scores(trial, view, imputed)
            row |= scoring.unmasked_scores(trial, predictor)
        except Exception as error:
            return Scored(cell, cost | _failure(error, self._job))
        if cell.config.declaration.reference == "bayes":
            del row["val_score"]  # it is the best for the test rows' mechanism
        if cell.split == 0:
            with suppress(Exception):  # a strategy that cannot be drawn keeps its scores
                row["pictures"] = pictures(trial, view, predictor)
        row["longest_seconds"] = max(account.seconds for account in accounts)
        row["environment"] = environment(self._job.device)
        return Scored(cell, {"status": "ok", **cost, **row}, predictions, predictor)


def _about(predictor: Predictor, view: View) -> dict[str, Any]:
    history, count = predictor.history, predictor.n_parameters
    effective = predictor.effective_samples(view.test_x)
    return {
        "n_parameters": None if count is None else int(count),
        "steps": int(history.steps[-1]) if history else None,
        "hit_step_limit": bool(history and history.hit_step_limit),
        "chosen": json.dumps(predictor.chosen, default=repr) if predictor.chosen else "",
        "effective_samples": None if effective is None else float(effective),
    }


def _failure(error: BaseException, job: Job) -> dict[str, Any]:
    if isinstance(error, Unsupported):
        return {"status": "skipped", "message": str(error)}
    if isinstance(error, OutOfTime):
        return timed_out(job.timeout)
    if isinstance(error, BrokenContract):
        return {"status": "failed", "message": str(error)}
    message = f"{type(error).__name__}: {str(error).strip():.300}".splitlines()[0]
    return {"status": "failed", "message": message, "traceback": own_traceback(error)}
