digest: 'd36affa30cab8746'
columns:
- {name: age, mark: e51de66d, numbers: [956, 55.487447699, 14.472555523]}
- {name: shape, mark: 88a0b2bf, levels: [['1', 224, 97d0ea58], ['2', 211, aa64dac3], ['3', 95, 39f58135], ['4', 400, 8e40808a]]}
- {name: margin, mark: 24b9993a, levels: [['1', 357, edadbc3f], ['2', 24, f885f11b], ['3', 116, '91957428'], ['4', 280, 1df0876b], ['5', 136, c13e6fef]]}
- {name: density, mark: 703aacfb, numbers: [885, 2.9107344633, 0.38022892688]}
- {name: severity, mark: c95fad89, levels: [['0', 516, 89e681f3], ['1', 445, 93ca899e]]}
