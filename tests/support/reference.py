"""Write docs/reference.md from the docstrings of the public names.

python tests/support/reference.py
"""

import inspect
import re
from pathlib import Path

import missmark

PAGE = Path(__file__).parents[2] / "docs/reference.md"
OPENING = """# Python reference

These are the public names of `import missmark`. The page is made from their docstrings by
`python tests/support/reference.py`."""
ARGUMENT = re.compile(r"^(\w+(?:, \w+)*) {2,}", re.MULTILINE)
"""In a docstring's list of arguments, each one's name is set off by two or more spaces."""


def signature(name, value):
    """Without annotations, which would hide the defaults among them."""
    if inspect.isclass(value):
        return name
    parameters = inspect.signature(value).parameters.values()
    return name + str(
        inspect.Signature([each.replace(annotation=each.empty) for each in parameters])
    )


def markdown(paragraph):
    if paragraph.startswith(">>>"):
        return f"```pycon\n{paragraph}\n```"
    if ARGUMENT.match(paragraph):
        return ARGUMENT.sub(r"- `\1`: ", re.sub(r"\n +", "\n  ", paragraph))
    return paragraph


def page():
    parts = [OPENING]
    for name in sorted(missmark.__all__, key=str.lower):
        value = getattr(missmark, name)
        parts += [f"## {name}", f"`missmark.{signature(name, value)}`"]
        parts += map(markdown, inspect.getdoc(value).split("\n\n"))
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page())
