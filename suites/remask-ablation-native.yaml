name: remask-ablation-native
description: What each part of remask adds, on the six tuning tables with holes of their own
extends: remask-ablation
splits: 2
datasets:
  - {catalogue: auto_mpg, max_rows: 1000}
  - {catalogue: credit_approval, max_rows: 1000}
  - {catalogue: horse_colic, max_rows: 1000}
  - {catalogue: mammographic_mass, max_rows: 1000}
  - {catalogue: soybean, max_rows: 1000}
  - {catalogue: support2, max_rows: 1000}
masks:
  - {mechanism: none}
