"""The missmark command."""
