name: gaussian-wide
description: Gaussian EM against the Bayes predictor with 50 features, half of them hidden
splits: 3
datasets:
  - {simulate: gaussian-linear, features: 50, rows: 20000, paper_draws: true}
masks:
  - {mechanism: mcar, rate: 0.5}
capacities: [linear]
strategies: [gaussian-em, mice, constant-ols]
