digest: 'd60bd03721438337'
columns:
- {name: variance, mark: bb540f7f, numbers: [1372, 0.43373549563, 2.8417270476], decimals: 4, round_up_from: [0.35]}
- {name: skewness, mark: 862b7194, numbers: [1372, 1.9223530612, 5.8669074794], decimals: 4, round_up_from: [0.53]}
- {name: curtosis, mark: 2905072e, numbers: [1372, 1.3976271137, 4.3084589192], decimals: 4, round_up_from: [0.55]}
- {name: entropy, mark: a8d11afe, numbers: [1372, -1.1916565598, 2.1002500425], decimals: 4, round_up_from: [0.275]}
- {name: class, mark: 111ab0aa, levels: [['0', 762, 3e53ceb3], ['1', 610, 1db1e159]]}
