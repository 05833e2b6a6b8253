digest: '086e3c8c5c50f1af'
columns:
- {name: mcg, mark: 4dc180c4, numbers: [1484, 0.5001212938, 0.13725303272], decimals: 2}
- {name: gvh, mark: 42655b51, numbers: [1484, 0.49993261456, 0.12388258848], decimals: 2}
- {name: alm, mark: d77c146a, numbers: [1484, 0.50003369272, 0.086641041221], decimals: 2}
- {name: mit, mark: d1ea0f09, numbers: [1484, 0.26118598383, 0.13705143119], decimals: 2}
- {name: erl, mark: 24665a30, numbers: [1484, 0.50471698113, 0.048334673424], decimals: 1}
- {name: pox, mark: 37325c8b, numbers: [1484, 0.0075, 0.075657161358], decimals: 2}
- {name: vac, mark: cb3b5cda, numbers: [1484, 0.49988544474, 0.057777109864], decimals: 2}
- {name: nuc, mark: 3aebad9a, numbers: [1484, 0.27619946092, 0.10645464266], decimals: 2}
- {name: class_protein_localization, mark: 45df5221, levels: [[CYT, 463, f813a591], [ERL, 5, 6c5acf15], [EXC, 35, bd64b35a], [ME1, 44, 725f71f0], [ME2, 51, a6a29d2d], [ME3, 163, 47e6619d], [MIT, 244, 5c3b9021], [NUC, 429, 6fa57b06], [POX, 20, 533ccfc6], [VAC, 30, 6287bba1]]}
