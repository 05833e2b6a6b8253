"""Refuse to rank together networks that were offered different sizes."""

from itertools import combinations

from missmark.core.errors import InputError
from missmark.core.labels import is_network, network_label
from missmark.leaderboard.cells import Manifest
from missmark.leaderboard.merging.folders import Run


def check_capacities(runs: list[Run]) -> None:
    sized = []
    for run in runs:
        for manifest in run.manifests:
            offered = _offered(manifest)
            if used := _used(run, manifest, offered):
                sized.append((run, offered, used))
    for (one, offered, used), (other, its_offered, its_used) in combinations(sized, 2):
        if set(offered) != set(its_offered) and used != its_used:
            raise InputError(
                f"{one.folder} has capacities [{', '.join(offered)}] and {other.folder} has "
                f"[{', '.join(its_offered)}], so their networks are not comparable.\n"
                "Run both with the same --capacity."
            )


def _offered(manifest: Manifest) -> list[str]:
    """The suite's network sizes. Other learners are ranked on their own lines, so may differ."""
    labels = map(network_label, manifest.get("suite", {}).get("capacities", []))
    return [label for label in labels if label]


def _used(run: Run, manifest: Manifest, offered: list[str]) -> set[str]:
    """The offered sizes that ranked strategies used, ignoring those with sizes of their own."""
    names = [strategy["name"] for strategy in manifest.get("strategies", [])]
    rows = run.results.query("~reference and status != 'skipped'")
    rows = rows[rows["strategy"].isin(names) & rows["capacity"].map(is_network).astype(bool)]
    sizes = [set(own) for _, own in rows.groupby("strategy")["capacity"]]
    return {size for own in sizes if own <= set(offered) for size in own}
