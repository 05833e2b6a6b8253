"""Tools for those who write a strategy: a starting point, and the conformance suite."""
