digest: 'af25d5c6837d74e4'
columns:
- {name: longitude, mark: 9d37f7d1, numbers: [20640, -119.56970446, 2.0034831877], decimals: 2}
- {name: latitude, mark: 4713df04, numbers: [20640, 35.631861434, 2.1359006538], decimals: 2}
- {name: housingMedianAge, mark: 9266357a, numbers: [20640, 28.639486434, 12.585252726]}
- {name: totalRooms, mark: ecf6d6b6, numbers: [20640, 2635.7630814, 2181.5624017]}
- {name: totalBedrooms, mark: 53ceb347, numbers: [20640, 537.89801357, 421.23770117]}
- {name: population, mark: 6ef201c1, numbers: [20640, 1425.4767442, 1132.4346878]}
- {name: households, mark: 9f848b9a, numbers: [20640, 499.53968023, 382.32049086]}
- {name: medianIncome, mark: 1ef546b6, numbers: [20640, 3.8706710029, 1.8997756946], decimals: 4}
- {name: medianHouseValue, mark: bbd24caf, numbers: [20640, 206855.81691, 115392.8204]}
