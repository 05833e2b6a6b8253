"""`make speed`, or `make speed PARTS="harness kills"`. Run nothing else meanwhile.

With `BASELINES=DIR`, the times of the plain loop and of older releases are kept there and reused.
"""

import importlib
import sys
import tempfile
import time
import traceback
from pathlib import Path

from missmark.engine.workers import steady_arithmetic
from missmark.store.environment import hardware, versions

PARTS = (
    *("harness", "kills", "memory", "scaling", "single_fits", "accuracy"),
    *("one_table", "single_trials", "long_table", "whole_suite"),
)

steady_arithmetic()
print(hardware(), versions(), sep="\n")
parts, failed = sys.argv[1:] or PARTS, []
if unknown := set(parts) - {*PARTS, "gpu"}:
    raise SystemExit(f"unknown part {min(unknown)!r}; valid choices: {', '.join(PARTS)}, gpu")
for part in parts:
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        try:
            importlib.import_module(part).main(Path(folder))
        except (Exception, SystemExit):  # the later parts are still worth their hours
            traceback.print_exc()
            failed.append(part)
    print(f"\nPart {part} took {(time.monotonic() - started) / 60:.0f} min.", flush=True)
if failed:
    raise SystemExit(f"These parts failed: {', '.join(failed)}")
