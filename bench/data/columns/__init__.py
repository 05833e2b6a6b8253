"""What a column's cells mean: numbers, categories, holes, or nothing to learn from."""
