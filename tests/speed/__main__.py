"""`make speed`, or `make speed PARTS="harness kills"`. Run nothing else meanwhile.

With `BASELINES=DIR`, the times of the plain loop and of older releases are kept there and reused.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from missmark.engine.workers import steady_arithmetic
from missmark.store.environment import hardware, versions

PARTS = (
    *("harness", "kills", "memory", "scaling", "single_fits", "accuracy"),
    *("one_table", "single_trials", "long_table", "whole_suite"),
)


def succeeds(part):
    """Each part has a process of its own, since a peer may hold on to gigabytes."""
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        code = (
            f"import pathlib, sys; sys.path.insert(0, {str(Path(__file__).parent)!r}); "
            f"import {part}; {part}.main(pathlib.Path({folder!r}))"
        )
        status = subprocess.call([sys.executable, "-P", "-c", code])
    print(f"\nPart {part} took {(time.monotonic() - started) / 60:.0f} min.", flush=True)
    return status == 0


steady_arithmetic()
print(hardware(), versions(), sep="\n", flush=True)
parts = sys.argv[1:] or PARTS
if unknown := set(parts) - {*PARTS, "gpu"}:
    raise SystemExit(f"unknown part {min(unknown)!r}; valid choices: {', '.join(PARTS)}, gpu")
if failed := [part for part in parts if not succeeds(part)]:
    raise SystemExit(f"These parts failed: {', '.join(failed)}")
