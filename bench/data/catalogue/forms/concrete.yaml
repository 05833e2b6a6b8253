digest: '2e3573b4d98a28cf'
columns:
- {name: cement, mark: 9c52fbd7, numbers: [1030, 281.16786408, 104.45562093], decimals: 1}
- {name: blast_furnace_slag, mark: 4e0b3082, numbers: [1030, 73.895825243, 86.237448402], decimals: 1}
- {name: fly_ash, mark: ff976d2e, numbers: [1030, 54.188349515, 63.965930102], decimals: 1}
- {name: water, mark: 36def83b, numbers: [1030, 181.56728155, 21.343849922], decimals: 1}
- {name: superplasticizer, mark: 799755b2, numbers: [1030, 6.2046601942, 5.9709407653], decimals: 1}
- {name: coarse_aggregate, mark: f674eb6d, numbers: [1030, 972.91893204, 77.716200163], decimals: 1}
- {name: fine_aggregate, mark: b5d33b80, numbers: [1030, 773.58048544, 80.137050312], decimals: 1}
- {name: age, mark: 32e9fba8, numbers: [1030, 45.662135922, 63.139239129]}
- {name: compressive_strength, mark: 21eb1727, numbers: [1030, 35.817961165, 16.697630409], decimals: 2}
