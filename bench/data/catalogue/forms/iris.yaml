digest: '8f1d6fd2e85141df'
columns:
- {name: sepal length (cm), mark: 79e66061, numbers: [150, 5.8433333333, 0.82530129179], decimals: 1}
- {name: sepal width (cm), mark: 326ee930, numbers: [150, 3.0573333333, 0.43441096774], decimals: 1}
- {name: petal length (cm), mark: 6c6e7a03, numbers: [150, 3.758, 1.7594040658], decimals: 1}
- {name: petal width (cm), mark: f5053c92, numbers: [150, 1.1993333333, 0.7596926279], decimals: 1}
- {name: target, mark: 2e24a9cf, levels: [[setosa, 50, 6d23eb22], [versicolor, 50, 4da8f867], [virginica, 50, 8d9c91dd]]}
