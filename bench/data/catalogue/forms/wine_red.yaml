digest: '63c0571cad8c011e'
columns:
- {name: fixed_acidity, mark: 152bf396, numbers: [1599, 8.3196372733, 1.7405518001], decimals: 1}
- {name: volatile_acidity, mark: 11177a8e, numbers: [1599, 0.52782051282, 0.17900370424], decimals: 3}
- {name: citric_acid, mark: 40b586df, numbers: [1599, 0.27097560976, 0.19474021445], decimals: 2}
- {name: residual_sugar, mark: ac49d2bb, numbers: [1599, 2.5388055034, 1.4094871125], decimals: 2}
- {name: chlorides, mark: f8bff697, numbers: [1599, 0.087466541588, 0.047050582603], decimals: 3}
- {name: free_sulfur_dioxide, mark: ce203e4f, numbers: [1599, 15.874921826, 10.456885615], decimals: 1}
- {name: total_sulfur_dioxide, mark: 076a06c7, numbers: [1599, 46.46779237, 32.885036652], decimals: 1}
- {name: density, mark: 7abbe2e3, numbers: [1599, 0.99674667917, 0.0018867437008], decimals: 5}
- {name: pH, mark: a425e59d, numbers: [1599, 3.3111131957, 0.15433818141], decimals: 2}
- {name: sulphates, mark: 85f90da5, numbers: [1599, 0.65814884303, 0.16945396724], decimals: 2}
- {name: alcohol, mark: ea311c6d, numbers: [1599, 10.422983114, 1.0653343962], decimals: 4, round_up_from: [0.5]}
- {name: quality, mark: d6754362, numbers: [1599, 5.6360225141, 0.80731687696]}
