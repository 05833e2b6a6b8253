"""Make a strategy of an imputer, an estimator or an input layer."""
