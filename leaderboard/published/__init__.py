"""The results that ship with Missmark: one run folder for each suite, gzipped."""

from pathlib import Path

NAME = "published"
FOLDER = Path(__file__).parent


def suites() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob("*/manifest.json"))
