digest: 'd8a48d1518e35e10'
columns:
- {name: fixed_acidity, mark: cf890179, numbers: [4898, 6.8547876684, 0.84378207913], decimals: 2}
- {name: volatile_acidity, mark: 7f38efb5, numbers: [4898, 0.27824111882, 0.10078425854], decimals: 3}
- {name: citric_acid, mark: c837b82f, numbers: [4898, 0.33419150674, 0.12100744957], decimals: 2}
- {name: residual_sugar, mark: 49043b5b, numbers: [4898, 6.3914148632, 5.0715399893], decimals: 2}
- {name: chlorides, mark: a65bd7af, numbers: [4898, 0.045772356064, 0.021845737685], decimals: 3}
- {name: free_sulfur_dioxide, mark: c6dc37b6, numbers: [4898, 35.308084933, 17.005401106], decimals: 1}
- {name: total_sulfur_dioxide, mark: 4f970281, numbers: [4898, 138.36065741, 42.493726025], decimals: 1}
- {name: density, mark: e1ed99f6, numbers: [4898, 0.99402737648, 0.0029906015821], decimals: 6}
- {name: pH, mark: 7fbc219f, numbers: [4898, 3.1882666394, 0.15098518431], decimals: 2}
- {name: sulphates, mark: e35e7004, numbers: [4898, 0.48984687628, 0.11411418311], decimals: 2}
- {name: alcohol, mark: 7da27afe, numbers: [4898, 10.514266966, 1.2304949129], decimals: 4, round_up_from: [0.5]}
- {name: quality, mark: 23ca313e, numbers: [4898, 5.8779093508, 0.88554816217]}
