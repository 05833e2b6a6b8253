"""What a strategy is given, what it may ask for, and what it must give back."""
