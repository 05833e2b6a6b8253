"""Load a plugin file, whose decorators then register what it defines."""

import importlib.util
import sys
from pathlib import Path
from types import ModuleType

from missmark.core.errors import InputError, own_traceback
from missmark.core.fingerprints.modules import file_of, forget, is_installed
from missmark.core.fingerprints.source import imported_names
from missmark.core.hashing import fingerprint


def load_plugin(path: Path) -> ModuleType:
    """Run the file afresh, so that an edit takes effect. It may import the files beside it."""
    path = path.expanduser().resolve()
    if not path.is_file():
        raise InputError(
            f"{path} is a folder: name the .py file in it"
            if path.is_dir()
            else f"no plugin file {path}"
        )
    sys.path.append(str(path.parent))
    importlib.invalidate_caches()
    try:
        name = _module_name(path)
        _refuse_namesakes(path)
        forget(name)
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        # Not through the import system, whose bytecode cache can miss a quick edit.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None
    except (Exception, SystemExit) as error:
        raise InputError(
            f"the plugin {path.name} failed to load:\n{own_traceback(error)}"
        ) from None
    finally:
        sys.path.remove(str(path.parent))
    return module


def _refuse_namesakes(path: Path) -> None:
    """Refuse a helper file that is named like a loaded one, which Python would import instead."""
    for name in imported_names(path, None):
        beside, loaded = path.parent.joinpath(name.replace(".", "/") + ".py"), sys.modules.get(name)
        if (
            beside.is_file()
            and loaded
            and not is_installed(loaded)
            and not beside.samefile(str(file_of(loaded)))
        ):
            raise InputError(
                f"it imports {name}, which is already loaded from {file_of(loaded)}; rename one"
            )


def _module_name(path: Path) -> str:
    """The name that `import` would give it, unless another module has that name."""
    if path.stem.isidentifier():
        loaded = sys.modules.get(path.stem)
        spec = None if loaded else importlib.util.find_spec(path.stem)
        origin = getattr(loaded, "__file__", None) or (spec and spec.origin)
        if origin and Path(origin).resolve() == path:
            return path.stem
    return f"missmark_plugin_{fingerprint(str(path))}"
