digest: 'd60bd03721438337'
columns:
- {name: variance, mark: 783fc13c, numbers: [1372, 0.43373549563, 2.8417270476], decimals: 4, round_up_from: [0.35]}
- {name: skewness, mark: 51cc013b, numbers: [1372, 1.9223530612, 5.8669074794], decimals: 4, round_up_from: [0.53]}
- {name: curtosis, mark: 75410b27, numbers: [1372, 1.3976271137, 4.3084589192], decimals: 4, round_up_from: [0.55]}
- {name: entropy, mark: e9f0a99c, numbers: [1372, -1.1916565598, 2.1002500425], decimals: 4, round_up_from: [0.275]}
- {name: class, mark: f8fbdd7a, levels: [['0', 762, dab4bc35], ['1', 610, cdc370d2]]}
