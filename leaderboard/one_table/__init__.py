"""What a run of one real table adds to its leaderboard: scores, holes and outages."""
