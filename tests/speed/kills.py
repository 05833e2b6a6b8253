"""Kill the driver at random moments, and compare the end with an unbroken run."""

import random
import signal
import subprocess
import time

import psutil
from measuring import MISSMARK, show, timed_command, write_suite

import missmark
from missmark.store import folder as run_folder

KILLS = 20


def finished_keys(out):
    return run_folder.finished_keys(out, with_predictions=True)


def main(folder):
    strategies = ["zero", "mice", "learnable", "missforest", "gradient-boosting", "pattern-ols"]
    keys = {"splits": 40, "capacities": [4, "linear"], "strategies": strategies}
    command = (
        *MISSMARK,
        "run",
        write_suite(folder / "s.yaml", ["diabetes"], (0.1, 0.3, 0.5, 0.7), **keys),
    )
    signal.signal(
        signal.SIGINT, signal.default_int_handler
    )  # or a background job's children ignore it
    rng, broken, log = random.Random(0), folder / "broken", []
    for kill in range(KILLS):
        process = psutil.Popen([*command, "--out", broken], stdout=subprocess.DEVNULL)
        # One in four falls in the start-up, and the others while results are arriving.
        before = len(finished_keys(broken))
        while kill % 4 and process.poll() is None and len(finished_keys(broken)) == before:
            time.sleep(0.1)
        time.sleep(rng.uniform(0, 1.5) if kill % 4 else rng.uniform(0.3, 5))
        stop = rng.choice([signal.SIGKILL, signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
        running, finished = process.poll() is None, finished_keys(broken)
        family = process.children(recursive=True) if running else []
        if running:
            process.send_signal(stop)
        process.wait()
        _, left = psutil.wait_procs(family, timeout=10)
        left = [each for each in left if each.status() != psutil.STATUS_ZOMBIE]
        stored = finished_keys(broken)
        log.append({"signal": stop.name, "was running": running, "stored": len(stored)})
        log[-1] |= {"lost": len(finished - stored), "processes left": len(left)}
    show(f"{KILLS} kills", log)
    for out in (broken, folder / "unbroken"):
        timed_command(*command, "--out", out)
    resumed, unbroken = (
        missmark.load_results(out).filter(regex="^(?!.*_seconds)")
        for out in (broken, folder / "unbroken")
    )
    print(f"{len(unbroken)} cells; identical to the unbroken run: {resumed.equals(unbroken)}")
