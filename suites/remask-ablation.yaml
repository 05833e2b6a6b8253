name: remask-ablation
description: What each part of remask adds, on the nine complete tables that it was tuned on
splits: 1
datasets:
  - catalogue: [abalone, airfoil, concrete, energy, naval, car, german_credit, vehicle, yeast]
    max_rows: 1000
masks:
  - {mechanism: mcar, rate: 0.3}
  - {mechanism: self-mask-probit, rate: 0.3}
capacities: [50]
references: []
strategies:
  - remask
  - {use: remask, name: no-hiding, params: {hiding: 0}}
  - {use: remask, name: no-reconstruction, params: {reconstruction: 0}}
  - {use: remask, name: one-network, params: {networks: 1}}
  - {use: remask, name: no-gaussian, params: {gaussian: false}}
  - {use: remask, name: no-marks, params: {mark_holes: false}}
  - {use: remask, name: no-noise, params: {noise: 0}}
  - {use: supmiwae, indicator: true}
  - gradient-boosting
  - {use: missforest, indicator: true, capacities: [boosting]}
  - {use: zero, indicator: true}
