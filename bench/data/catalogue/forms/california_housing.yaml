digest: 'af25d5c6837d74e4'
columns:
- {name: longitude, mark: 40fc6257, numbers: [20640, -119.56970446, 2.0034831877], decimals: 2}
- {name: latitude, mark: 12a6bff5, numbers: [20640, 35.631861434, 2.1359006538], decimals: 2}
- {name: housingMedianAge, mark: dd3e3aae, numbers: [20640, 28.639486434, 12.585252726]}
- {name: totalRooms, mark: '04453436', numbers: [20640, 2635.7630814, 2181.5624017]}
- {name: totalBedrooms, mark: c4864cea, numbers: [20640, 537.89801357, 421.23770117]}
- {name: population, mark: 3f8cb18b, numbers: [20640, 1425.4767442, 1132.4346878]}
- {name: households, mark: 611e574d, numbers: [20640, 499.53968023, 382.32049086]}
- {name: medianIncome, mark: '27590222', numbers: [20640, 3.8706710029, 1.8997756946], decimals: 4}
- {name: medianHouseValue, mark: 7438db00, numbers: [20640, 206855.81691, 115392.8204]}
