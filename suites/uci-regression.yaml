name: uci-regression
description: Eight regression tables of Hernández-Lobato and Adams under MCAR, as published here
splits: 10
datasets:
  - concrete
  - energy
  - {catalogue: kin8nm, max_rows: 4000}
  - {catalogue: naval, max_rows: 4000}
  - {catalogue: power_plant, max_rows: 4000}
  - {catalogue: protein, max_rows: 4000}
  - wine_red
  - yacht
masks:
  - {mechanism: mcar, rate: [0.1, 0.5, 0.9], keep_one: true}
capacities: [4, 50]
