digest: '248025bd7c9aa8c7'
columns:
- {name: trt, mark: '96456231', levels: [['1', 158, b52117e8], ['2', 154, b0c07df7]]}
- {name: age, mark: a1289859, numbers: [418, 50.741495215, 10.434716587], decimals: 3, round_up_from: [0.5397]}
- {name: sex, mark: 02383124, levels: [[f, 374, f30703d4], [m, 44, 91b8d0ca]]}
- {name: ascites, mark: 2f00aa74, numbers: [312, 0.076923076923, 0.26646935501]}
- {name: hepato, mark: 965f568b, numbers: [312, 0.51282051282, 0.49983560743]}
- {name: spiders, mark: f3d99dd5, numbers: [312, 0.28846153846, 0.45304688421]}
- {name: edema, mark: 0dca0393, numbers: [418, 0.1004784689, 0.25311411797], decimals: 1}
- {name: bili, mark: 3454dba2, numbers: [418, 3.2208133971, 4.4022310903], decimals: 1}
- {name: chol, mark: fe0830ee, numbers: [284, 369.51056338, 231.53583187]}
- {name: albumin, mark: 22ee3ed8, numbers: [418, 3.4974401914, 0.42446296214], decimals: 2}
- {name: copper, mark: 8db9273a, numbers: [310, 97.648387097, 85.475721401]}
- {name: alk.phos, mark: c86dd035, numbers: [312, 1982.6557692, 2136.9559613], decimals: 1}
- {name: ast, mark: cfe7c64a, numbers: [312, 122.55634615, 56.608587315], decimals: 2}
- {name: trig, mark: 46abe909, numbers: [282, 124.70212766, 65.033024309]}
- {name: platelet, mark: d8bada6d, numbers: [407, 257.02457002, 98.20471716]}
- {name: protime, mark: 0545f9b0, numbers: [416, 10.731730769, 1.0207712415], decimals: 1}
- {name: stage, mark: 7d717123, numbers: [412, 3.0242718447, 0.88097100218]}
- {name: status, mark: fba4383e, levels: [['0', 232, baee330f], ['1', 25, c7dfe489], ['2', 161, 01f1bd04]]}
