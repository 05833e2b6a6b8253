digest: '086e3c8c5c50f1af'
columns:
- {name: mcg, mark: bf58bcc4, numbers: [1484, 0.5001212938, 0.13725303272], decimals: 2}
- {name: gvh, mark: ee10a270, numbers: [1484, 0.49993261456, 0.12388258848], decimals: 2}
- {name: alm, mark: fdf04b40, numbers: [1484, 0.50003369272, 0.086641041221], decimals: 2}
- {name: mit, mark: c98f6608, numbers: [1484, 0.26118598383, 0.13705143119], decimals: 2}
- {name: erl, mark: a10d9c5c, numbers: [1484, 0.50471698113, 0.048334673424], decimals: 1}
- {name: pox, mark: ca4fdfe5, numbers: [1484, 0.0075, 0.075657161358], decimals: 2}
- {name: vac, mark: a1c0b6c7, numbers: [1484, 0.49988544474, 0.057777109864], decimals: 2}
- {name: nuc, mark: 3d98156a, numbers: [1484, 0.27619946092, 0.10645464266], decimals: 2}
- {name: class_protein_localization, mark: d770ae51, levels: [[CYT, 463, bb352d56], [ERL, 5, c976b0ff], [EXC, 35, 72158bd5], [ME1, 44, f54692ee], [ME2, 51, 114f9617], [ME3, 163, 63adca99], [MIT, 244, 531dacc0], [NUC, 429, 98d7d89b], [POX, 20, '43623103'], [VAC, 30, 0a2cc440]]}
