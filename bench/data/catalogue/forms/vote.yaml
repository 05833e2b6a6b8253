digest: '72ded8a99b43fec7'
columns:
- {name: handicapped-infants, mark: a652cab9, levels: [[n, 236, 94e6d77d], [y, 187, 5b6b4a4f]]}
- {name: water-project-cost-sharing, mark: 2bbc983c, levels: [[n, 192, fca06d49], [y, 195, 070ec782]]}
- {name: adoption-of-the-budget-resolution, mark: cb40fac1, levels: [[n, 171, 5713004e], [y, 253, 5230565b]]}
- {name: physician-fee-freeze, mark: fbaa46de, levels: [[n, 247, ba6c5c1f], [y, 177, 0449823d]]}
- {name: el-salvador-aid, mark: d94cba3e, levels: [[n, 208, 776b8912], [y, 212, 635dfd45]]}
- {name: religious-groups-in-schools, mark: 4c208104, levels: [[n, 152, cd6fc114], [y, 272, 6385cb1f]]}
- {name: anti-satellite-test-ban, mark: 3812ea75, levels: [[n, 182, 54c1b514], [y, 239, c46b623f]]}
- {name: aid-to-nicaraguan-contras, mark: 4b8bd730, levels: [[n, 178, 7924e2ad], [y, 242, b9f86f69]]}
- {name: mx-missile, mark: 96155cd1, levels: [[n, 206, 98c78e5c], [y, 207, 22bae75e]]}
- {name: immigration, mark: 09147415, levels: [[n, 212, 814c88e8], [y, 216, d4ab9e53]]}
- {name: synfuels-corporation-cutback, mark: f0626900, levels: [[n, 264, 8030aa14], [y, 150, '86088257']]}
- {name: education-spending, mark: 8a3a8218, levels: [[n, 233, 9c98f49d], [y, 171, 5eb5cf6e]]}
- {name: superfund-right-to-sue, mark: 5d9b2529, levels: [[n, 201, 2d9fa4a9], [y, 209, 619091ff]]}
- {name: crime, mark: 298441fa, levels: [[n, 170, ffe9dac0], [y, 248, 28b73e51]]}
- {name: duty-free-exports, mark: c5aff397, levels: [[n, 233, e57d63fd], [y, 174, 3d85bd39]]}
- {name: export-administration-act-south-africa, mark: 20b0aaaa, levels: [[n, 62, 3315b980], [y, 269, f83b3ff0]]}
- {name: Class, mark: 07d8a29c, levels: [[democrat, 267, 7cf4e5b8], [republican, 168, 63d2bddd]]}
