"""The built-in suites and the catalogue of data sets."""
