digest: '08c56581d974afa1'
columns:
- {name: cylinders, mark: fe6a7969, numbers: [398, 5.4547738693, 1.6988659605]}
- {name: displacement, mark: 8215cbc9, numbers: [398, 193.4258794, 104.13876353], decimals: 1}
- {name: horsepower, mark: 3991806e, numbers: [392, 104.46938776, 38.442032714]}
- {name: weight, mark: e5265cbd, numbers: [398, 2970.4246231, 845.77723352]}
- {name: acceleration, mark: 08a27c60, numbers: [398, 15.568090452, 2.7542223176], decimals: 1}
- {name: model_year, mark: 863acaa3, numbers: [398, 76.010050251, 3.6929784656]}
- {name: origin, mark: 8e613a83, levels: [['1', 249, 7b36862e], ['2', 70, 8351a809], ['3', 79, 11aee55f]]}
- {name: mpg, mark: d47f055b, numbers: [398, 23.514572864, 7.8061590613], decimals: 1}
