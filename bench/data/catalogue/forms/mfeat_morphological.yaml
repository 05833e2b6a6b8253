digest: '4169d4786f5143e7'
columns:
- {name: att1, mark: cdc2d473, numbers: [2000, 0.4925, 0.6647885002]}
- {name: att2, mark: 66bdca43, numbers: [2000, 1.7335, 1.1416995007]}
- {name: att3, mark: 5595a6d1, numbers: [2000, 0.7135, 0.69958398352]}
- {name: att4, mark: b4b4ca5c, numbers: [2000, 156.4190245, 25.003760338], decimals: 3, round_up_from: [0.5]}
- {name: att5, mark: d438081b, numbers: [2000, 1.6395698, 0.29124389283], decimals: 4, round_up_from: [0.2857, 0.6244, 0.5108, 0.5076]}
- {name: att6, mark: eaa4850a, numbers: [2000, 6155.19935, 3756.6948915], decimals: 2, round_up_from: [0.614716]}
- {name: target, mark: 611fd0e4, levels: [['1', 200, ac262346], ['2', 200, 34a54349], ['3', 200, d8b924d7], ['4', 200, 9dff8381], ['5', 200, ffe33cd9], ['6', 200, 5ba89471], ['7', 200, 77a19aeb], ['8', 200, f5fb75f4], ['9', 200, 46708a7d], ['10', 200, fc2d9739]]}
