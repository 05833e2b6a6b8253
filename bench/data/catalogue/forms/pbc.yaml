digest: '248025bd7c9aa8c7'
columns:
- {name: trt, mark: adcac05b, levels: [['1', 158, 38db2abc], ['2', 154, 349866a9]]}
- {name: age, mark: 42c97295, numbers: [418, 50.741495215, 10.434716587], decimals: 3, round_up_from: [0.5397]}
- {name: sex, mark: 83f30f93, levels: [[f, 374, 0f84e300], [m, 44, 7d8a5cd1]]}
- {name: ascites, mark: e062e013, numbers: [312, 0.076923076923, 0.26646935501]}
- {name: hepato, mark: 818800b5, numbers: [312, 0.51282051282, 0.49983560743]}
- {name: spiders, mark: f1c996a6, numbers: [312, 0.28846153846, 0.45304688421]}
- {name: edema, mark: f3f51116, numbers: [418, 0.1004784689, 0.25311411797], decimals: 1}
- {name: bili, mark: 02b2df28, numbers: [418, 3.2208133971, 4.4022310903], decimals: 1}
- {name: chol, mark: e1ab8523, numbers: [284, 369.51056338, 231.53583187]}
- {name: albumin, mark: 0eeb5dc4, numbers: [418, 3.4974401914, 0.42446296214], decimals: 2}
- {name: copper, mark: '45790748', numbers: [310, 97.648387097, 85.475721401]}
- {name: alk.phos, mark: 05dfb93c, numbers: [312, 1982.6557692, 2136.9559613], decimals: 1}
- {name: ast, mark: 03004ff9, numbers: [312, 122.55634615, 56.608587315], decimals: 2}
- {name: trig, mark: 24aa7c40, numbers: [282, 124.70212766, 65.033024309]}
- {name: platelet, mark: 6c120e16, numbers: [407, 257.02457002, 98.20471716]}
- {name: protime, mark: 7ac2ad36, numbers: [416, 10.731730769, 1.0207712415], decimals: 1}
- {name: stage, mark: 2bdd8227, numbers: [412, 3.0242718447, 0.88097100218]}
- {name: status, mark: b965aa9a, levels: [['0', 232, 847d80ef], ['1', 25, 3b18b669], ['2', 161, cd790879]]}
