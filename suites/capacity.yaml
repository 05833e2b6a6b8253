name: capacity
description: supMIWAE against single imputations on burger, from 2 to 50 units a layer
splits: 5
datasets:
  - {simulate: burger}
masks:
  - {mechanism: mcar, rate: 0.5, columns: [x2]}
capacities: [[2, 2], [3, 3], [4, 4], [6, 6], [10, 10], [20, 20], [50, 50]]
# ELU as in the paper. With so few units, one dead ReLU would decide the result.
strategies:
  - {use: supmiwae, training: &elu {activation: elu}}
  - {use: miwae, training: *elu}
  - {use: zero, training: *elu}
  - {use: mice, training: *elu}
  - {use: ppca, training: *elu}
  - {use: missforest, training: *elu}
  - {use: learnable, training: *elu}
  - {use: complete-data, training: *elu}
