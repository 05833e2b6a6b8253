"""Ten splits of a table of 20,640 rows. The plain forests would take hours."""

from comparing import Grid, compare
from plain_loop import WITHOUT_FORESTS


def main(folder):
    compare(Grid(["california_housing"], 10, [0.3], [4, 16, 50], WITHOUT_FORESTS), folder)
