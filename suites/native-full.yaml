name: native-full
description: 10 tables with missing values of their own, and none added
splits: 10
datasets:
  - {catalogue: adult, max_rows: 20000}
  - horse_colic
  - hepatitis
  - credit_approval
  - soybean
  - auto_mpg
  - mammographic_mass
  - communities_crime
  - support2
  - chronic_kidney
masks:
  - {mechanism: none}
capacities: [linear, 50, boosting]
