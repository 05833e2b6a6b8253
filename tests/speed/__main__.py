"""`make speed`, or `make speed PARTS="harness kills"`. Run nothing else meanwhile.

With `BASELINES=DIR`, the times of the plain loop and of older releases are kept there and reused.
"""

import importlib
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

steady_arithmetic()
print(hardware(), versions(), sep="\n")
for part in sys.argv[1:] or PARTS:
    if part not in (*PARTS, "gpu"):
        raise SystemExit(f"unknown part {part!r}; valid choices: {', '.join(PARTS)}, gpu")
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(part).main(Path(folder))
    print(f"\nPart {part} took {(time.monotonic() - started) / 60:.0f} min.", flush=True)
