"""The calls to the `openml` and `ucimlrepo` clients. They run in the child process alone."""

import importlib
import logging
import os
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from missmark.core.errors import InputError
from missmark.data.formats.files import read_arff, read_parquet
from missmark.data.remote.cache import Entry, write_entry
from missmark.data.splits import Role

REPLY_SECONDS = 60
ATTEMPTS = 2

Request = Callable[[str, Any, Path], Entry]
"""From a server's address, an id and a scratch folder to what is worth keeping."""


class Unreachable(Exception):
    """The server is not there, as opposed to refusing one request."""


def prepare(service: str, scratch: str) -> None:
    """Import a client ahead of the time limit, without it creating folders in the user's home."""
    logging.disable(logging.CRITICAL)
    socket.setdefaulttimeout(REPLY_SECONDS)
    os.environ.update(OPENML_CACHE_DIR=scratch, XDG_CONFIG_HOME=scratch)
    importlib.import_module("openml" if service == "OpenML" else "ucimlrepo")


def download(request: Request, address: str, id: int | str, scratch: Path, path: Path) -> None:
    try:
        entry = request(address, id, scratch)
    except InputError:
        raise
    except Exception as error:  # the clients meet an odd reply with errors of any kind
        raise _explained(error, address) from None
    try:
        write_entry(path, entry)
    except OSError as error:
        raise InputError(f"cannot write the cache ({error}); set MISSMARK_CACHE") from None


def _explained(error: Exception, address: str) -> Exception:
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if status := getattr(error.__context__, "status", None):  # ucimlrepo hides the HTTP error
        return InputError(f"{address} answered with HTTP error {status}; check the id")
    if kinds & {"ConnectionError", "TimeoutError"}:
        return Unreachable(f"cannot reach {address}")
    if "OpenMLHashException" in kinds:
        return InputError("the download does not match its checksum; try again later")
    if kinds & {"OpenMLServerException", "OpenMLPrivateDatasetError", "DatasetNotFoundError"}:
        reason = str(getattr(error, "message", error)).removesuffix(" - None")
        return InputError(f"{address} says: {reason:.160}; check the id")
    return InputError(
        f"{address} sent an error page or a reply that cannot be read "
        f"({type(error).__name__}); try again later"
    )


def _openml(address: str, scratch: Path) -> Any:
    import openml

    openml.config.server = f"{address}/api/v1/xml"
    openml.config.set_root_cache_directory(scratch)  # its own cache holds pickles
    openml.config.set_retry_policy("human", ATTEMPTS)
    return openml


def suite(address: str, id: int | str, scratch: Path) -> Entry:
    return Entry({"tasks": _openml(address, scratch).study.get_suite(id).tasks or []})


def task(address: str, id: int, scratch: Path) -> Entry:
    found = _openml(address, scratch).tasks.get_task(id)
    kinds = {"SUPERVISED_CLASSIFICATION": "classification", "SUPERVISED_REGRESSION": "regression"}
    kind = kinds.get(found.task_type_id.name)
    target = found.target_name if kind else None
    return Entry({"dataset": found.dataset_id, "task": kind, "target": target})


def splits(address: str, id: int, scratch: Path) -> Entry:
    given = _openml(address, scratch).tasks.get_task(id).download_split()
    parts = [given.get(r, fold) for r in range(given.repeats) for fold in range(given.folds)]
    roles = np.zeros((1 + max(np.concatenate(part).max() for part in parts), len(parts)), np.int8)
    for number, (train, test) in enumerate(parts):
        roles[train, number] = Role.TRAIN
        roles[test, number] = Role.TEST
    return Entry({}, pd.DataFrame(roles).rename(columns=str))


def description(address: str, id: int, scratch: Path) -> Entry:
    found = _openml(address, scratch).datasets.get_dataset(id)
    creators = [found.creator] if isinstance(found.creator, str) else found.creator or []
    unwanted = {
        name.strip(' "'): "OpenML says to ignore it"
        for names in found.ignore_attribute or []
        for name in names.split(",")
    }
    if found.row_id_attribute:
        unwanted[found.row_id_attribute] = "an identifier"
    targets = (found.default_target_attribute or "").split(",")
    credit = [", ".join(creators), found.licence and f"licence: {found.licence}"]
    return Entry(
        {
            "name": found.name,
            "credit": "; ".join(filter(None, credit)),
            "targets": [name.strip() for name in targets if name],
            "unwanted": unwanted,
        }
    )


def cells(address: str, id: int, scratch: Path) -> Entry:
    found = _openml(address, scratch).datasets.get_dataset(id, download_data=True)
    # Our own readers, as the client's cannot read sparse ARFF with nominal columns.
    if found.parquet_file:
        return Entry({}, read_parquet(Path(found.parquet_file)))
    return Entry({}, read_arff(Path(found.data_file)))


def uci(address: str, id: int, scratch: Path) -> Entry:
    from ucimlrepo import fetch

    fetch.API_BASE_URL = f"{address}/api/dataset"
    # With pandas' defaults, the client would turn levels such as `None` into holes.
    with patch.object(pd, "read_csv", partial(pd.read_csv, dtype="str", na_filter=False)):
        found = fetch.fetch_ucirepo(id=id)
    variables = found.variables.to_dict("records")
    reasons = {"ID": "an identifier", "Other": "UCI does not list it as a feature"}
    about = {
        "name": found.metadata.name,
        "credit": ", ".join(found.metadata.creators or []),
        "targets": [v["name"] for v in variables if v["role"] == "Target"],
        "unwanted": {v["name"]: reasons[v["role"]] for v in variables if v["role"] in reasons},
        "categorical": [v["name"] for v in variables if v.get("type") == "Categorical"],
    }
    return Entry(about, found.data.original)
