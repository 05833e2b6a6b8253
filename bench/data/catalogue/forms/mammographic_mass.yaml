digest: 'd36affa30cab8746'
columns:
- {name: age, mark: b5c88d4b, numbers: [956, 55.487447699, 14.472555523]}
- {name: shape, mark: 99bdabff, levels: [['1', 224, 739d6176], ['2', 211, 9613a762], ['3', 95, 815ee5fb], ['4', 400, a368f89d]]}
- {name: margin, mark: 43cf7712, levels: [['1', 357, cc25613d], ['2', 24, 715b6495], ['3', 116, 3da7462f], ['4', 280, 2588a6e3], ['5', 136, 275caa1c]]}
- {name: density, mark: 6969ddf2, numbers: [885, 2.9107344633, 0.38022892688]}
- {name: severity, mark: 981ea27a, levels: [['0', 516, b7ed5c1d], ['1', 445, 4a250146]]}
