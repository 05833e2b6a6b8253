"""The ranking, the pairwise wins and the critical-difference diagram, in matplotlib."""

from textwrap import fill

import numpy as np
from matplotlib.figure import Figure

from missmark.leaderboard.board import Leaderboard
from missmark.leaderboard.plots.palette import Style
from missmark.leaderboard.stats.friedman import Friedman
from missmark.leaderboard.wording import BOLD, number, one_line


def marks(style: Style) -> dict:
    return {
        "color": style.colour,
        "marker": style.marker,
        "markerfacecolor": "white" if style.hollow else style.colour,
        "linestyle": "--" if style.hollow else "-",
    }


def ranking(board: Leaderboard, styles: dict[str, Style]) -> Figure:
    ranked = board.entries("ranked")
    figure = Figure((5, 0.6 + 0.22 * len(ranked)))
    axes = figure.subplots()
    for place, row in enumerate(ranked.itertuples()):
        style = styles[row.strategy]
        axes.plot([row.elo_low, row.elo_high], [place, place], color=style.colour)
        axes.plot(row.elo, place, **marks(style))
    axes.set_yticks(range(len(ranked)), map(one_line, ranked.index))
    axes.set_ylim(len(ranked) - 0.4, -0.6)
    axes.set_xlabel("Elo" if not board.tested else "Elo, with its 95% interval")
    return figure


def pairwise(board: Leaderboard) -> Figure:
    names = [one_line(name) for name in board.wins.index]
    side = 0.8 + 0.3 * len(names)
    figure = Figure((side, side))
    axes = figure.subplots()
    shares = np.where(np.eye(len(names)), np.nan, board.wins)
    axes.pcolormesh(shares, cmap="RdBu", vmin=-0.4, vmax=1.4, edgecolors="white")
    better = board.better.to_numpy()
    for row, column in np.argwhere(~np.isnan(shares)):
        axes.text(
            column + 0.5,
            row + 0.5,
            number(100 * shares[row, column], ".0f"),
            ha="center",
            va="center",
            size=7,
            weight="bold" if better[row, column] else "normal",
        )
    middles = np.arange(len(names)) + 0.5
    axes.set_xticks(middles, names, rotation=45, ha="right", rotation_mode="anchor")
    axes.set_yticks(middles, names)
    axes.invert_yaxis()
    axes.set_frame_on(False)
    axes.tick_params(length=0)
    axes.set_title(f"Wins of the row, in %\n{fill(BOLD, 50)}".strip())
    return figure


def critical_difference(test: Friedman, styles: dict[str, Style]) -> Figure:
    count, half = len(test.ranks), (len(test.ranks) + 1) // 2
    top = 1 + 0.5 * len(test.groups)
    figure = Figure((4.5, 0.5 + 0.2 * (top + half)))
    axes = figure.subplots()
    for place, (name, rank) in enumerate(test.ranks.items()):
        left = place < half
        depth = top + (place if left else count - 1 - place)
        edge = 1 if left else count
        axes.plot([rank, rank, edge], [0, depth, depth], color=styles[name].colour, clip_on=False)
        label = f" {one_line(name)} ({number(rank, '.1f')}) "
        axes.text(edge, depth, label, ha="right" if left else "left", va="center")
    ranks = list(test.ranks.values())
    for level, (first, last) in enumerate(test.groups, start=1):
        axes.plot([ranks[first], ranks[last]], [0.5 * level] * 2, color="black", linewidth=2.5)
    axes.set(xlim=(1, count), ylim=(top + half, 0), yticks=[])
    axes.set_xticks(range(1, count + 1, 1 + count // 16))
    axes.xaxis.tick_top()
    axes.spines[:].set_visible(False)
    axes.spines["top"].set_visible(True)
    axes.set_title(
        f"Mean place on a data set (Friedman p = {test.p:.2g}, "
        f"critical difference {test.critical_difference:.2f})"
    )
    return figure
