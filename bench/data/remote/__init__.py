"""Downloads from OpenML and UCI, and the cache that makes them unnecessary the second time."""
