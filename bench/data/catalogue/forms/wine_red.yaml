digest: '63c0571cad8c011e'
columns:
- {name: fixed_acidity, mark: af18ac5f, numbers: [1599, 8.3196372733, 1.7405518001], decimals: 1}
- {name: volatile_acidity, mark: e57f8538, numbers: [1599, 0.52782051282, 0.17900370424], decimals: 3}
- {name: citric_acid, mark: e0a9ab6d, numbers: [1599, 0.27097560976, 0.19474021445], decimals: 2}
- {name: residual_sugar, mark: 365d3c39, numbers: [1599, 2.5388055034, 1.4094871125], decimals: 2}
- {name: chlorides, mark: 23b79a4d, numbers: [1599, 0.087466541588, 0.047050582603], decimals: 3}
- {name: free_sulfur_dioxide, mark: 3f374698, numbers: [1599, 15.874921826, 10.456885615], decimals: 1}
- {name: total_sulfur_dioxide, mark: dcc40581, numbers: [1599, 46.46779237, 32.885036652], decimals: 1}
- {name: density, mark: ae8a5a65, numbers: [1599, 0.99674667917, 0.0018867437008], decimals: 5}
- {name: pH, mark: 7b11824e, numbers: [1599, 3.3111131957, 0.15433818141], decimals: 2}
- {name: sulphates, mark: c1777639, numbers: [1599, 0.65814884303, 0.16945396724], decimals: 2}
- {name: alcohol, mark: 9568c4d3, numbers: [1599, 10.422983114, 1.0653343962], decimals: 4, round_up_from: [0.5]}
- {name: quality, mark: f2a900f5, numbers: [1599, 5.6360225141, 0.80731687696]}
