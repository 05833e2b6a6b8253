"""The predictors, other than networks, that can follow an imputer."""
