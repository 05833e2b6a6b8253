"""Fingerprint a class by its code, and by the data that its code holds."""

import sys
from functools import cache

from missmark.core.fingerprints.modules import (
    file_of,
    imports_fingerprint,
    is_installed,
    package_fingerprint,
)
from missmark.core.fingerprints.source import imported_names
from missmark.core.fingerprints.values import module_state_fingerprint, value_fingerprint
from missmark.core.hashing import fingerprint


def code_fingerprint(cls: type) -> str:
    return fingerprint(source_fingerprint(cls), state_fingerprint(cls))


def source_fingerprint(cls: type) -> str:
    """Covers the class's file, the files that it imports, and their libraries' versions."""
    if not has_own_file(cls):
        return ""
    module, top = sys.modules[cls.__module__], cls.__module__.partition(".")[0]
    path = file_of(module)
    assert path
    if top != "missmark" and is_installed(module):
        wrapped = imports_fingerprint(imported_names(path, module.__package__))
        return fingerprint(cls.__qualname__, package_fingerprint(top), wrapped)
    return fingerprint(cls.__qualname__, imports_fingerprint([module.__name__], path.parent))


def state_fingerprint(cls: type) -> str:
    """Covers the values that its modules hold now, such as settings read from a data file."""
    if not has_own_file(cls):
        return value_fingerprint(cls)
    module = sys.modules[cls.__module__]
    return "" if is_installed(module) else module_state_fingerprint(module)


@cache
def built_in_fingerprint(module: str, class_name: str) -> str:
    """Needs no import of the class. Libraries' versions are left to the manifest, so that
    published results serve on any installation."""
    return fingerprint(class_name, imports_fingerprint([module], with_libraries=False))


def has_own_file(cls: type) -> bool:
    """False for a class in a notebook, a script or a function, which no file fully describes."""
    local = cls.__module__ == "__main__" or "<locals>" in cls.__qualname__
    return not local and file_of(sys.modules.get(cls.__module__)) is not None
