"""What a Python file does and imports, read without running it."""

import ast
import importlib.util
from functools import lru_cache
from pathlib import Path
from typing import Any

from missmark.core.hashing import fingerprint


def file_fingerprint(path: Path) -> str:
    """The same after any change to comments, docstrings or layout."""
    return (
        _parsed(path.read_bytes())[0]
        if path.suffix == ".py"
        else fingerprint(path.read_bytes().hex())
    )


def imported_names(path: Path | None, package: str | None) -> list[str]:
    """Every module that the file may import, also inside its functions."""
    if not path or path.suffix != ".py":
        return []
    return [
        importlib.util.resolve_name(name, package)
        for name in _parsed(path.read_bytes())[1]
        if package or not name.startswith(".")
    ]


@lru_cache(maxsize=1024)
def _parsed(source: bytes) -> tuple[str, list[str]]:
    try:
        tree = ast.parse(source)
    except SyntaxError:  # importing it will say so
        return fingerprint(source.hex()), []
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = "." * node.level + (node.module or "")
            names += [base, *(f"{base}{'.' * bool(node.module)}{each.name}" for each in node.names)]
    return fingerprint(_outline(tree)), names


def _outline(node: Any) -> Any:
    """Like `ast.dump`, but without the empty fields that differ between versions of Python."""
    if isinstance(node, list):
        return [_outline(each) for each in node if not _is_docstring(each)]
    if not isinstance(node, ast.AST):
        return repr(node)
    fields = {name: _outline(value) for name, value in ast.iter_fields(node) if value is not None}
    return [type(node).__name__, {name: value for name, value in fields.items() if value != []}]


def _is_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
