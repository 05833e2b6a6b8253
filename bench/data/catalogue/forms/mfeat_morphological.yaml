digest: '4169d4786f5143e7'
columns:
- {name: att1, mark: a50d8b14, numbers: [2000, 0.4925, 0.6647885002]}
- {name: att2, mark: e2a55501, numbers: [2000, 1.7335, 1.1416995007]}
- {name: att3, mark: ab6fbdf9, numbers: [2000, 0.7135, 0.69958398352]}
- {name: att4, mark: 46d0c616, numbers: [2000, 156.4190245, 25.003760338], decimals: 3, round_up_from: [0.5]}
- {name: att5, mark: f4e1fbad, numbers: [2000, 1.6395698, 0.29124389283], decimals: 4, round_up_from: [0.2857, 0.6244, 0.5108, 0.5076]}
- {name: att6, mark: 0096fc2d, numbers: [2000, 6155.19935, 3756.6948915], decimals: 2, round_up_from: [0.614716]}
- {name: target, mark: e77077ad, levels: [['1', 200, 5eb3013f], ['2', 200, fc43ee1e], ['3', 200, 9e4ee41f], ['4', 200, 1f9945c5], ['5', 200, 788aafce], ['6', 200, 820f70c1], ['7', 200, 60395f6b], ['8', 200, 7c2c9926], ['9', 200, 3066c891], ['10', 200, 31fcaa0c]]}
