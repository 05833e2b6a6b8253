digest: 'fb8336d42e23ed3f'
columns:
- {name: sex, mark: fef03e33, levels: [[F, 1307, 4fd87c50], [I, 1342, 208cf246], [M, 1528, 502c2e8b]]}
- {name: length, mark: eea9ae1f, numbers: [4177, 0.52399209959, 0.12007853621], decimals: 3}
- {name: diameter, mark: 41ced455, numbers: [4177, 0.40788125449, 0.099227986099], decimals: 3}
- {name: height, mark: 5b09f8c2, numbers: [4177, 0.13951639933, 0.041822049478], decimals: 3}
- {name: whole_weight, mark: 3f45976e, numbers: [4177, 0.82874215944, 0.49033031361], decimals: 4}
- {name: shucked_weight, mark: d95894eb, numbers: [4177, 0.35936748863, 0.22193637778], decimals: 4}
- {name: viscera_weight, mark: 0dd58918, numbers: [4177, 0.18059360785, 0.1096011283], decimals: 4}
- {name: shell_weight, mark: 089e612e, numbers: [4177, 0.23883085947, 0.13918600553], decimals: 4}
- {name: rings, mark: 849c5f7e, numbers: [4177, 9.9336844625, 3.2237830658]}
