digest: '0c909cf1c7071637'
columns:
- {name: age, mark: bddc56d1, numbers: [442, 48.518099548, 13.094190208]}
- {name: sex, mark: c229947f, numbers: [442, 1.4683257919, 0.49899573599]}
- {name: bmi, mark: cd1d2994, numbers: [442, 26.375791855, 4.4131208555], decimals: 1}
- {name: bp, mark: f51d57c3, numbers: [442, 94.647013575, 13.815628312], decimals: 2}
- {name: s1, mark: f502f8b4, numbers: [442, 189.14027149, 34.568880127]}
- {name: s2, mark: ded9ccb4, numbers: [442, 115.43914027, 30.37865755], decimals: 1}
- {name: s3, mark: 5b950a11, numbers: [442, 49.788461538, 12.919562419], decimals: 1}
- {name: s4, mark: dc4a3db8, numbers: [442, 4.0702488688, 1.2889892851], decimals: 2}
- {name: s5, mark: a65d9c35, numbers: [442, 4.6414108597, 0.5217992869], decimals: 4}
- {name: s6, mark: 0f013a05, numbers: [442, 91.260180995, 11.483322472]}
- {name: target, mark: a3866d61, numbers: [442, 152.13348416, 77.005745869]}
