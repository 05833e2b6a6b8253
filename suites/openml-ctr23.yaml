name: openml-ctr23
description: OpenML-CTR23's regression tasks, up to 10,000 rows
splits: 10
datasets:
  # Imputing column by column is too slow beyond a few hundred features.
  - {openml_suite: 353, max_rows: 10000, max_features: 500}
masks:
  - {mechanism: mcar, rate: 0.3}
  - {mechanism: mnar-logistic, rate: 0.3}
capacities: [linear, 50, boosting]
