digest: '72ded8a99b43fec7'
columns:
- {name: handicapped-infants, mark: e8cd0977, levels: [[n, 236, db25d9ea], [y, 187, c2d15d50]]}
- {name: water-project-cost-sharing, mark: 7365a470, levels: [[n, 192, '79047325'], [y, 195, 871bc053]]}
- {name: adoption-of-the-budget-resolution, mark: 0886d71f, levels: [[n, 171, 613323a6], [y, 253, 0f7786b7]]}
- {name: physician-fee-freeze, mark: 3ce9b8b8, levels: [[n, 247, c18588b2], [y, 177, cad6c136]]}
- {name: el-salvador-aid, mark: 6f2c52ca, levels: [[n, 208, c7ee0fe0], [y, 212, 5e57e2d6]]}
- {name: religious-groups-in-schools, mark: 9947bf90, levels: [[n, 152, 968508b5], [y, 272, d9828634]]}
- {name: anti-satellite-test-ban, mark: 56bbd33b, levels: [[n, 182, 6c43c26b], [y, 239, 2955a8fd]]}
- {name: aid-to-nicaraguan-contras, mark: b30420cb, levels: [[n, 178, ef2033a8], [y, 242, 2c3a938a]]}
- {name: mx-missile, mark: 0ff5efa9, levels: [[n, 206, 2fab4e35], [y, 207, fd6d201e]]}
- {name: immigration, mark: 7a472484, levels: [[n, 212, f738bf7b], [y, 216, fde14b73]]}
- {name: synfuels-corporation-cutback, mark: 04c09775, levels: [[n, 264, 450f2b9e], [y, 150, be6e87e1]]}
- {name: education-spending, mark: 40a7976d, levels: [[n, 233, 49dc3292], [y, 171, 493de814]]}
- {name: superfund-right-to-sue, mark: e2d517e2, levels: [[n, 201, 3b5bdead], [y, 209, bf3ab788]]}
- {name: crime, mark: b1644137, levels: [[n, 170, d1c6ac06], [y, 248, 6abef428]]}
- {name: duty-free-exports, mark: 696f7c96, levels: [[n, 233, 1fd47977], [y, 174, a9b50f27]]}
- {name: export-administration-act-south-africa, mark: eed5b324, levels: [[n, 62, 633a4c2c], [y, 269, 43f8b8fe]]}
- {name: Class, mark: ceb36361, levels: [[democrat, 267, 32d1eac3], [republican, 168, '53626154']]}
