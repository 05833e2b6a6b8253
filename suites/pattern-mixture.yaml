name: pattern-mixture
description: Linear predictors on a mixture of three Gaussians, as in Le Morvan et al. (2020)
splits: 5
datasets:
  - {simulate: pattern-mixture, components: 3, features: 10, rows: [7500, 75000]}
capacities: [linear]
strategies: [pattern-ols, constant-ols, gaussian-em, mice]
