"""The calls to `openml`, `ucimlrepo` and `pooch`. They run in the child process alone."""

import importlib
import logging
import os
import re
import socket
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

from missmark.core.errors import InputError, Unavailable
from missmark.data.formats.files import read_file
from missmark.data.remote.cache import Entry, write_entry
from missmark.data.remote.failures import Passing, explained
from missmark.data.splits import Role

REPLY_SECONDS = 60
CHUNK_BYTES = 2**16

Fetcher = Callable[[str, Any, Path], Entry]
"""From a server's address, an id and a scratch folder to what is worth keeping."""


def prepare(client: str, scratch: str) -> None:
    """Import a client ahead of the time limit, without it creating folders in the user's home."""
    logging.disable(logging.CRITICAL)
    socket.setdefaulttimeout(REPLY_SECONDS)
    # The OpenML client would fetch Parquet over plain HTTP, with no checksum.
    os.environ.update(OPENML_CACHE_DIR=scratch, XDG_CONFIG_HOME=scratch, OPENML_SKIP_PARQUET="true")
    importlib.import_module(client)


def call(address: str, save: Callable[..., None], *arguments: Any) -> None:
    try:
        save(*arguments)
    except (InputError, Passing):
        raise
    except Exception as error:  # the clients meet an odd reply with errors of any kind
        raise explained(error, address) from None


def save_entry(fetcher: Fetcher, address: str, id: int | str, scratch: Path, path: Path) -> None:
    write_entry(path, fetcher(address, id, scratch))


def save_file(url: str, sha256: str, scratch: Path, path: Path) -> None:
    import pooch

    file = _retrieve(url, scratch / path.name)
    if (found := pooch.file_hash(str(file))) != sha256:
        raise InputError(
            f"the file's SHA-256 is {found}, not {sha256}; it has changed, or sha256 is wrong"
        )
    file.replace(path)


def _retrieve(url: str, path: Path) -> Path:
    """Callers check the bytes, since only they know whether a mismatch may pass."""
    import pooch

    downloader = pooch.HTTPDownloader(timeout=REPLY_SECONDS, chunk_size=CHUNK_BYTES)
    return Path(pooch.retrieve(url, None, path.name, path.parent, downloader=downloader))


def secured(url: str, address: str) -> str:
    """Older descriptions give plain HTTP addresses, which a server reached by HTTPS never needs."""
    return re.sub("^http://", "https://", url) if address.startswith("https://") else url


def _openml(address: str, scratch: Path) -> Any:
    import openml

    openml.config.server = f"{address}/api/v1/xml"
    openml.config.set_root_cache_directory(scratch)  # its own cache holds pickles
    openml.config.set_retry_policy("human", 1)  # `Server` does the retrying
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
    found = _openml(address, scratch).tasks.get_task(id)
    procedure = found.estimation_procedure
    procedure["data_splits_url"] = secured(procedure["data_splits_url"], address)
    given = found.download_split()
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


def column_names(address: str, id: int, scratch: Path) -> Entry:
    found = _openml(address, scratch).datasets.get_dataset(id, download_features_meta_data=True)
    return Entry({"names": [feature.name for feature in found.features.values()]})


def cells(address: str, id: int, scratch: Path) -> Entry:
    """From ARFF, the one format for which OpenML gives a checksum.

    The client is not used for it: it checks the sum on decoded text, which fails for some
    encodings, and it cannot read sparse ARFF with nominal columns.
    """
    import pooch

    found = _openml(address, scratch).datasets.get_dataset(id)
    try:
        file = _retrieve(secured(found.url, address), scratch / "cells.arff")
    except Exception as error:
        failure = explained(error, address)
        # The address is OpenML's own, so even a refusal is no fault of the user's.
        raise failure if isinstance(failure, Passing) else Unavailable(failure) from None
    if found.md5_checksum and pooch.file_hash(str(file), "md5") != found.md5_checksum.lower():
        raise Passing(f"the download from {address} does not match its checksum")
    return Entry({}, read_file(file).frame)


def rdatasets(address: str, id: str, scratch: Path) -> Entry:
    """The site gives no checksums, so it serves only the catalogue, which checks the cells."""
    file = _retrieve(f"{address}/csv/{id}.csv", scratch / "cells.csv")
    if file.read_bytes().lstrip().startswith(b"<"):
        raise Passing(f"{address} sent an error page")
    return Entry({}, pd.read_csv(file, dtype="str", na_filter=False))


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
