digest: 'acfca562103aad05'
columns:
- {name: recency, mark: 5ef8e6e7, numbers: [748, 9.506684492, 8.0899824648]}
- {name: frequency, mark: bdb61b50, numbers: [748, 5.5147058824, 5.8354025375]}
- {name: monetary, mark: d138d7ee, numbers: [748, 1378.6764706, 1458.8506344]}
- {name: time, mark: 2b5f367d, numbers: [748, 34.282085561, 24.360414324]}
- {name: donated, mark: 050a6816, levels: [['0', 570, dac89c1c], ['1', 178, db667196]]}
