digest: 'c80c29967d6f3e5f'
columns:
- {name: AT, mark: 7bb4bb4e, numbers: [9568, 19.651231187, 7.4520837716], decimals: 2}
- {name: V, mark: ca0be170, numbers: [9568, 54.305803721, 12.707228898], decimals: 2}
- {name: AP, mark: 8b6b35b4, numbers: [9568, 1013.2590782, 5.9384733516], decimals: 2}
- {name: RH, mark: 7cc3d0e6, numbers: [9568, 73.308977843, 14.599505763], decimals: 2}
- {name: PE, mark: 7efdeeb2, numbers: [9568, 454.36500941, 17.066103098], decimals: 2}
