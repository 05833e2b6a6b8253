"""`manifest.json`: what was run, on which data, with which software and hardware."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from missmark.store.columns import FORMAT_VERSION, PROTOCOL_VERSION
from missmark.store.environment import hardware, versions
from missmark.suite.suite import Suite


def make_manifest(suite: Suite, command: str) -> dict[str, Any]:
    datasets = [
        {"name": each.name, "task": each.task, "fingerprint": each.fingerprint}
        | dict(zip(("rows", "features"), each.shape, strict=True))
        | each.describe()
        | ({"tuning": True} if suite.own[each.name].tuning else {})
        for each in suite.datasets
    ]
    configs = [each[suite.datasets[0].task] for each in suite.strategies.values()]
    strategies = [
        {
            "name": config.name,
            "summary": config.declaration.summary,
            "fingerprint": config.fingerprint,
            "ensemble": config.declaration.kind == "ensemble",
            "imputer": config.declaration.kind == "imputer",
            "indicator": config.indicator,
        }
        for config in configs
    ]
    learners = {each.label: each.declaration.summary for c in configs for each in c.learners}
    manifest = {
        "format": FORMAT_VERSION,
        "protocol": PROTOCOL_VERSION,
        "name": suite.file.name,
        "command": command,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "suite": dict(suite.file),
        "versions": versions(),
        "hardware": hardware(),
        "datasets": datasets,
        "skipped_datasets": suite.loading.skipped,
        "unavailable_datasets": suite.loading.unavailable,
        "strategies": strategies,
        "learners": [{"name": label, "summary": summary} for label, summary in learners.items()],
    }
    return json.loads(json.dumps(manifest, default=_stand_in))


def _stand_in(value: object) -> str:
    """For what a suite given from Python can hold. A table's cells stay out of the manifest."""
    return str(value) if isinstance(value, Path) else f"<{type(value).__name__}>"
