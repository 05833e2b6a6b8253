name: toy2d
description: The four 2-D sets of Ipsen et al. (2022), with half of the second coordinate hidden
splits: 5
datasets:
  - {simulate: half-moons}
  - {simulate: burger}
  - {simulate: circles}
  - {simulate: pinwheel}
masks:
  - {mechanism: mcar, rate: 0.5, columns: [x2]}
capacities: [[50, 50, 50]]
strategies:
  # Nearer to the paper's. The default floor, meant for tied values, is wider than these sets' noise.
  - {use: supmiwae, params: &sharp {smallest_sd: 0.02, proposals: 2048}}
  - {use: miwae, params: *sharp}
  - zero
  - learnable
  - mice
  - {use: missforest, params: {trees: 100, sweeps: 10, rough_sweeps: 0, extra_trees: false}}  # as published
  - ppca
  - gradient-boosting
  - permutation-invariant
  - gmm-layer
