digest: 'c80c29967d6f3e5f'
columns:
- {name: AT, mark: ed851e58, numbers: [9568, 19.651231187, 7.4520837716], decimals: 2}
- {name: V, mark: 315520c0, numbers: [9568, 54.305803721, 12.707228898], decimals: 2}
- {name: AP, mark: b5fdbffe, numbers: [9568, 1013.2590782, 5.9384733516], decimals: 2}
- {name: RH, mark: f8fdf7f0, numbers: [9568, 73.308977843, 14.599505763], decimals: 2}
- {name: PE, mark: 91a9b36e, numbers: [9568, 454.36500941, 17.066103098], decimals: 2}
