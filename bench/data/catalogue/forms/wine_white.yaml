digest: 'd8a48d1518e35e10'
columns:
- {name: fixed_acidity, mark: 9370bc12, numbers: [4898, 6.8547876684, 0.84378207913], decimals: 2}
- {name: volatile_acidity, mark: 66452ef2, numbers: [4898, 0.27824111882, 0.10078425854], decimals: 3}
- {name: citric_acid, mark: ae5ff895, numbers: [4898, 0.33419150674, 0.12100744957], decimals: 2}
- {name: residual_sugar, mark: ab52db27, numbers: [4898, 6.3914148632, 5.0715399893], decimals: 2}
- {name: chlorides, mark: 015b9890, numbers: [4898, 0.045772356064, 0.021845737685], decimals: 3}
- {name: free_sulfur_dioxide, mark: 9cd6e3ef, numbers: [4898, 35.308084933, 17.005401106], decimals: 1}
- {name: total_sulfur_dioxide, mark: 5d48c125, numbers: [4898, 138.36065741, 42.493726025], decimals: 1}
- {name: density, mark: 037fbe42, numbers: [4898, 0.99402737648, 0.0029906015821], decimals: 6}
- {name: pH, mark: 8eb7ff56, numbers: [4898, 3.1882666394, 0.15098518431], decimals: 2}
- {name: sulphates, mark: 0e916f74, numbers: [4898, 0.48984687628, 0.11411418311], decimals: 2}
- {name: alcohol, mark: d875a437, numbers: [4898, 10.514266966, 1.2304949129], decimals: 4, round_up_from: [0.5]}
- {name: quality, mark: c813d263, numbers: [4898, 5.8779093508, 0.88554816217]}
