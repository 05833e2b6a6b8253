name: arena-lite
description: The arena's entries on 16 of its tables, none of which was used for tuning
# Every cell here is also a cell of the arena, so `--against` can take it from the arena's results.
extends: arena
splits: 2
masks:
  - {mechanism: mcar, rate: 0.3}
  - {mechanism: self-mask-probit, rate: 0.3}
# Narrow tables, since they are quick, with the tasks and the holes mixed much as in the arena.
datasets:
  - catalogue: [
      california_housing, cps88wages, kin8nm, power_plant, wine_red,
      banknote, blood_transfusion, online_shoppers, page_blocks, segment]
    max_rows: 1000
  - catalogue: [gestation, moneyball, adult, hepatitis, pbc, sick]
    max_rows: 1000
    masks: [{mechanism: none}]
    splits: 3
