digest: '79bb4b9dd57c0dfb'
columns:
- {name: alcohol, mark: d902cc2c, numbers: [178, 13.000617978, 0.80954291453], decimals: 2}
- {name: malic_acid, mark: 711a672c, numbers: [178, 2.3363483146, 1.114003627], decimals: 2}
- {name: ash, mark: b1998632, numbers: [178, 2.3665168539, 0.27357229443], decimals: 2}
- {name: alcalinity_of_ash, mark: cdbba369, numbers: [178, 19.49494382, 3.3301697577], decimals: 1}
- {name: magnesium, mark: f6c13b12, numbers: [178, 99.741573034, 14.242307673]}
- {name: total_phenols, mark: '46753259', numbers: [178, 2.2951123596, 0.6240905642], decimals: 2}
- {name: flavanoids, mark: 01b3b357, numbers: [178, 2.0292696629, 0.99604895038], decimals: 2}
- {name: nonflavanoid_phenols, mark: de87b41a, numbers: [178, 0.36185393258, 0.12410325988], decimals: 2}
- {name: proanthocyanins, mark: b0327846, numbers: [178, 1.5908988764, 0.57074884862], decimals: 2}
- {name: color_intensity, mark: ce566559, numbers: [178, 5.058089882, 2.311764661], decimals: 6}
- {name: hue, mark: 9d3a5cef, numbers: [178, 0.9574494382, 0.22792860657], decimals: 3}
- {name: od280/od315_of_diluted_wines, mark: 1dcf5b1b, numbers: [178, 2.6116853933, 0.70799326467], decimals: 2}
- {name: proline, mark: 060397f0, numbers: [178, 746.89325843, 314.02165684]}
- {name: target, mark: 21c1987c, levels: [[class_0, 59, ce1e593f], [class_1, 71, 3dd195f2], [class_2, 48, 57172b6b]]}
