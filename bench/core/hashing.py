"""Fingerprints and seeds: hashes of values, the same in every process and on every machine."""

import hashlib
import json

import numpy as np


def fingerprint(*parts: object) -> str:
    """Sixteen hex digits for a sequence of arrays and JSON values."""
    state = hashlib.sha256()
    for part in parts:
        if isinstance(part, np.ndarray):
            state.update(f"{part.dtype.str}{part.shape}".encode())
            state.update(np.ascontiguousarray(part).reshape(-1).view(np.uint8).data)
        else:
            state.update(json.dumps(part, sort_keys=True).encode())
        state.update(b"\0")
    return state.hexdigest()[:16]


def derive_seed(*coordinates: object) -> int:
    """A seed that NumPy, scikit-learn and torch all accept."""
    return int(fingerprint(*coordinates), 16) % 2**31


def derive_rng(*coordinates: object) -> np.random.Generator:
    return np.random.default_rng(int(fingerprint(*coordinates), 16))
