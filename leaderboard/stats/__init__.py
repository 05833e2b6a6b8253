"""The statistics, on plain arrays."""
