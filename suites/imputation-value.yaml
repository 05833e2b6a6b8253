name: imputation-value
description: Whether better fills predict better, after Le Morvan and Varoquaux (2025)
splits: 3
# Regression tables, as in the paper. The first five are those with 15,000 rows to train on.
datasets:
  - catalogue: [california_housing, cps88wages, health_insurance, kings_county, protein]
    train_rows: [250, 1000, 4000, 15000]
  - catalogue: [cpu_activity, kin8nm, pol, power_plant]
    train_rows: [250, 1000, 4000]
masks:
  - {mechanism: mcar, rate: [0.2, 0.5]}
  - {mechanism: self-mask-probit, rate: 0.3}
capacities: [50, boosting]
# The paper's four imputers: the mean, iterative ridge, MissForest and the Gaussian conditional mean.
strategies:
  - mean
  - mean+mask
  - mice
  - mice+mask
  - missforest
  - missforest+mask
  - gaussian-imputer
  - gaussian-imputer+mask
  - gradient-boosting
