digest: '0c909cf1c7071637'
columns:
- {name: age, mark: 5c46228e, numbers: [442, 48.518099548, 13.094190208]}
- {name: sex, mark: 4d544ff7, numbers: [442, 1.4683257919, 0.49899573599]}
- {name: bmi, mark: 45bac11b, numbers: [442, 26.375791855, 4.4131208555], decimals: 1}
- {name: bp, mark: 7f0913fc, numbers: [442, 94.647013575, 13.815628312], decimals: 2}
- {name: s1, mark: a6768327, numbers: [442, 189.14027149, 34.568880127]}
- {name: s2, mark: e6ebffec, numbers: [442, 115.43914027, 30.37865755], decimals: 1}
- {name: s3, mark: 26e70336, numbers: [442, 49.788461538, 12.919562419], decimals: 1}
- {name: s4, mark: ab8ef50e, numbers: [442, 4.0702488688, 1.2889892851], decimals: 2}
- {name: s5, mark: dfcf137e, numbers: [442, 4.6414108597, 0.5217992869], decimals: 4}
- {name: s6, mark: 944cf2b4, numbers: [442, 91.260180995, 11.483322472]}
- {name: target, mark: 30c5598a, numbers: [442, 152.13348416, 77.005745869]}
