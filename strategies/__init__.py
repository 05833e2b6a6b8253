"""The built-in strategies, one method a file."""
