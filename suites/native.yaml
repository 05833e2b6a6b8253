name: native
description: Ten tables with missing values of their own, as published here
splits: 10
datasets:
  - {catalogue: adult, max_rows: 4000}
  - horse_colic
  - hepatitis
  - credit_approval
  - soybean
  - auto_mpg
  - mammographic_mass
  - communities_crime
  - {catalogue: support2, max_rows: 4000}
  - chronic_kidney
masks:
  - {mechanism: none}
capacities: [linear, 50]
