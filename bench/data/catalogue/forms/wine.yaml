digest: '79bb4b9dd57c0dfb'
columns:
- {name: alcohol, mark: e78edcc5, numbers: [178, 13.000617978, 0.80954291453], decimals: 2}
- {name: malic_acid, mark: 60134a60, numbers: [178, 2.3363483146, 1.114003627], decimals: 2}
- {name: ash, mark: 76326dfd, numbers: [178, 2.3665168539, 0.27357229443], decimals: 2}
- {name: alcalinity_of_ash, mark: 3f88d803, numbers: [178, 19.49494382, 3.3301697577], decimals: 1}
- {name: magnesium, mark: 5a3c8bf0, numbers: [178, 99.741573034, 14.242307673]}
- {name: total_phenols, mark: aa7787fc, numbers: [178, 2.2951123596, 0.6240905642], decimals: 2}
- {name: flavanoids, mark: a87b4d11, numbers: [178, 2.0292696629, 0.99604895038], decimals: 2}
- {name: nonflavanoid_phenols, mark: caa62bca, numbers: [178, 0.36185393258, 0.12410325988], decimals: 2}
- {name: proanthocyanins, mark: 01cfd11a, numbers: [178, 1.5908988764, 0.57074884862], decimals: 2}
- {name: color_intensity, mark: e821ecd3, numbers: [178, 5.058089882, 2.311764661], decimals: 6}
- {name: hue, mark: cd7000ce, numbers: [178, 0.9574494382, 0.22792860657], decimals: 3}
- {name: od280/od315_of_diluted_wines, mark: 74cb6d8f, numbers: [178, 2.6116853933, 0.70799326467], decimals: 2}
- {name: proline, mark: 31ed08f3, numbers: [178, 746.89325843, 314.02165684]}
- {name: target, mark: 498e1aed, levels: [[class_0, 59, d590a093], [class_1, 71, dfe61b67], [class_2, 48, fa4891b0]]}
