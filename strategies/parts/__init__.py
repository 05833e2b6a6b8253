"""Models that strategies are built from."""
