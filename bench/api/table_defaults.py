"""The defaults for a table given alone that can be chosen only once it has been read."""

from dataclasses import replace

from rich.console import Console

from missmark.data.masks.mask import expand_masks
from missmark.data.table import Table
from missmark.suite.suite import Suite
from missmark.suites import LONG_TABLE_ROWS, LONG_TABLE_STRATEGY, MASK_FOR_COMPLETE_TABLES


def with_holes(suite: Suite, console: Console) -> Suite:
    """Give the table holes if it has none."""
    if suite.datasets[0].describe()["missing_rate"]:
        return suite
    masks = expand_masks(MASK_FOR_COMPLETE_TABLES)
    console.print(f"The table has no holes, so the mask {masks[0].label} adds some (see --mask).")
    return replace(
        suite, masks=masks, file=suite.file.model_copy(update={"masks": [MASK_FOR_COMPLETE_TABLES]})
    )


def suited_to_its_length(suite: Suite, table: Table) -> Suite:
    """A short table goes without the strategy for long ones, unless `--only` asks for that."""
    asked_for = suite.selection.pairs and suite.selection.names(LONG_TABLE_STRATEGY)
    if asked_for or table.learning.stop >= LONG_TABLE_ROWS:
        return suite
    listed = [each for each in suite.file.strategies if each != LONG_TABLE_STRATEGY]
    kept = {name: each for name, each in suite.strategies.items() if name != LONG_TABLE_STRATEGY}
    return replace(
        suite, strategies=kept, file=suite.file.model_copy(update={"strategies": listed})
    )
