"""Plan cells, cut them into jobs, and fit and score them, here or on Ray."""
