"""What a table's own holes have to do with its target, and with its other columns."""
