"""The neural strategies of a 20-split, 5-rate grid, against the plain loop on the same card."""

from comparing import SMALL_NETWORKS, Grid, compare

from missmark.engine.gpus import local_gpus


def main(folder):
    strategies, rates = ["supmiwae", "miwae", *SMALL_NETWORKS], [0.1, 0.3, 0.5, 0.7, 0.9]
    if not local_gpus():
        raise SystemExit("torch finds no GPU here")
    compare(Grid(["airfoil"], 20, rates, [50], strategies, workers=0, device="cuda"), folder)
