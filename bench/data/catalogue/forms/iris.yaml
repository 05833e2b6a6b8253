digest: '8f1d6fd2e85141df'
columns:
- {name: sepal length (cm), mark: a1172705, numbers: [150, 5.8433333333, 0.82530129179], decimals: 1}
- {name: sepal width (cm), mark: 6310a646, numbers: [150, 3.0573333333, 0.43441096774], decimals: 1}
- {name: petal length (cm), mark: 36a23382, numbers: [150, 3.758, 1.7594040658], decimals: 1}
- {name: petal width (cm), mark: ffe0b1c8, numbers: [150, 1.1993333333, 0.7596926279], decimals: 1}
- {name: target, mark: 3faa14a0, levels: [[setosa, 50, 14b6d9b4], [versicolor, 50, a145beca], [virginica, 50, 9cc0c39b]]}
