"""Training, validation and test rows: repeated 10-fold splitting, by class and by group.

Every class keeps a training row in every split, since no strategy can predict a class it has not
seen. So a class of one row, or of one group, is never tested.
"""

from enum import IntEnum

import numpy as np

from missmark.core.errors import InputError
from missmark.core.hashing import derive_rng, fingerprint

FOLDS = 10
FEWEST_ROWS = 2 * FOLDS
TEST_BLOCKS = 10

Parts = tuple[np.ndarray, np.ndarray, np.ndarray]


class Role(IntEnum):
    """What a publisher's split does with a row."""

    UNUSED = 0
    TRAIN = 1
    TEST = 2


def split_rows(strata: np.ndarray, groups: np.ndarray | None, seed: int, split: int) -> Parts:
    """Sorted row numbers for training, validation and testing. `strata` holds class codes."""
    if split < 0:
        raise InputError(f"there is no split {split}; splits count from 0")
    check_splittable(strata, groups)
    units = np.arange(len(strata)) if groups is None else groups
    repeat, fold = divmod(split, FOLDS)
    # The features play no part, so leaving out a column keeps the splits.
    rng = derive_rng("test rows", seed, fingerprint(strata, groups), repeat)
    return _with_validation(strata, units, ~_tenth(strata, units, fold, rng), seed, split)


def given_split(strata: np.ndarray, roles: np.ndarray, seed: int, split: int) -> Parts:
    """A publisher's split, with a tenth of its training rows set aside for validation."""
    if not 0 <= split < len(roles):
        raise InputError(f"the task has {len(roles)} splits of its own; ask for no more than that")
    learning, test = roles[split] == Role.TRAIN, np.flatnonzero(roles[split] == Role.TEST)
    if learning.sum() < FOLDS or not len(test):
        raise InputError(f"the task's split {split} has too few training or test rows")
    train, validation, _ = _with_validation(strata, np.arange(len(strata)), learning, seed, split)
    return train, validation, test


def check_splittable(strata: np.ndarray, groups: np.ndarray | None) -> None:
    if len(strata) < FEWEST_ROWS:
        raise InputError(f"{len(strata)} rows are too few to split; {FEWEST_ROWS} are needed")
    units = np.arange(len(strata)) if groups is None else groups
    free = np.count_nonzero(_free_units(strata, units))
    if free < FOLDS:
        what = "rows" if groups is None else "groups"
        raise InputError(
            f"too few {what} to split: {FOLDS} are needed, and {free} can be held out"
            + (" without taking a whole class with them" if strata.any() else "")
        )


def _with_validation(
    strata: np.ndarray, units: np.ndarray, learning: np.ndarray, seed: int, split: int
) -> Parts:
    rows = np.flatnonzero(learning)
    rng = derive_rng("validation rows", seed, fingerprint(strata), split)
    held = _tenth(strata[rows], units[rows], int(rng.integers(FOLDS)), rng)
    return rows[~held], rows[held], np.flatnonzero(~learning)


def _tenth(
    strata: np.ndarray, units: np.ndarray, fold: int, rng: np.random.Generator
) -> np.ndarray:
    """Mark the rows of one fold. Units (groups, or single rows) are dealt out like cards."""
    free = np.flatnonzero(_free_units(strata, units))
    # A group counts as its rarest class, the one that most needs spreading over the folds.
    rarity = np.argsort(np.argsort(np.bincount(strata), kind="stable"))
    rarest = np.full(units.max() + 1, len(rarity))
    np.minimum.at(rarest, units, rarity[strata])
    # Dealing by rough size evens out the folds and still lets repeats differ.
    sizes = np.bincount(units)[free] * rng.uniform(0.6, 1.4, len(free))
    deck = free[np.lexsort((-sizes, rarest[free]))]
    first = rng.permutation(FOLDS)[fold] % max(1, min(FOLDS, len(deck)))
    held = np.isin(units, deck[first::FOLDS])
    for lost in np.setdiff1d(strata[held], strata[~held]):
        held &= units != units[np.argmax(strata == lost)]
    if not held.any():
        raise InputError("the classes are too rare to split: merge some, or add rows")
    return held


def _free_units(strata: np.ndarray, units: np.ndarray) -> np.ndarray:
    """For each unit, whether it can be held out without taking a whole class with it."""
    free = np.bincount(units) > 0
    lowest, highest = np.full(strata.max() + 1, len(free)), np.full(strata.max() + 1, -1)
    np.minimum.at(lowest, strata, units)
    np.maximum.at(highest, strata, units)
    free[lowest[lowest == highest]] = False
    return free


def cap_rows(strata: np.ndarray, most: int) -> np.ndarray:
    """Sorted row numbers of a fixed random sample that keeps every class, in proportion."""
    rng = derive_rng("row cap", fingerprint(strata))
    counts = np.bincount(strata)
    by_class = np.lexsort((rng.random(len(strata)), strata))
    place = np.arange(len(strata)) - (np.cumsum(counts) - counts)[strata[by_class]]
    # The first row of each class has priority 0, and the rest follow evenly up to 1.
    priority = place / counts[strata[by_class]]
    return np.sort(by_class[np.argsort(priority, kind="stable")[:most]])


def hold_out_validation(
    strata: np.ndarray, groups: np.ndarray | None, seed: int, split: int = 0
) -> Parts:
    """Training and validation rows as in any split, and no test rows."""
    units = np.arange(len(strata)) if groups is None else groups
    return _with_validation(strata, units, np.ones(len(strata), bool), seed, split)


def deal_blocks(units: np.ndarray, seed: int) -> np.ndarray:
    """A block for each row of a fixed test set. The rows of a unit share one."""
    found, unit = np.unique(units, return_inverse=True)
    return derive_rng("test blocks", seed).permutation(len(found))[unit] % TEST_BLOCKS
