"""Clear up after a private Ray, even if its driver is killed outright.

Ray's agents would outlive the driver by a minute, and its folder would stay for good. This runs as
a process of its own, and acts when the pipe from the driver closes.
"""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

MARK = "MISSMARK_RAY_FOLDER"
"""An environment variable that tells this Ray's processes from all others."""


@contextmanager
def swept_afterwards(folder: Path) -> Iterator[dict[str, str]]:
    """Start the janitor, and give the environment that marks processes for it to kill."""
    command = [sys.executable, "-P", __file__, str(folder)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True):
        # Without SPT_NOENV, setting a process's title overwrites its environment, and so the mark.
        yield {MARK: str(folder), "SPT_NOENV": "1"}


def _marked(folder: str) -> list[psutil.Process]:
    processes = psutil.process_iter(["environ"])
    return [each for each in processes if (each.info["environ"] or {}).get(MARK) == folder]


def _sweep(folder: str) -> None:
    for _ in range(10):  # a process may start another just before it is killed
        if not (left := _marked(folder)):
            break
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        psutil.wait_procs(left, timeout=0.2)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    sys.stdin.read()
    _sweep(sys.argv[1])
