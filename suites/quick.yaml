name: quick
description: The eleven core strategies on three small tables whose highest values are missing
splits: 10
datasets:
  - diabetes
  - wine
  - simulate: gaussian-linear
    name: simulated
    features: 8
    rows: 500
    validation_rows: 200
    test_rows: 1000
# One mechanism, because those that favour different strategies would average out to a tie.
masks:
  - {mechanism: censor, rate: 0.3}
capacities: [4, 50]
