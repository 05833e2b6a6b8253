"""What a strategy is, and the adapters that make one from a familiar class."""
