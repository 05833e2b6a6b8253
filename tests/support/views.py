"""What the page's filters should select, written apart from them."""


def select(cells, capacity=None, **equal):
    """The cells of a view. At one capacity, whole models stay for comparison."""
    for column, value in equal.items():
        cells = cells[cells[column] == value]
    if capacity is None:
        return cells
    cells = cells[cells["capacity"].isin([capacity, "none"])]
    return cells.assign(headline=~cells["skipped"])
