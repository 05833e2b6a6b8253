name: uci-classification
description: 8 complete UCI classification tables, under MCAR, MAR and MNAR
splits: 10
datasets:
  - banknote
  - ionosphere
  - spambase
  - german_credit
  - vehicle
  - segment
  - letter
  - car
masks:
  - {mechanism: mcar, rate: [0.1, 0.3, 0.5]}
  - {mechanism: mar-logistic, rate: 0.3}
  - {mechanism: mnar-logistic, rate: 0.3}
capacities: [linear, 50, boosting]
