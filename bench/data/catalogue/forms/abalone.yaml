digest: 'fb8336d42e23ed3f'
columns:
- {name: sex, mark: 7ba929b0, levels: [[F, 1307, d192b7f1], [I, 1342, 3fc37007], [M, 1528, '35908601']]}
- {name: length, mark: acae7d2b, numbers: [4177, 0.52399209959, 0.12007853621], decimals: 3}
- {name: diameter, mark: 2316ac39, numbers: [4177, 0.40788125449, 0.099227986099], decimals: 3}
- {name: height, mark: 7f9c76d5, numbers: [4177, 0.13951639933, 0.041822049478], decimals: 3}
- {name: whole_weight, mark: d608a598, numbers: [4177, 0.82874215944, 0.49033031361], decimals: 4}
- {name: shucked_weight, mark: f71c7df8, numbers: [4177, 0.35936748863, 0.22193637778], decimals: 4}
- {name: viscera_weight, mark: b9a8dc6f, numbers: [4177, 0.18059360785, 0.1096011283], decimals: 4}
- {name: shell_weight, mark: 9559b170, numbers: [4177, 0.23883085947, 0.13918600553], decimals: 4}
- {name: rings, mark: 1f35149e, numbers: [4177, 9.9336844625, 3.2237830658]}
