name: gaussian-linear
description: Learning curves against the Bayes predictor, as in Le Morvan et al. (2020), NeuMiss
splits: 10
datasets:
  - {simulate: gaussian-linear, features: 10, rows: [1000, 10000, 20000], paper_draws: true}
masks:
  - {mechanism: mcar, rate: 0.5}
  - {mechanism: self-mask-gaussian, rate: 0.5}
capacities: [linear]
strategies:
  - neumiss
  - {use: mask-mlp, capacities: [10, 100]}
  - gaussian-em
  - mice
  - constant-ols
