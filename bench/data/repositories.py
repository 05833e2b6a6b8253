"""Data sets, tasks and suites on OpenML, and data sets at UCI."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from missmark.core.errors import InputError, Unavailable, about
from missmark.data.options import Names, Options, RowCap
from missmark.data.raw import Raw
from missmark.data.sources import Loading
from missmark.data.table import Table

if TYPE_CHECKING:
    from missmark.data.remote.server import Server

Id = Annotated[int, Field(gt=0)]
Alias = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$"), BeforeValidator(str)]
Splits = Literal["missmark", "task"]


def connect(service: str, loading: Loading) -> "Server":
    from missmark.data.remote.server import server_of

    return server_of(service, loading)


def _build(raw: Raw, options: Options) -> Table:
    from missmark.data.build import build_table

    return build_table(raw, options)


@dataclass(kw_only=True)
class OpenMLSource(Options):
    """An OpenML data set, by id."""

    openml: Id

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.remote.tables import openml_table

        with about(f"OpenML data set {self.openml}"):
            return [_build(openml_table(connect("OpenML", loading), self.openml), self)]


@dataclass(kw_only=True)
class TaskSource:
    """An OpenML task: its data set, its target and, with `splits: task`, its own splits."""

    openml_task: Id
    splits: Splits = "missmark"
    drop: Names = ()
    categorical: Names = ()
    numeric: Names = ()
    na: Names = ()
    name: str | None = None
    max_rows: RowCap = None

    def load(self, loading: Loading) -> list[Table]:
        with about(self.label):
            return [self.table(connect("OpenML", loading))]

    @property
    def label(self) -> str:
        return f"OpenML task {self.openml_task}"

    def table(self, server: "Server", max_features: int | None = None) -> Table:
        from missmark.data.remote import clients
        from missmark.data.remote.tables import openml_table, openml_width, task_roles

        task = server.get(clients.task, self.openml_task, self.label).about
        if task["task"] is None:
            raise InputError("it is neither a classification nor a regression task")
        if max_features:
            name, width = openml_width(server, task["dataset"], task["target"])
            if width > max_features:
                raise InputError(f"{name} has {width:,} features; max_features is {max_features}")
        raw = openml_table(server, task["dataset"])
        raw.source = f"{self.label}, data set {task['dataset']}"
        if self.splits == "task":
            raw.roles = task_roles(server, self.openml_task, len(raw.frame))
            raw.notes.append(f"the task's own {len(raw.roles)} splits")
        shared = {key: value for key, value in vars(self).items() if hasattr(Options, key)}
        return _build(raw, Options(target=task["target"], task=task["task"], **shared))


@dataclass(kw_only=True)
class SuiteSource:
    """Every task of an OpenML suite, by id or alias."""

    openml_suite: Alias
    splits: Splits = "missmark"
    max_rows: RowCap = None
    max_features: Id | None = None
    """Members that are described as wider are skipped, and never downloaded."""

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.remote import clients

        label, server = f"OpenML suite {self.openml_suite}", connect("OpenML", loading)
        with about(label):
            ids = server.get(clients.suite, self.openml_suite, label).about["tasks"]
        tables, skipped, unavailable = {}, {}, {}
        for number, id in enumerate(ids, 1):
            server.say = lambda line, n=number: loading.say(f"[{n}/{len(ids)}] {line}")  # type: ignore[misc]
            member = TaskSource(openml_task=id, splits=self.splits, max_rows=self.max_rows)
            try:
                tables[id] = member.table(server, self.max_features)
            except Unavailable as error:
                unavailable[member.label] = str(error)
            except InputError as error:
                skipped[member.label] = str(error)
        if not tables and not unavailable:
            first = next((f"; {name}: {why}" for name, why in skipped.items()), "")
            raise InputError(f"{label}: none of its {len(ids)} tasks can be used{first}")
        loading.skipped.update(skipped)
        loading.unavailable.update(unavailable)
        names = Counter(table.name for table in tables.values())
        return [
            table if names[table.name] == 1 else replace(table, name=f"{table.name}-{id}")
            for id, table in tables.items()
        ]


@dataclass(kw_only=True)
class UCISource(Options):
    """A data set of the UCI Machine Learning Repository, by id."""

    uci: Id

    def load(self, loading: Loading) -> list[Table]:
        from missmark.data.remote.tables import uci_table

        with about(f"UCI data set {self.uci}"):
            return [_build(uci_table(connect("UCI", loading), self.uci), self)]
