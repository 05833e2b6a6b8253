"""The run folder: its rows, predictions and manifest."""
