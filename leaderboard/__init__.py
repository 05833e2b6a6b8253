"""From a table of results to rankings, tables, plots and a page."""
