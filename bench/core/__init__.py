"""What every layer shares: problems, predictors, metrics, requests, registries and errors."""
