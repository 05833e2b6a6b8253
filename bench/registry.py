"""Names for strategies, mechanisms and data sources, built in or plugged in."""

import ast
import importlib
import importlib.metadata
import importlib.util
import inspect
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from missmark.errors import InputError, unknown


class BuiltIn(NamedTuple):
    """A class as its source shows it, before it is imported."""

    module: str
    node: ast.ClassDef
    decorator: ast.Call


class Registry:
    """Classes by name. Built-ins are imported only when asked for, as many of them need torch."""

    def __init__(self, what: str, decorator: str, packages: list[str], entry_points: str) -> None:
        self.what = what
        self._decorator = decorator
        self._packages = packages
        self._entry_points = entry_points
        self._classes: dict[str, Any] = {}
        self._broken: dict[str, str] | None = None
        self._installing = False
        self._clashes: dict[str, str] = {}

    def add(self, name: str, cls: Any) -> None:
        """Register a class. Its own module may do so again, as a notebook cell that is rerun."""
        owner = self._classes[name].__module__ if name in self._classes else None
        if name in self.built_in:
            owner = self.built_in[name].module
        if owner not in (None, cls.__module__):
            message = f"two {self.what} plugins are named {name!r}: in {owner} and {cls.__module__}"
            if name not in self.built_in and self._installing:
                self._clashes[name] = message
            raise InputError(message)
        self._classes[name] = cls

    def get(self, name: str) -> Any:
        if name in self.built_in:
            importlib.import_module(self.built_in[name].module)
            return self._classes[name]
        broken = self.broken()
        if name in self._clashes:
            raise InputError(self._clashes[name])
        if name in self._classes:
            return self._classes[name]
        if name in broken:
            raise InputError(f"the {self.what} plugin {name!r} failed to load: {broken[name]}")
        raise unknown(self.what, name, self.summaries())

    def summaries(self) -> dict[str, str]:
        """Each name with the first line of its class's docstring."""
        self.broken()
        docs = {name: inspect.cleandoc(cls.__doc__ or "") for name, cls in self._classes.items()}
        docs |= {name: ast.get_docstring(it.node) or "" for name, it in self.built_in.items()}
        return {name: docs[name].partition("\n")[0] for name in sorted(docs)}

    def names_in(self, module: str) -> list[str]:
        return [name for name, cls in self._classes.items() if cls.__module__ == module]

    def broken(self) -> dict[str, str]:
        """Load the installed plugins, once; return those that failed, with the reason."""
        if self._broken is None:
            self._broken, self._installing = {}, True
            for entry in importlib.metadata.entry_points(group=self._entry_points):
                try:
                    entry.load()
                except (Exception, SystemExit) as error:
                    self._broken[entry.name] = f"{type(error).__name__}: {error}"
            self._installing = False
        return self._broken

    @cached_property
    def built_in(self) -> dict[str, BuiltIn]:
        found = {}
        for package in self._packages:
            spec = importlib.util.find_spec(package)
            assert spec and spec.origin
            for path in Path(spec.origin).parent.glob("*.py"):
                for node in ast.parse(path.read_bytes()).body:
                    match node:
                        case ast.ClassDef(decorator_list=[ast.Call(ast.Name(called)) as call, *_]):
                            if called == self._decorator:
                                name = ast.literal_eval(call.args[0])
                                found[name] = BuiltIn(f"{package}.{path.stem}", node, call)
        return found
