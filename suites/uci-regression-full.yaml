name: uci-regression-full
description: The supMIWAE paper's UCI protocol, on 11 complete regression tables
splits: 20
datasets:
  - concrete
  - energy
  - kin8nm
  - naval
  - power_plant
  - protein
  - wine_red
  - wine_white
  - yacht
  - airfoil
  - abalone
masks:
  - {mechanism: mcar, rate: [0.1, 0.3, 0.5, 0.7, 0.9], keep_one: true}
capacities: [50]
