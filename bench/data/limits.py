"""How large a table may be. Readers check as early as they can."""

from missmark.core.errors import InputError

MOST_COLUMNS = 20_000
MOST_CELLS = 500_000_000
MOST_FILE_BYTES = 10 * 10**9
MOST_LEVELS = 10_000
MOST_CLASSES = 1_000
LARGEST_NUMBER = 1e100
"""Beyond this, sums of squares come near to overflowing."""


def check_size(rows: int, columns: int) -> None:
    if columns > MOST_COLUMNS:
        raise InputError(f"{columns:,} columns are too many; the limit is {MOST_COLUMNS:,}")
    if rows * columns > MOST_CELLS:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns pass the limit of {MOST_CELLS:,} cells; "
            "use a sample of the rows"
        )


def check_cells(cells: int) -> None:
    """For a reader that counts cells before it knows the rows and columns."""
    if cells > MOST_CELLS:
        raise InputError(
            f"the file passes the limit of {MOST_CELLS:,} cells; use a sample of the rows"
        )


def check_bytes(size: int) -> None:
    if size > MOST_FILE_BYTES:
        raise InputError(
            f"the file, unpacked, passes the limit of {MOST_FILE_BYTES / 1e9:g} GB; "
            "use a sample of the rows"
        )
