"""Which files stand behind a module, and whether what is loaded is still what is on disk."""

import ast
import importlib.util
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType

BUILT_IN = "missmark.strategies"


def file_of(module: ModuleType | None) -> Path | None:
    path = Path(getattr(module, "__file__", None) or "")
    return path if path.is_file() else None


def is_installed(module: ModuleType) -> bool:
    """Whether it belongs to a library, which every node has and nobody edits in place."""
    path, top = file_of(module), module.__name__.partition(".")[0]
    if path is None or top == "missmark" or top in sys.stdlib_module_names:
        return True
    return not {"site-packages", "dist-packages"}.isdisjoint(path.parts)


def own_modules(module: ModuleType) -> list[ModuleType]:
    """The module and all that it imports, directly or not, leaving out libraries."""
    found = [module]
    for each in found:
        for name in imported_names(file_of(each), each.__package__):
            other = sys.modules.get(name)
            if other and other not in found and not is_installed(other):
                found.append(other)
    return found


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


def imported_names(path: Path | None, package: str | None) -> Iterator[str]:
    try:
        tree = ast.parse(path.read_bytes() if path and path.suffix == ".py" else "")
    except SyntaxError:  # importing it will say so
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (base, *(f"{base}.{alias.name}" for alias in node.names))
