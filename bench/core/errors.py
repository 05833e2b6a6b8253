"""Expected errors, such as bad input, which are reported without a traceback."""

import os
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from pathlib import Path

MOST_CHOICES_SHOWN = 40


class InputError(ValueError):
    """Raised for bad input, such as an unknown name or a table that cannot be read.

    It is a `ValueError`. A command prints its message and exits with status 2.
    """


class Unavailable(InputError):
    """A data set cannot be fetched just now. The suite goes on without it."""


class Unsupported(Exception):
    """Raise this in a strategy that cannot handle a trial, with the reason as its message.

    The cell is then recorded as `skipped` rather than `failed`.
    """


def unknown(what: str, name: object, choices: Iterable[object]) -> InputError:
    """The error for a name that is not among the valid ones."""
    valid = [str(choice) for choice in choices]
    close = get_close_matches(str(name), valid, n=1)
    hint = f" (did you mean {close[0]!r}?)" if close else ""
    listed = ", ".join(valid[:MOST_CHOICES_SHOWN]) or "none"
    if len(valid) > MOST_CHOICES_SHOWN:
        listed += f" and {len(valid) - MOST_CHOICES_SHOWN} more"
    return InputError(f"unknown {what} {name!r}{hint}; valid choices: {listed}")


@contextmanager
def about(where: object) -> Iterator[None]:
    """Say where an `InputError` arose, in front of its message."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{where}: {error}") from None


def own_traceback(error: BaseException) -> str:
    """The traceback from the first frame that is not the harness's."""
    harness = f"{Path(__file__).parents[1]}{os.sep}"
    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename.startswith(harness):
        frames = frames.tb_next
    if frames is None and not isinstance(error, SyntaxError):
        frames = error.__traceback__
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
