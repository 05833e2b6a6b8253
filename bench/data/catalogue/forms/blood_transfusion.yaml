digest: 'acfca562103aad05'
columns:
- {name: recency, mark: 375558ec, numbers: [748, 9.506684492, 8.0899824648]}
- {name: frequency, mark: 69374c8c, numbers: [748, 5.5147058824, 5.8354025375]}
- {name: monetary, mark: b5f0caf4, numbers: [748, 1378.6764706, 1458.8506344]}
- {name: time, mark: b5c91513, numbers: [748, 34.282085561, 24.360414324]}
- {name: donated, mark: 9d338405, levels: [['0', 570, 18660c4e], ['1', 178, 3b1fa43a]]}
