"""A whole suite from the command line against the plain loop: time, memory and paired errors."""

import os

from comparing import Grid, compare
from plain_loop import STRATEGIES

TABLES = [
    "power_plant",
    "segment:1000",
    "abalone:1000",
    "airfoil:1000",
    "mammographic_mass",
    "banknote:1000",
]
"""Of these, abalone, airfoil and mammographic_mass are tuning tables."""


def main(folder):
    plain_splits = int(os.environ.get("PLAIN_SPLITS", 1))
    compare(Grid(TABLES, 10, [0.2, 0.5], [4, 16, 50], STRATEGIES, plain_splits), folder)
