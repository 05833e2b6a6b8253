"""Read a run folder, a merged folder or a whole site."""

import gzip
import json
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import TypeAdapter, ValidationError

from missmark.core.errors import InputError, unknown
from missmark.leaderboard import published
from missmark.leaderboard.cells import Manifest
from missmark.leaderboard.merging import shapes
from missmark.store.columns import CELL, FORMAT_VERSION
from missmark.store.files import read_results, write_atomically, write_results
from missmark.store.folder import MANIFEST, PICTURES, RESULTS, plain_or_gzipped

REPORT_RECORD = "report.json"


@dataclass(frozen=True)
class Run:
    folder: Path
    results: pd.DataFrame
    manifests: list[Manifest]  # several if the folder is itself a merge
    pictures: list[dict[str, Any]]

    @property
    def name(self) -> str:
        return str(self.manifests[0]["name"])


def read_runs(folder: Path) -> list[Run]:
    """The folder's run, or one for each suite of a site or of the published results."""
    if _is_published(folder):
        return _published("/".join(folder.parts[1:]))
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder; give the folder of a run")
    if _is_site(folder):
        suites = sorted(path.parent for path in folder.glob(f"*/{MANIFEST}"))
        return [read_run(suite) for suite in suites or [folder]]
    return [read_run(folder)]


def holds_several(folder: Path) -> bool:
    """Whether it names suites within a site or the published results, and not one run's folder."""
    return _is_published(folder) or _is_site(folder)


def _is_published(folder: Path) -> bool:
    return folder.parts[:1] == (published.NAME,) and not folder.exists()


def _is_site(folder: Path) -> bool:
    return (folder / REPORT_RECORD).is_file() and not plain_or_gzipped(folder / MANIFEST)


def _published(suite: str) -> list[Run]:
    if suite and suite not in published.suites():
        raise unknown("published suite", suite, published.suites())
    return [
        replace(read_run(published.FOLDER / name), folder=Path(published.NAME, name))
        for name in ([suite] if suite else published.suites())
    ]


def read_run(folder: Path) -> Run:
    manifest_file, results_file = (
        plain_or_gzipped(folder / MANIFEST),
        plain_or_gzipped(folder / RESULTS),
    )
    if not (manifest_file and results_file):
        lacking = RESULTS if manifest_file else MANIFEST
        raise InputError(f"{folder} is not a run: it has no {lacking}")
    manifest = _read_json(manifest_file, shapes.ManifestFile)
    manifests = manifest.get("runs") or [manifest]
    results = read_results(results_file)
    if len(protocols := {*results["protocol"], *(m["protocol"] for m in manifests)}) > 1:
        raise InputError(f"{folder} mixes protocols {' and '.join(map(str, sorted(protocols)))}")
    if len(repeated := results[results.duplicated(CELL)]):
        raise InputError(f"{results_file} has two rows for {describe(repeated.iloc[0])}")
    pictures_file = plain_or_gzipped(folder / PICTURES)
    pictures = _read_json(pictures_file, list[shapes.Picture]) if pictures_file else []
    return Run(folder, results, manifests, pictures)


def write_run(run: Run, folder: Path) -> None:
    """Write a merged run so that `read_run` gives it back."""
    manifest = {
        "format": FORMAT_VERSION,
        "protocol": run.manifests[0]["protocol"],
        "name": run.name,
        "runs": run.manifests,
    }
    write_results(run.results, folder / RESULTS)
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1) + "\n")
    if run.pictures:
        write_atomically(folder / PICTURES, json.dumps(run.pictures))


def describe(cell: pd.Series) -> str:
    return (
        f"{cell['strategy']!r} (capacity {cell['capacity']}) on {cell['dataset']!r}, "
        f"split {cell['split']}, {cell['mask']}"
    )


def _read_json(path: Path, shape: Any) -> Any:
    try:
        text = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
        content = json.loads(text)
    except (OSError, ValueError, EOFError, RecursionError, zlib.error) as error:
        raise InputError(f"{path} cannot be read as JSON: {error}") from None
    # A newer format may have any shape, so this comes before the shape's own check.
    version = content.get("format") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise InputError(
            f"{path} has format {version}, and this Missmark reads up to {FORMAT_VERSION}; "
            "upgrade Missmark"
        )
    try:
        TypeAdapter(shape).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "top level"
        raise InputError(f"{path}, {where}: {first['msg']}") from None
    return content
