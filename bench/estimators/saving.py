"""The model file: one line of JSON, and then the pickled estimator.

The line is checked before anything is unpickled. To pickle it is a string that is read and thrown
away, so the whole file is also one that `joblib.load` opens.
"""

import hashlib
import json
import pickle
import platform
import sys
from collections.abc import Mapping
from functools import cache
from importlib import metadata
from io import BytesIO
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, BinaryIO

import cloudpickle
from pydantic import BaseModel, ValidationError

from missmark.core.errors import InputError, about
from missmark.core.fingerprints.modules import is_installed
from missmark.store.drafts import has_content

MODEL_FORMAT = 1
"""Within a series such as 0.3, no release may change what a fitted estimator holds."""
OPENING = pickle.UNICODE + b"Missmark model "
CLOSING = b"\n" + pickle.POP
LONGEST_LINE = 2**20
REFIT = "make it again with missmark fit"


class Label(BaseModel):
    """A later format may add keys, and keeps these."""

    format: int
    versions: dict[str, str]
    """Of Python, Missmark and the libraries whose objects the model holds."""
    sha256: str
    origin: dict[str, Any]


def load_model(file: str | Path) -> Any:
    """Load the scikit-learn estimator that `missmark fit` saved.

    Its `predict` takes a file's path or a DataFrame, and `origin_` says what was fitted and with
    which versions. Loading a model runs code from the file, so load only your own.
    """
    path = Path(file).expanduser()
    with about(file):
        if not path.is_file():
            raise InputError("this is a folder, not a model" if path.is_dir() else "no such file")
        with path.open("rb") as stream:
            label = _read_label(stream)
            _check_versions(label)
            pickled = stream.read().removeprefix(pickle.POP)
        if hashlib.sha256(pickled).hexdigest() != label.sha256:
            raise InputError(f"the file is damaged or incomplete; copy it again, or {REFIT}")
        try:
            model = pickle.loads(pickled)
        except Exception as error:
            raise InputError(f"it cannot be loaded here ({error!r:.200}); {REFIT}") from None
    model.origin_ = label.origin | {"versions": label.versions}
    return model


def check_replaceable(path: Path) -> None:
    if has_content(path):
        with path.open("rb") as stream:
            if stream.read(len(OPENING)) != OPENING:
                raise InputError(f"{path} exists and is not a model; choose another --out")


def write_model(model: Any, origin: Mapping[str, Any], stream: BinaryIO) -> None:
    buffer = BytesIO()
    pickler = _Pickler(buffer)
    try:
        pickler.dump(model)
    except (pickle.PicklingError, TypeError) as error:
        raise InputError(f"{origin['entry']} cannot be saved: {error}") from None
    finally:
        for module in pickler.own_modules:
            cloudpickle.unregister_pickle_by_value(module)
    libraries = {name for top in pickler.libraries for name in _distributions().get(top, ())}
    label = Label(
        format=MODEL_FORMAT,
        versions={name: _installed(name) for name in sorted({"python", "missmark", *libraries})},
        sha256=hashlib.sha256(buffer.getbuffer()).hexdigest(),
        origin=dict(origin),
    )
    stream.write(OPENING + json.dumps(label.model_dump()).encode() + CLOSING)
    stream.write(buffer.getbuffer())


class _Pickler(cloudpickle.Pickler):
    """Puts the code of the user's own files into the model, and notes the libraries it needs."""

    def __init__(self, stream: BinaryIO) -> None:
        super().__init__(stream)
        self.libraries: set[str] = set()
        self.own_modules: list[ModuleType] = []

    def reducer_override(self, obj: Any) -> Any:
        module = sys.modules.get(obj.__module__) if isinstance(obj, type | FunctionType) else obj
        if isinstance(module, ModuleType):
            if is_installed(module):
                self.libraries.add(module.__name__.partition(".")[0])
            elif module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module)
                self.own_modules.append(module)
        return super().reducer_override(obj)


_distributions = cache(metadata.packages_distributions)


def _read_label(stream: BinaryIO) -> Label:
    if stream.read(len(OPENING)) != OPENING:
        raise InputError("this is not a model that missmark fit saved")
    try:
        return Label.model_validate_json(stream.readline(LONGEST_LINE))
    except ValidationError:
        raise InputError(f"the file is damaged; copy it again, or {REFIT}") from None


def _check_versions(label: Label) -> None:
    differing = [
        f"{name} {saved} (here: {_installed(name)})"
        for name, saved in label.versions.items()
        if saved.split(".")[:2] != _installed(name).split(".")[:2]
    ]
    if differing:
        raise InputError(f"it was saved with {', '.join(differing)}; install the same, or {REFIT}")
    if label.format != MODEL_FORMAT:
        raise InputError(
            f"it has model format {label.format}, and this Missmark reads {MODEL_FORMAT}; "
            f"install Missmark {label.versions.get('missmark')}, or {REFIT}"
        )


def _installed(name: str) -> str:
    try:
        return platform.python_version() if name == "python" else metadata.version(name)
    except metadata.PackageNotFoundError:
        return "not installed"
