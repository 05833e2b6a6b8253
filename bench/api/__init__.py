"""The Python functions that run and compare, which the commands call too."""
