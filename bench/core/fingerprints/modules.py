"""Which files and libraries stand behind a module, and how to read a user's module afresh."""

import importlib.metadata
import importlib.util
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType

from missmark.core.fingerprints.source import file_fingerprint, imported_names
from missmark.core.hashing import fingerprint

BUILT_IN_PACKAGES = ("missmark.strategies", "missmark.learners")
"""Their files count towards a fingerprint. `PROTOCOL_VERSION` covers the rest of Missmark."""


def file_of(module: ModuleType | None) -> Path | None:
    path = Path(getattr(module, "__file__", None) or "")
    return path if path.is_file() else None


def is_installed(module: ModuleType) -> bool:
    """Whether it belongs to a library, which every node has and nobody edits in place."""
    path = file_of(module)
    return path is None or _is_standard(module.__name__) or _in_library(path)


def own_modules(module: ModuleType) -> list[ModuleType]:
    """The module and all the loaded ones that it imports, directly or not, without libraries."""
    found = [module]
    for each in found:
        for name in imported_names(file_of(each), each.__package__):
            other = sys.modules.get(name)
            if other and other not in found and not is_installed(other):
                found.append(other)
    return found


def imports_fingerprint(
    names: Iterable[str], beside: Path | None = None, with_libraries: bool = True
) -> str:
    """Covers all that these modules would import: users' files, built-ins, libraries' versions.

    Nothing is imported, so a module that only `fit` imports counts before it is loaded.
    """
    waiting, seen, files, libraries = list(names), set(), set(), set()
    for name in (each for path in waiting for each in _with_parents(path)):
        top = name.partition(".")[0]
        if name in seen or top in libraries:
            continue
        seen.add(name)
        built_in = name.startswith(tuple(f"{package}." for package in BUILT_IN_PACKAGES))
        if not built_in and (_is_standard(name) or not with_libraries):
            continue
        spec = _find(name, beside)
        if spec and not built_in and any(map(_in_library, _places(spec))):
            libraries.add(top)
        elif spec and spec.has_location:
            files.add(path := Path(str(spec.origin)))
            waiting += imported_names(path, spec.parent)
    return fingerprint(
        sorted(map(file_fingerprint, files)), sorted(map(library_version, libraries))
    )


@cache
def library_version(top: str) -> str:
    """Cached, since an upgrade does not change a library that is already loaded."""
    with suppress(importlib.metadata.PackageNotFoundError):
        return f"{top} {importlib.metadata.version(top)}"
    if names := _distributions().get(top):
        return f"{top} {' '.join(sorted(map(importlib.metadata.version, set(names))))}"
    return f"{top} {package_fingerprint(top)}"


@cache
def package_fingerprint(top: str) -> str:
    """Hashes an installed package's files, since it may be reinstalled under the same version."""
    spec = _find(top, None)
    places = list(_places(spec)) if spec else []
    files = {
        path for place in places for path in ([place] if place.is_file() else place.rglob("*.py"))
    }
    # Line ends are left out, so that an installation on Windows agrees.
    return fingerprint(sorted(fingerprint(repr(path.read_bytes().splitlines())) for path in files))


def forget(name: str) -> None:
    """Make the next import read a user's module afresh, with the user's files that it imports."""
    module = sys.modules.get(name)
    if module is None or name == "__main__" or is_installed(module):
        return
    for each in own_modules(module):
        del sys.modules[each.__name__]
        package, _, attribute = each.__name__.rpartition(".")
        if package in sys.modules and vars(sys.modules[package]).get(attribute) is each:
            delattr(sys.modules[package], attribute)
        # Bytecode is matched by size and whole seconds, so it can outlive a quick edit.
        with suppress(OSError):
            Path(importlib.util.cache_from_source(str(each.__file__))).unlink()


_distributions = cache(importlib.metadata.packages_distributions)


def _is_standard(name: str) -> bool:
    top = name.partition(".")[0]
    return top == "missmark" or top in sys.stdlib_module_names


def _in_library(path: Path) -> bool:
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def _with_parents(name: str) -> Iterator[str]:
    parts = name.split(".")
    return (".".join(parts[:length]) for length in range(1, len(parts) + 1))


def _places(spec: ModuleSpec) -> Iterator[Path]:
    return map(Path, spec.submodule_search_locations or [str(spec.origin)] * spec.has_location)


def _find(name: str, beside: Path | None) -> ModuleSpec | None:
    """Like `importlib.util.find_spec`, which would import the parents."""
    if loaded := file_of(sys.modules.get(name)):
        return importlib.util.spec_from_file_location(name, loaded)
    parent = name.rpartition(".")[0]
    if parent and name not in BUILT_IN_PACKAGES:
        package = _find(parent, beside)
        places = package and package.submodule_search_locations
        return PathFinder.find_spec(name, list(places)) if places else None
    with suppress(ValueError):  # a loaded module that has no spec
        if spec := importlib.util.find_spec(name):
            return spec
    return PathFinder.find_spec(name, [str(beside)]) if beside else None
