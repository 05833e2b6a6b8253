"""Run the real command in a folder, under the guard that keeps Ray on the loopback interface."""

import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import psutil
import yaml

GUARD = Path(__file__).parent / "guard"


class Shell:
    def __init__(self, folder):
        self.folder, self.guard_log = folder, folder / "guard.log"
        own = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
        self.environment = own | {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{own['PATH']}",
            "PYTHONPATH": str(GUARD),
            "GUARD_LOG": str(self.guard_log),
            "COLUMNS": "80",
        }

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_text(textwrap.dedent(content) if is_text else yaml.safe_dump(content))
        return path

    def start(self, *words, **options):
        return subprocess.Popen(
            list(map(str, words)),
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )

    def finish(self, process, status=0):
        try:
            output, _ = process.communicate(timeout=240)
        finally:
            process.kill()
        assert process.returncode == status, output
        assert not self.guard_log.exists(), self.guard_log.read_text()
        return output

    def __call__(self, *words, status=0, **options):
        return self.finish(self.start(*words, **options), status)


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(processes):
    def runs(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if runs(process)]
