"""One trial each of a long, a categorical and a wide table. The plain forests would take hours."""

from comparing import Grid, compare
from plain_loop import WITHOUT_FORESTS


def main(folder):
    tables = ["adult:10000", "protein", "communities_crime"]
    compare(Grid(tables, 1, [0.3], [16], WITHOUT_FORESTS), folder)
