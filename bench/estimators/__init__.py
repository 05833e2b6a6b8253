"""Any strategy as a scikit-learn estimator, on the same code as the benchmark."""
