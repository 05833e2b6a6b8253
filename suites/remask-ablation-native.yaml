name: remask-ablation-native
description: What each part of remask adds, on the six tuning tables with holes of their own
extends: remask-ablation
splits: 2
datasets:
  - catalogue: [auto_mpg, credit_approval, horse_colic, mammographic_mass, soybean, support2]
    max_rows: 1000
masks:
  - {mechanism: none}
