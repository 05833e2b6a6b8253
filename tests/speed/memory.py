"""A worker's peak memory on every whole table, and the use of cores in a single trial."""

from measuring import MISSMARK, show, timed_command, write_suite

from missmark.data.catalogue import listings


def main(folder):
    tables = [name for name, listing in listings().items() if not listing.bundled]
    rows = {}
    for label, names in ((f"{len(tables)} tables", tables), ("wine_white", ["wine_white"])):
        suite = write_suite(folder / f"{len(names)}.yaml", names, [0.2], splits=1, capacities=[50])
        usage = timed_command(
            *MISSMARK, "run", suite, "--out", suite.with_suffix(""), "--workers", 2
        )
        rows[label] = {
            "seconds": usage.seconds,
            "worker MB": usage.worker_mb,
            "busy cores": usage.cpu_seconds / usage.seconds,
        }
    show("The core eleven on one split of each table, on two workers", rows)
