digest: '08c56581d974afa1'
columns:
- {name: cylinders, mark: c34bb5fe, numbers: [398, 5.4547738693, 1.6988659605]}
- {name: displacement, mark: b22393cb, numbers: [398, 193.4258794, 104.13876353], decimals: 1}
- {name: horsepower, mark: '25393332', numbers: [392, 104.46938776, 38.442032714]}
- {name: weight, mark: e2b4c87e, numbers: [398, 2970.4246231, 845.77723352]}
- {name: acceleration, mark: 95a0aa25, numbers: [398, 15.568090452, 2.7542223176], decimals: 1}
- {name: model_year, mark: c3212817, numbers: [398, 76.010050251, 3.6929784656]}
- {name: origin, mark: 6df79335, levels: [['1', 249, d7e6b994], ['2', 70, 11f6ae56], ['3', 79, 36c0c854]]}
- {name: mpg, mark: 5632116b, numbers: [398, 23.514572864, 7.8061590613], decimals: 1}
