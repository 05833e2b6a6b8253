"""Names for strategies, learners, mechanisms and data sources, built in or plugged in."""

import importlib.metadata
import inspect
import pkgutil
from collections.abc import Mapping
from typing import Any

from missmark.core.errors import InputError, unknown


class Registry:
    """Classes by name. Built-ins are imported only when asked for, as many of them need torch."""

    def __init__(self, what: str, built_in: Mapping[str, str], entry_points: str) -> None:
        """`built_in` gives each name's class as `module:Class`."""
        self.what, self.built_in = what, built_in
        self._entry_points = entry_points
        self._classes: dict[str, Any] = {}
        self._broken: dict[str, str] | None = None
        self._installing = False
        self._clashes: dict[str, str] = {}

    def add(self, name: str, cls: Any) -> None:
        """Register a plugin. The same module may repeat a name, as when a notebook is rerun."""
        owner = self._classes[name].__module__ if name in self._classes else None
        if name in self.built_in:
            owner = self.built_in[name].partition(":")[0]
        if owner not in (None, cls.__module__):
            message = f"two {self.what} plugins are named {name!r}: in {owner} and {cls.__module__}"
            if name not in self.built_in and self._installing:
                self._clashes[name] = message
            raise InputError(message)
        self._classes[name] = cls

    def get(self, name: str) -> Any:
        if name in self.built_in:
            return pkgutil.resolve_name(self.built_in[name])
        broken = self.broken()
        if name in self._clashes:
            raise InputError(self._clashes[name])
        if name in self._classes:
            return self._classes[name]
        if name in broken:
            raise InputError(f"the {self.what} plugin {name!r} failed to load: {broken[name]}")
        raise unknown(self.what, name, self.names())

    def names(self) -> list[str]:
        self.broken()
        return sorted({*self.built_in, *self._classes})

    def summaries(self) -> dict[str, str]:
        """Each name with the first line of its class's docstring. This imports every built-in."""
        return {
            name: summary_of(self._classes.get(name) or self.get(name)) for name in self.names()
        }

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


def summary_of(cls: type) -> str:
    return inspect.cleandoc(cls.__doc__ or "").partition("\n")[0]
