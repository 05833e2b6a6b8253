"""Generated data sets, and their Bayes predictors."""
