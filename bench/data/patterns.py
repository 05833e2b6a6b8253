"""Which columns tend to be missing together."""

from typing import Any

import numpy as np

MOST_PATTERNS = 20


def describe_holes(holes: np.ndarray) -> dict[str, Any]:
    """The share of cells that are missing, and the commonest patterns of holes in a row."""
    # One short string of bytes a row sorts many times faster than `np.unique(axis=0)`.
    packed = np.ascontiguousarray(np.packbits(holes, axis=1))
    keys = packed.view(f"S{packed.shape[1]}").ravel()
    _, example, counts = np.unique(keys, return_index=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:MOST_PATTERNS]
    return {
        "missing_rate": float(holes.mean()),
        "patterns": [
            {
                "missing": np.flatnonzero(holes[example[pattern]]).tolist(),
                "share": float(counts[pattern] / len(holes)),
            }
            for pattern in commonest
        ],
    }
