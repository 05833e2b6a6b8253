"""Benchmarks for supervised learning with missing values."""
