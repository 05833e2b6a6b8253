"""`missmark new`: a small plugin that installs, runs and passes its test as it is."""

import importlib.util
import keyword
import re
from pathlib import Path

from jinja2 import Template

from missmark.core.errors import InputError
from missmark.suite.registry import STRATEGIES

TEMPLATES = Path(__file__).parent / "templates"


def write_plugin(name: str, kind: str, parent: Path) -> Path:
    """Make the folder, and return the file to edit."""
    module, folder = name.replace("-", "_"), parent / name
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or keyword.iskeyword(module):
        raise InputError(f"{name!r} cannot name a module: use small letters, digits and hyphens")
    if folder.exists():
        raise InputError(f"{folder} exists already")
    if name in STRATEGIES.names() or importlib.util.find_spec(module):
        raise InputError(f"a strategy or a Python module is already named {name!r}; choose another")
    values = {"name": name, "module": module, "cls": module.title().replace("_", "")}
    files = {f"{module}.py": kind, f"test_{module}.py": "test", "pyproject.toml": "pyproject"}
    try:
        folder.mkdir()
        for file, template in files.items():
            text = Template((TEMPLATES / f"{template}.jinja").read_text("utf-8")).render(values)
            (folder / file).write_text(text + "\n", "utf-8")
    except OSError as error:
        raise InputError(f"cannot write {folder}: {error.strerror}") from None
    return folder / f"{module}.py"
