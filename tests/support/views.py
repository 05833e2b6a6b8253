"""What the page's filters should select, for checking its scripts."""

from missmark.leaderboard.cells import WITHOUT_NETWORK


def select(cells, capacity=None, **equal):
    """The cells of a view. At one capacity, entries without a network stay for comparison."""
    for column, value in equal.items():
        cells = cells[cells[column] == value]
    if capacity is None:
        return cells
    cells = cells[cells["capacity"].isin([capacity, *WITHOUT_NETWORK])]
    return cells.assign(headline=~cells["skipped"])
