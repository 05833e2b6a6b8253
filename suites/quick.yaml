name: quick
description: The eleven core strategies on three small tables, in about two minutes
splits: 10
datasets: [diabetes, wine, iris]
masks:
  - {mechanism: mcar, rate: 0.3}
  - {mechanism: mnar-logistic, rate: 0.3}
capacities: [4, 50]
